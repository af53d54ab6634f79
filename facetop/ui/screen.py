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

    It is built on its first visit, and again after a change of language. It has at least 900 x 590 px,
    in the units of `theme.px`.
    """

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context = context

    def enter(self) -> None:
        """Called when the screen comes to the front. Override it to acquire the camera or start timers."""

    def leave(self) -> None:
        """Called when the screen is hidden or dropped, or the app quits. Release here what `enter` took."""

    def back(self) -> bool:
        """Handle Esc or Back. Return True if the screen went back a step itself, or False to go home."""
        return False

    def first_widget(self) -> QWidget:
        """The widget that gets the keyboard focus if the one that last had it here is gone."""
        return self

    def has_keys(self) -> bool:
        """Whether the keyboard focus is in the same pane as this screen: the main area or the side panel."""
        focused = QApplication.focusWidget() or self.window().focusWidget()
        return _dock_of(focused) is _dock_of(self)

    def focus(self, widget: QWidget) -> None:
        """Give `widget` the keyboard focus, unless the focus is in the window's other pane."""
        if self.has_keys():
            widget.setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Do nothing, so that Qt does not repaint the whole screen whenever it briefly gets the focus."""

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Do nothing, so that Qt does not repaint the whole screen each time that it loses the focus."""
