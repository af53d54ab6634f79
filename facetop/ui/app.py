"""Starting the app, and what happens to an error that nothing else caught."""

import signal
import sys
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from facetop import i18n
from facetop.checks.loading import explain_import
from facetop.errors import FacetopError
from facetop.ui.context import AppContext, system_language
from facetop.ui.error_reporting import explain
from facetop.ui.widgets import message
from facetop.ui.window import MainWindow

if TYPE_CHECKING:
    from facetop.ui.single_instance import SingleInstance


def _note(text: str) -> None:
    if sys.stderr:
        print(text, file=sys.stderr)


def _handover() -> "SingleInstance | None":
    try:
        from facetop.ui.single_instance import SingleInstance
    except ImportError:  # on Linux, QtNetwork needs Kerberos' library, which nothing else here does
        return None
    return SingleInstance()


def run(
    source: str | None = None, lang: str | None = None, deck_file: Path | None = None, hand_over: bool = False
) -> int:
    """Show the window until it is closed, and return the exit status.

    Args:
        source: A camera's number, a file or "demo". By default, the camera that was used last.
        lang: By default, the language that was chosen last, or else the system's.
        deck_file: A deck to add to the user's, and to show.
        hand_over: Leave the work to a window that is already open on this data folder, if there is one.
    """
    app = QApplication.instance() or QApplication(["facetop"])
    app.setApplicationName("facetop")
    # Wayland finds the window's icon by this name.
    QApplication.setDesktopFileName("facetop")
    i18n.set_language(lang or system_language())
    handover = None
    try:
        handover = _handover()
        if handover and not hand_over:
            handover.claim()
        elif handover and handover.pass_on(deck_file):
            _note(i18n.tr("facetop is already open. Go on in its window."))
            return 0
        context = AppContext(source)
        i18n.set_language(lang or context.settings.get("language", "") or system_language())
        window = MainWindow(context)
    except FacetopError as error:
        if handover:
            handover.close()
        _note(str(error))
        message(None, str(error)).exec()
        return 2

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        text = explain(error)  # it also saves the details
        context.notify(explain_import(error) if isinstance(error, ImportError) else text)

    # Qt's loop would swallow Ctrl+C, and every move is already on disk.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    hook, sys.excepthook = sys.excepthook, report
    try:
        window.show_in(window.screen().availableSize())
        # A game that was cut off stays saved, for the Party tile to offer.
        QTimer.singleShot(0, (lambda: window.open_deck(deck_file)) if deck_file else window.resume)
        if handover:
            # Closed with the window, so that a launch that comes as it quits opens a new one.
            context.shared("handover", lambda _: handover).serve(window.take_over)
        return app.exec()
    finally:
        window.close()
        sys.excepthook = hook
        signal.signal(signal.SIGINT, interrupt)
