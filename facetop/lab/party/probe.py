"""What the party's benchmarks share: a window that says when it has painted, and a way to wait."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QEventLoop, QTimer

from facetop.ui.window import MainWindow

_PATIENCE_S = 60


class ProbedWindow(MainWindow):
    """The main window, with a callback that reports how long each repaint took."""

    # Is given the seconds that it took to paint and to put the result on the screen.
    painted: Callable[[float], None] | None = None

    def event(self, event: QEvent) -> bool:
        """Handle an event as usual, and call `painted` if it was a repaint."""
        repaints, start_s = event.type() == QEvent.Type.UpdateRequest, time.monotonic()
        handled = super().event(event)
        if repaints and self.painted:
            self.painted(time.monotonic() - start_s)
        return handled


def run_until(condition: Callable[[], object], expected_s: float = 0) -> None:
    """Run Qt's event loop until `condition` holds. Raises TimeoutError a minute after `expected_s`."""
    give_up_s = time.monotonic() + expected_s + _PATIENCE_S
    loop, timer = QEventLoop(), QTimer(interval=50)
    timer.timeout.connect(lambda: loop.quit() if condition() or time.monotonic() > give_up_s else None)
    timer.start()
    loop.exec()
    timer.stop()
    if not condition():
        raise TimeoutError("the benchmark has stalled")
