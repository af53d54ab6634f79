"""Our path from frame to verdict beside MediaPipe's own calls, on the same frames, in one run."""

import itertools
import math
import time
from collections import defaultdict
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
from facetop.vision.crop import Region, crop_region, region_of
from facetop.vision.mesh import Landmarker, bare_face_mesh, quiet

COUNTS = (1, 4, 8)
_WIDTH, _HEIGHT = 1280, 720
_GRIDS = {1: (1, 1), 4: (2, 2), 8: (4, 2)}
_CLIP_FRAMES, _WARM_UP, _TURN = 60, 15, 15
FPS = 30
ROOMY = "facetop_with_room_for_8"
_FAIR = 0.9  # of the faces must be found for a time to count
Progress = Callable[[Sequence[int]], Iterable[int]]


@dataclass(frozen=True)
class Timing:
    """One benchmarked method's mean time for a frame, and how many faces it found."""

    mean_ms: float
    faces: float  # found in a frame, on average: a contender that misses faces does less work

    def fair(self, count: int) -> bool:
        """Whether the timed method found enough of the `count` faces for its time to be comparable."""
        return self.faces >= _FAIR * count


def close_ups(video: Path | None) -> list[np.ndarray]:
    """Square crops of the first face in a video, one a frame. With no video, the demo is used."""
    with closing(read_frames(video) if video else Demo().unpaced()) as frames, FaceFinder(1) as finder:
        region, pictures = None, []
        for frame in itertools.islice(frames, 10 * _CLIP_FRAMES):
            if region is None and (faces := finder.find(frame.frame_bgr)):
                x, y, side, _ = region_of(faces[0].landmarks)
                region = Region(x, y, 1.15 * side, 0)
            if region:
                pictures.append(crop_region(frame.frame_bgr, region, _HEIGHT))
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
    """Write that many frames of `video`'s face to `out`, as a webcam would send them: 720p MJPEG."""
    writer = cv2.VideoWriter(str(out), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (1280, 720))
    for frame in itertools.islice(tiled(close_ups(video), 1), frames):
        writer.write(frame)
    writer.release()
    return out


def bench(
    video: Path | None,
    landmarker: Path | None,
    frames: int,
    progress: Progress = iter,
) -> dict[int, dict[str, Timing]]:
    """Time facetop beside MediaPipe's own calls, with 1, 4 and 8 faces in the frame.

    Args:
        video: A video of a face, or None for the demo's.
        landmarker: MediaPipe's face_landmarker.task, to time that too.
        frames: How many to time for each contender.
        progress: Wraps the turns.

    Returns:
        For each number of faces, each contender's timing by name.
    """
    pictures = close_ups(video)
    with threadpool_limits(1):
        return _race(pictures, landmarker, frames, progress)


def _contenders(
    stack: ExitStack, first_bgr: np.ndarray, count: int, task_file: Path | None
) -> dict[str, Callable[[np.ndarray], int]]:
    """Each takes a frame, in BGR for ours and RGB for MediaPipe's, and returns the number of faces."""

    def ours(room: int) -> Callable[[np.ndarray], int]:
        watcher, ticks = stack.enter_context(Watcher(max_faces=room)), itertools.count()
        watcher.players.set_rest(RestingFace.of(watcher.finder.find(first_bgr)[0]))
        return lambda frame_bgr: len(
            [seen.verdict.target("grin") for seen in watcher.watch(Frame(frame_bgr, next(ticks) / FPS)).faces]
        )

    mesh = stack.enter_context(bare_face_mesh(count))
    contenders = {
        "face_mesh": lambda rgb: len(mesh.process(rgb).multi_face_landmarks or ()),
        "facetop": ours(count),
        **({ROOMY: ours(max(COUNTS))} if count == 1 else {}),
    }
    if task_file:
        landmarker = stack.enter_context(closing(Landmarker(task_file, count, video=True)))
        contenders["landmarker"] = lambda rgb: len(landmarker.blendshapes(rgb))
    return contenders


def _race(
    pictures: Sequence[np.ndarray], task_file: Path | None, frames: int, progress: Progress
) -> dict[int, dict[str, Timing]]:
    """All contenders, at all counts, take turns of half a second, so that a busy moment falls on all."""
    with ExitStack() as stack:
        sources = {count: tiled(pictures, count) for count in COUNTS}
        with quiet():
            field = {count: _contenders(stack, next(sources[count]), count, task_file) for count in COUNTS}
        runs: dict[tuple[int, str], list[tuple[float, int]]] = defaultdict(list)
        turns = progress(range(math.ceil((frames + _WARM_UP) / _TURN)))
        for count in (count for _ in turns for count in COUNTS):
            turn_bgr = list(itertools.islice(sources[count], _TURN))
            turn_rgb = [
                cv2.cvtColor(frame, cv2.COLOR_BGR2RGB) for frame in turn_bgr
            ]  # not charged to MediaPipe
            with quiet():
                for name, contender in field[count].items():
                    for frame in turn_bgr if name.startswith("facetop") else turn_rgb:
                        start_s = time.perf_counter()
                        found = contender(frame)
                        runs[count, name].append((1000 * (time.perf_counter() - start_s), found))
    return {
        count: {name: Timing(*np.mean(runs[count, name][_WARM_UP:], axis=0).tolist()) for name in contenders}
        for count, contenders in field.items()
    }


def ratios(timings: dict[int, dict[str, Timing]]) -> dict[str, float]:
    """The ratios between a benchmark's mean frame times, such as facetop's over Face Mesh's, by name."""
    one = timings[1]
    found = {
        "one_face_over_face_mesh": one["facetop"].mean_ms / one["face_mesh"].mean_ms,
        "eight_faces_over_one": timings[8]["facetop"].mean_ms / one["facetop"].mean_ms,
        "room_for_eight_over_one": one[ROOMY].mean_ms / one["facetop"].mean_ms,
    }
    if "landmarker" in one:
        found["landmarker_over_one_face"] = one["landmarker"].mean_ms / one["facetop"].mean_ms
    return found
