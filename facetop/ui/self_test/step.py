"""The base of the self-test's steps."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from facetop.checks.doctor import Finding
from facetop.i18n import tr
from facetop.ui.context import AppContext


class Step(QWidget):
    """One step of the self-test. Its findings go into a report, so their texts hold no name or address.

    Attributes:
        TITLE: Its heading, in English.
    """

    TITLE = ""
    finished = Signal(list)  # its findings

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context = context

    def enter(self) -> None:
        """Called when the step shows. Override it to acquire the camera or play a sound."""

    def leave(self) -> None:
        """Called when the step ends, in any way. Release here what the step took."""

    @classmethod
    def untried(cls) -> Finding:
        """The finding that says that this step was not tried."""
        return Finding(tr(cls.TITLE), None, tr("Not tried."))

    def findings_if_skipped(self) -> list[Finding]:
        """What to report if the user skips the step, or stops the test, now."""
        return [self.untried()]
