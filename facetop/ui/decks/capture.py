"""The studio's webcam side: the live picture and bars, and the recording of takes."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QProgressBar, QWidget

from facetop.deck import Card
from facetop.deck.archive import LONGEST_NAME
from facetop.deckmaker.studio import Burst, Studio
from facetop.i18n import tr
from facetop.judge import Judge, Scene
from facetop.tracking import SOLO_FACES
from facetop.ui.camera import CameraView
from facetop.ui.context import AppContext
from facetop.ui.decks.bars import ScoreBars
from facetop.ui.sizing import scaled
from facetop.ui.tasks import Task
from facetop.ui.widgets import button, column, row

_FEWEST_SAMPLES = 5  # a press that records fewer was a click


class Purpose(NamedTuple):
    """What a take is recorded for: a card's id, or empty for a new card; and whether it is "Not this"."""

    card_id: str = ""
    counter_example: bool = False


class Capture(QWidget):
    """The live picture with a bar for each card, which records takes.

    A button that is held records a burst of samples. One that is clicked takes the next grimace that is held.

    Attributes:
        studio: None while the camera is not in use.
        cards: The cards that get a bar.
        trial: Their judge.
    """

    taken = Signal(object, object)  # a Showing, and its Purpose
    prompted = Signal(str)

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self.studio: Studio | None = None
        self.cards: list[Card] = []
        self.trial: Judge | None = None
        self._purpose = Purpose()
        self._condensing: Task | None = None
        self._bar, self.bars = QProgressBar(textVisible=False), ScoreBars()
        scaled(self._bar.setFixedHeight, 10)
        self.new_name = QLineEdit(maxLength=LONGEST_NAME, placeholderText=tr("Name a grimace"))
        self.new_name.setObjectName("new_name")
        self.new_name.returnPressed.connect(lambda: self._arm(Purpose()))
        new = button(tr("New card"), role="primary", name="new")
        self.records_with(new, Purpose)
        view = CameraView(context.camera, fill=True)
        self.setLayout(column((view, 3), self._bar, row((self.new_name, 1), new), (self.bars, 1), spacing=6))

    @property
    def busy(self) -> bool:
        """Whether a burst is being made into a take."""
        return bool(self._condensing and self._condensing.busy)

    def records_with(self, held: QAbstractButton, purpose: Callable[[], Purpose]) -> None:
        """Make a button record takes. `purpose` is asked, at each press, what for."""
        held.pressed.connect(lambda: self._begin_burst(purpose()))
        held.released.connect(self._end_burst)

    def start(self) -> None:
        """Acquire the camera, unless that is done."""
        if not self.studio:
            camera = self._context.camera
            camera.acquire(SOLO_FACES)
            self._new_source()
            camera.seen.connect(self._see)
            camera.restarted.connect(self._new_source)
            self.prompted.emit(tr("Sit in front of the camera"))

    def stop(self) -> None:
        """Release the camera, if it is in use."""
        if self.studio:
            self.studio, camera = None, self._context.camera
            camera.restarted.disconnect(self._new_source)
            camera.seen.disconnect(self._see)
            camera.release()

    def _new_source(self) -> None:
        self.studio = Studio(self._context.camera.players)  # another camera sees another resting face

    def _arm(self, purpose: Purpose) -> None:
        self._purpose = purpose
        if self.studio:
            self.studio.arm()

    def _begin_burst(self, purpose: Purpose) -> None:
        self._purpose = purpose
        if self.studio:
            self.studio.arm(False)
            self.studio.burst = Burst()

    def _end_burst(self) -> None:
        if not (self.studio and (burst := self.studio.burst)):
            return
        self.studio.burst, purpose = None, self._purpose
        if len(burst.samples) < _FEWEST_SAMPLES:
            self._arm(purpose)
        else:
            self._condensing = self._context.tasks.run(
                lambda: burst.take(mixed=purpose.counter_example),
                lambda take: self.taken.emit(take, purpose),
                owner=self,
                lane="studio",
            )

    def _see(self, scene: Scene) -> None:
        assert self.studio
        if not self.isEnabled():
            return
        self.studio.trial = self.trial
        if take := self.studio.see(scene):
            self.taken.emit(take, self._purpose)
        self.prompted.emit(self.studio.prompt)
        self._bar.setValue(round(100 * self.studio.progress))
        self.bars.show_verdict(self.cards, self.studio.tried.verdict if self.studio.tried else None)
