"""The slow half of measuring on clips: follow their faces once, and play them back to any judge."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from facetop.judge import Judge, Scene, Watcher
from facetop.lab.figures.labelled import Clip
from facetop.lab.figures.stills import SOFA, cached, shrunk_and_dim
from facetop.tracking import SOLO_FACES
from facetop.vision import Face, FaceFinder, Frame, read_frames
from facetop.vision.finder import UprightFrame

_HOLDS_STEP_S = 0.099  # the long clips of held grimaces are followed at 10 frames a second
_THUMBNAIL = 0.25  # of a frame's size; once faces are found, only its colours are still used


class RecordedFrame(NamedTuple):
    """The faces that were followed into one frame, and a thumbnail of it."""

    time_s: float
    faces: list[Face]
    thumbnail_jpeg: np.ndarray
    size_wh: tuple[int, int]

    @property
    def nearest(self) -> Face:
        """The widest face. There must be one."""
        return max(self.faces, key=lambda face: face.box_xywh[2])


def from_the_sofa(frames: Iterable[Frame], finder: FaceFinder) -> Iterator[Frame]:
    """The frames as they look from a dim sofa. The first must have a face, which sets the scale."""
    face_px, noise = 0, np.random.default_rng(0)
    for frame in frames:
        face_px = face_px or max(face.box_xywh[2] for face in finder.find(frame.frame_bgr))
        yield Frame(shrunk_and_dim(frame.frame_bgr, face_px, SOFA, noise), frame.time_s)


def recording(clip: Clip, cache: Path) -> list[RecordedFrame]:
    """The faces in each frame of a clip. They are followed once, and then read from the folder `cache`."""

    def follow() -> list[RecordedFrame]:
        frames: list[RecordedFrame] = []
        step_s = _HOLDS_STEP_S if clip.kind == "grimace" else 0
        with FaceFinder(SOLO_FACES) as finder:
            for frame in read_frames(clip.path):
                time_s = frame.time_s or 0.0
                if frames and time_s - frames[-1].time_s < step_s:
                    continue
                picture, faces, _ = finder.see_frame(frame.frame_bgr, time_s)
                small = cv2.resize(picture, None, fx=_THUMBNAIL, fy=_THUMBNAIL, interpolation=cv2.INTER_AREA)
                size = picture.shape[1], picture.shape[0]
                frames.append(RecordedFrame(time_s, faces, cv2.imencode(".jpg", small)[1], size))
        return frames

    return cached(cache / "clips", clip.name, follow)


class _Replay(FaceFinder):
    """Stands in for a finder: it loads no model, and gives the `faces` that it was last handed."""

    def __init__(self) -> None:
        self.faces: list[Face] = []

    def close(self) -> None:
        """There is nothing to give up."""

    def see_frame(self, frame_bgr: np.ndarray, *_: object, **__: object) -> UprightFrame:
        """The frame with its recorded faces."""
        # A watcher takes the very same object for a face that was not read again.
        return UprightFrame(frame_bgr, [replace(face) for face in self.faces], 0)


class ReplayWatcher(Watcher):
    """A `Watcher` for the frames that its `frames` yields. It judges their recorded faces.

    Attributes:
        parts: For each frame so far, its time and the nearest face's parts. A trouble leaves those empty.
    """

    def __init__(self, judge: Judge) -> None:
        super().__init__(judge, SOLO_FACES)
        self.finder.close()
        self.finder = self._replay = _Replay()
        self.parts: list[tuple[float, dict[str, str]]] = []

    def frames(self, recorded: Iterable[RecordedFrame]) -> Iterator[Frame]:
        """Yield each recorded frame. It must be watched before the next is taken."""
        for time_s, faces, thumbnail_jpeg, size_wh in recorded:
            self._replay.faces = faces
            thumbnail = cv2.imdecode(thumbnail_jpeg, cv2.IMREAD_COLOR)
            assert thumbnail is not None
            yield Frame(cv2.resize(thumbnail, size_wh), time_s)

    def watch(self, frame: Frame) -> Scene:
        """Judge the next frame, and note its parts."""
        scene = super().watch(frame)
        seen = scene.main
        self.parts.append((scene.time_s, seen.verdict.parts if seen and not seen.verdict.trouble else {}))
        return scene
