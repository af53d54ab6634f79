"""The typical smile, as a change of a face's features. Taking it off a smiling face estimates its rest."""

from functools import cache
from pathlib import Path

import numpy as np

from facetop import paths
from facetop.judge import arrays
from facetop.judge.schema import FeatureSchema

FILE = paths.MODELS / "smile.npz"
_KIND, _VERSION = "facetop smile", 1
# The typical smile is a mean of smiles with and without teeth. These are the strengths of each kind.
_CLOSED, _GRIN = 0.7, 1.25


def save_smile(change: np.ndarray, path: Path) -> None:
    """Write the mean of smiling faces' features less the same people's at rest."""
    arrays.save(path, _KIND, _VERSION, {**FeatureSchema().to_arrays(), "change": change.astype(np.float16)})


@cache
def _typical_smile() -> np.ndarray:
    stored = arrays.unpack(FILE, _KIND, _VERSION, FILE)
    return FeatureSchema.read(stored, FILE).features(stored, "change", FILE).astype(np.float32)


def without_smile(features: np.ndarray, smile_probability: float, grin_probability: float) -> np.ndarray:
    """A smiling face's features, as they would roughly be at rest."""
    return features - np.float32(_CLOSED * smile_probability + _GRIN * grin_probability) * _typical_smile()
