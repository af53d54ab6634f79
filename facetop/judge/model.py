"""The part classifiers, as plain arrays. scikit-learn fits them (training/fit.py); numpy runs them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from facetop import paths
from facetop.deck import PARTS
from facetop.files import damaged
from facetop.judge import arrays
from facetop.judge.features import ROLL, SIZE

_KIND, _VERSION = "facetop model", 1
_ENDS = np.cumsum([len(values) for values in PARTS.values()])
# An embedding is the probabilities of every part's values, end to end.
SLICES = {part: slice(int(end) - len(PARTS[part]), int(end)) for part, end in zip(PARTS, _ENDS, strict=True)}
EMBEDDING_SIZE = int(_ENDS[-1])
# Each part has a classifier for when the resting face is known, and one for when it is not.
MODES = ("rested", "alone")


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - np.maximum.reduce(logits, axis=-1, keepdims=True))
    return odds / np.add.reduce(odds, axis=-1, keepdims=True)


def inputs(features: np.ndarray, rests: np.ndarray | None) -> np.ndarray:
    """What the classifiers pick their columns from: the features, then the same less the resting face."""
    both = np.concatenate((features, features if rests is None else features - rests), axis=-1)
    # A head is straight when it is upright, or leans as it did at rest, to either side.
    both[..., ROLL] = np.minimum(abs(both[..., ROLL]), abs(both[..., SIZE + ROLL]))
    return both


@dataclass(frozen=True, eq=False)
class Net:
    """One hidden layer. `anchors` are hidden values of typical faces, which later teaching must not upset."""

    columns: np.ndarray
    mean: np.ndarray
    scale: np.ndarray
    hidden_weights: np.ndarray
    hidden_bias: np.ndarray
    weights: np.ndarray
    bias: np.ndarray
    anchors: np.ndarray

    def hidden(self, both: np.ndarray) -> np.ndarray:
        standard = (both.take(self.columns, axis=-1) - self.mean) * self.scale
        return np.maximum(standard @ self.hidden_weights + self.hidden_bias, 0)

    def probabilities(self, both: np.ndarray) -> np.ndarray:
        return softmax(self.hidden(both) @ self.weights + self.bias)

    @cached_property
    def _folded(self) -> tuple[np.ndarray, np.ndarray]:
        """Each feature once, and the sum of its weights as itself and less the resting face."""
        columns, places = np.unique(self.columns % SIZE, return_inverse=True)
        weights = np.zeros((len(columns), len(self.hidden_bias)), np.float32)
        np.add.at(weights, places, self.scale[:, None] * self.hidden_weights)
        return columns, weights

    def against(self, rest: np.ndarray | None) -> Callable[[np.ndarray], np.ndarray]:
        """`probabilities` for one resting face, whose share of the work is done here, once."""
        columns, weights = self._folded
        start = np.concatenate((np.zeros(SIZE, np.float32), np.zeros(SIZE) if rest is None else -rest))
        bias = ((start[self.columns] - self.mean) * self.scale).astype(np.float32) @ self.hidden_weights
        bias += self.hidden_bias
        return lambda both: softmax(
            np.maximum(both.take(columns) @ weights + bias, 0) @ self.weights + self.bias
        )


@dataclass(frozen=True, eq=False)
class Model:
    nets: Mapping[tuple[str, str], Net]  # by mode and part
    fitted_on: frozenset[int] = (
        frozenset()
    )  # fingerprints of the user's faces, which an evaluation must avoid

    def embed(self, features: np.ndarray, rests: np.ndarray | None = None) -> np.ndarray:
        """The embedding of one face, or a row for each of many."""
        both, mode = inputs(features, rests), MODES[rests is None]
        return np.concatenate([self.nets[mode, part].probabilities(both) for part in PARTS], axis=-1)

    def against(self, rest: np.ndarray | None) -> Callable[[np.ndarray], np.ndarray]:
        """`embed` for one face at a time, always with this resting face, at half the cost."""
        nets = [self.nets[MODES[rest is None], part].against(rest) for part in PARTS]

        def embed(features: np.ndarray) -> np.ndarray:
            both = inputs(features, rest)
            return np.concatenate([net(both) for net in nets])

        return embed

    def to_bytes(self) -> bytes:
        stored = {"fitted_on": np.array(sorted(self.fitted_on), np.int64)}
        for (mode, part), net in self.nets.items():
            for field in fields(Net):
                array = getattr(net, field.name)
                bulky = field.name in ("hidden_weights", "anchors")
                stored[f"{mode}.{part}.{field.name}"] = array.astype(np.float16) if bulky else array
        return arrays.pack(_KIND, _VERSION, stored)

    def save(self, path: Path) -> None:
        with paths.replacing(path) as scratch:
            scratch.write_bytes(self.to_bytes())

    @classmethod
    def load(cls, path: Path | str) -> "Model":
        stored = arrays.unpack(Path(path), _KIND, _VERSION, path)
        nets = {(mode, part): _net(stored, mode, part, path) for mode in MODES for part in PARTS}
        known = stored["fitted_on"].tolist() if arrays.fits(stored, "fitted_on", "i", None) else ()
        return cls(nets, frozenset(known))


def _net(stored: Mapping[str, np.ndarray], mode: str, part: str, path: object) -> Net:
    prefix = f"{mode}.{part}."
    own = {name.removeprefix(prefix): array for name, array in stored.items() if name.startswith(prefix)}
    if not arrays.fits(own, "hidden_weights", "f", None, None):
        raise damaged(path)
    (count, units), values = own["hidden_weights"].shape, len(PARTS[part])
    shapes: dict[str, tuple[int | None, ...]] = {
        "mean": (count,),
        "scale": (count,),
        "hidden_weights": (count, units),
        "hidden_bias": (units,),
        "weights": (units, values),
        "bias": (values,),
        "anchors": (None, units),
    }
    if not (
        all(arrays.fits(own, name, "f", *shape) for name, shape in shapes.items())
        and arrays.fits(own, "columns", "i", count)
        and ((own["columns"] >= 0) & (own["columns"] < 2 * SIZE)).all()
    ):
        raise damaged(path)
    return Net(
        own["columns"].astype(np.intp), **{name: own[name].astype(np.float32, order="C") for name in shapes}
    )


@cache
def shipped_model() -> Model:
    return Model.load(paths.MODELS / "judge.npz")
