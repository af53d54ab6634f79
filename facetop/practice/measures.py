"""How far a part of the face has moved, and to which side, from the landmarks alone.

Every function takes `Geometry.points`: 478 rows of (across, down), in widths of the face.
"""

from enum import IntEnum

import numpy as np

# Face Mesh landmarks. Each pair is for the left of the picture, then the right.
_UPPER_LIDS = ([160, 159, 158], [385, 386, 387])
_LOWER_LIDS = ([144, 145, 153], [380, 374, 373])
_EYE_CORNERS, _IRISES = [33, 133, 263, 362], [468, 473]
_MOUTH_CORNERS = (61, 291)
_LIPS = [61, 40, 37, 0, 267, 270, 291, 321, 314, 17, 84, 91, 78, 13, 308, 14]
POINTS = {
    "brows": [70, 63, 105, 66, 107, 55, 336, 296, 334, 293, 300, 285],
    "eyes": [*_UPPER_LIDS[0], *_UPPER_LIDS[1], *_LOWER_LIDS[0], *_LOWER_LIDS[1]],
    "mouth": _LIPS,
}
# About how far each part's points go in a plain grimace, in widths of the face.
PLAIN_TRAVEL = {"brows": 0.035, "eyes": 0.025, "mouth": 0.055}
# How far a mouth goes when it is pulled well aside, in widths of the face.
_PLAIN_PULL = 0.09
# One-sidedness, from 0 to 1, below which no side is named: even grimaces are that lopsided.
_NAMED = 0.3


class Side(IntEnum):
    """Left or right, from the player's point of view. In the mirrored view it is also the screen's."""

    LEFT = -1
    RIGHT = 1


def displacement(points: np.ndarray, rest: np.ndarray, part: str) -> float:
    """How far one face part's landmarks are from rest, scaled so that an ordinary grimace gives about 1.

    Args:
        points: The face's landmarks.
        rest: Those of the same face at rest.
        part: "brows", "eyes" or "mouth".
    """
    moves = (points - rest)[POINTS[part]]
    return float(np.sqrt((moves**2).sum(axis=1).mean())) / PLAIN_TRAVEL[part]


def wink(points: np.ndarray, rest: np.ndarray | None = None) -> float:
    """How much more closed one eye is than the other: 1 for the right alone, -1 for the left."""
    gaps = _lid_gaps(points)
    left_of_picture, right_of_picture = np.minimum(
        gaps / (gaps.max() if rest is None else _lid_gaps(rest)), 1
    )
    return float(right_of_picture - left_of_picture)


def pull(points: np.ndarray, rest: np.ndarray | None = None) -> float:
    """How far the mouth is pulled aside: about 1 for well to the right, -1 for well to the left."""
    if rest is not None:
        return pull(points) - pull(rest)
    # Some people slide the lips or the jaw across, and others lift one corner.
    left, right = points[_MOUTH_CORNERS, 1]
    return float((right - left) / 2 - points[_LIPS, 0].mean()) / _PLAIN_PULL


def gaze(points: np.ndarray) -> Side:
    """The side to which the eyes look."""
    return Side.RIGHT if points[_IRISES, 0].mean() < points[_EYE_CORNERS, 0].mean() else Side.LEFT


def side_of(one_sidedness: float) -> Side | None:
    """Convert a signed measure from `wink` or `pull` to left or right; None if it is too near 0."""
    if abs(one_sidedness) < _NAMED:
        return None
    return Side.RIGHT if one_sidedness > 0 else Side.LEFT


def _lid_gaps(points: np.ndarray) -> np.ndarray:
    gaps = points[_LOWER_LIDS, 1].mean(axis=1) - points[_UPPER_LIDS, 1].mean(axis=1)
    return np.maximum(gaps, 1e-3)
