"""The doctor's checks in the window, with the self-test and a report to copy."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QFormLayout, QWidget

from facetop.checks.doctor import Finding, examine
from facetop.checks.report import report, report_line
from facetop.i18n import tr
from facetop.ui.context import AppContext
from facetop.ui.self_test import SelfTestDialog
from facetop.ui.sizing import resize_dialog, scaled
from facetop.ui.widgets import button, column, label, panel, row, scrolling
from facetop.vision.cameras import is_camera, remembered_camera

# The sign and the style of each outcome, worst first.
_MARKS = {False: ("✗", "bad"), None: ("?", "muted"), True: ("✓", "good")}


def _check(source: str) -> tuple[list[Finding], str]:
    findings = list(examine(source))
    return findings, report(findings, source)


class DoctorDialog(QDialog):
    """A dialog that runs `facetop doctor`'s checks as it opens, and offers the self-test and a report.

    With the demo or a file in use, the checks try the remembered camera.
    """

    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Check this computer"))
        self._context, self._report, source = context, "", context.camera.source
        self._source = source if is_camera(source) else remembered_camera(context.settings)
        self._checked: list[Finding] = []
        self._self_tested: list[Finding] = []
        self._state = label(role="heading")
        self._findings = QFormLayout()
        scaled(self._findings.setHorizontalSpacing, 18)
        self._note = label(role="muted")
        self._self_test = button(
            tr("Start the two-minute self-test"), self._open_self_test, "primary", "self-test"
        )
        self._copy = button(tr("Copy the report"), self._copy_report, name="copy-report")
        self._again = button(tr("Check again"), self._start, name="check-again")
        close = button(tr("Close"), self.reject, name="close-checkup")
        layout = column(
            self._state,
            (scrolling(panel(self._findings)), 1),
            self._note,
            row(self._self_test, self._copy, self._again, None, close),
        )
        scaled(layout.setContentsMargins, 16, 16, 16, 16)
        self.setLayout(layout)
        resize_dialog(self, 900, 620)
        self._start()

    def _start(self) -> None:
        self._state.setText(tr("Checking… Sit in front of the camera."))
        self._note.setText(tr("The report holds no picture and no name. Nothing is sent."))
        for one in (self._self_test, self._copy, self._again):
            one.setEnabled(False)
        self._list([])
        # In a lane, so that two checks never fight over the camera.
        self._context.tasks.run(
            partial(_check, self._source), self._show, failed=self._fail, owner=self, lane="checkup"
        )

    def _show(self, result: tuple[list[Finding], str]) -> None:
        self._checked, self._report = result
        self._show_findings()
        self._self_test.setFocus()

    def _show_findings(self) -> None:
        findings = [*self._self_tested, *self._checked]
        findings.sort(key=lambda finding: list(_MARKS).index(finding.ok))
        self._list(findings)
        headings = {
            False: tr("Something needs mending."),
            None: tr("No fault was found, but not everything was tested."),
            True: tr("All is well."),
        }
        self._state.setText(headings[findings[0].ok])
        for one in (self._self_test, self._copy, self._again):
            one.setEnabled(True)

    def _list(self, findings: list[Finding]) -> None:
        while self._findings.rowCount():
            self._findings.removeRow(0)
        for check, ok, text in findings:
            mark, role = _MARKS[ok]
            name = label(f"{mark} {check}", role, wrap=False)
            self._findings.addRow(name, label(text))

    def _open_self_test(self) -> None:
        def finished() -> None:
            self._self_tested = dialog.findings
            self._show_findings()
            self._copy.setFocus()

        dialog = SelfTestDialog(self, self._context)
        dialog.finished.connect(finished)
        dialog.open()

    def _fail(self, problem: str) -> None:
        self._state.setText(problem)
        self._again.setEnabled(True)

    def _copy_report(self) -> None:
        QApplication.clipboard().setText("\n".join([self._report, *map(report_line, self._self_tested)]))
        self._note.setText(tr("Copied. Paste it into a message to whoever helps you."))
