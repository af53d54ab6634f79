"""Finding and measuring the face of each photo and video, on several cores."""

import os
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.config import DEFAULT_CONFIG
from facetop.judge.encoders import encode
from facetop.judge.geometry import Geometry
from facetop.judge.occlusion import shipped_occlusion_detector
from facetop.judge.visibility import visibility_of
from facetop.training.cache import FaceCache, Measured
from facetop.training.entry import Entry
from facetop.vision import Face, FaceFinder, Frame, read_frames

LONGEST_VIDEO_S = 60.0
_FRAMES_PER_S = 5
_MOST_THREADS = 4  # each has a MediaPipe of its own
_LIKE_SIZE = 0.7  # a second face that is this wide, against the first, may be the one that is meant
Progress = Callable[[Sequence], Iterable]


def sampled_frames(path: Path) -> Iterator[Frame]:
    """A photo, or a few frames of each second of a video. The last is the first past `LONGEST_VIDEO_S`."""
    next_s = 0.0
    with closing(read_frames(path)) as frames:
        for frame in frames:
            if frame.time_s is None or frame.time_s >= next_s - 1e-3:
                yield frame
                next_s = (frame.time_s or 0.0) + 1 / _FRAMES_PER_S
                if (frame.time_s or 0.0) > LONGEST_VIDEO_S:
                    return


def faces_by_size(finder: FaceFinder, picture_bgr: np.ndarray) -> list[Face]:
    """The faces of a picture, the widest first."""
    return sorted(finder.find(picture_bgr), key=lambda face: -face.box_xywh[2])


def measure(face: Face | None, time_s: float | None = None) -> Measured:
    """What training needs to know of one face, or of a picture with none."""
    if face is None:
        return Measured(time_s)
    geometry = Geometry(face)
    features = encode(face, geometry)
    occlusion_probs = shipped_occlusion_detector().predict_proba(features)
    visibility = visibility_of(face, geometry, occlusion_probs, DEFAULT_CONFIG)
    return Measured(time_s, features, face.crop_landmarks.astype(np.float16), visibility)


def measure_all(
    entries: Sequence[Entry], cache: FaceCache | None, progress: Progress
) -> Iterator[list[Measured] | FacetopError]:
    """Yield, for each photo or video in order, its frames' measurements, or why it cannot be read."""
    local = threading.local()

    def finder() -> FaceFinder:
        if not hasattr(local, "finder"):
            local.finder = finders.enter_context(FaceFinder(max_faces=2))
        return local.finder

    def work(entry: Entry) -> list[Measured] | FacetopError:
        try:
            with entry.as_file() as path:
                if cache is None:
                    return _measure_file(path, finder())
                return cache.get(path, lambda: _measure_file(path, finder()))
        except FacetopError as error:
            return FacetopError(str(error))  # with no traceback, which would keep the picture in memory

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS), "reading")
    # Reading a photo changes the warning filters, and two threads may put them back in the wrong order.
    with ExitStack() as finders, threadpool_limits(1), warnings.catch_warnings():
        try:
            for future in progress([pool.submit(work, entry) for entry in entries]):
                yield future.result()
        finally:
            pool.shutdown(cancel_futures=True)


def _measure_file(path: Path, finder: FaceFinder) -> list[Measured]:
    measured = []
    for frame in sampled_frames(path):
        faces = faces_by_size(finder, frame.frame_bgr)
        if len(faces) > 1 and faces[1].box_xywh[2] > _LIKE_SIZE * faces[0].box_xywh[2]:
            raise FacetopError(tr("{path} shows several faces. Crop it to the one that is meant.", path=path))
        measured.append(measure(faces[0] if faces else None, frame.time_s))
    return measured
