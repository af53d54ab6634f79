"""A face as a mirror shows it. Either side counts for every part, so each face teaches twice."""

from dataclasses import replace

import cv2
import numpy as np

from facetop.judge.encoders.patches import PAIRS
from facetop.vision import Face
from facetop.vision.face import CROP_PX

_SWAP = np.arange(478)
for _left, _right in PAIRS:
    _SWAP[_left], _SWAP[_right] = _right, _left


def mirrored(face: Face) -> Face:
    """Good for `measure` only: landmarks that it does not use are not swapped."""
    points = face.crop_landmarks[_SWAP]
    points[:, 0] = CROP_PX - points[:, 0]
    return replace(face, crop_rgb=cv2.flip(face.crop_rgb, 1), crop_landmarks=points, roll_deg=-face.roll_deg)
