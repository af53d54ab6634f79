"""A face as one row of a table with named columns: how it has moved, then what the classifier reads on it."""

import numpy as np

from facetop.deck.recipe import VALUES
from facetop.judge.movement import PART_DIMENSIONS, shipped_subspace

_MOVEMENT_NAMES = [
    f"{part}_{number:02}" for part, count in PART_DIMENSIONS.items() for number in range(count)
]
COLUMN_NAMES = (*_MOVEMENT_NAMES, *VALUES)
MOVEMENT_COLUMNS = slice(len(_MOVEMENT_NAMES))
PROBABILITY_COLUMNS = slice(len(_MOVEMENT_NAMES), None)


def face_row(features: np.ndarray, rest: np.ndarray | None, part_probs: np.ndarray) -> np.ndarray:
    """One face's value for each of `COLUMN_NAMES`. With no resting face, it is measured from the average."""
    return np.concatenate([shipped_subspace().offset(features, rest), part_probs], dtype=float)
