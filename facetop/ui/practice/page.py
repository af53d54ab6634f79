"""The base of the practice screen's pages, and what they share."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from facetop.i18n import tr
from facetop.profiles import Profile
from facetop.ui.context import AppContext
from facetop.ui.dialogs import ask_where
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled
from facetop.ui.tasks import FILES


class Page(Screen):
    # A mode, and its cards or None for the mode's own choice.
    play = Signal(object, object)
    went = Signal(str)

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.household = context.household

    @property
    def profile(self) -> Profile:
        return self.household.current

    def fill(self, layout: QLayout) -> None:
        scaled(layout.setContentsMargins, 14, 6, 14, 10)
        self.setLayout(layout)

    def chore(self, work: Callable[[], object], done: str) -> None:
        """Long work on files. Its last words go to the banner."""
        context = self.context
        context.tasks.run(work, lambda _: context.notify(done), lane=FILES)

    def save_as(self, name: str, suffix: str, write: Callable[[Path], object]) -> None:
        """`name` may hold a player's name."""

        def chosen(path: Path) -> None:
            self.chore(lambda: write(path), tr("Saved as {path}", path=path))

        plain = "".join(sign if sign.isalnum() else "-" for sign in f"facetop {name}")
        ask_where(self, plain, f".{suffix}", chosen, kinds=f"*.{suffix}")


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        widget: QWidget | None = item.widget()
        if widget:
            widget.hide()
            widget.setObjectName("")
            widget.deleteLater()
