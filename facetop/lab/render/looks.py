"""What people wear on their faces: fringes, lipstick, face paint and moustaches.

Each is drawn on a picture whose landmarks are known. A look is made once, and is the same on every picture.
"""

from collections.abc import Callable

import cv2
import numpy as np

# Face Mesh landmarks.
OUTER_LIPS = [61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291, 375, 321, 405, 314, 17, 84, 181, 91, 146]
INNER_LIPS = [78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308, 324, 318, 402, 317, 14, 87, 178, 88, 95]
_EYES = ([33, 160, 158, 133, 153, 144], [263, 387, 385, 362, 380, 373])
_OVAL = [10, 297, 284, 389, 454, 361, 397, 379, 400, 152, 176, 150, 172, 132, 234, 162, 54, 67]
_LAYER_PX = 160
# In the layer of a fringe or of face paint: the outer corners of the eyes, and the row of the brows.
_EYE_CORNERS = np.array([(44, 72), (116, 72)], np.float32)
_BROW_ROWS, _BROW_COLUMNS = slice(54, 62), slice(42, 118)
# In the layer of a moustache: the corners of the mouth, and the foot of the nose.
_MOUTH_CORNERS_AND_NOSE = np.array([(40, 90), (120, 90), (80, 50)], np.float32)

_SHARES = (0.37, 0.18, 0.22, 0.23)  # of paint, lipstick, moustaches and fringes

Layer = np.ndarray  # BGR and opacity, from 0 to 1


def _blank() -> Layer:
    return np.zeros((_LAYER_PX, _LAYER_PX, 4), np.float32)


def _hair_colour(rng: np.random.Generator) -> np.ndarray:
    shade = rng.uniform(0.2, 1) ** 2
    return shade * np.array((0.7, 0.7, 0.7) if rng.random() < 0.15 else (rng.uniform(0.25, 0.5), 0.55, 0.75))


def _strand(layer: Layer, start: tuple[float, float], end: tuple[float, float], colour: np.ndarray) -> None:
    ends = np.array([start, end]).round().astype(np.int32)
    cv2.polylines(layer, [ends], False, (*colour.tolist(), 1.0), 1)


def fringe(rng: np.random.Generator) -> Layer:
    """Hair, or now and then a hat, that ends anywhere from the forehead to the lashes."""
    layer, colour = _blank(), _hair_colour(rng)
    end, slant = rng.uniform(42, 68), rng.normal(0, 0.06)
    ragged, contrast = rng.uniform(0, 4), rng.uniform(0.05, 0.5)
    if rng.random() < 0.15:
        colour, ragged, contrast = rng.random(3) * rng.random(), 0.0, 0.1
    if rng.random() < 0.6:
        outline = [(45, 0), (115, 0), (138, end - ragged + 58 * slant), (22, end - ragged - 58 * slant)]
        cv2.fillPoly(layer, [np.array(outline, np.int32)], (*colour.tolist(), 1.0))
    for x in rng.uniform(-58, 58, rng.integers(120, 500)):
        tip = (80 + x + rng.normal(0, 1), end + slant * x + rng.normal(0, ragged))
        _strand(layer, (80 + 0.6 * x, 0), tip, colour * (1 + rng.uniform(-contrast, contrast)))
    return layer


def moustache(rng: np.random.Generator) -> Layer:
    """From a thin line to one that hangs over the upper lip."""
    layer, colour = _blank(), _hair_colour(rng) * rng.uniform(0.4, 1)
    top, foot, half, droop = rng.uniform(50, 62), rng.uniform(72, 90), rng.uniform(32, 52), rng.uniform(0, 18)
    contrast = rng.uniform(0.1, 0.6)
    for x in rng.uniform(-1, 1, rng.integers(150, 600)):
        start = (80 + 0.85 * half * x, top + (foot - top) * 0.7 * x**2 + rng.normal(0, 2))
        tip = (80 + half * x + rng.normal(0, 2), foot + droop * x**2 + rng.normal(0, 2))
        _strand(layer, start, tip, colour * (1 + rng.uniform(-contrast, contrast)))
    return layer


def face_paint(rng: np.random.Generator) -> Layer:
    """A flag's stripes, or a mask's ground with spots and whiskers."""
    layer = _blank()
    bold = [np.ones(3), np.full(3, 0.1), *(rng.permutation((1, 0.6 * rng.random(), 0.15)) for _ in range(4))]
    colours = [(*bold[place].tolist(), 1.0) for place in rng.permutation(len(bold))]
    if rng.random() < 0.5:
        middle, half = (80 if (upright := rng.random() < 0.6) else 95), rng.uniform(10, 24)
        stripes = np.digitize(np.arange(_LAYER_PX), (middle - half, middle + half))
        layer[:] = np.array(colours)[stripes][None] if upright else np.array(colours)[stripes][:, None]
        return layer
    if rng.random() < 0.6:
        layer[:] = colours[0]
    for _ in range(rng.integers(2, 9)):
        x, y, turn_deg = rng.uniform(0, 48), rng.uniform(30, 150), rng.uniform(0, 180)
        radii, colour = (int(rng.integers(4, 24)), int(rng.integers(1, 16))), colours[rng.integers(1, 4)]
        for side in (1, -1):
            cv2.ellipse(layer, (round(80 + side * x), round(y)), radii, side * turn_deg, 0, 360, colour, -1)
    return layer


def mask_of(shape: tuple[int, ...], *outlines: np.ndarray) -> np.ndarray:
    """An opacity from 0 to 1 for a picture of that shape: the first outline, less those inside it."""
    polygons = [(16 * outline).round().astype(np.int32) for outline in outlines]
    return cv2.fillPoly(np.zeros(shape[:2], np.uint8), polygons, (255,), cv2.LINE_AA, 4) / np.float32(255)


def _tinted(picture: np.ndarray, colour: np.ndarray, opacity: np.ndarray, shading: float) -> np.ndarray:
    """The picture under paint, which keeps that share of the skin's light and shade."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    level = float((grey * opacity).sum() / (opacity.sum() + 1e-6)) + 1
    light = (0.5 * level + 110) * (1 + shading * (grey / level - 1))
    return cv2.blendLinear((colour * light[..., None]).astype(np.float32), picture, opacity, 1 - opacity)


class Look:
    """One or two things that a person wears, chosen at random.

    Attributes:
        brows_hidden: How much of the brows a fringe hides, from 0 to 1.
    """

    def __init__(self, rng: np.random.Generator) -> None:
        kinds = (self._draw_paint, self._draw_lipstick, self._draw_moustache, self._draw_fringe)
        worn = sorted(rng.choice(len(kinds), 1 if rng.random() < 0.85 else 2, replace=False, p=_SHARES))
        self._steps: list[Callable[[np.ndarray, np.ndarray, bool], np.ndarray]] = [kinds[n] for n in worn]
        self._paint, self._moustache, self._fringe = face_paint(rng), moustache(rng), fringe(rng)
        self._lipstick = np.array((rng.uniform(0.1, 0.7), rng.uniform(0.05, 0.35), 1)) * rng.uniform(0.1, 1)
        self._opacity, self._shading = rng.uniform(0.6, 1), rng.uniform(0.3, 1)
        self._paints_lips = rng.random() < 0.3
        fringed = self._draw_fringe in self._steps
        self.brows_hidden = float(self._fringe[_BROW_ROWS, _BROW_COLUMNS, 3].mean()) if fringed else 0.0

    def draw(self, picture_bgr: np.ndarray, landmarks: np.ndarray, tongue_out: bool = False) -> np.ndarray:
        """The picture with this look on the face. Nothing is painted on a tongue."""
        picture = picture_bgr.astype(np.float32)
        for step in self._steps:
            picture = step(picture, landmarks[:, :2].astype(np.float32), tongue_out)
        return picture.clip(0, 255).astype(np.uint8)

    def _on_eyes(self, layer: Layer, picture: np.ndarray, points: np.ndarray) -> Layer:
        matrix = cv2.estimateAffinePartial2D(_EYE_CORNERS, points[[33, 263]])[0]
        return cv2.warpAffine(layer, matrix, picture.shape[1::-1])

    def _draw_paint(self, picture: np.ndarray, points: np.ndarray, tongue_out: bool) -> np.ndarray:
        layer = self._on_eyes(self._paint, picture, points)
        mouth = points[INNER_LIPS if self._paints_lips else OUTER_LIPS]
        skin = mask_of(picture.shape, points[_OVAL], mouth, *(points[eye] for eye in _EYES))
        if tongue_out:
            skin *= 1 - _tongue(picture.shape, points)
        return _tinted(picture, layer[..., :3], self._opacity * skin * layer[..., 3], self._shading)

    def _draw_lipstick(self, picture: np.ndarray, points: np.ndarray, tongue_out: bool) -> np.ndarray:
        lips = mask_of(picture.shape, points[OUTER_LIPS], points[INNER_LIPS])
        if tongue_out:
            lips *= 1 - _tongue(picture.shape, points)
        return _tinted(picture, self._lipstick, self._opacity * lips, self._shading)

    def _draw_moustache(self, picture: np.ndarray, points: np.ndarray, _: bool) -> np.ndarray:
        # It follows the upper lip, and not the corners, which drop with the jaw.
        middle = (points[61] + points[291]) / 2
        corners = points[[61, 291]] + (points[13] - middle) * 0.8
        matrix = cv2.getAffineTransform(_MOUTH_CORNERS_AND_NOSE, np.vstack([corners, points[2]]))
        return _laid_over(picture, cv2.warpAffine(self._moustache, matrix, picture.shape[1::-1]))

    def _draw_fringe(self, picture: np.ndarray, points: np.ndarray, _: bool) -> np.ndarray:
        return _laid_over(picture, self._on_eyes(self._fringe, picture, points))


def _tongue(shape: tuple[int, ...], points: np.ndarray) -> np.ndarray:
    """Roughly where a tongue that is out lies."""
    down = (points[152] - points[17]) * 0.5
    return mask_of(shape, np.array([points[80], points[310], points[405] + down, points[181] + down]))


def _laid_over(picture: np.ndarray, layer: Layer) -> np.ndarray:
    blue, green, red, opacity = cv2.split(layer)
    return cv2.scaleAdd(cv2.merge([blue, green, red]), 255, picture * cv2.merge([1 - opacity] * 3))
