"""The real window on a clock of our own, so that a film or a test never waits and never drops a frame."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from facetop.judge import Judge, Watcher
from facetop.party import Setup
from facetop.phones import LOOPBACK
from facetop.ui.camera import Camera
from facetop.ui.context import AppContext
from facetop.ui.party import PartyScreen
from facetop.ui.party.page import GamePage
from facetop.ui.party_service import party_service
from facetop.ui.phones.service import ADDRESS, PORT
from facetop.ui.window import MainWindow
from facetop.vision import Frame
from facetop.vision.sources import Frames


class SteppedCamera(Camera):
    """A camera for scripts: it judges each frame that it is handed, on the caller's thread."""

    # Loading MediaPipe takes a second, so all share one watcher.
    _watcher: ClassVar[Watcher | None] = None

    def _start(self, open_frames: Callable[[], Frames]) -> None:
        watcher = SteppedCamera._watcher = SteppedCamera._watcher or Watcher()
        watcher.forget()
        watcher.players, watcher.judge = self._players, Judge(self.setup[0])

    def take(self, frame: Frame) -> None:
        """Judge one frame with the real judge, and pass its scene to the feed."""
        assert self._watcher
        self._watcher.finder.max_faces = self.setup[2]
        self._seen(self._watcher.watch(frame))


class FilmSet:
    """A harness that steps the real window frame by frame, muted and on a fake clock, for films and tests.

    Its phone server, if it is ever switched on, is on loopback only. With a `source`, the app's own camera
    thread reads that, and the frames given to `step` go unseen.
    """

    def __init__(self, fps: float, source: str | None = None) -> None:
        self.fps, self.time_s = fps, 0.0
        self.context = AppContext(source) if source else AppContext("troupe", SteppedCamera)
        self.context.settings.set(ADDRESS, LOOPBACK)
        self.context.settings.set(PORT, 0)
        self.context.sounds.muted = True
        self.context.show.clock = lambda: self.time_s
        self.window = MainWindow(self.context)
        self.window.show()

    def step(self, frame_bgr: np.ndarray | None = None) -> None:
        """Let one frame's time pass. The camera, if it is on, sees that frame."""
        self.time_s += 1 / self.fps
        party_service(self.context).tick()
        if frame_bgr is not None and isinstance(camera := self.context.camera.worker, SteppedCamera):
            camera.take(Frame(frame_bgr, self.time_s))
        self.context.show.stepped.emit()
        QApplication.processEvents()

    def start(self, setup: Setup[Any]) -> GamePage[Any]:
        """Open the party screen on a new face game."""
        self.window.go("party")
        party_service(self.context).party.start(setup)
        screen = self.window.current
        assert isinstance(screen, PartyScreen) and screen.page
        return screen.page

    def press(self, name: str, root: QWidget | None = None) -> None:
        """Click the one visible button of that object name, under `root` or in the whole window."""
        QApplication.processEvents()
        buttons = (root or self.window).findChildren(QAbstractButton, name)
        (button,) = (one for one in buttons if one.isVisible())
        button.click()
