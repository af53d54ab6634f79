"""The frame of the side panel."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QDockWidget, QWidget

from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.widgets import ElidedLabel, panel, row, tool_button


class Dock(QDockWidget):
    """The side panel's dock widget. It has its own title bar, since the buttons on Qt's do not scale."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAllowedAreas(Qt.DockWidgetArea.LeftDockWidgetArea | Qt.DockWidgetArea.RightDockWidgetArea)
        self._title, self._close = ElidedLabel("", "heading"), tool_button("×", self.close, "close-side")
        # The keyboard has the bar's button for that.
        self._close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTitleBarWidget(panel(row((self._title, 1), self._close), "side-bar", 6))

    def set_title(self, text: str) -> None:
        """Set the title, and the close button's name in the present language."""
        self.setWindowTitle(text)
        self._title.setText(text)
        self._close.setAccessibleName(tr("Close the side panel"))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint a border round the panel while it floats as a window of its own."""
        if self.isFloating():
            with QPainter(self) as painter:
                painter.setPen(QPen(QColor(theme.INK), 2 * theme.px(2)))
                painter.drawRect(self.rect())
