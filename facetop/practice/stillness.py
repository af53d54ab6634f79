"""How far a part of the face has moved, by optical flow from a picture of the face at rest.

Face Mesh fits a face as a whole, so a grin shifts its landmarks on brows that have not moved. Pixels do not.
"""

import cv2
import numpy as np

from facetop.judge import Seen
from facetop.practice.measures import POINTS
from facetop.vision.face import CROP_PX

# Face Mesh's points at the eyes' corners and along the nose, which grimaces move least.
_ANCHORS = [33, 133, 362, 263, 168, 6, 197, 195]
_WINDOW_PX, _PYRAMID_LEVELS = 15, 2
# Flow of this many face widths is noise.
_NOISE = 0.004
# Which of a part's points gives its movement, as a percentile. Flow goes astray at a few, but a smile
# moves little more than the mouth's corners.
_PERCENTILE = {"brows": 70, "eyes": 70, "mouth": 90}
# How far that point goes in a plain grimace, in face widths.
_PLAIN = {"brows": 0.035, "eyes": 0.025, "mouth": 0.04}


def _grey(seen: Seen) -> np.ndarray:
    return cv2.cvtColor(seen.face.crop_rgb, cv2.COLOR_RGB2GRAY)


def _in_even_light(picture: np.ndarray) -> np.ndarray:
    """Each crop is brightened by itself, and flow takes a change of brightness for movement."""
    level = cv2.GaussianBlur(picture, (0, 0), 6)
    return cv2.divide(picture, np.maximum(level, 8), scale=128)


def _flow(before: np.ndarray, after: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Where these points of one picture are in the other."""
    window = (_WINDOW_PX, _WINDOW_PX)
    return cv2.calcOpticalFlowPyrLK(
        before, after, points, points.copy(), winSize=window, maxLevel=_PYRAMID_LEVELS
    )[0]


def movement(seen: Seen, at_rest: Seen, part: str) -> float:
    """How far "brows", "eyes" or "mouth" have moved since `at_rest`. A plain grimace gives about 1."""
    rest_points, points = (one.face.crop_landmarks[:, :2].astype(np.float32) for one in (at_rest, seen))
    before, now = _in_even_light(_grey(at_rest)), _grey(seen)
    anchors, matrix = (
        rest_points[_ANCHORS],
        cv2.estimateAffinePartial2D(rest_points[_ANCHORS], points[_ANCHORS])[0],
    )
    if matrix is None:
        return 1.0
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    after = _in_even_light(cv2.warpAffine(now, matrix, (CROP_PX, CROP_PX), flags=flags))
    own = rest_points[POINTS[part]]
    # The landmarks only bring the two pictures close. The anchors' own flow gives the head's movement.
    head = cv2.estimateAffinePartial2D(anchors, _flow(before, after, anchors), method=cv2.LMEDS)[0]
    moves = _flow(before, after, own) - (own if head is None else own @ head[:, :2].T + head[:, 2])
    if part == "mouth":  # it is far from the anchors, so a nod shifts it as a whole
        moves -= np.median(moves, axis=0)
    far = float(np.percentile(np.linalg.norm(moves, axis=1), _PERCENTILE[part])) / at_rest.geometry.width_px
    return max(far - _NOISE, 0) / _PLAIN[part]


def stillness(seen: Seen, at_rest: Seen, moving: str) -> float:
    """How still the rest of the face stays while "mouth" or "brows" move: 1 at rest, 0 in a grimace."""
    others = ("brows", "eyes") if moving == "mouth" else ("mouth",)
    return max(1 - max(movement(seen, at_rest, part) for part in others), 0)
