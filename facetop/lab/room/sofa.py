"""A dim living room, as a 720p webcam sees it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from facetop.lab.room.actors import EYES_XY, FACE_PX, SIZE

WIDTH, HEIGHT = 1280, 720
# The gains of blue, green and red under a lamp; how much brighter its side is; the sensor's noise.
_LAMP, _SIDE_LIGHT, _NOISE_LEVELS = (0.5, 0.63, 0.78), 0.15, 3.5
_WALL_BGR, _SOFA_BGR = (150, 165, 175), (90, 70, 60)


class Figure(NamedTuple):
    """One cut-out in a frame: where its eyes are, how wide its face is, and how its head leans."""

    picture_bgr: np.ndarray
    x: float
    y: float
    face_px: float
    roll_deg: float = 0.0


@cache
def _outline() -> np.ndarray:
    """How opaque a cut-out is: a head on shoulders."""
    mask, (x, y) = np.zeros(SIZE[::-1], np.float32), EYES_XY
    cv2.ellipse(mask, (x, y + 12), (76, 116), 0, 0, 360, (1,), -1)
    cv2.ellipse(mask, (x, SIZE[1] - 30), (104, 70), 0, 0, 360, (1,), -1)
    return cv2.GaussianBlur(mask, (0, 0), 3)


@cache
def _empty_room() -> np.ndarray:
    room = np.full((HEIGHT, WIDTH, 3), _WALL_BGR, np.uint8)
    room[HEIGHT * 3 // 5 :] = _SOFA_BGR
    return room


@cache
def _light() -> np.ndarray:
    """Each pixel's gain, out of 255."""
    across = 1 + _SIDE_LIGHT * np.linspace(-1, 1, WIDTH)[None, :, None]
    return np.broadcast_to(255 * across * _LAMP, (HEIGHT, WIDTH, 3)).astype(np.uint8, order="C")


@cache
def _noise() -> np.ndarray:
    """A frame's worth of noise, and some more rows, so that each frame can take another part of it."""
    return np.random.default_rng(0).normal(0, _NOISE_LEVELS, (HEIGHT + 97, WIDTH, 3)).round().astype(np.int8)


def photograph(figures: Sequence[Figure], frame_number: int) -> np.ndarray:
    """Composite these people's cut-outs into a synthetic BGR webcam frame. Wider faces are in front."""
    frame = _empty_room().copy()
    for figure in sorted(figures, key=lambda figure: figure.face_px):
        _paste(frame, figure)
    first_row = 37 * frame_number % 97
    lit = cv2.multiply(frame, _light(), scale=1 / 255)
    return cv2.add(lit, _noise()[first_row : first_row + HEIGHT], dtype=cv2.CV_8U)


def _paste(frame: np.ndarray, figure: Figure) -> None:
    scale = figure.face_px / FACE_PX
    left, top = max(round(figure.x - 1.3 * figure.face_px), 0), max(round(figure.y - 1.2 * figure.face_px), 0)
    part = frame[
        top : round(figure.y + 1.8 * figure.face_px), left : max(round(figure.x + 1.3 * figure.face_px), 0)
    ]
    if not part.size:
        return
    matrix: np.ndarray = cv2.getRotationMatrix2D(EYES_XY, figure.roll_deg, scale)
    matrix[:, 2] += (figure.x - left - EYES_XY[0], figure.y - top - EYES_XY[1])
    size = part.shape[1], part.shape[0]
    sharp = cv2.GaussianBlur(figure.picture_bgr, (0, 0), 0.4 / scale)  # as a lens would, before it is shrunk
    opacity = cv2.warpAffine(_outline(), matrix, size)
    part[:] = cv2.blendLinear(cv2.warpAffine(sharp, matrix, size), part.copy(), opacity, 1 - opacity)
