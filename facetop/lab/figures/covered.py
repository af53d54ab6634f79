"""Real resting faces behind kinds of things that the occlusion detector was never fitted on."""

from typing import NamedTuple

import cv2
import numpy as np
from sklearn.datasets import load_sample_images

from facetop.lab.render.things import EYE, MOUTH, OTHER_EYE, Collage
from facetop.vision import Face, FaceFinder
from facetop.vision.crop import crop_region, region_of

_SIDE_PX = 400


def _box(canvas: Collage, across: float, down: float, turn_rad: float = 0.0) -> np.ndarray:
    return canvas.shape([(-across, -down), (across, -down), (across, down), (-across, down)], turn_rad)


def phone(canvas: Collage) -> None:
    """Draw a phone over the face."""
    turn = canvas.rng.uniform(-1.5, 1.5)
    canvas.lay(_box(canvas, 0.22, 0.42, turn), np.array((35, 30, 30)), shadow=0.3)
    canvas.lay(canvas.oval(-0.11, -0.31, 0.05, 0.05, turn), np.array((110, 100, 100)))


def letter(canvas: Collage) -> None:
    """Draw a typed page over the face."""
    page = np.full(canvas.picture.shape, 235 * canvas.light, np.uint8)
    for y in range(0, _SIDE_PX, 14):
        cv2.putText(page, "Dear all, we hope that you are well. " * 2, (-y % 40, y), 0, 0.4, (40, 40, 40))
    canvas.lay(_box(canvas, 0.33, 0.2, canvas.rng.uniform(-0.3, 0.3)), page.astype(np.float32), shadow=0.3)


def knitting(canvas: Collage) -> None:
    """Draw a knitted scarf over the face."""
    y, x = np.mgrid[:_SIDE_PX, :_SIDE_PX]
    stitches = 0.75 + 0.25 * np.sin(y / 1.5 + 2 * abs(np.sin(x / 3)))
    canvas.lay(_box(canvas, 0.5, 0.17), stitches[..., None] * canvas.colour(), 0.4, 0.3)


def postcard(canvas: Collage) -> None:
    """Draw a flower or a temple over the face, from scikit-learn's two sample photos."""
    photo = load_sample_images().images[canvas.rng.integers(2)][..., ::-1]
    top, left = canvas.rng.integers(0, (27, 240))
    piece = photo[top : top + _SIDE_PX, left : left + _SIDE_PX] * canvas.light
    canvas.lay(_box(canvas, 0.27, 0.19, canvas.rng.uniform(-0.5, 0.5)), piece, shadow=0.2)


def biscuit(canvas: Collage) -> None:
    """Draw a biscuit over the face."""
    canvas.lay(canvas.oval(0, 0, 0.23, 0.21), np.array((110, 165, 205)) * canvas.light, 0.3, 0.3)
    for x, y in canvas.rng.uniform(-0.13, 0.13, (7, 2)):
        canvas.lay(canvas.oval(x, y, 0.018, 0.018), np.array((30, 45, 70)))


class Covered(NamedTuple):
    """The `Face` found in a resting photo, and those found once an object is drawn over an eye or the mouth.

    `hidden` is keyed by the object and the part that it covers. A face that was not found is None.
    """

    clear: Face
    hidden: dict[str, Face | None]


def behind_things(
    finder: FaceFinder, photo_bgr: np.ndarray, face: Face, rng: np.random.Generator
) -> Covered | None:
    """Lay each thing on an eye and on the mouth of a photo's face, and find the face again."""
    region = region_of(face.landmarks)
    picture = crop_region(photo_bgr, region._replace(side=1.4 * region.side), _SIDE_PX)
    if (clear := next(iter(finder.find(picture)), None)) is None:
        return None
    hidden = {}
    for thing in (phone, letter, knitting, postcard, biscuit):
        for part, place in (("eye", int(rng.choice((EYE, OTHER_EYE)))), ("mouth", MOUTH)):
            thing(canvas := Collage(picture, clear.landmarks, place, rng))
            hidden[f"{thing.__name__} on the {part}"] = next(iter(finder.find(canvas.result())), None)
    return Covered(clear, hidden)
