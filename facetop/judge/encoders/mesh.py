"""The second encoder: Face Mesh's own inner activations, which its makers trained on many real faces.

tests/judge/test_golden.py pins its numbers.
"""

import numpy as np

from facetop.judge.geometry import Geometry
from facetop.vision import Face, activations

SIZE = activations.SIZE
_ENDS = np.cumsum([size for _, size in activations.TENSORS.values()])
BLOCKS = {
    name: np.arange(end - size, end)
    for (name, (_, size)), end in zip(activations.TENSORS.items(), _ENDS, strict=True)
}


def encode(face: Face, _: Geometry) -> np.ndarray:
    """Face Mesh's inner activations for this face, as features."""
    return face.activations
