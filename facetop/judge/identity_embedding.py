"""The identity embedding: a vector that stays alike for one person, through grimaces, light and glasses.

It tells a player from the few others in the room, for one sitting. It is never stored, and is far too
rough to pick anybody out of a crowd.
"""

from functools import cache
from pathlib import Path

import numpy as np

from facetop import paths
from facetop.judge import arrays
from facetop.judge.net import Net
from facetop.judge.schema import FeatureSchema

FILE = paths.MODELS / "signature.npz"
# The likeness that one person's boldest grimaces keep, and that most other people lack.
SAME_PERSON_SIMILARITY = 0.4
# The likeness that hardly any two people reach.
SURELY_SAME_PERSON_SIMILARITY = 0.6
_KIND, _VERSION = "facetop signature", 1


def save_identity_projection(net: Net, path: Path) -> None:
    """Write the linear map from features to identity embeddings, which is the first layer of `net`."""
    arrays.save(path, _KIND, _VERSION, FeatureSchema().to_arrays() | net.to_arrays(""))


@cache
def _identity_projection() -> Net:
    stored = arrays.unpack(FILE, _KIND, _VERSION, FILE)
    return Net.from_arrays(stored, "", FeatureSchema.read(stored, FILE), 1, FILE)


def identity_embedding_of(features: np.ndarray) -> np.ndarray:
    """The identity embedding of a face's features, as a unit vector.

    The dot product of two is near 1 for one person, and mostly under 0.5 for two.
    """
    identity_embedding = _identity_projection().first_layer(features)
    return identity_embedding / np.linalg.norm(identity_embedding)
