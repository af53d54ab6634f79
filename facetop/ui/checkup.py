"""The doctor's checks in the window, with a report to copy."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QFormLayout, QWidget

from facetop.checks.doctor import Finding, examine
from facetop.checks.report import report
from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.sizing import scaled
from facetop.ui.widgets import button, column, label, panel, row, scrolling
from facetop.vision.cameras import is_camera, remembered_camera


def _check(source: str) -> tuple[list[Finding], str]:
    findings = list(examine(source))
    return findings, report(findings, source)


class DoctorDialog(QDialog):
    """A dialog that runs `facetop doctor`'s checks as it opens, and offers a report to copy.

    With the demo or a file in use, the checks try the remembered camera.
    """

    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Check this computer"))
        self._context, self._report, source = context, "", context.camera.source
        self._source = source if is_camera(source) else remembered_camera(context.settings)
        self._state = label(role="heading")
        self._findings = QFormLayout()
        scaled(self._findings.setHorizontalSpacing, 18)
        self._note = label(role="muted")
        self._copy = button(tr("Copy the report"), self._copy_report, "primary", "copy-report")
        self._again = button(tr("Check again"), self._start, name="check-again")
        close = button(tr("Close"), self.reject, name="close-checkup")
        layout = column(
            self._state,
            (scrolling(panel(self._findings)), 1),
            self._note,
            row(self._copy, self._again, None, close),
        )
        scaled(layout.setContentsMargins, 16, 16, 16, 16)
        self.setLayout(layout)
        self.resize(theme.px(760), theme.px(500))
        self._start()

    def _start(self) -> None:
        self._state.setText(tr("Checking… Sit in front of the camera."))
        self._note.setText(tr("The report holds no picture and no name. Nothing is sent."))
        self._copy.setEnabled(False)
        self._again.setEnabled(False)
        while self._findings.rowCount():
            self._findings.removeRow(0)
        # In a lane, so that two checks never fight over the camera.
        self._context.tasks.run(
            partial(_check, self._source), self._show, failed=self._fail, owner=self, lane="checkup"
        )

    def _show(self, result: tuple[list[Finding], str]) -> None:
        findings, self._report = result
        for check, ok, text in findings:
            name = label(f"{'✓' if ok else '✗'} {check}", "good" if ok else "bad", wrap=False)
            self._findings.addRow(name, label(text))
        well = all(finding.ok for finding in findings)
        self._state.setText(tr("All is well.") if well else tr("Something needs mending."))
        self._again.setEnabled(True)
        self._copy.setEnabled(True)
        self._copy.setFocus()

    def _fail(self, problem: str) -> None:
        self._state.setText(problem)
        self._again.setEnabled(True)

    def _copy_report(self) -> None:
        QApplication.clipboard().setText(self._report)
        self._note.setText(tr("Copied. Paste it into a message to whoever helps you."))
