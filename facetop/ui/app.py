"""Starting the app, and what happens to an error that nothing else caught."""

import signal
import sys
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from facetop import i18n
from facetop.errors import FacetopError
from facetop.ui.context import AppContext, system_language
from facetop.ui.mishaps import explain
from facetop.ui.widgets import message
from facetop.ui.window import MainWindow


def run(source: str | None = None, lang: str | None = None) -> int:
    """Show the window until it is closed, and return the exit status."""
    app = QApplication.instance() or QApplication(["facetop"])
    app.setApplicationName("facetop")
    # Wayland finds the window's icon by this name.
    QApplication.setDesktopFileName("facetop")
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
