"""Detecting when hair, a hand, an object or glare hides a part. One detector serves every model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from facetop import paths
from facetop.judge import arrays
from facetop.judge.net import Net, softmax
from facetop.judge.schema import FeatureSchema

FILE = paths.MODELS / "cover.npz"
COVERED_BROWS = "covered_brows"
OCCLUSIONS = (COVERED_BROWS, "covered_eyes", "covered_mouth")
_KIND, _VERSION = "facetop cover guard", 1


@dataclass(frozen=True, eq=False)
class OcclusionDetector:
    """Small classifiers that tell, from a face's features, whether its brows, eyes or mouth are hidden."""

    nets: Mapping[str, Net]  # by trouble; each gives the logits of clear and of hidden

    @cached_property
    def _readers(self) -> list[Callable[[np.ndarray], np.ndarray]]:
        return [self.nets[trouble].for_baseline(None) for trouble in OCCLUSIONS]

    def predict_proba(self, features: np.ndarray) -> np.ndarray:
        """The probability of each of `OCCLUSIONS`, for one face."""
        return softmax(np.array([read(features) for read in self._readers]))[:, 1]

    def save(self, path: Path) -> None:
        """Write the detector to an .npz file."""
        stored = FeatureSchema().to_arrays()
        for trouble, net in self.nets.items():
            stored |= net.to_arrays(f"{trouble}.")
        arrays.save(path, _KIND, _VERSION, stored)

    @classmethod
    def load(cls, path: Path) -> "OcclusionDetector":
        """Read what `save` wrote. Raises FacetopError if the file is damaged."""
        stored = arrays.unpack(path, _KIND, _VERSION, path)
        schema = FeatureSchema.read(stored, path)
        return cls(
            {trouble: Net.from_arrays(stored, f"{trouble}.", schema, 2, path) for trouble in OCCLUSIONS}
        )


@cache
def shipped_occlusion_detector() -> OcclusionDetector:
    """The occlusion detector that ships with facetop, loaded once."""
    return OcclusionDetector.load(FILE)
