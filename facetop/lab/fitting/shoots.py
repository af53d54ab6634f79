"""A shoot is one person's labelled pictures.

Simulated webcams degrade them, and the real Face Mesh reads them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from facetop.deck import PARTS
from facetop.judge.encoders import FEATURE_COUNT, encode
from facetop.judge.samples import Samples
from facetop.lab.render.looks import Look
from facetop.lab.render.things import with_any_thing
from facetop.lab.render.webcam import Webcam, motion_blurred
from facetop.vision import Face, FaceFinder
from facetop.vision.crop import Region, region_of

# The shares of a part under which it still shows what it does, and from which it counts as covered.
CLEAR, HIDDEN = 0.3, 0.65
_TONGUE = PARTS["mouth"].index("tongue")
_SAME_WEBCAM = 0.75  # share of pictures that are taken as the resting face was
_DRESSED = 0.55  # share of the takes after the first in which the person wears a `Look`
# The share of pictures in which the head moves, and how far, in sides of the crop.
_MOVING, _BLUR = 0.08, (0.02, 0.075)
_JITTER = 0.012  # of the crop: a followed face is never cut out quite in the middle


def save_whole(path: Path, arrays: Mapping[str, Any]) -> None:
    """Write arrays to an .npz file, so that an interrupted run leaves none half written."""
    np.savez(path.with_suffix(".part.npz"), **arrays)
    path.with_suffix(".part.npz").replace(path)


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
    neutral: np.ndarray  # whether each may serve as the resting face
    hidden: np.ndarray  # for the brows, the eyes and the mouth, how much lies behind something, 0 to 1
    dressed: np.ndarray  # whether the person wears a `Look`

    def save(self, path: Path) -> None:
        """Write the shoot to an .npz file, whole or not at all."""
        save_whole(path, vars(self))

    @classmethod
    def load(cls, path: Path) -> "Shoot":
        """Read what `save` wrote."""
        with np.load(path) as stored:
            return cls(*(stored[field.name] for field in fields(cls)))

    def plain(self) -> "Shoot":
        """The faces that wear nothing, and that nothing hides."""
        rows = ~self.dressed & (self.hidden.max(axis=1) < CLEAR)
        return Shoot(*(array[rows] for array in vars(self).values()))

    def samples(self, rng: np.random.Generator) -> Samples:
        """The faces as samples, each against one or three other neutral pictures of its take.

        A hidden part has no label. Brows under a fringe are the exception if they rest, so that a fringe
        comes to be read as no grimace.
        """
        rows, rests = [], []
        for row, take in enumerate(self.take):
            neutral = np.flatnonzero(self.neutral & (self.take == take) & (np.arange(len(self.take)) != row))
            if len(neutral):
                rows.append(row)
                chosen = rng.choice(neutral, rng.choice((1, 1, 3)))
                rests.append(self.features[chosen].mean(axis=0, dtype=np.float32))
        labels = self.labels[rows]
        (brows, eyes, mouth, _), hidden = labels.T, self.hidden[rows].T
        brows[(hidden[1] >= CLEAR) | ((hidden[0] >= HIDDEN) & (brows > 0))] = -1
        eyes[hidden[1] >= CLEAR], mouth[hidden[2] >= CLEAR] = -1, -1
        return Samples(self.features[rows], np.array(rests, np.float16).reshape(-1, FEATURE_COUNT), labels)


def read_shoot(
    finder: FaceFinder, takes: Sequence[Sequence[LabelledPicture]], things: float, rng: np.random.Generator
) -> Shoot:
    """Pass labelled pictures through simulated webcams, and measure their faces.

    Args:
        finder: Reads the faces.
        takes: The pictures of each take share a look and, mostly, a webcam. Every other take is mirrored.
        things: The share of the pictures that is read again, behind a drawn object.
        rng: The source of all randomness.
    """
    rows = []
    pictures = {id(one): one for take in takes for one in take}
    located = {key: locate(finder, one) for key, one in pictures.items()}
    for number, take in enumerate(takes):
        usual = Webcam.any(rng)
        look = Look(rng) if number and rng.random() < _DRESSED else None
        for one in take:
            if (found := located[id(one)]) is None:
                continue
            webcam = usual if rng.random() < _SAME_WEBCAM else Webcam.any(rng)
            for picture, hidden, neutral in _versions(one, found, look, things, rng):
                if face := _read_through(webcam, finder, picture, found, bool(number % 2), rng):
                    features, labels = encode(face).astype(np.float16), np.array(one.labels, np.int8)
                    rows.append((features, labels, number, neutral, hidden, look is not None))
    if not rows:
        none = np.zeros(0, bool)
        return Shoot(
            np.zeros((0, FEATURE_COUNT)), np.zeros((0, len(PARTS))), none, none, np.zeros((0, 3)), none
        )
    return Shoot(*map(np.array, zip(*rows, strict=True)))


def _versions(
    one: LabelledPicture, face: Face, look: Look | None, things: float, rng: np.random.Generator
) -> Iterator[tuple[np.ndarray, tuple[float, float, float], bool]]:
    """The picture as it is worn, and perhaps behind an object. Each with its `hidden` and `neutral`."""
    picture, brows = one.picture_bgr, look.brows_hidden if look else 0.0
    if look:
        picture = look.draw(picture, face.landmarks, tongue_out=one.labels[2] == _TONGUE)
    if rng.random() < _MOVING:
        length_px = rng.uniform(*_BLUR) * region_of(face.landmarks).side
        yield motion_blurred(picture, length_px, rng.uniform(0, np.pi)), (brows, 0, 0), False
    else:
        yield picture, (brows, 0, 0), one.neutral
    if rng.random() < things:
        canvas = with_any_thing(picture, face.landmarks, rng)
        eye, other_eye, mouth = canvas.hidden()
        yield canvas.result(), (brows, max(eye, other_eye), mouth), False


def _read_through(
    webcam: Webcam,
    finder: FaceFinder,
    picture: np.ndarray,
    face: Face,
    mirrored: bool,
    rng: np.random.Generator,
) -> Face | None:
    region = region_of(face.landmarks)
    if mirrored:
        picture = cv2.flip(picture, 1)
        region = region._replace(x=picture.shape[1] - region.x, roll_rad=-region.roll_rad)
    taken = webcam.take(picture, rng)
    jitter = rng.normal(0, _JITTER, 4) * (region.side, region.side, region.side, 1)
    scale = taken.shape[0] / picture.shape[0]
    return finder.read(taken, Region(*((region + jitter) * (scale, scale, scale, 1))), id=0)


def locate(finder: FaceFinder, one: LabelledPicture) -> Face | None:
    """The face in a labelled picture, if Face Mesh finds it."""
    return finder.read(one.picture_bgr, one.region, passes=1) or next(
        iter(finder.find(one.picture_bgr)), None
    )
