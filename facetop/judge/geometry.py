"""A face's pose and proportions, from its landmarks alone."""

import math
from functools import cached_property

import numpy as np

from facetop.vision import Face

# Face Mesh landmarks. Left and right are the picture's.
_LEFT_SIDE, _RIGHT_SIDE = [33, 133, 234, 127], [263, 362, 454, 356]
_TOP, _BOTTOM = [10, 151, 127, 356], [2, 98, 327, 152, 132, 361]
_EYE_CORNERS = [33, 133, 263, 362]
_SPANS = np.zeros((4, 478), np.float32)
for _row, (_start, _end) in enumerate(
    ((_LEFT_SIDE, _RIGHT_SIDE), (_TOP, _BOTTOM), ([13], [14]), ([61], [291]))
):
    _SPANS[_row, _start] -= 1 / len(_start)
    _SPANS[_row, _end] += 1 / len(_end)


class Geometry:
    """A face's pose and proportions, computed from its landmarks.

    Lengths are in widths of the face, and do not change as the head turns or comes nearer.

    Attributes:
        roll_rad: The lean toward a shoulder, clockwise in the picture.
        yaw, pitch: Sines of the angles by which the face turns aside, and up or down.
        lip_gap, mouth_width: Between the lips, and between the corners of the mouth.
        across, down: The face's own axes, as unit vectors in the crop.
        width_px: The width of the face in the crop.
    """

    def __init__(self, face: Face) -> None:
        self._landmarks = face.crop_landmarks
        across, down, lips, corners = _SPANS @ face.crop_landmarks
        self.width_px = float(np.sqrt(across @ across))
        self.across: np.ndarray = across / self.width_px
        down = down - (down @ self.across) * self.across
        self.down: np.ndarray = down / np.sqrt(down @ down)
        self.roll_rad = math.radians(face.roll_deg)
        self.yaw, self.pitch = float(self.across[2]), float(self.down[2])
        self.lip_gap = float(lips @ self.down) / self.width_px
        self.mouth_width = float(corners @ self.across) / self.width_px

    def flatten(self, vectors: np.ndarray) -> np.ndarray:
        """Project rows of (x, y, z) in the crop to (across, down), in widths of the face."""
        return vectors @ np.array((self.across, self.down)).T / self.width_px

    @cached_property
    def points(self) -> np.ndarray:
        """The 478 landmarks as (across, down), seen from the front, from the point between the eyes."""
        return self.flatten(self._landmarks - self._landmarks[_EYE_CORNERS].mean(axis=0))
