"""The base of the practice screen's pages, and what they share."""

import math
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QLayout, QWidget

from facetop.outputs import saved_message
from facetop.profiles import Profile
from facetop.ui.context import AppContext
from facetop.ui.dialogs import ask_where
from facetop.ui.practice.guide import guide
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled
from facetop.ui.tasks import FILES

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)
# Presses that follow each other sooner than this were meant for the game that has just ended.
_QUIET_S = 1.5


class Page(Screen):
    """The base class of the practice screen's pages, with access to the profiles and the navigation."""

    # The current player, or their name, is new.
    player_changed = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.household, self.guide = context.household, guide(context)
        self._way_on: QAbstractButton | None = None
        self._pressed_s = -math.inf

    @property
    def profile(self) -> Profile:
        """The current player."""
        return self.household.current

    def fill(self, layout: QLayout) -> None:
        """Make this the page's layout, with the usual margins."""
        scaled(layout.setContentsMargins, 14, 6, 14, 10)
        self.setLayout(layout)

    def say(self, text: str, profile: Profile | None = None) -> None:
        """Speak a line, if this player, or else the current one, wants a voice."""
        if (profile or self.profile).preferences.voice:
            self.context.show.say(text)

    def leave(self) -> None:
        """Stop the voice."""
        self.context.show.hush()

    def hold_result(self, way_on: QAbstractButton | None) -> None:
        """Guard a results page against stray key presses left over from the game.

        Space does nothing, Enter presses `way_on` only after a pause, and an arrow moves to it.
        """
        self._way_on, self._pressed_s = way_on, self.context.show.clock()
        self.focus(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """On a results page, Enter presses the main button, an arrow focuses it, and Space is ignored.

        Enter counts only after a pause in the key presses, so that those left over from a game do nothing.
        """
        if self._way_on and event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            last_s, self._pressed_s = self._pressed_s, self.context.show.clock()
            if event.key() in ENTER_KEYS and self._pressed_s - last_s >= _QUIET_S:
                self._way_on.click()
        elif self._way_on and event.key() in _ARROWS:
            self._way_on.setFocus()
        else:
            super().keyPressEvent(event)

    def chore(self, work: Callable[[], object], done: str) -> None:
        """Run long work on files in the background, then show `done` in the banner."""
        context = self.context
        context.tasks.run(work, lambda _: context.notify(done), lane=FILES)

    def save_as(self, name: str, suffix: str, write: Callable[[Path], object], holds: str) -> None:
        """Ask where to save a file, and write it in the background.

        Args:
            name: Goes into the suggested file name.
            suffix: Without its dot.
            write: Writes the file at the chosen path.
            holds: A sentence on the personal data in the file.
        """

        def chosen(path: Path) -> None:
            self.chore(lambda: write(path), saved_message(path, holds))

        ask_where(self, f"facetop {name}", f".{suffix}", chosen, kinds=f"*.{suffix}")


def clear(layout: QLayout) -> None:
    """Remove every item of a layout, and delete its widgets."""
    while item := layout.takeAt(0):
        widget: QWidget | None = item.widget()
        if widget:
            widget.hide()
            widget.setObjectName("")
            widget.deleteLater()
