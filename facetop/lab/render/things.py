"""Things held before a face: hands, cups, masks, dark glasses, glare, and shapes of any stuff.

They are drawn flat on a picture whose landmarks are known. Lengths are in widths of the face.
"""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

# Face Mesh landmarks round each eye, and round the lips.
_OUTLINES = (
    (33, 160, 158, 133, 153, 144),
    (263, 387, 385, 362, 380, 373),
    (61, 39, 0, 269, 291, 405, 17, 181),
)
EYE, OTHER_EYE, MOUTH, BESIDE = range(4)
_SKIN = [50, 280, 151, 6, 117, 346]


class Collage:
    """A canvas for drawing synthetic occluders, such as hands or cups, on a photo of a face.

    They are drawn round `centre`: an eye, the mouth, or a point beside the face, as `place` says. `hidden`
    tells how much they cover.
    """

    def __init__(
        self, picture_bgr: np.ndarray, landmarks: np.ndarray, place: int, rng: np.random.Generator
    ) -> None:
        self.picture, self.rng, self.place = picture_bgr.astype(np.float32), rng, place
        self._points = landmarks[:, :2]
        self._hidden = np.zeros(picture_bgr.shape[:2], np.float32)
        self._across = self._points[454] - self._points[234]
        self.width_px = float(np.linalg.norm(self._across))
        x, y = self._points[_SKIN].astype(int).clip(0, np.array(picture_bgr.shape[1::-1]) - 1).T
        self.skin_bgr = np.median(cv2.blur(self.picture, (5, 5))[y, x], axis=0)
        self.light = float(np.clip(self.skin_bgr.max() / 170, 0.3, 1.1))
        self.centre = self.middle(place) if place != BESIDE else self._beside()

    def middle(self, part: int) -> np.ndarray:
        """The centre of an eye or of the mouth, in pixels."""
        return self._points[list(_OUTLINES[part])].mean(axis=0)

    def _beside(self) -> np.ndarray:
        edge = self._points[self.rng.choice((152, 172, 397, 234, 454, 10, 150, 379))]
        return edge + (edge - self._points[4]) * self.rng.uniform(0.2, 0.6)

    def at(self, points: Sequence | np.ndarray, turn_rad: float = 0.0) -> np.ndarray:
        """Convert points relative to the occluder's centre, in face widths, to pixels of the picture."""
        x, y = self._across @ np.array(
            [[np.cos(turn_rad), np.sin(turn_rad)], [-np.sin(turn_rad), np.cos(turn_rad)]]
        )
        return (self.centre + np.array(points) @ np.array([[x, y], [-y, x]])).round().astype(np.int32)

    def shape(self, points: Sequence | np.ndarray, turn_rad: float = 0.0) -> np.ndarray:
        """The mask of a polygon, whose points are relative to the occluder's centre, in face widths."""
        return cv2.fillPoly(np.zeros_like(self._hidden), [self.at(points, turn_rad)], (1.0,))

    def oval(self, x: float, y: float, across: float, down: float, turn_rad: float = 0.0) -> np.ndarray:
        """The mask of an ellipse with these radii, at (x, y) from the occluder's centre, in face widths."""
        angles = np.linspace(0, 2 * np.pi, 28)
        return self.shape(np.column_stack((x + across * np.cos(angles), y + down * np.sin(angles))), turn_rad)

    def stroke(self, ends: Sequence, thick: float, turn_rad: float = 0.0) -> np.ndarray:
        """The mask of a thick line through points relative to the occluder's centre, in face widths."""
        line, thick_px = self.at(ends, turn_rad), max(round(thick * self.width_px), 1)
        return cv2.polylines(np.zeros_like(self._hidden), [line], False, (1.0,), thick_px)

    def noise(self, across: int, down: int, channels: int = 1) -> np.ndarray:
        """Smooth random noise over the whole picture, from a grid of that many cells."""
        cells = self.rng.standard_normal((down, across, channels), np.float32)
        size = self._hidden.shape
        return cv2.resize(cells, size[::-1], interpolation=cv2.INTER_CUBIC).reshape(*size, channels)

    def colour(self) -> np.ndarray:
        """A random BGR colour, scaled to the brightness of the face."""
        grey = self.rng.uniform(0.03, 1)
        return 255 * self.light * (grey + self.rng.random() * (self.rng.random(3) - grey))

    def lay(self, mask: np.ndarray, paint: np.ndarray, bulge: float = 0.0, shadow: float = 0.0) -> None:
        """Composite an occluder onto the picture: blend `paint` in where `mask` is.

        `bulge` darkens it toward its edges, and `shadow` what lies under it.
        """
        if shadow:
            moved = np.roll(mask, self.rng.integers(-2, 6, 2), (0, 1))
            self.picture *= 1 - shadow * cv2.blur(moved, (9, 9))[..., None]
        if bulge:
            inside = cv2.distanceTransform(mask.astype(np.uint8), cv2.DIST_L2, 3) / (0.06 * self.width_px)
            paint = paint * (1 - bulge * np.exp(-2 * inside))[..., None]
        soft = cv2.GaussianBlur(mask, (0, 0), self.rng.uniform(0.5, 1.5))
        self.picture += soft[..., None] * (paint - self.picture)
        self._hidden = np.maximum(self._hidden, soft)

    def hidden(self) -> list[float]:
        """How much of each eye and of the mouth is hidden, 0 to 1."""
        parts = (
            cv2.fillPoly(
                np.zeros(self._hidden.shape, np.uint8), [self._points[list(one)].astype(np.int32)], (1,)
            )
            for one in _OUTLINES
        )
        return [cv2.mean(self._hidden, cv2.dilate(part, np.ones((5, 5), np.uint8)))[0] for part in parts]

    def result(self) -> np.ndarray:
        """The picture with all its occluders, as a uint8 BGR array."""
        return self.picture.clip(0, 255).astype(np.uint8)


def hand(canvas: Collage) -> None:
    """Draw a hand over the face."""
    rng, uniform = canvas.rng, canvas.rng.uniform
    turn, thick, spread = uniform(-2, 2), uniform(0.1, 0.16), uniform(0, 0.06) * (rng.random() < 0.4)
    skin = canvas.skin_bgr * uniform(0.8, 1.25) * rng.normal(1, 0.04, 3)
    skin = skin * (1 + uniform(0, 0.07) * canvas.noise(7, 7) + uniform(0, 0.025) * canvas.noise(70, 70))
    knuckles, bulge, fist = uniform(-0.15, 0.35), uniform(0, 0.5), rng.random() < 0.25
    canvas.lay(
        canvas.stroke([(0, knuckles + 0.3), (0, 1.6)], 3.3 * thick, turn), skin, bulge, uniform(0, 0.5)
    )
    canvas.lay(canvas.oval(0, knuckles + 0.2, 2.2 * thick, 0.35, turn), skin, bulge / 3)
    for place, length in zip((-1.5, 1.5, -0.5, 0.5), (0.38, 0.46, 0.48, 0.52), strict=True):
        tip = (place * (thick + spread), knuckles - length * (0.45 if fist else uniform(0.9, 1.1)))
        root = np.array((place * thick, knuckles))
        canvas.lay(canvas.stroke([root, tip], thick, turn), skin * uniform(0.95, 1.05), bulge, bulge / 3)
        if rng.random() < 0.4:
            joint = (root + tip) / 2
            crease = canvas.stroke([joint - (0.03, 0), joint + np.array((0.03, 0))], 0.01, turn)
            canvas.lay(np.maximum(crease, canvas.oval(*tip, 0.035, 0.045, turn)), skin * uniform(0.8, 1.15))


def _stuff(canvas: Collage) -> np.ndarray:
    rng = canvas.rng
    base = canvas.skin_bgr * rng.uniform(0.7, 1.2) if rng.random() < 0.25 else canvas.colour()
    paint = base * (1 + rng.uniform(0, 0.15) * canvas.noise(4, 4))
    for _ in range(rng.integers(4)):
        grain = canvas.noise(*(2 ** rng.uniform(1.5, 7, 2)).astype(int))
        pattern = (grain > rng.uniform(0, 1)) if rng.random() < 0.5 else rng.uniform(0, 0.3) * grain
        paint = paint + pattern * (canvas.colour() - paint)
    return paint


def anything(canvas: Collage) -> None:
    """Draw one or two random shapes over the face."""
    rng = canvas.rng
    for _ in range(rng.integers(1, 3)):
        corners = rng.choice((4, 4, 6, 20))
        angles = (np.arange(corners) + 0.5) * 2 * np.pi / corners
        reach = rng.uniform(0.2, 0.55, 2) * rng.normal(1, 0.07, (corners, 1))
        outline = reach * np.column_stack((np.cos(angles), np.sin(angles))) + rng.normal(0, 0.06, 2)
        canvas.lay(canvas.shape(outline, rng.uniform(0, 3)), _stuff(canvas), *rng.uniform(0, 0.5, 2))


def cup(canvas: Collage) -> None:
    """Draw a cup over the mouth."""
    uniform = canvas.rng.uniform
    half, top, turn, paint = uniform(0.2, 0.36), uniform(-0.2, -0.04), uniform(-0.4, 0.4), _stuff(canvas)
    body = canvas.shape([(-half, top), (half, top), (0.8 * half, 0.6), (-0.8 * half, 0.6)], turn)
    canvas.lay(body, paint, *uniform(0, 0.5, 2))
    canvas.lay(canvas.oval(0, top, half, uniform(0.01, 0.08), turn), paint * uniform(0.3, 1.3))


def mask(canvas: Collage) -> None:
    """Draw a face mask."""
    rng = canvas.rng
    top, colour = rng.uniform(-0.45, -0.15), canvas.colour()
    half = [(0.1, top), (0.48, top + 0.14), (0.43, 0.12), (0.2, 0.34)]
    paint = (
        _stuff(canvas) if rng.random() < 0.3 else colour * (1 + rng.uniform(0, 0.12) * canvas.noise(3, 40))
    )
    canvas.lay(canvas.shape([*half, *((-x, y) for x, y in reversed(half))]), paint, *rng.uniform(0, 0.4, 2))


def _lenses(canvas: Collage, paint: np.ndarray, both: bool) -> None:
    size = canvas.rng.uniform(0.13, 0.21), canvas.rng.uniform(0.07, 0.15)
    for eye in (EYE, OTHER_EYE) if both else (canvas.place,):
        canvas.centre = canvas.middle(eye) + canvas.rng.normal(0, 0.015 * canvas.width_px, 2)
        canvas.lay(canvas.oval(0, 0, *size), paint)


def dark_glasses(canvas: Collage) -> None:
    """Draw sunglasses over both eyes."""
    _lenses(canvas, canvas.colour() * 0.2 * (1 + 0.4 * canvas.noise(14, 14)), True)


def glare(canvas: Collage) -> None:
    """Draw a reflection that hides an eye, or both."""
    rng = canvas.rng
    shine = rng.uniform(190, 290) * rng.normal(1, 0.06, 3) * (1 + 0.08 * canvas.noise(20, 20))
    _lenses(canvas, shine, rng.random() < 0.6)


def glint(canvas: Collage) -> None:
    """Draw a small reflection in a lens, through which the eye still shows."""
    rng = canvas.rng
    x, y, across, down = *rng.normal(0, 0.06, 2), *rng.uniform(0.02, 0.13, 2)
    opacity = rng.uniform(0.15, 0.4) if across * down > 0.003 else rng.uniform(0.4, 1)
    for eye in (EYE, OTHER_EYE) if rng.random() < 0.7 else (canvas.place,):
        canvas.centre = canvas.middle(eye)
        canvas.lay(opacity * canvas.oval(x, y, across, down), rng.normal(240, 12, 3))


Thing = Callable[[Collage], None]
_ON_EYE = (hand, hand, hand, anything, anything, anything, dark_glasses, glare, glint)
# What is laid on each place, each as often as it is listed.
THINGS: dict[int, tuple[Thing, ...]] = {
    EYE: _ON_EYE,
    OTHER_EYE: _ON_EYE,
    MOUTH: (hand, hand, hand, hand, anything, anything, anything, cup, mask),
    BESIDE: (hand, anything),
}


def with_any_thing(picture_bgr: np.ndarray, landmarks: np.ndarray, rng: np.random.Generator) -> Collage:
    """Draw a random occluder over an eye, over the mouth or beside the face, and return the canvas."""
    place = int(rng.choice(4, p=(0.21, 0.21, 0.42, 0.16)))
    canvas = Collage(picture_bgr, landmarks, place, rng)
    canvas.centre = canvas.centre + rng.normal(0, 0.04 * canvas.width_px, 2)
    THINGS[place][rng.integers(len(THINGS[place]))](canvas)
    return canvas
