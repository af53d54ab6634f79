"""Photo shoots: a made-up person rests, then pulls faces, and the real Face Mesh reads each picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from facetop.deck import PARTS, Recipe
from facetop.lab.render import acting
from facetop.lab.render.head import Head
from facetop.lab.render.puppet import Puppet, Viewpoint
from facetop.lab.render.stage import PICTURE_PX, Rasteriser
from facetop.vision import FaceFinder, read_photo

# How often each value is drawn for fitting, in the order of PARTS.
_SHARES = {
    "brows": (2, 1, 1),
    "eyes": (5, 1.7, 1.1, 1.6, 1.7, 1.4),
    "mouth": (4.5, 1.1, 1.1, 1.6, 1, 1.1, 1.2, 1.9, 0.8, 1.4, 2, 1.4),
}
_NODDING = 0.12  # share of pictures with the head far up or down
_FEELINGS = 0.2  # share of pictures that act a feeling with the whole face


def any_recipe(rng: np.random.Generator) -> Recipe:
    """A random recipe. Its parts are mostly independent, so that the model cannot learn the deck by heart."""
    if rng.random() < _FEELINGS:
        return list(acting.FEELINGS)[rng.choice(len(acting.FEELINGS), p=(0.27, 0.27, 0.2, 0.13, 0.13))]
    values = {
        part: str(rng.choice(PARTS[part], p=np.divide(shares, sum(shares))))
        for part, shares in _SHARES.items()
    }
    return Recipe(**values, head="tilt" if rng.random() < 0.15 else "straight")


class Renderer:
    """A renderer of synthetic people from photos. It owns the 3D head, the rasteriser and a face finder."""

    def __init__(self, face_model: Path) -> None:
        self._head = Head(face_model)
        self._stage = Rasteriser(self._head)
        self.finder = FaceFinder(max_faces=1)

    def puppet(self, photo: Path, rng: np.random.Generator) -> Puppet:
        """A made-up person from a resting photo, which is mirrored half of the time."""
        photo_bgr = read_photo(photo)
        if rng.random() < 0.5:
            photo_bgr = cv2.flip(photo_bgr, 1)
        return Puppet(self._head, self._stage, photo_bgr, self.finder.find(photo_bgr)[0].landmarks, rng)

    def poses(
        self,
        puppet: Puppet,
        recipes: Sequence[Recipe],
        rng: np.random.Generator,
        style: acting.Style = acting.ANYBODY,
        room: Viewpoint | None = None,
        rests: int = 0,
    ) -> Iterator[tuple[np.ndarray, float]]:
        """Render `puppet` making each grimace, and yield each noise-free picture with its roll in degrees.

        Args:
            puppet: Who acts.
            recipes: What they act, in order.
            rng: The source of all randomness.
            style: How they act.
            room: With none, the light varies.
            rests: This many first pictures are neutral, to give the resting face.
        """
        resting = acting.habit(rng)
        usual = room or self.room(rng)
        for number, recipe in enumerate(recipes):
            view = usual if room or rng.random() < 0.75 else self.room(rng)
            sway_deg = rng.normal(0, rng.uniform(1, 7), 2)
            # A head is thrown back to gape, and bent to look at one's hands.
            if number >= rests and not room and rng.random() < _NODDING:
                sway_deg[1] = rng.uniform(-32, 32)
            view = replace(
                view,
                yaw_deg=float(np.clip(view.yaw_deg + sway_deg[0], -25, 25)),
                pitch_deg=float(np.clip(view.pitch_deg + sway_deg[1], -34, 34)),
            )
            roll_deg = (
                rng.normal(0, 3.5) if recipe.head == "straight" else rng.choice((-1, 1)) * rng.uniform(15, 32)
            )
            picture = puppet.draw(acting.act(recipe, resting, rng, style, number < rests), view)
            turn = cv2.getRotationMatrix2D((PICTURE_PX / 2, PICTURE_PX / 2), -roll_deg, 1)
            yield cv2.warpAffine(picture, turn, picture.shape[:2], borderMode=cv2.BORDER_REPLICATE), roll_deg

    @staticmethod
    def room(rng: np.random.Generator) -> Viewpoint:
        """Sample a random camera angle and lighting for a rendered face."""
        harsh = rng.random() < 0.25
        lamp = (rng.normal(0, 1.6 if harsh else 0.4), rng.normal(0.3, 0.7 if harsh else 0.4))
        side = float(np.clip(-lamp[0], -1.4, 1.4))
        nose = (1.7 * side, 0.6 - lamp[1], 0.4 + abs(side), abs(side) * rng.uniform(0.05, 0.45))
        patches = [
            (*rng.uniform(-6, 6, 2), rng.uniform(1.5, 5), rng.normal(0, 0.2 if harsh else 0.07)) for _ in "ab"
        ]
        return Viewpoint(
            yaw_deg=rng.normal(0, 6),
            pitch_deg=rng.normal(-1, 9),
            distance_cm=float(np.exp(rng.uniform(np.log(24), np.log(140)))),
            lamp=lamp,
            fill=rng.uniform(0.05, 0.4) if harsh else rng.uniform(0.2, 1.2),
            sockets=rng.uniform(-0.15, 0.25) if rng.random() < 0.6 else rng.uniform(0.2, 0.65),
            relief=rng.uniform(1, 3) if harsh else rng.uniform(0.4, 1.5),
            shadows=(nose, *patches),
            bare=rng.random() < 0.35,
        )
