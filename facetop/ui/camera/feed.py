"""The app's one camera. It runs only while a screen holds it."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from facetop.deck import Card, Deck
from facetop.errors import FacetopError
from facetop.judge import Model, Players, Scene, library
from facetop.judge.demo import Demo
from facetop.settings import Settings
from facetop.ui.camera import heap
from facetop.ui.camera.worker import Camera, Worker
from facetop.ui.tasks import Tasks
from facetop.vision.cameras import (
    CameraDevice,
    CameraRequest,
    is_camera,
    list_cameras,
    remember_camera,
    remembered_camera,
)
from facetop.vision.live import looped_frames
from facetop.vision.sources import Frames, camera_frames

DEMO = "demo"
_LINGER_MS = 400  # from one camera screen to the next, the camera stays open
_LOOK_AGAIN_S = 4.0  # while the camera fails, how often to see whether another has been plugged in
_FACELESS_S = 8.0  # long enough to sit down: after that, it may be the wrong camera


class CameraFeed(QObject):
    """The app's one camera: it runs the judge on a thread, and emits each judged frame as `seen`.

    It runs only between `acquire` and `release`.

    Args:
        source: A camera's number or id, a video file, or DEMO. With None, the camera that was used last.
        settings: Where the chosen camera and model are stored.
        tasks: Runs the search for cameras in the background.
        chosen_deck: Gives the deck that the user has chosen.
        camera: A class to use in place of `Worker`, as tests do.
    """

    seen = Signal(object)  # a Scene, on the window's thread; when the window is busy, only the newest
    changed = Signal()  # `problem`, `faceless`, `source` or `cameras` is new
    restarted = Signal()  # another source, or the same opened anew: face ids start again
    noted = Signal(str)  # something to tell the player; it may come from any thread
    _arrived = Signal()
    _failed = Signal(object, str)

    def __init__(
        self,
        source: str | None,
        settings: Settings,
        tasks: Tasks,
        chosen_deck: Callable[[], Deck],
        camera: type[Camera] | None = None,
    ) -> None:
        super().__init__()
        heap.share_arenas()
        self.players = Players()
        self.source: str = source or remembered_camera(settings)
        self.scene: Scene | None = None
        self.problem = ""  # why no picture comes
        self.faceless = False  # whether a camera has shown no face for a while
        self.cameras: list[CameraDevice] = []  # as last listed, best first
        self._wanted = CameraRequest(self.source)
        self._stored_number = not source and self.source.isdecimal()
        self._face_s: float | None = None
        self.worker: Camera | None = None
        self._settings, self._tasks, self._chosen_deck = settings, tasks, chosen_deck
        self._camera = camera or Worker
        self._demo = Demo()
        self._looked_s = -math.inf
        self._holders = 0
        self._faces, self._sharp = 1, False
        self._deck: Deck | None = None
        self._run = object()  # tells the present worker's reports from those of one that is stopping
        self._newest: list[tuple[object, Scene]] = []
        self._stopping: list[Camera] = []
        self._linger = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._linger.timeout.connect(self._stop)
        queued = Qt.ConnectionType.QueuedConnection
        self._arrived.connect(self._deliver, queued)
        self._failed.connect(self._fail, queued)

    @property
    def model(self) -> Model:
        """The model in use, without any player's personal model."""
        if self.worker and self.worker.judge:
            return self.worker.judge.model
        with suppress(FacetopError):  # the worker reports it
            return library.load(self._settings.get(library.SETTING, ""))
        return library.load("")

    @property
    def present(self) -> CameraDevice | None:
        """The listed camera that is the source; None for a file, the demo or an unlisted camera."""
        # A copy: `cameras` may be older than what the camera's own thread has seen.
        return CameraRequest(self._wanted.source).among(self.cameras) if is_camera(self.source) else None

    @property
    def others(self) -> list[CameraDevice]:
        """The cameras other than the present one, starting after it, so that taking the first cycles them."""
        if (present := self.present) is None:
            return self.cameras
        at = self.cameras.index(present)
        return self.cameras[at + 1 :] + self.cameras[:at]

    def acquire(self, faces: int = 1, deck: Deck | None = None, sharp: bool = False) -> None:
        """Start the camera, or keep it running, until the matching `release`.

        The first holder finds `players` empty.

        Args:
            faces: The most faces to follow.
            deck: The deck to judge them against; by default, the one that the user has chosen.
            sharp: Whether to ask a camera for 1080p, for faces that are far away.
        """
        if not self._holders:
            self.players.clear()
        self._holders += 1
        resized = sharp != self._sharp and is_camera(self.source)
        self._faces, self._deck, self._sharp = faces, deck, sharp
        self._linger.stop()
        if self.worker and (resized or self.worker.setup[0].key != self._setup()[0].key):
            self._stop()  # or a frame that was judged against the last deck could still arrive
        if self.worker:
            self.reconfigure()
        else:
            self._start()

    def release(self) -> None:
        """Undo one `acquire`. The camera stops shortly after its last holder has released it."""
        self._holders = max(self._holders - 1, 0)
        if not self._holders:
            self._demo.wanted = None
            self._linger.start()

    def suggest(self, card: Card | str | None) -> None:
        """Tell the demo's simulated player which card to imitate, or "rest". A real camera ignores it."""
        self._demo.wanted = card.id if isinstance(card, Card) else card

    def set_source(self, source: str) -> None:
        """Switch to a camera's number or id, a file, or DEMO. Only a camera is remembered for next time."""
        self._stop()
        self.source, self._wanted, self._stored_number = source, CameraRequest(source), False
        if self._holders:
            self._start()
        self.changed.emit()
        if is_camera(source):
            remember_camera(self._settings, source)

    def reconfigure(self) -> None:
        """Make the running worker use the present deck and model."""
        if self.worker:
            self.worker.setup = self._setup()

    def find_cameras(self, then: Callable[[], object] | None = None, owner: QObject | None = None) -> None:
        """List the cameras into `cameras` in the background, without turning any on.

        Args:
            then: Called afterwards, on the window's thread.
            owner: If this object has been destroyed by then, the result is dropped.
        """

        def listed(cameras: list[CameraDevice]) -> None:
            if cameras != self.cameras:
                self.cameras = cameras
                self.changed.emit()
            if then:
                then()

        self._looked_s = time.monotonic()
        self._tasks.run(list_cameras, listed, owner=owner)

    def close(self) -> None:
        """Stop the camera at once, and wait briefly for its threads."""
        self._linger.stop()
        self._stop()
        while self._stopping:
            self._stopping.pop().stop(wait=True)

    def _setup(self) -> tuple[Deck, str, int]:
        return self._deck or self._chosen_deck(), self._settings.get(library.SETTING, ""), self._faces

    def _opener(self) -> Callable[[], Frames]:
        if is_camera(self.source):
            return partial(camera_frames, self._wanted, self._sharp)
        return self._demo.frames if self.source == DEMO else partial(looped_frames, Path(self.source))

    def _start(self) -> None:
        run = self._run = object()
        self.worker = self._camera(
            self._opener(),
            self.players,
            self._setup(),
            seen=partial(self._offer, run),
            failed=partial(self._tell, self._failed, run),
            noted=partial(self._tell, self.noted),
        )
        self.restarted.emit()

    def _stop(self) -> None:
        if self.worker:
            self.worker.stop()
            self._stopping = [*(worker for worker in self._stopping if worker.alive), self.worker]
        self.worker, self.scene, self.problem, self._run = None, None, "", object()
        self.faceless, self._face_s = False, None

    @staticmethod
    def _tell(signal: object, *values: object) -> None:
        with suppress(RuntimeError):  # the app has quit meanwhile
            signal.emit(*values)  # type: ignore[attr-defined]

    def _offer(self, run: object, scene: Scene) -> None:
        self._newest[:] = [(run, scene)]
        self._tell(self._arrived)

    def _deliver(self) -> None:
        if not self._newest:
            return
        run, scene = self._newest.pop()
        if run is self._run and self._holders:
            self.scene = scene
            if self.problem:
                self.problem = ""
                self.changed.emit()
            if is_camera(self.source):
                self._update_faceless(scene)
            self.seen.emit(scene)

    def _update_faceless(self, scene: Scene) -> None:
        if scene.faces or self._face_s is None:
            self._face_s = scene.time_s
        if scene.faces and self._stored_number:  # it is the right camera: keep it by an id that lasts
            self._stored_number = False
            with suppress(FacetopError):  # the number still serves
                remember_camera(self._settings, self._wanted.source)
        faceless = scene.time_s - self._face_s > _FACELESS_S
        if faceless != self.faceless:
            self.faceless = faceless
            self.changed.emit()
        if faceless:
            self._look_again()

    def _fail(self, run: object, problem: str) -> None:
        if run is not self._run:
            return
        if problem != self.problem:
            self.problem, self.scene, self.faceless, self._face_s = problem, None, False, None
            self.changed.emit()
        self._look_again()

    def _look_again(self) -> None:
        if time.monotonic() - self._looked_s > _LOOK_AGAIN_S:
            self.find_cameras()
