"""The small network by which a card follows a user's own classifier. It is plain arrays, never a pickle."""

from dataclasses import dataclass

import numpy as np

from facetop.deck.cards import CLASSIFIER_LIMIT
from facetop.deck.recipe import VALUES
from facetop.files import damaged_error
from facetop.i18n import tr
from facetop.judge import arrays
from facetop.judge.face_rows import MOVEMENT_COLUMNS, PROBABILITY_COLUMNS
from facetop.judge.movement import lean, shipped_subspace
from facetop.judge.schema import FeatureSchema

_KIND, _VERSION = "facetop card classifier", 1


@dataclass(frozen=True, eq=False)
class CardClassifier:
    """A perceptron with one hidden layer, which tells whether a face shows one card.

    It is fitted on `face_row`s, and stored with the expression subspace folded into its first layer. So it
    keeps its meaning when a later release ships another subspace.
    """

    feature_weights: np.ndarray  # units x FEATURE_COUNT
    average_rest: np.ndarray  # units: what those weights give on the average resting face
    lean_weights: np.ndarray  # units
    part_weights: np.ndarray  # units x VALUE_COUNT
    hidden_bias: np.ndarray  # units
    weights: np.ndarray  # units
    bias: np.ndarray  # a scalar
    fitted_on: np.ndarray  # fingerprints of the faces, which an evaluation must avoid

    @classmethod
    def of(
        cls, weights: list[np.ndarray], biases: list[np.ndarray], fitted_on: list[int]
    ) -> "CardClassifier":
        """Make one from the `coefs_` and `intercepts_` of a binary `MLPClassifier` that reads `face_row`s."""
        projection, average_rest = shipped_subspace().offset_matrix
        of_movement = weights[0][MOVEMENT_COLUMNS]
        return cls(
            feature_weights=(projection @ of_movement[:-1]).T,
            average_rest=average_rest @ of_movement[:-1],
            lean_weights=of_movement[-1],
            part_weights=weights[0][PROBABILITY_COLUMNS].T,
            hidden_bias=biases[0],
            weights=weights[1][:, 0],
            bias=biases[1][0],
            fitted_on=np.array(fitted_on, np.int64),
        )

    def project(self, features: np.ndarray, rest: np.ndarray | None) -> np.ndarray:
        """The share of the hidden layer that comes from a face's movement."""
        at_rest = self.average_rest if rest is None else self.feature_weights @ rest
        return self.feature_weights @ features - at_rest + lean(features, rest) * self.lean_weights

    def probability(self, projected: np.ndarray, part_probs: np.ndarray) -> float:
        """The probability that a face shows the card, from what `project` gave and its part probabilities."""
        hidden = np.maximum(projected + self.part_weights @ part_probs + self.hidden_bias, 0)
        return float(np.exp(-np.logaddexp(0, -(hidden @ self.weights + self.bias))))

    def to_bytes(self) -> bytes:
        """The bytes that a deck stores."""
        stored = {name: np.asarray(array, np.float32) for name, array in vars(self).items()}
        stored |= {"fitted_on": self.fitted_on, **FeatureSchema().to_arrays()}
        return arrays.pack(_KIND, _VERSION, stored, CLASSIFIER_LIMIT)

    @classmethod
    def from_bytes(cls, data: bytes) -> "CardClassifier":
        """Read what `to_bytes` gave. Raises FacetopError if it is damaged, or from a newer facetop."""
        name = tr("A classifier of this deck")
        stored = arrays.unpack(data, _KIND, _VERSION, name, CLASSIFIER_LIMIT)
        schema = FeatureSchema.read(stored, name)
        if not (arrays.has_array(stored, "weights", "f", None) and arrays.has_array(stored, "bias", "f")):
            raise damaged_error(name)
        units = len(stored["weights"])
        vectors = ("average_rest", "lean_weights", "hidden_bias", "weights")
        if not (
            all(arrays.has_array(stored, key, "f", units) for key in vectors)
            and arrays.has_array(stored, "part_weights", "f", units, len(schema.values))
            and arrays.has_array(stored, "fitted_on", "i", None)
        ):
            raise damaged_error(name)
        feature_weights = schema.features(stored, "feature_weights", name, units)
        part_weights = np.zeros((units, len(VALUES)), np.float32)
        part_weights[:, [VALUES.index(value) for value in schema.values]] = stored["part_weights"]
        return cls(
            feature_weights=feature_weights,
            part_weights=part_weights,
            **{key: stored[key] for key in (*vectors, "bias", "fitted_on")},
        )
