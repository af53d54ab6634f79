"""Lines and sounds at set times."""

import math
from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, Qt, QTimer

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
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.poll)
        show.stepped.connect(self.poll)

    def run(self, steps: Iterable[Step] = ()) -> None:
        """Start this timeline of steps, in place of any that have not run yet."""
        now_s = self._show.clock()
        self._steps = sorted(((now_s + at_s, step) for at_s, step in steps), key=lambda step: step[0])
        self.poll()

    def poll(self) -> None:
        """Run the steps that are due."""
        while self._steps and self._steps[0][0] <= self._show.clock():
            self._steps.pop(0)[1]()
        if self._steps:
            due_in_ms = math.ceil(1000 * (self._steps[0][0] - self._show.clock()))
            self._timer.start(min(max(due_in_ms, 1), _POLL_MS))
        else:
            self._timer.stop()
