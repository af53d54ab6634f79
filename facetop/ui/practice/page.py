"""The base of the practice screen's pages, and what they share."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLayout, QWidget

from facetop.i18n import tr
from facetop.practice import Household, Profile
from facetop.ui.app import explain
from facetop.ui.context import AppContext
from facetop.ui.dialogs import ask_where
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled


def household(context: AppContext) -> Household:
    return context.shared("household", lambda _: Household())


class Chores(QObject):
    """Long file work, off the window's thread. Its last words go to the banner."""

    finished = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._worker = ThreadPoolExecutor(1, "facetop-files")

    def start(self, work: Callable[[], object], done: str) -> None:
        def run() -> None:
            try:
                work()
                self._context.notify(done)
            except Exception as error:
                self._context.notify(explain(error))
            self.finished.emit()

        self._worker.submit(run)

    def close(self) -> None:
        self._worker.shutdown()


class Page(Screen):
    # A mode, and its cards or None for the mode's own choice.
    play = Signal(object, object)
    went = Signal(str)

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.household = household(context)
        # Made after the household, so that at exit it finishes before the database closes.
        self.chores = context.shared("chores", Chores)

    @property
    def profile(self) -> Profile:
        return self.household.current

    def fill(self, layout: QLayout) -> None:
        scaled(layout.setContentsMargins, 14, 6, 14, 10)
        self.setLayout(layout)

    def save_as(self, name: str, suffix: str, write: Callable[[Path], object]) -> None:
        """`name` may hold a player's name."""

        def chosen(path: Path) -> None:
            self.chores.start(lambda: write(path), tr("Saved as {path}", path=path))

        plain = "".join(sign if sign.isalnum() else "-" for sign in f"facetop {name}")
        ask_where(self, plain, f".{suffix}", chosen, kinds=f"*.{suffix}")


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        widget: QWidget | None = item.widget()
        if widget:
            widget.hide()
            widget.setObjectName("")
            widget.deleteLater()
