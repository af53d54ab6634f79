"""The window of `facetop record`: the card to copy, beside the live picture."""

from collections.abc import Callable
from copy import deepcopy

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from facetop.deck import Deck
from facetop.i18n import tr
from facetop.judge import Scene
from facetop.training.record import Recorder, Taken, prompt_for
from facetop.training.recording import RecordingFile
from facetop.ui import theme
from facetop.ui.camera import CameraView
from facetop.ui.cards import CardPicture
from facetop.ui.context import AppContext
from facetop.ui.decks.bars import ScoreBars
from facetop.ui.tasks import FILES
from facetop.ui.widgets import button, column, label, row


class RecorderWindow(QWidget):
    """The window of `facetop record`: the card to copy, beside the live picture.

    It closes by itself after the last take.

    Args:
        context: The app's shared state, which the window closes with itself.
        recorder: Prompts the cards and collects the takes.
        deck: The deck of those cards.
        file: Where the recording is saved after each take.
        told: Called with each finished take, and with the message of any failure.
    """

    def __init__(
        self,
        context: AppContext,
        recorder: Recorder,
        deck: Deck,
        file: RecordingFile,
        told: Callable[[Taken | str], object],
    ) -> None:
        super().__init__()
        self._context, self._recorder, self._deck = context, recorder, deck
        self._file, self._told = file, told
        self.prompt, self._state = label(role="heading", centre=True), label(role="title", centre=True)
        self.card, self._bars, self._bar = CardPicture(), ScoreBars(), QProgressBar(textVisible=False)
        skip = button(tr("Skip this card"), self._skip, name="skip")
        self.setLayout(
            column(
                self.prompt,
                (
                    row(
                        (column((self.card, 1), self._state), 2),
                        (column((CameraView(context.camera, fill=True), 3), (self._bars, 1)), 3),
                    ),
                    1,
                ),
                row((self._bar, 1), skip, button(tr("Stop"), self.close, name="stop")),
            )
        )
        self.setContentsMargins(14, 14, 14, 14)
        self.setWindowTitle("facetop")
        self.resize(QSize(1000, 640).boundedTo(self.screen().availableSize() * 0.9))
        context.notified.connect(told)
        context.camera.acquire(deck=deck)
        context.camera.seen.connect(self._see)
        self._show_step()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Close the app's context, and with it the camera."""
        self._context.close()

    def _skip(self) -> None:
        if self._recorder.prompter.index:  # every other take is measured from the first, at rest
            self._recorder.prompter.skip()
        self._show_step()

    def _see(self, scene: Scene) -> None:
        recorder, prompter = self._recorder, self._recorder.prompter
        if taken := recorder.see(scene):
            self._told(taken)
            self._context.sounds.play("snap" if taken.kept else "wrong")
            if taken.kept:
                recording = deepcopy(recorder.recording)
                self._context.tasks.run(lambda: self._file.save(recording), lane=FILES)
            self._show_step("" if taken.kept else tr("That did not show.") + " ")
        self._state.setText(recorder.state(scene))
        self._bar.setValue(round(100 * prompter.progress))
        self._bars.show_verdict(list(self._deck), scene.main.verdict if scene.main else None)

    def _show_step(self, news: str = "") -> None:
        step = self._recorder.prompter.step
        if step is None:
            self.close()
            return
        self.prompt.setText(news + prompt_for(step, self._deck))
        self.card.set_card(next((card for card in self._deck if card.id == step), None))
        self._context.camera.suggest(step)


def record_in_window(
    source: str, recorder: Recorder, deck: Deck, file: RecordingFile, told: Callable[[Taken | str], object]
) -> None:
    """Run a `RecorderWindow` on a camera or video `source`, and return when it closes.

    The other arguments are the window's.
    """
    app = QApplication.instance() or QApplication(["facetop"])
    assert isinstance(app, QApplication)
    theme.apply(app)
    window = RecorderWindow(AppContext(source), recorder, deck, file, told)
    window.show()
    app.exec()
