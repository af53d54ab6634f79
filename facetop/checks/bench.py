"""Our path from frame to verdict beside MediaPipe's own calls, on the same frames, in one run."""

import itertools
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import RestingFace, Watcher
from facetop.judge.demo import Demo
from facetop.vision import FaceFinder, Frame, read_frames
from facetop.vision.crop import Region, cut, region_of
from facetop.vision.mesh import Landmarker, bare_face_mesh, quiet

COUNTS = (1, 4, 8)
_WIDTH, _HEIGHT = 1280, 720
_GRIDS = {1: (1, 1), 4: (2, 2), 8: (4, 2)}
_CLIP_FRAMES, _WARM_UP, _TURN = 60, 15, 15
FPS = 30


@dataclass(frozen=True)
class Timing:
    mean_ms: float
    faces: float  # found in a frame, on average: a contender that misses faces does less work


def close_ups(video: Path | None) -> list[np.ndarray]:
    """Square pictures round the first face of the video, or of the demo."""
    with closing(read_frames(video) if video else Demo().unpaced()) as frames, FaceFinder(1) as finder:
        region, pictures = None, []
        for frame in itertools.islice(frames, 10 * _CLIP_FRAMES):
            if region is None and (faces := finder.find(frame.frame_bgr)):
                x, y, side, _ = region_of(faces[0].landmarks)
                region = Region(x, y, 1.3 * side, 0)
            if region:
                pictures.append(cut(frame.frame_bgr, region, _HEIGHT))
            if len(pictures) == _CLIP_FRAMES:
                break
    if not pictures:
        raise FacetopError(tr("{path} shows no face. Use a video taken from the front.", path=video))
    return pictures


def tiled(pictures: Sequence[np.ndarray], count: int) -> Iterator[np.ndarray]:
    """720p frames that show the face `count` times. They play forth and back, so they never jump."""
    columns, rows = _GRIDS[count]
    side = min(_WIDTH // columns, _HEIGHT // rows)
    left, top = (_WIDTH - columns * side) // 2, (_HEIGHT - rows * side) // 2
    for picture in itertools.cycle([*pictures, *reversed(pictures)]):
        grid = np.tile(cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA), (rows, columns, 1))
        yield cv2.copyMakeBorder(grid, top, top, left, left, cv2.BORDER_CONSTANT, value=(128, 128, 128))


def write_clip(video: Path | None, out: Path, frames: int) -> Path:
    """The face of `video` as a webcam would send it: 720p MJPEG."""
    writer = cv2.VideoWriter(str(out), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (1280, 720))
    for frame in itertools.islice(tiled(close_ups(video), 1), frames):
        writer.write(frame)
    writer.release()
    return out


def bench(
    video: Path | None,
    landmarker: Path | None,
    frames: int,
    progress: Callable[[Sequence[int]], Iterable[int]] = iter,
) -> dict[int, dict[str, Timing]]:
    pictures = close_ups(video)
    with threadpool_limits(1):
        return {count: _race(tiled(pictures, count), count, landmarker, frames) for count in progress(COUNTS)}


def _race(source: Iterator[np.ndarray], count: int, task_file: Path | None, frames: int) -> dict[str, Timing]:
    """The contenders take turns of half a second, so that a busy moment falls on all of them."""
    with ExitStack() as stack:
        watcher = stack.enter_context(Watcher(max_faces=count))
        mesh = stack.enter_context(bare_face_mesh(count))
        ticks = itertools.count()
        watcher.players.set_rest(RestingFace.of(watcher.finder.find(next(source))[0]))

        def ours(frame_bgr: np.ndarray) -> int:
            scene = watcher.watch(Frame(frame_bgr, next(ticks) / FPS))
            return len([seen.verdict.target("grin") for seen in scene.faces])

        contenders = {
            "face_mesh": lambda rgb: len(mesh.process(rgb).multi_face_landmarks or ()),
            "facetop": ours,
        }
        if task_file:
            landmarker = stack.enter_context(closing(Landmarker(task_file, count, video=True)))
            contenders["landmarker"] = lambda rgb: len(landmarker.blendshapes(rgb))
        stack.enter_context(quiet())
        runs: dict[str, list[tuple[float, int]]] = {name: [] for name in contenders}
        while len(runs["facetop"]) < frames + _WARM_UP:
            turn_bgr = list(itertools.islice(source, _TURN))
            turn_rgb = [
                cv2.cvtColor(frame, cv2.COLOR_BGR2RGB) for frame in turn_bgr
            ]  # not charged to MediaPipe
            for name, contender in contenders.items():
                for frame in turn_bgr if contender is ours else turn_rgb:
                    start_s = time.perf_counter()
                    found = contender(frame)
                    runs[name].append((1000 * (time.perf_counter() - start_s), found))
    return {name: Timing(*np.mean(run[_WARM_UP:], axis=0).tolist()) for name, run in runs.items()}


def ratios(timings: dict[int, dict[str, Timing]]) -> dict[str, float]:
    one = timings[1]
    found = {
        "one_face_over_face_mesh": one["facetop"].mean_ms / one["face_mesh"].mean_ms,
        "eight_faces_over_one": timings[8]["facetop"].mean_ms / one["facetop"].mean_ms,
    }
    if "landmarker" in one:
        found["landmarker_over_one_face"] = one["landmarker"].mean_ms / one["facetop"].mean_ms
    return found
