"""A perceptron fitted on freshly disturbed copies of its samples, so that a few faces stand for many."""

import warnings
from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

ROUND = 4096  # samples that are drawn and disturbed at a time
_BATCH = 256
_EPOCHS, _LEAST_ROUNDS, _MOST_ROUNDS = 10, 12, 60
_AVERAGED = 0.4  # the last share of the rounds, whose weights are averaged: that steadies them


class NoisyMLPClassifier(ClassifierMixin, BaseEstimator):
    """An `MLPClassifier` with one hidden layer, fitted with input noise and weight averaging.

    Args:
        units: The size of the hidden layer.
        noise: The standard deviation of the noise that is added to the inputs: one, or one for each.
        identities: (people, inputs), how people look at rest. Up to the difference between two of them is
            added to each sample.
        droppable: Masks over the inputs. Each group is zeroed now and then, so that the others must do.
        dropout: The share of the samples for which each group is zeroed.
        alpha: The strength of the L2 penalty.
        learning_rate: Adam's.
        random_state: A seed or a generator.

    Attributes:
        mlp_: The fitted `MLPClassifier`, with the averaged weights.
    """

    def __init__(
        self,
        units: int = 32,
        noise: float | np.ndarray = 0.8,
        identities: np.ndarray | None = None,
        droppable: Sequence[np.ndarray] = (),
        dropout: float = 0.12,
        alpha: float = 0.1,
        learning_rate: float = 2e-3,
        random_state: int | np.random.Generator | None = None,
    ) -> None:
        self.units, self.noise, self.identities = units, noise, identities
        self.droppable, self.dropout = droppable, dropout
        self.alpha, self.learning_rate, self.random_state = alpha, learning_rate, random_state

    def fit(self, x: np.ndarray, y: np.ndarray) -> Self:
        """Fit on (samples, inputs) and their labels."""
        rng, self.classes_ = np.random.default_rng(self.random_state), np.unique(y)
        mlp = self.mlp_ = MLPClassifier(
            (self.units,),
            alpha=self.alpha,
            learning_rate_init=self.learning_rate,
            batch_size=_BATCH,
            shuffle=False,
            random_state=int(rng.integers(2**31)),
        )
        # Drawing noise is slow, so each round takes another stretch of the same rows.
        noises = rng.standard_normal((ROUND + 1024, x.shape[1]), np.float32) * self.noise
        rounds, kept = int(np.clip(_EPOCHS * len(x) // ROUND, _LEAST_ROUNDS, _MOST_ROUNDS)), []
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            for turn in range(rounds):
                chosen, start = rng.integers(len(x), size=ROUND), rng.integers(1024)
                batch = self._disturbed(x[chosen], rng) + noises[start : start + ROUND]
                mlp.partial_fit(batch, y[chosen], classes=self.classes_)
                if turn >= rounds * (1 - _AVERAGED):
                    kept.append([array.copy() for array in (*mlp.coefs_, *mlp.intercepts_)])
        means = [np.mean(arrays, axis=0) for arrays in zip(*kept, strict=True)]
        mlp.coefs_, mlp.intercepts_ = means[:2], means[2:]
        return self

    def predict(self, x: np.ndarray) -> np.ndarray:
        """The likeliest label of each row."""
        return self.mlp_.predict(x)

    def _disturbed(self, batch: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        if self.identities is not None:
            one, other = self.identities[rng.integers(len(self.identities), size=(2, ROUND))]
            batch += rng.random((ROUND, 1), np.float32) * (one - other)
        for group in self.droppable:
            batch[rng.random(ROUND) < self.dropout] *= ~group
        return batch
