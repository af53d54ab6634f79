"""A shoot is one person's labelled pictures.

Simulated webcams degrade them, and the real Face Mesh reads them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from facetop.deck import PARTS
from facetop.judge.encoders import FEATURE_COUNT, encode
from facetop.judge.samples import Samples
from facetop.lab.render.things import with_any_thing
from facetop.lab.render.webcam import Webcam
from facetop.vision import Face, FaceFinder
from facetop.vision.crop import Region, region_of

CLEAR = 0.3  # a part of which less than this is hidden still shows what it does
_SAME_WEBCAM = 0.75  # share of pictures that are taken as the resting face was
_JITTER = 0.012  # of the crop: a followed face is never cut out quite in the middle


class LabelledPicture(NamedTuple):
    """A close-up of one face, with a label for each part."""

    picture_bgr: np.ndarray  # square, and at most 512 px
    region: Region  # roughly where the face is
    labels: Sequence[int]
    neutral: bool = False  # whether it may serve as the resting face


@dataclass(frozen=True)
class Shoot:
    """One person's measured faces, with a row in each array for each face that was read."""

    features: np.ndarray
    labels: np.ndarray
    take: np.ndarray  # faces of one take are all mirrored, or all not
    calm: np.ndarray  # whether each is neutral, and may serve as the resting face; kept files use this name
    hidden: np.ndarray  # how much of each eye and of the mouth lies behind something, 0 to 1

    def save(self, path: Path) -> None:
        """Write the shoot to an .npz file, whole or not at all."""
        np.savez(path.with_suffix(".part.npz"), **vars(self))
        path.with_suffix(".part.npz").replace(path)

    @classmethod
    def load(cls, path: Path) -> "Shoot":
        """Read what `save` wrote."""
        with np.load(path) as stored:
            return cls(*(stored[field.name] for field in fields(cls)))

    def samples(self, rng: np.random.Generator) -> Samples:
        """The unoccluded faces as samples, each against one or three other neutral pictures of its take."""
        rows, rests = [], []
        for row in np.flatnonzero(self.hidden.max(axis=1) < CLEAR):
            others_in_take = (self.take == self.take[row]) & (np.arange(len(self.take)) != row)
            neutral = np.flatnonzero(self.calm & others_in_take)
            if len(neutral):
                rows.append(row)
                rests.append(
                    self.features[rng.choice(neutral, rng.choice((1, 1, 3)))].mean(axis=0, dtype=np.float32)
                )
        return Samples(
            self.features[rows], np.array(rests, np.float16).reshape(-1, FEATURE_COUNT), self.labels[rows]
        )


def read_shoot(
    finder: FaceFinder, takes: Sequence[Sequence[LabelledPicture]], things: float, rng: np.random.Generator
) -> Shoot:
    """Pass labelled pictures through simulated webcams, and measure their faces.

    Args:
        finder: Reads the faces.
        takes: The pictures of each take share a webcam, mostly. Every other take is mirrored.
        things: The share of the pictures that is read again, behind a drawn object.
        rng: The source of all randomness.
    """
    rows = []
    located = {
        id(one): _locate(finder, one) for one in {id(one): one for take in takes for one in take}.values()
    }
    for number, take in enumerate(takes):
        usual = Webcam.any(rng)
        for one in take:
            if (found := located[id(one)]) is None:
                continue
            webcam = usual if rng.random() < _SAME_WEBCAM else Webcam.any(rng)
            pictures = [(one.picture_bgr, [0.0] * 3, one.neutral)]
            if rng.random() < things:
                canvas = with_any_thing(one.picture_bgr, found.landmarks, rng)
                pictures.append((canvas.result(), canvas.hidden(), False))
            for picture, hidden, neutral in pictures:
                region = region_of(found.landmarks)
                if number % 2:
                    picture, hidden = cv2.flip(picture, 1), [hidden[1], hidden[0], hidden[2]]
                    region = region._replace(x=picture.shape[1] - region.x, roll_rad=-region.roll_rad)
                taken = webcam.take(picture, rng)
                jitter = rng.normal(0, _JITTER, 4) * (region.side, region.side, region.side, 1)
                scale = taken.shape[0] / picture.shape[0]
                region = Region(*((region + jitter) * (scale, scale, scale, 1)))
                if face := finder.read(taken, region, id=0):
                    features, labels = encode(face).astype(np.float16), np.array(one.labels, np.int8)
                    rows.append((features, labels, number, neutral, hidden))
    if not rows:
        return Shoot(
            np.zeros((0, FEATURE_COUNT)),
            np.zeros((0, len(PARTS))),
            np.zeros(0),
            np.zeros(0),
            np.zeros((0, 3)),
        )
    return Shoot(*map(np.array, zip(*rows, strict=True)))


def _locate(finder: FaceFinder, one: LabelledPicture) -> Face | None:
    return finder.read(one.picture_bgr, one.region, passes=1) or next(
        iter(finder.find(one.picture_bgr)), None
    )
