"""A player's resting face, and how neutral a face is without one."""

from dataclasses import dataclass, field

import numpy as np

from facetop.deck.recipe import VALUES
from facetop.i18n import tr
from facetop.judge import arrays
from facetop.judge.encoders import encode
from facetop.judge.scene import Seen
from facetop.judge.schema import FeatureSchema
from facetop.vision import Face

_KIND, _VERSION = "facetop resting face", 2
_RELAXED = ("brows.rest", "eyes.open", "eyes.squint", "eyes.wide", "mouth.rest")
_RESTING = np.array(
    [
        [value in _RELAXED and value.startswith(part) for value in VALUES]
        for part in ("brows", "eyes", "mouth")
    ]
)


@dataclass(frozen=True, eq=False)
class RestingFace:
    """How one person looks with no grimace. The judge measures their grimaces from it."""

    features: np.ndarray = field(repr=False)

    @classmethod
    def of(cls, face: Face) -> "RestingFace":
        """The resting face that a relaxed `face` shows. It serves every model."""
        return cls(encode(face))

    def to_bytes(self) -> bytes:
        """Serialise the resting face for storage. The bytes hold numbers, and no picture."""
        schema = FeatureSchema.of(self.features)
        return arrays.pack(_KIND, _VERSION, {**schema.to_arrays(), "features": self.features[schema.columns]})

    @classmethod
    def from_bytes(cls, data: bytes) -> "RestingFace":
        """Read what `to_bytes` gave, in this release or an earlier one.

        Raises:
            FacetopError: The bytes are damaged, or from a newer facetop.
        """
        name = tr("The stored resting face")
        stored = arrays.unpack(data, _KIND, _VERSION, name)
        return cls(FeatureSchema.read(stored, name).features(stored, "features", name).astype(np.float32))


def neutral_probability(part_probs: np.ndarray) -> float:
    """The probability that brows, eyes and mouth are all at rest."""
    return float((_RESTING @ part_probs).prod())


def probs_without_baseline(seen: Seen) -> np.ndarray:
    """A face's part probabilities as read with no resting face."""
    return seen.verdict.part_probs if seen.probs_without_baseline is None else seen.probs_without_baseline
