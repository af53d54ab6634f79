"""A made-up player for those with no camera. Its pictures go through the same judge as anybody's."""

import itertools
import math
import random
import zipfile

import cv2
import numpy as np

from facetop import paths
from facetop.vision import Frame, read_photo
from facetop.vision.live import paced
from facetop.vision.sources import Frames

FILE = paths.MODELS / "demo.zip"
PICTURES_PER_CARD = 3  # pictures from rest to the full grimace
_FPS = 20
_SIZE = (640, 480)
_REST_S, _MOVE_S, _HOLD_S, _FIRST_REST_S = 1.0, 0.4, 2.4, 3.0


def demo_picture(card: str, step: int = PICTURES_PER_CARD) -> bytes:
    """The demo player's WebP picture: at "rest", or `step` steps of the way into a card."""
    with zipfile.ZipFile(FILE) as archive:
        return archive.read("rest.webp" if card == "rest" else f"{card}-{step}.webp")


class Demo:
    """A stand-in for the camera: a rendered face that rests, pulls a card, and rests again.

    It pulls the `wanted` card, or with none, picks its own.
    """

    def __init__(self) -> None:
        self.wanted: str | None = None  # a card's id, or "rest" to stay still

    def frames(self) -> Frames:
        """Endless frames, in real time."""
        return paced(self.unpaced())

    def unpaced(self) -> Frames:
        """Endless frames, as fast as they are asked for."""
        with zipfile.ZipFile(FILE) as archive:
            files = {name.removesuffix(".webp"): archive.read(name) for name in archive.namelist()}
        rest = read_photo(files["rest"])
        cards = sorted({name.rpartition("-")[0] for name in files} - {""})
        rng, ticks = random.Random(0), itertools.count()

        def show(picture: np.ndarray) -> Frame:
            time_s = next(ticks) / _FPS
            sway = (2 * math.sin(time_s), 1.5 * math.sin(1.7 * time_s))
            shift = np.array([[1, 0, (_SIZE[0] - picture.shape[1]) / 2 + sway[0]], [0, 1, sway[1]]])
            return Frame(cv2.warpAffine(picture, shift, _SIZE, borderMode=cv2.BORDER_REPLICATE), time_s)

        for rest_s in itertools.chain([_FIRST_REST_S], itertools.repeat(_REST_S)):
            yield from (show(rest) for _ in range(round(rest_s * _FPS)))
            wanted = self.wanted
            if wanted == "rest":
                continue
            card = wanted if wanted in cards else rng.choice(cards)
            poses = [rest, *(read_photo(files[f"{card}-{step + 1}"]) for step in range(PICTURES_PER_CARD))]
            way = np.linspace(0, PICTURES_PER_CARD, round(_MOVE_S * _FPS))
            yield from (show(_between(poses, place)) for place in way)
            for _ in range(round(_HOLD_S * _FPS)):
                if self.wanted == wanted:
                    yield show(poses[-1])
            yield from (show(_between(poses, place)) for place in way[::-1])


def _between(poses: list[np.ndarray], place: float) -> np.ndarray:
    first = min(int(place), len(poses) - 2)
    return cv2.addWeighted(poses[first], 1 - (place - first), poses[first + 1], place - first, 0)
