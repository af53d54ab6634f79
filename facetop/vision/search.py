"""Where in a picture there may be faces."""

import math
from functools import cache

import cv2
import numpy as np

from facetop.vision.crop import MARGIN, Region, brighten
from facetop.vision.face import CROP_PX, Box

Spot = tuple[Box, Region]  # a likely face, and the square to cut out for it
_TILE_SHARE = 0.38  # of the long side: a 60 px face in 720p then fills the 24 px that the detector needs
_SHADOWS = (255 * (np.arange(256) / 255) ** 0.4).astype(np.uint8)


@cache
def tiles_of(width: int, height: int) -> tuple[Box, ...]:
    """The boxes of a frame in which to look for faces.

    They are the whole picture; the same from twice as far, for close-ups and noise; then overlapping squares.
    """
    whole = (0, 0, width, height), (-width // 2, -height // 2, 2 * width, 2 * height)
    side = min(max(round(_TILE_SHARE * max(width, height)), 2 * CROP_PX), width, height)
    if max(width, height) <= 2 * CROP_PX or side < CROP_PX // 4:
        return whole

    def starts(length: int) -> list[int]:
        count = math.ceil((length - side) / (0.7 * side)) + 1
        return [round(start) for start in np.linspace(0, length - side, count)]

    return (*whole, *((x, y, side, side) for y in starts(height) for x in starts(width)))


class Search:
    """Runs the face detector on one tile of a frame at a time."""

    def __init__(self) -> None:
        from facetop.vision.mesh import Detector  # slow to import

        self._detector = Detector()

    def close(self) -> None:
        """Free the detector."""
        self._detector.close()

    def spots(self, frame_bgr: np.ndarray, tile: Box) -> list[Spot]:
        """The likely faces in one tile: each one's box in the frame, and the square to crop for it."""
        x, y, width, height = tile
        found = []
        rows = self._detect(_shrunk_rgb(frame_bgr, tile))
        for left, top, w, h, x0, y0, x1, y1 in rows[:, :8] * np.tile((width, height), 4):
            region = Region(
                x + left + w / 2, y + top + h / 2, MARGIN * 1.1 * max(w, h), math.atan2(y1 - y0, x1 - x0)
            )
            found.append(((int(x + left), int(y + top), int(w), int(h)), region))
        return found

    def _detect(self, small_rgb: np.ndarray) -> np.ndarray:
        rows = self._detector.faces(brighten(small_rgb, small_rgb[::4, ::4])[0])
        if not len(rows) and _back_lit(small_rgb):  # against a window, the face is in the shadows
            rows = self._detector.faces(cv2.LUT(small_rgb, _SHADOWS))
        return rows


def _shrunk_rgb(frame_bgr: np.ndarray, tile: Box) -> np.ndarray:
    """A tile at the detector's size. One that is larger than the frame has it in its middle."""
    x, y, width, height = tile
    part = frame_bgr if x < 0 else frame_bgr[y : y + height, x : x + width]
    scale = CROP_PX / max(width, height)
    across, down = (max(round(length * scale), 1) for length in part.shape[1::-1])
    small = cv2.resize(cv2.resize(part, (2 * across, 2 * down)), (across, down), interpolation=cv2.INTER_AREA)
    if x < 0:
        small = cv2.copyMakeBorder(
            small, down // 2, down // 2, across // 2, across // 2, cv2.BORDER_REPLICATE
        )
    return cv2.cvtColor(small, cv2.COLOR_BGR2RGB)


def _back_lit(picture_rgb: np.ndarray) -> bool:
    levels = picture_rgb[::8, ::8, 1]
    return bool((levels < 50).mean() > 0.05 and (levels > 180).mean() > 0.1)
