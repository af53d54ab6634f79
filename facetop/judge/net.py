"""One small neural network, as plain arrays."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from facetop.files import damaged_error
from facetop.judge import arrays
from facetop.judge.encoders import (
    ENCODER_SPANS,
    FEATURE_COUNT,
    FIRST_ENCODER,
    encoders_at,
    has_encoders,
    patches,
)
from facetop.judge.schema import FeatureSchema

UNSEEN_LOGIT = -20.0  # the logit of a value that no face has shown
BATCH = 256  # faces that go through a net at once, where there may be thousands
ROLL = ENCODER_SPANS[FIRST_ENCODER].start + patches.ROLL


def softmax(logits: np.ndarray) -> np.ndarray:
    """Probabilities from logits, along the last axis."""
    odds = np.exp(logits - np.maximum.reduce(logits, axis=-1, keepdims=True))
    return odds / np.add.reduce(odds, axis=-1, keepdims=True)


def inputs(features: np.ndarray, rests: np.ndarray | None) -> np.ndarray:
    """The nets' input: the features, then their difference from the resting face, on the last axis."""
    both = np.concatenate((features, features if rests is None else features - rests), axis=-1)
    # A head is straight when it is upright, or leans as it did at rest, to either side.
    both[..., ROLL] = np.minimum(abs(both[..., ROLL]), abs(both[..., FEATURE_COUNT + ROLL]))
    return both


@dataclass(frozen=True, eq=False)
class Net:
    """A perceptron with one hidden layer, which reads some `columns` of `inputs`.

    `anchors` are the hidden activations of typical faces, whose outputs fine-tuning must preserve.
    """

    columns: np.ndarray
    mean: np.ndarray
    scale: np.ndarray
    hidden_weights: np.ndarray
    hidden_bias: np.ndarray
    weights: np.ndarray
    bias: np.ndarray
    anchors: np.ndarray

    @cached_property
    def encoders(self) -> tuple[str, ...]:
        """The ids of the encoders whose features this net reads."""
        return encoders_at(self.columns % FEATURE_COUNT)

    def reads(self, features: np.ndarray, rests: np.ndarray | None) -> np.ndarray:
        """Whether a face and its resting face have all the encoders that this net reads.

        One answer a face.
        """
        return np.asarray(
            has_encoders(features, self.encoders) & (rests is None or has_encoders(rests, self.encoders))
        )

    def first_layer(self, both: np.ndarray) -> np.ndarray:
        """The hidden layer before its ReLU, for rows of `inputs`."""
        standard = (both.take(self.columns, axis=-1) - self.mean) * self.scale
        return standard @ self.hidden_weights + self.hidden_bias

    def hidden(self, both: np.ndarray) -> np.ndarray:
        """The hidden layer's activations, for rows of `inputs`."""
        return np.maximum(self.first_layer(both), 0)

    def logits(self, both: np.ndarray) -> np.ndarray:
        """The output logits, for rows of `inputs`."""
        return self.hidden(both) @ self.weights + self.bias

    @cached_property
    def _folded(self) -> tuple[np.ndarray, np.ndarray]:
        """Each feature once, and the sum of its weights as itself and less the resting face."""
        columns, places = np.unique(self.columns % FEATURE_COUNT, return_inverse=True)
        weights = np.zeros((len(columns), len(self.hidden_bias)), np.float32)
        np.add.at(weights, places, self.scale[:, None] * self.hidden_weights)
        return columns, weights

    def for_baseline(self, rest: np.ndarray | None) -> Callable[[np.ndarray], np.ndarray]:
        """Return a faster `logits` for one resting face, whose share of the sums is folded into the bias."""
        columns, weights = self._folded
        start = np.concatenate(
            (np.zeros(FEATURE_COUNT, np.float32), np.zeros(FEATURE_COUNT) if rest is None else -rest)
        )
        bias = ((start[self.columns] - self.mean) * self.scale).astype(np.float32) @ self.hidden_weights
        bias += self.hidden_bias
        # Unlike `@`, `dot` lets other threads run meanwhile.
        return lambda both: np.maximum(both.take(columns).dot(weights) + bias, 0) @ self.weights + self.bias

    def to_arrays(self, prefix: str) -> dict[str, np.ndarray]:
        """The arrays that store this net, with `prefix` before each name."""
        stored = {field.name: getattr(self, field.name) for field in fields(self)}
        stored |= {bulky: stored[bulky].astype(np.float16) for bulky in ("hidden_weights", "anchors")}
        return {prefix + name: array for name, array in stored.items()}

    @classmethod
    def from_arrays(
        cls, stored: Mapping[str, np.ndarray], prefix: str, schema: FeatureSchema, values: int, name: object
    ) -> "Net":
        """Read what `to_arrays` stored, with its columns moved to where today's features have them.

        Args:
            stored: The file's arrays.
            prefix: What this net's names begin with.
            schema: The file's schema.
            values: How many outputs the net must have.
            name: What messages call the file.
        """
        own = {key.removeprefix(prefix): array for key, array in stored.items() if key.startswith(prefix)}
        if not arrays.has_array(own, "hidden_weights", "f", None, None):
            raise damaged_error(name)
        count, units = own["hidden_weights"].shape
        shapes: dict[str, tuple[int | None, ...]] = {
            "mean": (count,),
            "scale": (count,),
            "hidden_weights": (count, units),
            "hidden_bias": (units,),
            "weights": (units, values),
            "bias": (values,),
            "anchors": (None, units),
        }
        columns = np.concatenate([schema.columns, FEATURE_COUNT + schema.columns])
        if not (
            count
            and all(arrays.has_array(own, key, "f", *shape) for key, shape in shapes.items())
            and arrays.has_array(own, "columns", "i", count)
            and ((own["columns"] >= 0) & (own["columns"] < len(columns))).all()
        ):
            raise damaged_error(name)
        return cls(columns[own["columns"]], **{key: own[key].astype(np.float32, order="C") for key in shapes})
