"""The part classifiers, as plain arrays. scikit-learn fits them (training/fit.py); numpy runs them."""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from facetop import paths
from facetop.deck import PARTS
from facetop.judge import arrays
from facetop.judge.encoders import has_encoders
from facetop.judge.net import UNSEEN_LOGIT, Net, inputs, softmax
from facetop.judge.schema import FeatureSchema

_KIND, _VERSION = "facetop model", 2
_ENDS = np.cumsum([len(values) for values in PARTS.values()])
# Part probabilities are one vector, with every part's values end to end. This is where each part lies in it.
PART_SLICES = {
    part: slice(int(end) - len(PARTS[part]), int(end)) for part, end in zip(PARTS, _ENDS, strict=True)
}
VALUE_COUNT = int(_ENDS[-1])
# Each part has classifiers for when the resting face is known, and for when it is not. Files store the names.
WITH_BASELINE, WITHOUT_BASELINE = MODES = ("rested", "alone")
_STARTS, _LENGTHS = [span.start for span in PART_SLICES.values()], [len(values) for values in PARTS.values()]


def normalise_by_part(odds: np.ndarray) -> np.ndarray:
    """Turn odds into part probabilities, by scaling each part's values to sum to 1."""
    return odds / np.repeat(np.add.reduceat(odds, _STARTS), _LENGTHS)


@dataclass(frozen=True, eq=False)
class Model:
    """The classifier that reads which value each part of a face shows.

    A part may have several nets. Its logits are the mean of those whose encoders the face has, so a face
    that was stored before an encoder existed is read by the others.
    """

    nets: Mapping[tuple[str, str], tuple[Net, ...]]  # by mode and part
    # Fingerprints of the user's faces, which an evaluation must avoid.
    fitted_on: frozenset[int] = frozenset()
    # Whether it is the shipped model or adapted from it. Only then does `JudgeConfig.rest_discount` apply.
    calibrated: bool = False

    def predict_proba(self, features: np.ndarray, rests: np.ndarray | None = None) -> np.ndarray:
        """The probability of every value of every part.

        Args:
            features: (FEATURE_COUNT,) for one face, or (faces, FEATURE_COUNT).
            rests: Each face's resting features, of the same shape, or None to do without.

        Returns:
            (VALUE_COUNT,) or (faces, VALUE_COUNT). Each part's slice sums to 1.
        """
        mode = WITHOUT_BASELINE if rests is None else WITH_BASELINE
        both, chances = inputs(features, rests), []
        for part in PARTS:
            nets = self.nets[mode, part]
            votes = [net.reads(features, rests)[..., None] for net in nets]
            logits = sum(vote * net.logits(both) for vote, net in zip(votes, nets, strict=True))
            chances.append(softmax(logits / np.maximum(sum(votes), 1, dtype=np.float32)))
        return np.concatenate(chances, axis=-1)

    def for_baseline(self, rest: np.ndarray | None) -> Callable[[np.ndarray], np.ndarray]:
        """Return a `predict_proba` for one face at a time, bound to this resting face.

        It costs half as much.
        """
        parts = []
        for part in PARTS:
            usable = [
                net
                for net in self.nets[WITH_BASELINE, part]
                if rest is not None and has_encoders(rest, net.encoders)
            ]
            parts.append(
                [net.for_baseline(rest) for net in usable]
                or [net.for_baseline(None) for net in self.nets[WITHOUT_BASELINE, part]]
            )

        def predict_proba(features: np.ndarray) -> np.ndarray:
            both = inputs(features, rest)
            return np.concatenate(
                [softmax(np.add.reduce([net(both) for net in nets]) / len(nets)) for nets in parts]
            )

        return predict_proba

    def to_bytes(self) -> bytes:
        """The bytes of the file that `save` writes."""
        stored = {**FeatureSchema().to_arrays(), "fitted_on": np.array(sorted(self.fitted_on), np.int64)}
        if self.calibrated:
            stored["calibrated"] = np.array(True)
        for (mode, part), nets in self.nets.items():
            for number, net in enumerate(nets):
                stored |= net.to_arrays(f"{mode}.{part}.{number}.")
        return arrays.pack(_KIND, _VERSION, stored)

    def save(self, path: Path) -> None:
        """Write the model to `path`, whole or not at all.

        Raises:
            FacetopError: The file cannot be written.
        """
        paths.write_bytes(Path(path), self.to_bytes())

    @classmethod
    def load(cls, path: Path | str) -> "Model":
        """Read a model that `facetop train` or `save` wrote, in this release or an earlier one.

        Raises:
            FacetopError: The file is missing, damaged, or from a newer facetop.
        """
        stored = arrays.unpack(Path(path), _KIND, _VERSION, path)
        schema, nets = FeatureSchema.read(stored, path), {}
        for mode, part in itertools.product(MODES, PARTS):
            numbered = (f"{mode}.{part}.{number}." for number in itertools.count())
            # Version 1 had one net for each, with no number.
            prefixes = list(itertools.takewhile(lambda prefix: f"{prefix}bias" in stored, numbered))
            nets[mode, part] = tuple(
                _read_net(stored, prefix, schema, part, path) for prefix in prefixes or [f"{mode}.{part}."]
            )
        known = stored["fitted_on"].tolist() if arrays.has_array(stored, "fitted_on", "i", None) else ()
        return cls(nets, frozenset(known), "calibrated" in stored)


def _read_net(
    stored: Mapping[str, np.ndarray], prefix: str, schema: FeatureSchema, part: str, path: object
) -> Net:
    """The net, with today's columns and values. It never gives a value that its file did not know."""
    places, values = schema.places(part), len(PARTS[part])
    net = Net.from_arrays(stored, prefix, schema, len(places), path)
    weights, bias = (
        np.zeros((len(net.weights), values), np.float32),
        np.full(values, UNSEEN_LOGIT, np.float32),
    )
    weights[:, places], bias[places] = net.weights, net.bias
    # Logits count only against each other, so a new value's must follow that of one which the file knew.
    new = np.setdiff1d(np.arange(values), places)
    weights[:, new], bias[new] = net.weights[:, :1], net.bias[0] + UNSEEN_LOGIT
    return replace(net, weights=weights, bias=bias)


@cache
def shipped_model() -> Model:
    """The model that ships with facetop, loaded once."""
    return Model.load(paths.MODELS / "judge.npz")
