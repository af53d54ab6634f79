"""The slow half of measuring on pictures: treat each one, find its face, and keep that on disk."""

import hashlib
import pickle
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from facetop.lab.figures.covered import Covered, behind_things
from facetop.lab.figures.labelled import PICTURE_SETS, LabelledSets, Sitting
from facetop.lab.figures.looks import LOOKS, Portrait
from facetop.vision import Face, FaceFinder, read_photo

CLOSE, SOFA, SMALL, LARGE = "up close", "from the sofa", "70 px", "140 px"
TINY, NEARLY_BLACK = "30 px", "nearly black"
FACE_PX = {SOFA: 75, SMALL: 70, LARGE: 140, TINY: 30, NEARLY_BLACK: 140}
_GAINS_BGR, _DIM_NOISE = {SOFA: (0.5, 0.63, 0.78), NEARLY_BLACK: (0.05, 0.06, 0.08)}, 3.5
_USUAL_NOISE = 2.0  # levels, for every other treated picture
_LOOK_FACE_PX = 200  # a wider face is shrunk to this before a look is drawn
_LOOK_MARGIN = 0.8  # face widths of the picture that are kept round a face with a look

T = TypeVar("T")


class Found(NamedTuple):
    """The faces of one sitting under one condition. A face that was not found is None."""

    sitting: Sitting
    baseline: Face | None
    at_rest: Face | None  # the resting picture again, with other noise, treated as the grimaces are
    grimaces: list[Face | None]


def cached(folder: Path, key: object, compute: Callable[[], T]) -> T:
    """What `compute` gives, kept in `folder` under the `repr` of `key`. New fields of `Face` renew it."""
    named = repr((key, [field.name for field in fields(Face)]))
    path = folder / f"{hashlib.sha256(named.encode()).hexdigest()[:20]}.pickle"
    if path.exists():
        return pickle.loads(path.read_bytes())
    result = compute()
    folder.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_bytes(pickle.dumps(result))
    path.with_suffix(".part").replace(path)
    return result


def _rng(*names: object) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(" ".join(map(str, names)).encode()))


def _shrunk(picture_bgr: np.ndarray, scale: float) -> np.ndarray:
    if scale >= 1:
        return picture_bgr
    return cv2.resize(picture_bgr, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _with_noise(picture: np.ndarray, levels: float, rng: np.random.Generator) -> np.ndarray:
    noisy = picture + levels * rng.standard_normal(picture.shape, np.float32)
    return noisy.round().clip(0, 255).astype(np.uint8)


def shrunk_and_dim(
    picture: np.ndarray, face_px: int, condition: str, noise: np.random.Generator
) -> np.ndarray:
    """A picture whose face is `face_px` wide, as it is under `SOFA` or `NEARLY_BLACK`."""
    return _with_noise(
        _shrunk(picture, FACE_PX[condition] / face_px) * _GAINS_BGR[condition], _DIM_NOISE, noise
    )


def treated(path: Path, face: Face, condition: str, person: str, baseline: bool = False) -> np.ndarray:
    """A picture as it is under a condition.

    Args:
        path: The picture.
        face: Its face, as found up close.
        condition: A key of `FACE_PX` or of `LOOKS`.
        person: Seeds the look's colour and shape.
        baseline: Whether it serves as the resting face. That has other noise, and only a lasting look.
    """
    picture, noise = read_photo(path), _rng(condition, person, path.name, baseline)
    x, y, width, height = face.box_xywh
    if condition in _GAINS_BGR:
        return shrunk_and_dim(picture, width, condition, noise)
    if condition in FACE_PX:
        return _with_noise(_shrunk(picture, FACE_PX[condition] / width), _USUAL_NOISE, noise)
    margin, scale = int(_LOOK_MARGIN * width), min(_LOOK_FACE_PX / width, 1)
    left, top = max(x - margin, 0), max(y - margin, 0)
    around = _shrunk(picture[top : y + height + margin, left : x + width + margin], scale)
    portrait = Portrait(around, (face.landmarks[:, :2] - (left, top)) * scale, "tongue" in path.name)
    if LOOKS[condition].lasting or not baseline:
        LOOKS[condition].draw(portrait, _rng(condition, person))
    return _with_noise(portrait.picture, _USUAL_NOISE, noise)


class Stills:
    """The faces of the labelled pictures. Each is found once, and then read from `sets.data / "cache"`.

    Delete that folder after a change to the pictures, the looks or `facetop.vision`.

    Args:
        sets: The lists and their pictures.
        third: "open" or "sealed".
        set_names: Some of `PICTURE_SETS`.
    """

    def __init__(
        self, sets: LabelledSets, third: str = "open", set_names: Sequence[str] = PICTURE_SETS
    ) -> None:
        self.sittings = list(sets.sittings(third, set_names))
        self._cache = sets.data / "cache"

    @cached_property
    def _finder(self) -> FaceFinder:
        return FaceFinder(1)

    def under(self, condition: str) -> Iterator[Found]:
        """Yield each sitting's faces under `CLOSE`, a key of `FACE_PX` or a key of `LOOKS`."""
        for sitting in self.sittings:
            rest, person = sitting.rest, sitting.name
            yield Found(
                sitting,
                self._face(rest, condition, person, baseline=True) if rest else None,
                self._face(rest, condition, person) if rest else None,
                [self._face(grimace.path, condition, person) for grimace in sitting.grimaces],
            )

    def covered(self) -> Iterator[tuple[str, Covered]]:
        """Yield each person's name, and their resting face behind each drawn thing."""
        for path, person in {one.rest: one.name for one in self.sittings if one.rest}.items():
            if faces := self._covered(path, person):
                yield person, faces

    def _covered(self, path: Path, person: str) -> Covered | None:
        def find() -> Covered | None:
            face = self._face(path, CLOSE, person)
            return behind_things(self._finder, read_photo(path), face, _rng(person)) if face else None

        return cached(self._cache / "covered", (person, path.name), find)

    def _face(self, path: Path, condition: str, person: str, baseline: bool = False) -> Face | None:
        def find() -> Face | None:
            if condition == CLOSE:
                picture = read_photo(path)
            elif close := self._face(path, CLOSE, person):
                picture = treated(path, close, condition, person, baseline)
            else:
                return None
            return next(iter(self._finder.find(picture)), None)

        key = path.parts[-3:], baseline and condition != CLOSE
        return cached(self._cache / condition.replace(" ", "-"), key, find)
