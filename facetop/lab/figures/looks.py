"""Hair, make-up, lamps and blur, drawn on real pictures by their landmarks.

They are for measuring only: a model that was fitted on these drawings could not be measured by them.
A look takes all its choices from `rng`, so one seed gives one person the same look in every picture.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

_FACE_OVAL = (
    *(10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377),
    *(152, 148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109),
)
_EYES = (
    (33, 246, 161, 160, 159, 158, 157, 173, 133, 155, 154, 153, 145, 144, 163, 7),
    (263, 466, 388, 387, 386, 385, 384, 398, 362, 382, 381, 380, 374, 373, 390, 249),
)
# The lips' four edges, each from one corner of the mouth to the other.
_UPPER_OUTER = (61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291)
_UPPER_INNER = (78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308)
_LOWER_INNER = (78, 95, 88, 178, 87, 14, 317, 402, 318, 324, 308)
_LOWER_OUTER = (61, 146, 91, 181, 84, 17, 314, 405, 321, 375, 291)
_UNDER_NOSE = (216, 206, 203, 98, 97, 2, 326, 327, 423, 426, 436)
_CHEEKS = (50, 280, 117, 346)

_HAIR_BGR = ((22, 22, 26), (30, 42, 62), (38, 58, 88), (35, 65, 125), (85, 130, 165))
_LIPSTICK_BGR = ((45, 15, 50), (30, 20, 95), (25, 22, 28), (70, 25, 70), (30, 35, 70))
_WHITE, _RED, _BLUE = (235, 235, 235), (45, 35, 210), (165, 65, 30)
_GREEN, _YELLOW, _ORANGE = (70, 145, 20), (30, 205, 240), (25, 125, 240)
_FLAGS = ((_BLUE, _WHITE, _RED), (_GREEN, _WHITE, _ORANGE), (_GREEN, _YELLOW, _RED), (_RED, _WHITE, _RED))
_PURPLE_GAINS_BGR = (0.72, 0.17, 0.66)
_OTHER_GAINS_BGR = ((0.9, 0.35, 0.2), (0.25, 0.8, 0.3), (0.22, 0.25, 0.9), (0.15, 0.55, 0.95))
_SUBPIXEL_BITS = 4


class Portrait:
    """A picture to draw a look on.

    Its *face coordinates* start between the eyes, run across and down the face, and count in face widths.

    Args:
        picture_bgr: It is copied.
        landmarks: (478, 2 or more), in its pixels.
        tongue_out: Whether a tongue hangs over the lower lip, which landmarks do not show.
    """

    def __init__(self, picture_bgr: np.ndarray, landmarks: np.ndarray, tongue_out: bool = False) -> None:
        self.picture: np.ndarray = picture_bgr.astype(np.float32)
        self.tongue_out = tongue_out
        points = self._points = landmarks[:, :2]
        self.width_px = float(np.linalg.norm(points[454] - points[234]))
        x, y = (points[263] - points[33]) / np.linalg.norm(points[263] - points[33]) * self.width_px
        self.axes, self.origin = np.array([[x, y], [-y, x]]), (points[33] + points[263]) / 2
        self.grey = self.picture.mean(axis=2)
        columns, rows = points[list(_CHEEKS)].astype(int).clip(0, np.array(self.grey.shape[::-1]) - 1).T
        self.skin_level = float(np.median(cv2.blur(self.grey, (7, 7))[rows, columns])) + 1
        self.light = float(np.clip(self.skin_level / 150, 0.5, 1.1))

    def at(self, indices: Sequence[int]) -> np.ndarray:
        """The face coordinates of these landmarks."""
        return (self._points[list(indices)] - self.origin) @ np.linalg.inv(self.axes)

    def _fixed_point(self, points: np.ndarray) -> np.ndarray:
        return ((self.origin + points @ self.axes - 0.5) * 2**_SUBPIXEL_BITS).round().astype(np.int32)

    def mask(self, outline: np.ndarray) -> np.ndarray:
        """The soft mask of a polygon in face coordinates, from 0 to 1."""
        mask = np.zeros(self.grey.shape, np.uint8)
        cv2.fillPoly(mask, [self._fixed_point(outline)], (255,), cv2.LINE_8, _SUBPIXEL_BITS)
        return cv2.GaussianBlur(mask.astype(np.float32) / 255, (0, 0), 0.004 * self.width_px)

    def between(self, edge: Sequence[int], other_edge: Sequence[int]) -> np.ndarray:
        """The mask of the band between two lines of landmarks that run the same way."""
        return self.mask(self.at([*edge, *reversed(other_edge)]))

    def paint(self, mask: np.ndarray, colour_bgr: np.ndarray, opacity: float) -> None:
        """Lay colour on the skin, keeping its light and shade."""
        shaded = colour_bgr * self.light * (self.grey / self.skin_level).clip(0, 1.3)[..., None]
        self.picture += opacity * mask[..., None] * (shaded - self.picture)

    def hair(self, strands: np.ndarray, colour_bgr: np.ndarray, rng: np.random.Generator) -> None:
        """Draw hairs, given as (strands, points, 2) in face coordinates."""
        canvas = self.picture.clip(0, 255).astype(np.uint8)
        thickness = max(round(0.007 * self.width_px), 1)
        for strand in strands:
            colour = (colour_bgr * self.light * rng.uniform(0.55, 1.4)).tolist()
            line = [self._fixed_point(strand)]
            cv2.polylines(canvas, line, False, colour, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
        self.picture = canvas.astype(np.float32)


def _one_of(colours: Sequence, rng: np.random.Generator) -> np.ndarray:
    chosen = np.array(colours[rng.integers(len(colours))], np.float32)
    return chosen * rng.uniform(0.88, 1.12, chosen.shape).astype(np.float32)


def fringe(portrait: Portrait, rng: np.random.Generator) -> None:
    """Hang hair over the brows, down to just above the eyes."""
    colour, hem, slant = _one_of(_HAIR_BGR, rng), rng.uniform(-0.1, -0.075), rng.uniform(-0.02, 0.02)
    across, along = rng.uniform(-1, 1, (900, 1)), np.linspace(0, 1, 8)
    left, right = portrait.at((127, 356))[:, 0]
    ends = hem + slant * across + 0.03 * across**2 + rng.normal(0, 0.007, across.shape)
    x = (left + right) / 2 + (right - left) / 2 * across * (0.25 + 0.78 * np.sin(along * np.pi / 2))
    y = -0.62 + (ends + 0.62) * along**1.4
    portrait.hair(np.stack((x, y), axis=-1), colour, rng)


def dark_lipstick(portrait: Portrait, rng: np.random.Generator) -> None:
    """Paint the lips plum, wine, brown or black."""
    lips = portrait.between(_UPPER_OUTER, _UPPER_INNER)
    if not portrait.tongue_out:
        lips = np.maximum(lips, portrait.between(_LOWER_INNER, _LOWER_OUTER))
    portrait.paint(lips, _one_of(_LIPSTICK_BGR, rng), rng.uniform(0.85, 0.97))


def face_paint(portrait: Portrait, rng: np.random.Generator) -> None:
    """Paint a flag of three stripes, upright or level, on all the face but the eyes and the mouth."""
    colours, upright, opacity = _one_of(_FLAGS, rng), rng.random() < 0.6, rng.uniform(0.7, 0.9)
    mouth = portrait.at([*_UPPER_OUTER, *reversed(_LOWER_OUTER)])
    if portrait.tongue_out:
        mouth[len(_UPPER_OUTER) + 2 : -2, 1] += 0.08
    skin = portrait.mask(portrait.at(_FACE_OVAL)) * (1 - portrait.mask(mouth))
    for eye in _EYES:
        skin *= 1 - portrait.mask(portrait.at(eye))
    middle, half = (portrait.at([2])[0, 0], rng.uniform(0.11, 0.17)) if upright else (0.15, 0.18)
    edges = (-2, middle - half, middle + half, 2)
    for colour, start, end in zip(colours, edges, edges[1:], strict=False):
        stripe = np.array([(start, -2), (end, -2), (end, 2), (start, 2)])
        portrait.paint(skin * portrait.mask(stripe if upright else stripe[:, ::-1]), colour, opacity)


def moustache(portrait: Portrait, rng: np.random.Generator) -> None:
    """Grow a full moustache, which hangs over some of the upper lip."""
    colour, overhang, droop = _one_of(_HAIR_BGR[:4], rng), rng.uniform(0.2, 0.8), rng.uniform(0.0, 0.05)
    across = rng.uniform(-1, 1, 450)

    def along(edge: Sequence[int]) -> np.ndarray:
        return np.column_stack([np.interp(across, np.linspace(-1, 1, 11), xy) for xy in portrait.at(edge).T])

    lip = along(_UPPER_OUTER)
    roots = lip + (along(_UNDER_NOSE) - lip) * (0.85 - 0.45 * across**2)[:, None]
    tips = lip + overhang * (along(_UPPER_INNER) - lip) * (0, 1)
    tips += np.column_stack((0.035 * across, droop * across**4))
    strands = np.stack((roots, tips), axis=1) + rng.normal(0, 0.005, (len(across), 2, 2))
    portrait.hair(strands, colour, rng)


def purple_light(portrait: Portrait, rng: np.random.Generator) -> None:
    """Light the room with a purple LED strip."""
    portrait.picture *= _one_of([_PURPLE_GAINS_BGR], rng)


def coloured_light(portrait: Portrait, rng: np.random.Generator) -> None:
    """Light the room in blue, green, red or amber."""
    portrait.picture *= _one_of(_OTHER_GAINS_BGR, rng)


def motion_blur(portrait: Portrait, rng: np.random.Generator) -> None:
    """Smear the picture by 4 to 8% of the face's width, as a nod or a shake does."""
    length_px = rng.uniform(0.04, 0.08) * portrait.width_px
    angle = rng.choice((0, np.pi / 2, np.pi / 2)) + rng.normal(0, 0.25)
    reach = int(length_px / 2) + 1
    path = reach + np.linspace(-0.5, 0.5, 200)[:, None] * length_px * (np.sin(angle), np.cos(angle))
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    np.add.at(kernel, tuple(path.round().astype(int).T), 1 / len(path))
    portrait.picture = cv2.filter2D(portrait.picture, -1, kernel)


class Look(NamedTuple):
    """One way in which people or rooms differ."""

    draw: Callable[[Portrait, np.random.Generator], None]
    hides: tuple[str, ...] = ()  # the parts that nobody could read under it
    lasting: bool = True  # whether the resting picture has it too


NO_LOOK = "no look"
LOOKS = {
    NO_LOOK: Look(lambda portrait, rng: None),
    "fringe": Look(fringe, hides=("brows",)),
    "dark lipstick": Look(dark_lipstick),
    "face paint": Look(face_paint),
    "moustache": Look(moustache),
    "purple light": Look(purple_light),
    "coloured light": Look(coloured_light),
    "motion blur": Look(motion_blur, lasting=False),
}
