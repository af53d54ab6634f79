"""One long piece of work, off the window's thread."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from facetop.ui.app import explain


class Job(QObject):
    """Emits `done` with the work's result, or `failed` with a message, on the window's thread."""

    done = Signal(object)
    failed = Signal(str)
    stepped = Signal(int, int)  # items done, and their number
    _ended = Signal(bool, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.busy = False
        self._cancelled = False
        self._ended.connect(self._end, Qt.ConnectionType.QueuedConnection)

    def start(self, work: Callable[[], Any]) -> None:
        def run() -> None:
            try:
                outcome = True, work()
            except Exception as error:
                outcome = False, explain(error)
            with suppress(RuntimeError):  # the screen is gone
                self._ended.emit(*outcome)

        self.busy = True
        # Files are written whole or not at all, so quitting need not wait for this.
        threading.Thread(target=run, name="job", daemon=True).start()

    def counting(self, items: Sequence[Any]) -> Iterator[Any]:
        """For the work to loop over. It reports each step, and stops short after `cancel`."""
        for done, item in enumerate(items):
            if self._cancelled:
                return
            with suppress(RuntimeError):
                self.stepped.emit(done, len(items))
            yield item

    def cancel(self) -> None:
        self._cancelled = True

    def _end(self, worked: bool, result: object) -> None:
        self.busy = False
        (self.done if worked else self.failed).emit(result)
