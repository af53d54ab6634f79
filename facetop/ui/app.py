"""Starting the app, and what happens to an error that nothing else caught."""

import contextlib
import signal
import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from facetop import i18n, paths
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.ui.context import AppContext, system_language
from facetop.ui.widgets import message
from facetop.ui.window import MainWindow


def explain(error: BaseException) -> str:
    """A plain message. The traceback of an unexpected error goes to a file, for a bug report."""
    if isinstance(error, FacetopError):
        return str(error)
    text = tr(
        "Something went wrong ({reason}). Your games are saved.", reason=f"{type(error).__name__}: {error}"
    )
    with contextlib.suppress(OSError, FacetopError):
        report = paths.home() / "last-error.txt"
        report.write_text("".join(traceback.format_exception(error)), encoding="utf-8")
        text += " " + tr("The details are in {path}", path=report)
    return text


def run(source: str | None = None, lang: str | None = None) -> int:
    """Show the window until it is closed, and return the exit status."""
    app = QApplication.instance() or QApplication(["facetop"])
    app.setApplicationName("facetop")
    i18n.set_language(lang or system_language())
    try:
        context = AppContext(source)
        i18n.set_language(lang or context.settings.get("language", "") or system_language())
        window = MainWindow(context)
    except FacetopError as error:
        print(error, file=sys.stderr)
        message(None, str(error)).exec()
        return 2

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        context.notify(explain(error))

    # Qt's loop would swallow Ctrl+C, and every move is already on disk.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    hook, sys.excepthook = sys.excepthook, report
    try:
        window.show_in(window.screen().availableSize())
        QTimer.singleShot(0, window.resume)
        return app.exec()
    finally:
        window.close()
        sys.excepthook = hook
        signal.signal(signal.SIGINT, interrupt)
