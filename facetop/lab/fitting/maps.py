"""The two linear maps that ship beside the model: the identity embedding, and the expression subspace."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.linalg import eigh
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from facetop.deck import PARTS
from facetop.judge.model import MODES
from facetop.judge.movement import PART_DIMENSIONS, PROJECTED_PARTS, TYPICALS_PER_VALUE, ExpressionSubspace
from facetop.judge.net import Net
from facetop.judge.samples import Samples
from facetop.lab.fitting.shipped import without_value
from facetop.lab.fitting.shoots import Shoot
from facetop.training.basis import Basis
from facetop.training.fit import constant_net

_IDENTITY_GROUPS, _IDENTITY_DIMENSIONS = (
    ("nose", "brow", "lid", "mouth", "upper_pixels", "lower_pixels", "trunk"),
    112,
)
_EXPRESSION_GROUPS = {
    "brows": ("pose", "brow", "upper_pixels", "trunk", "eyes"),
    "eyes": ("pose", "lid", "eye_pixels", "eyes"),
    "mouth": ("pose", "nose", "mouth", "lower_pixels", "trunk", "lips"),
}
_RIDGE = 0.4  # added to the noise in every direction: real faces have noise that renders lack
_LEVEL = 0.15  # the loudest directions, such as the jaw's, are turned down by their variance to this power
_UNIT = 0.5  # makes the noise of a whole face at rest about 1 for each part


def _directions(
    signal: np.ndarray, noise: np.ndarray, count: int, ridge: float = _RIDGE
) -> tuple[np.ndarray, np.ndarray]:
    """The variances and directions of most signal for their noise. Rows are samples, taken about zero."""
    spread = [rows.T.astype(np.float64) @ rows / len(rows) for rows in (signal, noise)]
    variances, directions = eigh(spread[0], spread[1] + ridge * np.eye(len(spread[1])))
    return variances[-count:], directions[:, -count:]


def _linear(
    basis: Basis, groups: Sequence[str], weights: np.ndarray, origin: np.ndarray, anchors: np.ndarray
) -> Net:
    net = replace(
        constant_net(0, 1),
        hidden_weights=weights.astype(np.float32),
        hidden_bias=(-origin @ weights).astype(np.float32),
        weights=np.zeros((weights.shape[1], 1), np.float32),
        anchors=anchors.astype(np.float32),
    )
    return basis.unfolded(net, groups)


def fit_identity_projection(shoots: Sequence[Shoot], basis: Basis) -> Net:
    """Fit the identity embedding: where people differ most from each other, and least from themselves."""
    people = [shoot.features for shoot in shoots]
    with threadpool_limits(1):
        faces = [basis.reduce(rows)[:, basis.places(_IDENTITY_GROUPS)] for rows in people if len(rows)]
        means = np.array([rows.mean(axis=0) for rows in faces])
        within = np.concatenate([rows - mean for rows, mean in zip(faces, means, strict=True)])
        _, directions = _directions(means - means.mean(axis=0), within, _IDENTITY_DIMENSIONS, _RIDGE / 4)
    return _linear(
        basis, _IDENTITY_GROUPS, directions, means.mean(axis=0), np.zeros((0, _IDENTITY_DIMENSIONS))
    )


def fit_subspace(samples: Samples, basis: Basis, seed: int, without: str | None = None) -> ExpressionSubspace:
    """Fit the expression subspace. Whatever moves while a part is labelled at rest is that part's noise.

    Args:
        samples: Reduced by `basis`.
        basis: What reduced them.
        seed: For the typical movements' k-means.
        without: A part value, such as "mouth.kiss", whose faces are left out.
    """
    nets = {}
    if without:  # the unlabelled faces may show that value too
        samples = without_value(samples[(samples.labels >= 0).any(axis=1)], without)
    with threadpool_limits(1):
        for column, part in enumerate(PROJECTED_PARTS):
            places, labels = basis.places(_EXPRESSION_GROUPS[part]), samples.labels[:, column]
            faces = samples.features[:, places]
            origin, change = faces[labels == 0].mean(axis=0), faces - samples.rests[:, places]
            for mode, moves in zip(MODES, (change, faces - origin), strict=True):
                variances, weights = _directions(
                    change[labels != 0], moves[labels == 0], PART_DIMENSIONS[part]
                )
                weights *= _UNIT / np.maximum(variances, 1) ** _LEVEL
                typical = [
                    KMeans(TYPICALS_PER_VALUE, n_init=2, random_state=seed)
                    .fit(moves[labels == value] @ weights)
                    .cluster_centers_
                    if value and (labels == value).any()
                    else np.zeros((TYPICALS_PER_VALUE, PART_DIMENSIONS[part]))
                    for value in range(len(PARTS[part]))
                ]
                nets[mode, part] = _linear(
                    basis, _EXPRESSION_GROUPS[part], weights, origin, np.concatenate(typical)
                )
    return ExpressionSubspace(nets)
