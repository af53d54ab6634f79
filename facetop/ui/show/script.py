"""Lines and sounds at set times."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, QTimer

from facetop.ui.show.show import Show

# Seconds from the start, and what to do then.
Step = tuple[float, Callable[[], object]]
_POLL_MS = 30


class Script(QObject):
    """A timeline of callbacks, run by the animation clock. It stops when its parent is destroyed."""

    def __init__(self, show: Show, parent: QObject) -> None:
        super().__init__(parent)
        self._show = show
        self._steps: list[Step] = []
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self.poll)
        show.stepped.connect(self.poll)

    def run(self, steps: Iterable[Step] = ()) -> None:
        """Start this timeline of steps, in place of any that have not run yet."""
        now_s = self._show.clock()
        self._steps = sorted(((now_s + at_s, step) for at_s, step in steps), key=lambda step: step[0])
        self._timer.start()
        self.poll()

    def poll(self) -> None:
        """Run the steps that are due."""
        while self._steps and self._steps[0][0] <= self._show.clock():
            self._steps.pop(0)[1]()
        if not self._steps:
            self._timer.stop()
