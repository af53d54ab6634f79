"""Cutting a player's picture out of the camera's frame, mirrored and bright."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from facetop.judge import Scene, Seen
from facetop.party.highlights import Head, Picture
from facetop.party.light import PORTRAIT_HIGHLIGHT, brightened
from facetop.vision import Face
from facetop.vision.crop import Region, crop_region, region_of

PORTRAIT_PX = 480
# A portrait's height, and how far above the face's middle its own is, in sides of the face's crop.
_HEIGHT, _RAISED = 1.06, 0.06
# Face Mesh's points at the two cheeks, and at the top of the forehead.
_CHEEKS_AND_FOREHEAD = [234, 454, 10]


class Framing(NamedTuple):
    """The part of a frame that a portrait shows, 4 wide to 5 high: its centre and height in pixels."""

    x: float
    y: float
    height: float

    @classmethod
    def of(cls, face: Face) -> "Framing":
        """The framing in which a face fills its picture, as a character fills its card."""
        x, y, side, _ = region_of(face.landmarks)
        return cls(x, y - _RAISED * side, _HEIGHT * side)

    def cut(self, frame_bgr: np.ndarray, height_px: int) -> np.ndarray:
        """That part of a frame, mirrored, and `height_px` high."""
        square = crop_region(frame_bgr, Region(self.x, self.y, self.height, 0), height_px)
        return cv2.flip(square[:, height_px // 10 : height_px - height_px // 10], 1)

    def on_pixels_of(self, frame_bgr: np.ndarray) -> tuple["Framing", np.ndarray]:
        """The nearest framing that lies on whole pixels inside a frame, and a view of those. It is quick."""
        frame_height, frame_width = frame_bgr.shape[:2]
        height = max(min(round(self.height), frame_height, frame_width), 2)
        width = round(0.8 * height)
        left = min(max(round(self.x - width / 2), 0), frame_width - width)
        top = min(max(round(self.y - height / 2), 0), frame_height - height)
        framing = Framing(left + width / 2, top + height / 2, height)
        return framing, frame_bgr[top : top + height, left : left + width]

    def head(self, face: Face) -> Head:
        """Where that face's head is in what `cut` gives."""
        right, left, top = (face.landmarks[_CHEEKS_AND_FOREHEAD, :2] - self[:2]) * (-1, 1) / self.height
        dx, dy = right - left
        return Head(float(top[0]), float(top[1]), math.hypot(dx, dy), math.degrees(math.atan2(dy, dx)))


def portrait(scene: Scene, seen: Seen) -> Picture:
    """A photo of one face of a scene."""
    framing = Framing.of(seen.face)
    return Picture(
        brightened(framing.cut(scene.frame_bgr, PORTRAIT_PX), PORTRAIT_HIGHLIGHT), framing.head(seen.face)
    )
