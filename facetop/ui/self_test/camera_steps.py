"""The self-test's steps in front of the camera: its timing, and five grimaces."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QProgressBar, QStackedLayout, QWidget

from facetop.checks.camera_timing import CameraTiming
from facetop.checks.doctor import Finding
from facetop.checks.grimaces import GrimaceCheck
from facetop.deck import standard_deck
from facetop.i18n import gettext_noop, tr
from facetop.judge import Scene, SteadyHint
from facetop.tracking import SOLO_FACES
from facetop.ui.camera import CameraView
from facetop.ui.cards import CardPicture
from facetop.ui.context import AppContext
from facetop.ui.self_test.step import Step
from facetop.ui.widgets import button, column, label, panel, row
from facetop.vision.cameras import is_camera


class CameraStep(Step):
    """A step that holds the camera. A subclass takes each scene, and starts again when the camera does."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.feed = context.camera

    def enter(self) -> None:
        """Start the camera, judging against the standard deck."""
        self.feed.acquire(SOLO_FACES, standard_deck())
        self.feed.seen.connect(self.see)
        self.feed.restarted.connect(self.restart)
        self.restart()

    def leave(self) -> None:
        """Release the camera."""
        self.feed.seen.disconnect(self.see)
        self.feed.restarted.disconnect(self.restart)
        self.feed.release()

    def findings_if_skipped(self) -> list[Finding]:
        """That no picture comes, if so. The camera's own message may quote its name."""
        if not self.feed.problem:
            return super().findings_if_skipped()
        text = tr("No picture came. Follow the advice on the camera's picture, or choose another camera.")
        return [Finding(tr(self.TITLE), False, text)]

    def finish(self, findings: list[Finding]) -> None:
        """End the step. What was found on a video or the demo neither passes nor fails the camera."""
        if not is_camera(self.feed.source):
            note = tr("This is a video, not a camera.")
            findings = [Finding(check, None, f"{note} {text}") for check, _, text in findings]
        self.finished.emit(findings)

    def see(self, scene: Scene) -> None:
        """Take one judged frame."""

    def restart(self) -> None:
        """Begin the step, or begin it again."""


class TimingStep(CameraStep):
    """Measures the camera's frame rate and delay, while the dialog goes dark and bright."""

    TITLE = gettext_noop("The camera's speed")

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.timing: CameraTiming | None = None
        self._start = button(tr("Measure"), self._measure, "primary", "measure")
        words = tr(
            "Sit close to the screen, and keep still. For ten seconds this window goes slowly dark and "
            "bright, and the camera watches its light on your face."
        )
        self._intro = panel(
            row((CameraView(self.feed), 2), (column(None, label(words), self._start, None), 1)), "", 0
        )
        self._lamp = QWidget(autoFillBackground=True)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._intro)
        self._stack.addWidget(self._lamp)
        self.feed.changed.connect(self._stop_if_failed)

    def restart(self) -> None:
        """Show the camera's picture, and wait for the user to start."""
        self.timing = None
        self._start.setEnabled(False)
        self._stack.setCurrentWidget(self._intro)

    def see(self, scene: Scene) -> None:
        """Offer to start once pictures come, and then time them."""
        if not self._start.isEnabled():
            self._start.setEnabled(True)
            self._start.setFocus()
        if not (timing := self.timing) or not self.feed.worker:
            return
        was_bright = timing.bright
        timing.update(scene, self.context.show.clock(), self.feed.worker.distinct_frames)
        if timing.done:
            self.finish(timing.findings(is_camera(self.feed.source)))
        elif timing.bright != was_bright:
            self._light(timing.bright)

    def _measure(self) -> None:
        self.timing = CameraTiming()
        self._stack.setCurrentWidget(self._lamp)
        self._light(True)

    def _light(self, bright: bool) -> None:
        self._lamp.setPalette(QPalette(Qt.GlobalColor.white if bright else Qt.GlobalColor.black))
        self._lamp.repaint()  # at once: the delay is counted from now

    def _stop_if_failed(self) -> None:
        if self.feed.problem:
            self.restart()


class GrimacesStep(CameraStep):
    """Asks for five grimaces, beside the camera's picture."""

    TITLE = gettext_noop("Grimaces")

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._card, self._ask, self._hint = (
            CardPicture(),
            label("", "heading", centre=True),
            label(centre=True),
        )
        self._held = QProgressBar(textVisible=False)
        asked = column(self._ask, (self._card, 1), self._held)
        self.setLayout(column((row((CameraView(self.feed), 2), (asked, 1)), 1), self._hint))

    def restart(self) -> None:
        """Begin with the resting face."""
        self.check, self._steady_hint = GrimaceCheck(self.feed.players), SteadyHint()
        self._refresh()

    def see(self, scene: Scene) -> None:
        """Judge the frame against the card that is asked for."""
        check, read_before = self.check, sum(self.check.read)
        check.update(scene)
        if sum(check.read) > read_before:
            self.context.show.play("right")
        if check.done:
            self.finish([check.finding()])
        else:
            self._hint.setText(self._steady_hint.update(check.hint, scene.time_s))
            self._refresh()

    def _refresh(self) -> None:
        card = self.check.card
        self.feed.suggest(card or "rest")
        self._card.set_card(card)
        self._held.setValue(round(100 * self.check.hold.progress))
        self._ask.setText(
            tr("Copy this face, and hold it.") if card else tr("Relax your face, and look at the camera.")
        )
