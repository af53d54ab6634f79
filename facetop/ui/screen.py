"""The base of every screen."""

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QWidget

from facetop.ui.context import AppContext


def _dock_of(widget: QWidget | None) -> QWidget | None:
    while widget is not None and not isinstance(widget, QDockWidget):
        widget = widget.parentWidget()
    return widget


class Screen(QWidget):
    """The base class of a full page of the app.

    It is built on its first visit, and again after a change of language. It has at least 900 x 590 px.
    """

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context = context

    def enter(self) -> None:
        """The screen has come to the front: acquire the camera, start timers."""

    def leave(self) -> None:
        """The screen is hidden, dropped or the app quits: release what `enter` took."""

    def back(self) -> bool:
        """Esc or Back. Return True if the screen went back a step itself; False goes home."""
        return False

    def first_widget(self) -> QWidget:
        """Where the keyboard lands when it comes back and its last widget has gone."""
        return self

    def has_keys(self) -> bool:
        """Whether the keyboard is on this screen's side of the window, not in the other game."""
        focused = QApplication.focusWidget() or self.window().focusWidget()
        return _dock_of(focused) is _dock_of(self)

    def focus(self, widget: QWidget) -> None:
        """Give `widget` the keyboard, unless somebody is using it on the other side."""
        if self.has_keys():
            widget.setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would repaint the whole screen, which holds the keyboard for an instant at each step."""

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """As `focusInEvent`."""
