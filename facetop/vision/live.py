"""Frames as they happen: a camera, or a file played at its own pace, read in a thread of its own."""

import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.vision.face import Frame
from facetop.vision.sources import read_frames
from facetop.vision.videos import CutOff, Frames

_RETRY_S = 1.5
_PHOTO_FPS = 15
_LOOP_GAP_S = 1 / 30
_LATE_S = 0.25  # a file that falls further behind than this goes on from now, and does not rush


def explain(error: Exception) -> str:
    """A message for the user about an error in reading or judging frames."""
    if isinstance(error, FacetopError):
        return str(error)
    return tr('Reading faces failed ({reason}). Run "facetop doctor".', reason=error)


def looped_frames(path: Path) -> Frames:
    """A video's or a photo's frames in real time, over and over."""
    return paced(_looped(path))


def _looped(path: Path) -> Frames:
    start_s = 0.0
    while True:
        time_s = -1.0
        try:
            for frame in read_frames(path):
                while frame.time_s is None:
                    start_s += 1 / _PHOTO_FPS
                    yield Frame(frame.frame_bgr, start_s)
                time_s = frame.time_s
                yield Frame(frame.frame_bgr, start_s + time_s)
        except CutOff:
            if time_s < 0:
                raise
        start_s += time_s + _LOOP_GAP_S


def paced(frames: Frames) -> Frames:
    """Yield each frame when it is due, as a camera would.

    Times are counted from now, by `time.perf_counter`.
    """
    start_s, late_s = None, 0.0
    with closing(frames):
        for frame in frames:
            now_s = time.perf_counter()
            start_s = now_s if start_s is None else start_s
            time_s = start_s + (frame.time_s or 0.0)
            wait_s = time_s + late_s - now_s
            if wait_s < -_LATE_S:
                late_s -= wait_s
            time.sleep(min(max(wait_s, 0), 0.5))
            yield Frame(frame.frame_bgr, time_s)


class LatestFrameReader:
    """Reads a source without pause and keeps only its newest frame, so nothing lags (opencv issue 13145).

    A source that fails is reported and opened again, until `stop`.
    """

    def __init__(self, open_frames: Callable[[], Frames], failed: Callable[[str], object]) -> None:
        self.read = 0  # frames so far
        self.distinct = 0  # those that differ from the one before: in dim light, some drivers repeat pictures
        self._sample = b""
        self._frame: Frame | None = None
        self._changed = threading.Condition()
        self._stopped = threading.Event()
        # A camera's driver can block for good; it must not keep the app from quitting.
        self._thread = threading.Thread(
            target=self._run, args=(open_frames, failed), name="capture", daemon=True
        )
        self._thread.start()

    def take(self, timeout_s: float) -> Frame | None:
        """Remove and return the newest frame. None if none comes within `timeout_s`, or after `stop`."""
        with self._changed:
            self._changed.wait_for(lambda: self._frame or self._stopped.is_set(), timeout_s)
            frame, self._frame = self._frame, None
        return frame

    def stop(self, wait_s: float = 0.0) -> None:
        """Stop reading, and wait up to `wait_s` for the thread to end."""
        self._stopped.set()
        with self._changed:
            self._changed.notify_all()
        with suppress(RuntimeError):
            self._thread.join(wait_s)

    def _run(self, open_frames: Callable[[], Frames], failed: Callable[[str], object]) -> None:
        while not self._stopped.is_set():
            try:
                with closing(open_frames()) as frames:
                    for frame in frames:
                        if self._stopped.is_set():
                            return
                        sample = frame.frame_bgr[::16, ::16].tobytes()
                        self.distinct += sample != self._sample
                        self._sample = sample
                        with self._changed:
                            self._frame = frame
                            self.read += 1
                            self._changed.notify_all()
            except Exception as error:  # nothing else would tell the player why no picture comes
                with self._changed:
                    self._frame = None  # judged late, it would pass for the camera coming back
                if not self._stopped.is_set():
                    failed(explain(error))
            self._stopped.wait(_RETRY_S)
