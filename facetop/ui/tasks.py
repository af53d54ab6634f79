"""The one way to do work off the window's thread. Every callback runs on the window's thread."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from facetop.ui.error_reporting import explain

T = TypeVar("T")
# Work on the user's files goes in this lane: one thing at a time, and finished before the app quits.
FILES = "files"
# Each call into Qt or SQLite lets go of Python's lock, and waits this long to get it back from busy work.
_USUAL_SWITCH_S, _BUSY_SWITCH_S = sys.getswitchinterval(), 0.0002
_running = threading.local()


class Task:
    """A handle on one background job from `Tasks.run`. It is `busy` until it is finished or cancelled."""

    def __init__(
        self,
        work: Callable[[], Any],
        callbacks: dict[str, Callable[..., object] | None],
        owner: QObject | None,
    ) -> None:
        self.busy = True
        self._work: Callable[[], Any] | None = work
        self._callbacks, self._owner = callbacks, owner

    def cancel(self) -> None:
        """Cancel the job: no callback runs, it does not start if it has not, and `with_progress` stops."""
        self.busy = False


def with_progress(items: Sequence[T]) -> Iterator[T]:
    """Iterate over `items` inside a task's work: report each step to `stepped`, and stop once cancelled."""
    for done, item in enumerate(items):
        if not _running.task.busy:
            return
        _running.tell("stepped", done, len(items))
        yield item


class Tasks(QObject):
    """A runner of work on background threads, with callbacks on the UI thread. Use `AppContext.tasks`."""

    _told = Signal(object, str, object)

    def __init__(self, parent: QObject, report: Callable[[str], object]) -> None:
        """`report` gets the message of a failure for which `run` was given no `failed`."""
        super().__init__(parent)
        self._report = report
        # Held here, so that what a task refers to is never destroyed on its thread.
        self._open: set[Task] = set()
        self._lanes: dict[object, tuple[deque[Task], threading.Thread]] = {}
        self._lock = threading.Lock()
        self._told.connect(self._apply, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        """Whether all work has ended, and its results are applied."""
        return not self._open

    def run(
        self,
        work: Callable[[], T],
        done: Callable[[T], object] | None = None,
        *,
        failed: Callable[[str], object] | None = None,
        stepped: Callable[[int, int], object] | None = None,
        owner: QObject | None = None,
        lane: str | None = None,
    ) -> Task:
        """Start `work`, and return at once. Call it on the window's thread.

        Args:
            work: Runs on another thread, so it must touch no widget.
            done: Gets what `work` returned.
            failed: Gets the message for what `work` raised.
            stepped: Gets the items done and their number, while `work` loops over `with_progress`.
            owner: If this widget is gone by then, no callback runs, and a failure goes to `report`.
            lane: Work in one lane runs in order, one at a time. With none, it has a thread to itself.
        """
        task = Task(work, {"done": done, "failed": failed, "stepped": stepped}, owner)
        self._open.add(task)
        sys.setswitchinterval(_BUSY_SWITCH_S)
        key = lane or task
        with self._lock:
            if key in self._lanes:
                self._lanes[key][0].append(task)
            else:
                thread = threading.Thread(target=self._serve, args=(key,), name=lane or "task", daemon=True)
                self._lanes[key] = deque([task]), thread
                thread.start()
        return task

    def close(self) -> None:
        """Wait for the queued work on files to finish, and cancel all other work."""
        with self._lock:
            files = self._lanes.get(FILES)
        if files:
            files[1].join()
        for task in self._open:
            task.cancel()

    def _serve(self, key: object) -> None:
        while task := self._take(key):
            _running.task, _running.tell = task, lambda *news, task=task: self._tell(task, *news)
            try:
                self._tell(task, "done", task._work() if task.busy and task._work else None)
            except Exception as error:
                self._tell(task, "failed", explain(error))

    def _take(self, key: object) -> Task | None:
        with self._lock:
            if waiting := self._lanes[key][0]:
                return waiting.popleft()
            del self._lanes[key]
            return None

    def _tell(self, task: Task, name: str, *values: object) -> None:
        with suppress(RuntimeError):  # the app has quit meanwhile
            self._told.emit(task, name, values)

    def _apply(self, task: Task, name: str, values: tuple[Any, ...]) -> None:
        wanted, owned = task.busy, task._owner is None or isValid(task._owner)
        callback = task._callbacks[name] if owned else None
        if name != "stepped":
            task.busy, task._work, task._callbacks, task._owner = False, None, {}, None
            self._open.discard(task)
            if self.idle:
                sys.setswitchinterval(_USUAL_SWITCH_S)
        if wanted and callback:
            callback(*values)
        elif wanted and name == "failed":
            self._report(*values)
