"""A scikit-learn classifier that learns a grimace from a few examples, as an own card does."""

from numbers import Integral, Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from facetop.deck.archive import MOST_EXAMPLES
from facetop.judge.examples import STRENGTH

_MOST_CANDIDATES = 500  # of one class: choosing among more would take quadratic time, and gain nothing
_SOFTNESS = 0.1  # the softmax's temperature, as a share of the samples' variance


class GrimaceClassifier(ClassifierMixin, BaseEstimator):
    """A nearest-prototype classifier that allows for how boldly a grimace is made.

    A class's prototypes are its mean and its most typical samples. Each is scaled to the strength that fits a
    face best, and the nearest then wins. Zero must stand for rest, as it does in `load_faces`' data, so do
    not centre the columns first.

    Args:
        n_prototypes: How many samples of each class to keep, beside its mean.
        min_strength: A face may be this much fainter than a prototype.
        max_strength: Or this much bolder.

    Attributes:
        classes_: The labels, (n_classes,).
        prototypes_: For each class, an array of (its prototypes, n_features). The first is the mean.
        prototype_indices_: For each class, the rows of X that were kept, the most typical first.
        temperature_: The misfit that makes a class e times less probable.
    """

    def __init__(
        self,
        n_prototypes: int = MOST_EXAMPLES,
        min_strength: float = STRENGTH[0],
        max_strength: float = STRENGTH[1],
    ) -> None:
        self.n_prototypes = n_prototypes
        self.min_strength = min_strength
        self.max_strength = max_strength

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Choose each class's prototypes, from X of (n_samples, n_features) and y of (n_samples,)."""
        check_scalar(self.n_prototypes, "n_prototypes", Integral, min_val=0)
        check_scalar(self.min_strength, "min_strength", Real, min_val=0)
        check_scalar(self.max_strength, "max_strength", Real, min_val=self.min_strength)
        rows, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        members = [np.flatnonzero(labels == label) for label in self.classes_]
        self.prototype_indices_ = [indices[self._medoids(rows[indices])] for indices in members]
        self.prototypes_ = [
            np.vstack([rows[indices].mean(axis=0), rows[kept]])
            for indices, kept in zip(members, self.prototype_indices_, strict=True)
        ]
        self.temperature_ = _SOFTNESS * float(rows.var(axis=0).sum()) or 1.0
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The label of each row's nearest prototype, (n_samples,)."""
        misfits = self._class_misfits(X)
        return self.classes_[misfits.argmin(axis=1)]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """A softmax of each class's misfit, (n_samples, n_classes). It is not calibrated."""
        return softmax(-self._class_misfits(X) / self.temperature_, axis=1)

    def _class_misfits(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, reset=False)
        return np.column_stack([self._misfits(rows, kept).min(axis=1) for kept in self.prototypes_])

    def _misfits(self, rows: np.ndarray, prototypes: np.ndarray) -> np.ndarray:
        """The squared distance of each row from each prototype, at the strength that fits best."""
        along, size = rows @ prototypes.T, (prototypes**2).sum(axis=1)
        strength = np.clip(along / np.maximum(size, 1e-12), self.min_strength, self.max_strength)
        return np.maximum((rows**2).sum(axis=1)[:, None] - 2 * strength * along + strength**2 * size, 0)

    def _medoids(self, rows: np.ndarray) -> np.ndarray:
        """The indices of the rows that best stand for them all, chosen greedily."""
        candidates = np.linspace(0, len(rows) - 1, min(len(rows), _MOST_CANDIDATES)).astype(int)
        misfits = self._misfits(rows[candidates], rows[candidates])
        nearest = np.full(len(candidates), np.inf)
        chosen: list[int] = []
        for _ in range(min(self.n_prototypes, len(candidates))):
            totals = np.minimum(misfits, nearest[:, None]).sum(axis=0)
            totals[chosen] = np.inf
            chosen.append(int(totals.argmin()))
            nearest = np.minimum(nearest, misfits[:, chosen[-1]])
        return candidates[chosen]
