"""The thread that judges the newest frame."""

import os
import sys
import threading
import time
from collections.abc import Callable

from threadpoolctl import threadpool_limits

from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Judge, Players, Scene, Watcher, library
from facetop.ui.camera import heap
from facetop.vision.live import LatestFrameReader, explain
from facetop.vision.sources import BLACK, BLACK_PICTURE, Frames

_BLACK_S = 1.5  # cameras give black frames while they wake
_QUIT_S = 0.4

_NICENESS = 5


class Camera:
    """The base class of sources of judged frames. By itself it gives none, which serves tests.

    It runs from construction until `stop`. The callbacks may come from any thread.

    Args:
        open_frames: Opens the camera or the video.
        players: The resting faces and personal models to judge with.
        setup: The deck, the model's name and the most faces to follow. It may be replaced at any time.
        seen: Called with each judged scene.
        failed: Called with the reason why no picture comes.
        noted: Called with any other message for the player.
    """

    def __init__(
        self,
        open_frames: Callable[[], Frames],
        players: Players,
        setup: tuple[Deck, str, int],
        seen: Callable[[Scene], object],
        failed: Callable[[str], object],
        noted: Callable[[str], object],
    ) -> None:
        self.setup = setup  # deck, the model's name, and how many faces to follow
        self.judge: Judge | None = None
        self._players, self._seen, self._failed, self._noted = players, seen, failed, noted
        self._start(open_frames)

    def stop(self, wait: bool = False) -> None:
        """Stop the source. With `wait`, give it a moment to close."""

    @property
    def alive(self) -> bool:
        """Whether a thread of this source is still running."""
        return False

    @property
    def distinct_frames(self) -> int:
        """How many different pictures the source has given, judged or not."""
        return 0

    def _start(self, open_frames: Callable[[], Frames]) -> None:
        pass


class Worker(Camera):
    """Reads a camera or a video, and judges its newest frame on a background thread."""

    def _start(self, open_frames: Callable[[], Frames]) -> None:
        self._stopped = threading.Event()
        self._loaded = False
        self.frames = LatestFrameReader(open_frames, self._failed)  # the camera opens while MediaPipe loads
        self._thread = threading.Thread(target=self._run, name="judge", daemon=True)
        self._thread.start()

    def stop(self, wait: bool = False) -> None:
        """Stop reading and judging. With `wait`, give the threads a moment to end."""
        self._stopped.set()
        self.frames.stop(_QUIT_S if wait else 0)
        if wait and self._loaded:  # loading cannot be interrupted, and holds nothing worth waiting for
            self._thread.join(_QUIT_S)

    @property
    def alive(self) -> bool:
        """Whether the judging thread is still running."""
        return self._thread.is_alive()

    @property
    def distinct_frames(self) -> int:
        """How many different pictures the source has given, judged or not."""
        return self.frames.distinct

    def _run(self) -> None:
        if sys.platform == "linux":
            # The window paints first. Here this holds for one thread and those that it starts; other systems
            # favour a window's thread by themselves.
            os.nice(_NICENESS)
        try:
            # Our matrices are small: more threads would only spin on the window's core.
            threadpool_limits(1)
            made_for = self.setup[:2]
            self.judge = self._judge(*made_for)
            with Watcher(self.judge, players=self._players) as watcher:
                self._loaded, lit_s = True, time.monotonic()
                while not self._stopped.is_set():
                    if (frame := self.frames.take(0.5)) is None:
                        continue
                    deck, model_name, watcher.finder.max_faces = self.setup
                    if (deck, model_name) != made_for:
                        made_for = deck, model_name
                        watcher.judge = self.judge = self._judge(*made_for)
                    if frame.frame_bgr[::24, ::24].max() > BLACK:
                        lit_s = time.monotonic()
                        self._seen(watcher.watch(frame))
                    elif time.monotonic() - lit_s > _BLACK_S:
                        self._failed(tr(BLACK_PICTURE))
        except Exception as error:  # nothing else would tell the player why the picture has stopped
            self.frames.stop()
            self._failed(explain(error))
        self.frames.stop(_QUIT_S)
        heap.trim()

    def _judge(self, deck: Deck, model_name: str) -> Judge:
        try:
            return Judge(deck, library.load(model_name))
        except FacetopError as error:
            self._noted(f"{error} " + tr("The standard model is used meanwhile."))
            return Judge(deck)
