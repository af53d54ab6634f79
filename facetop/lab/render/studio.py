"""Sittings: a made-up person rests, then pulls faces, and the real Face Mesh reads each picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from facetop.deck import PARTS, REST, Recipe
from facetop.lab.render import acting
from facetop.lab.render.head import Head
from facetop.lab.render.puppet import Puppet, Viewpoint
from facetop.lab.render.stage import PICTURE_PX, Stage
from facetop.lab.render.webcam import Webcam
from facetop.vision import Face, FaceFinder, read_photo
from facetop.vision.crop import Region

# How often each value is drawn for fitting, in the order of PARTS.
_SHARES = {
    "brows": (2, 1, 1),
    "eyes": (5, 1.3, 1.3, 1.8, 1.8, 1.5),
    "mouth": (4.5, 1, 1, 1.4, 1, 1, 1.3, 1, 1, 1.4, 1, 1),
}
_FEELINGS = 0.25  # share of pictures that act a feeling with the whole face


def any_recipe(rng: np.random.Generator) -> Recipe:
    """Parts are mostly drawn apart from each other, so that the model cannot learn the deck by heart."""
    if rng.random() < _FEELINGS:
        return list(acting.FEELINGS)[rng.choice(len(acting.FEELINGS), p=(0.27, 0.27, 0.2, 0.13, 0.13))]
    values = {
        part: str(rng.choice(PARTS[part], p=np.divide(shares, sum(shares))))
        for part, shares in _SHARES.items()
    }
    return Recipe(**values, head="tilt" if rng.random() < 0.15 else "straight")


class Studio:
    def __init__(self, face_model: Path) -> None:
        self._head = Head(face_model)
        self._stage = Stage(self._head)
        self.finder = FaceFinder(max_faces=1)

    def puppet(self, photo: Path, rng: np.random.Generator) -> Puppet:
        photo_bgr = read_photo(photo)
        if rng.random() < 0.5:
            photo_bgr = cv2.flip(photo_bgr, 1)
        return Puppet(self._head, self._stage, photo_bgr, self.finder.find(photo_bgr)[0].landmarks, rng)

    def pictures(
        self,
        puppet: Puppet,
        recipes: Sequence[Recipe],
        rng: np.random.Generator,
        style: acting.Style = acting.ANYBODY,
        room: tuple[Viewpoint, Webcam] | None = None,
        rests: int = 0,
    ) -> Iterator[tuple[np.ndarray, float]]:
        """A webcam picture of each recipe, and its roll in degrees. With no `room`, the light varies.

        The first `rests` pictures are calm, to give the resting face.
        """
        resting = acting.habit(rng)
        usual = room or self.room(rng)
        for number, recipe in enumerate(recipes):
            viewpoint, webcam = usual if room or rng.random() < 0.7 else self.room(rng)
            sway_deg = rng.normal(0, rng.uniform(1.5, 8), 2)
            viewpoint = replace(
                viewpoint,
                yaw_deg=float(np.clip(viewpoint.yaw_deg + sway_deg[0], -25, 25)),
                pitch_deg=float(np.clip(viewpoint.pitch_deg + sway_deg[1], -22, 22)),
            )
            roll_deg = (
                rng.normal(0, 3.5) if recipe.head == "straight" else rng.choice((-1, 1)) * rng.uniform(15, 32)
            )
            picture = puppet.draw(acting.act(recipe, resting, rng, style, number < rests), viewpoint)
            turn = cv2.getRotationMatrix2D((PICTURE_PX / 2, PICTURE_PX / 2), -roll_deg, 1)
            picture = cv2.warpAffine(picture, turn, picture.shape[:2], borderMode=cv2.BORDER_REPLICATE)
            yield webcam.take(picture, rng), roll_deg

    def sitting(
        self, photo: Path, rests: int, grimaces: int, rng: np.random.Generator
    ) -> Iterator[tuple[Recipe, Face]]:
        recipes = [REST] * rests + [any_recipe(rng) for _ in range(grimaces)]
        pictures = self.pictures(self.puppet(photo, rng), recipes, rng, rests=rests)
        for recipe, (picture, roll_deg) in zip(recipes, pictures, strict=True):
            side = picture.shape[0]
            region = Region(side / 2, side * 0.5, side * 0.98, np.radians(roll_deg))
            if face := self.finder.read(picture, region):
                yield recipe, face

    @staticmethod
    def room(rng: np.random.Generator) -> tuple[Viewpoint, Webcam]:
        harsh = rng.random() < 0.25
        lamp = (rng.normal(0, 1.6 if harsh else 0.4), rng.normal(0.3, 0.7 if harsh else 0.4))
        side = float(np.clip(-lamp[0], -1.4, 1.4))
        nose = (1.7 * side, 0.6 - lamp[1], 0.4 + abs(side), abs(side) * rng.uniform(0.05, 0.45))
        patches = [
            (*rng.uniform(-6, 6, 2), rng.uniform(1.5, 5), rng.normal(0, 0.2 if harsh else 0.07)) for _ in "ab"
        ]
        viewpoint = Viewpoint(
            yaw_deg=rng.normal(0, 5),
            pitch_deg=rng.normal(-2, 7),
            distance_cm=rng.uniform(40, 130),
            lamp=lamp,
            fill=rng.uniform(0.05, 0.4) if harsh else rng.uniform(0.2, 1.2),
            sockets=rng.uniform(-0.15, 0.25) if rng.random() < 0.6 else rng.uniform(0.2, 0.65),
            relief=rng.uniform(1, 3) if harsh else rng.uniform(0.4, 1.5),
            shadows=(nose, *patches),
            bare=rng.random() < 0.25,
        )
        return viewpoint, Webcam.any(rng)
