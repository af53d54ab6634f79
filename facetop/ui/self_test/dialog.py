"""The dialog that leads the user through the self-test's steps."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QStackedLayout, QWidget

from facetop.checks.doctor import Finding
from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.self_test.camera_steps import GrimacesStep, TimingStep
from facetop.ui.self_test.phone_step import PhoneStep
from facetop.ui.self_test.sound_steps import SpeakerStep, VoiceStep
from facetop.ui.self_test.step import Step
from facetop.ui.sizing import resize_dialog, scaled
from facetop.ui.widgets import button, column, label, row

STEPS: tuple[type[Step], ...] = (TimingStep, GrimacesStep, SpeakerStep, VoiceStep, PhoneStep)


class SelfTestDialog(QDialog):
    """Shows each of `STEPS` in turn, and closes after the last.

    Attributes:
        step: The step that is showing; None once the dialog has closed.
        findings: What the steps have found so far.
    """

    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Self-test"))
        self.step: Step | None = None
        self.findings: list[Finding] = []
        self._context, self._number = context, 0
        self._title, self._stack = label(role="heading"), QStackedLayout()
        skip = button(tr("Skip this step"), self._skip, "quiet", "skip-step")
        stop = button(tr("Stop the test"), self.reject, "quiet", "stop-test")
        layout = column(row((self._title, 1), skip, stop), (self._stack, 1))
        scaled(layout.setContentsMargins, 16, 12, 16, 16)
        self.setLayout(layout)
        # As large as may be, since it lights the face.
        resize_dialog(self, theme.BASE_WIDTH, theme.BASE_HEIGHT)
        self._go_on([])

    def done(self, result: int) -> None:
        """Leave the present step, note those that were not tried, and close."""
        if self.step:
            self.findings += self.step.findings_if_skipped()
            self.findings += [step.untried() for step in STEPS[self._number :]]
        self._leave_step()
        super().done(result)

    def _skip(self) -> None:
        if self.step:
            self._go_on(self.step.findings_if_skipped())

    def _go_on(self, findings: list[Finding]) -> None:
        self.findings += findings
        self._leave_step()
        if self._number == len(STEPS):
            self.accept()
            return
        step = self.step = STEPS[self._number](self._context)
        self._number += 1
        self._title.setText(
            tr(
                "Step {number} of {count}: {title}",
                number=self._number,
                count=len(STEPS),
                title=tr(step.TITLE),
            )
        )
        self._stack.addWidget(step)
        step.finished.connect(self._go_on)
        step.enter()

    def _leave_step(self) -> None:
        step, self.step = self.step, None
        if step:
            step.finished.disconnect(self._go_on)
            step.leave()
            self._stack.removeWidget(step)
            step.hide()
            step.deleteLater()
