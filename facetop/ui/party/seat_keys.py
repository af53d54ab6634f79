"""The keys by which the players of Top Face buzz."""

import sys
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDockWidget, QWidget

# The top row's keys from 1 to 8, whatever the layout: Carbon's kVK_ANSI codes, and the PC's scan codes.
_MAC_KEYS = (18, 19, 20, 21, 23, 22, 26, 28)
_WINDOWS_KEYS = range(2, 10)
_XKB_KEYS = range(10, 18)
_COMMANDS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


class SeatKeys(QObject):
    """Emits `pressed` with a seat, from 0, for the digits 1 to 8 and for the top row's keys in their places.

    So a layout whose digits need Shift, as AZERTY, buzzes without it. The keys work anywhere in the window
    and its side panel while `page` shows, unless the focused widget types them.
    """

    pressed = Signal(int)

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        for seat in range(len(_XKB_KEYS)):
            shortcut = QShortcut(QKeySequence(str(seat + 1)), page, partial(self.pressed.emit, seat))
            shortcut.setContext(Qt.ShortcutContext.ApplicationShortcut)
            shortcut.setAutoRepeat(False)

    def watch(self, window: QWidget) -> None:
        """Start taking the top row's keys in the page's window."""
        # A key that no widget has taken rises as far as its window, and the side panel may float.
        for top in (window, *window.findChildren(QDockWidget)):
            top.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take a press of one of the top row's keys."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        seat = _seat_at(event)
        if seat is None or event.modifiers() & _COMMANDS or not self._page.isVisible():
            return False
        if not event.isAutoRepeat():
            self.pressed.emit(seat)
        return True


def _seat_at(event: QKeyEvent) -> int | None:
    if sys.platform == "darwin":  # there Qt gives no scan code
        code, keys = event.nativeVirtualKey(), list(_MAC_KEYS)
    else:
        code, keys = event.nativeScanCode(), list(_WINDOWS_KEYS if sys.platform == "win32" else _XKB_KEYS)
    return keys.index(code) if code in keys else None
