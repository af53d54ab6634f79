"""The cache of what was measured on the user's photos and videos. It holds no picture and no name."""

import hashlib
import json
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from facetop import __version__, paths
from facetop.errors import FacetopError
from facetop.files import check_file
from facetop.judge import arrays, occlusion
from facetop.judge.encoders import FEATURE_COUNT
from facetop.judge.visibility import CLEAR, Visibility

FOLDER = "cache"
_KIND, _VERSION = "facetop cached faces", 1
_KEPT_DAYS = 30


class Measured(NamedTuple):
    """The measurements of one photo or frame. With no face found, there are no features."""

    time_s: float | None  # None for a photo
    features: np.ndarray | None = None
    landmarks: np.ndarray | None = None
    visibility: Visibility = CLEAR


class FaceCache:
    """One file for each photo or video, named after its content, so that a moved or copied one is known.

    Opening the cache deletes the files that have not been used for a month.
    """

    def __init__(self) -> None:
        self._folder = paths.subfolder(FOLDER)
        # Another release, or another occlusion detector, may measure the same picture otherwise.
        self._salt = hashlib.sha256(__version__.encode() + occlusion.FILE.read_bytes())
        for file in self._folder.glob("*.npz"):
            with suppress(OSError):  # another facetop may have been quicker
                if time.time() - file.stat().st_mtime > _KEPT_DAYS * 24 * 3600:
                    file.unlink()

    def get(self, path: Path, measure: Callable[[], list[Measured]]) -> list[Measured]:
        """The measurements of a file: those in the cache, or else what `measure` gives, which are stored."""
        check_file(path)
        with path.open("rb") as content:
            file = self._folder / f"{hashlib.file_digest(content, self._salt.copy).hexdigest()}.npz"
        with suppress(FacetopError, OSError):  # it is not there, or was cut off
            measured = _unpacked(arrays.unpack(file, _KIND, _VERSION, file))
            file.touch()
            return measured
        measured = measure()
        with suppress(FacetopError, OSError):  # a full disk only makes the next run slow
            file.write_bytes(arrays.pack(_KIND, _VERSION, _packed(measured)))
        return measured


def _packed(measured: list[Measured]) -> dict[str, np.ndarray]:
    found = [one for one in measured if one.features is not None]
    frames = [(one.time_s, one.features is not None, vars(one.visibility)) for one in measured]
    return {
        "frames": np.array(json.dumps(frames)),
        "features": np.array([one.features for one in found], np.float32).reshape(-1, FEATURE_COUNT),
        "landmarks": np.array([one.landmarks for one in found], np.float16),
    }


def _unpacked(stored: dict[str, np.ndarray]) -> list[Measured]:
    faces = zip(stored["features"], stored["landmarks"], strict=True)
    measured = []
    for time_s, found, visibility in json.loads(stored["frames"].item()):
        features, landmarks = next(faces) if found else (None, None)
        measured.append(Measured(time_s, features, landmarks, Visibility(**visibility)))
    return measured
