"""Small builders. Whatever text they are given stays text: no markup, no `&` shortcuts."""

import html
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSlider,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QVBoxLayout,
    QWidget,
)

from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.arrows import follow_arrow
from facetop.ui.sizing import scaled

Box = TypeVar("Box", bound=QBoxLayout)
# In `row` and `column`: a widget or layout, the same with its stretch, or None for a spring.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def label(text: str = "", role: str = "", *, centre: bool = False, wrap: bool = True) -> QLabel:
    """Make a plain-text QLabel. `role` styles it: huge, title, heading, muted, good or bad."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if centre:
        widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return widget


class ElidedLabel(QLabel):
    """A one-line label that ends in an ellipsis rather than widen its layout. For users' names."""

    def __init__(self, text: str = "", role: str = "", *, centre: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        if centre:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the text, cut short with an ellipsis if it does not fit."""
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class Button(QPushButton):
    """A push button that takes Enter and the arrows, and shows `&` as it is.

    With a layout, it takes its size.
    """

    _pressed_ms: int | None = None

    def sizeHint(self) -> QSize:
        return layout.sizeHint() if (layout := self.layout()) else super().sizeHint()

    def setText(self, text: str) -> None:
        """Set the label. An `&` is shown as it is, and makes no keyboard shortcut."""
        super().setText(text.replace("&", "&&"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Handle the press as usual, and note its time, to tell whether a double click began here."""
        self._pressed_ms = event.timestamp()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore a double click whose first click was not on this button.

        That click may have made the button appear, and the second could then show a player's secret.
        """
        pressed_ms = self._pressed_ms
        if pressed_ms is not None and event.timestamp() - pressed_ms <= QApplication.doubleClickInterval():
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter clicks the button, and an arrow moves the focus to the nearest widget that way."""
        if not _takes(self, event):
            super().keyPressEvent(event)


def _takes(widget: QAbstractButton, event: QKeyEvent) -> bool:
    if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        return follow_arrow(widget, event)
    if not event.isAutoRepeat():
        widget.click()
    return True


class TickBox(QCheckBox):
    """A check box that Enter toggles and the arrows leave, and that draws its own tick."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter toggles the box, and an arrow moves the focus to the nearest widget that way."""
        if not _takes(self, event):
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the box, and a white tick in it if it is checked."""
        super().paintEvent(event)
        if not self.isChecked():
            return
        option = QStyleOptionButton()
        self.initStyleOption(option)
        box = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, self)
        tick = [
            QPointF(box.left() + x * box.width(), box.top() + y * box.height())
            for x, y in ((0.27, 0.52), (0.43, 0.68), (0.73, 0.33))
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.WHITE), theme.px(2.6), c=Qt.PenCapStyle.RoundCap))
            painter.drawPolyline(tick)


def button(text: str, action: Callable[[], object] | None = None, role: str = "", name: str = "") -> Button:
    """Make a `Button`.

    Args:
        text: Its label.
        action: Called, with no argument, on a click.
        role: Its style: primary, quiet or danger.
        name: The object name, by which tests find it.
    """
    widget = Button()
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setObjectName(name)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def tool_button(text: str, action: Callable[[], object], name: str, role: str = "quiet") -> Button:
    """Make a `button` that a click does not focus, so that the keyboard stays with the game."""
    widget = button(text, action, role, name)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


class _Choice(QComboBox):
    """Draws its own arrow: once a style sheet gives the box a border, Qt wants a picture file for that.

    Arrows and the wheel pass over it, so that moving about a page changes no option.
    """

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.showPopup()
        elif event.modifiers() & Qt.KeyboardModifier.AltModifier or not follow_arrow(self, event):
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        x, y, size = self.width() - theme.px(15), self.height() / 2, theme.px(5)
        arrow = [QPointF(x - size, y - size / 2), QPointF(x + size, y - size / 2), QPointF(x, y + size * 0.7)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.INK if self.isEnabled() else theme.LINE))
            painter.drawPolygon(arrow)


def combo_box(options: Iterable[tuple[str, Any]], current: Any = None, name: str = "") -> QComboBox:
    """A drop-down list of (text, value); read it with `currentData()`."""
    widget = _Choice()
    # The default delegate ignores the style sheet.
    widget.setItemDelegate(QStyledItemDelegate(widget))
    widget.setObjectName(name)
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.setMinimumContentsLength(10)
    for text, value in options:
        widget.addItem(text, value)
        if value == current:
            widget.setCurrentIndex(widget.count() - 1)
    return widget


def add_action(
    menu: QMenu, text: str, action: Callable[[], object], name: str = "", allowed: bool = True
) -> None:
    """Add an item with that object name to a menu. It is greyed out unless it is `allowed`."""
    item = menu.addAction(text.replace("&", "&&"), lambda: action())
    item.setObjectName(name)
    item.setEnabled(allowed)


def volume_slider(name: str, title: str, value: int, keep: Callable[[int], object]) -> QSlider:
    """A slider from 0 to 100, with that object name and accessible title. `keep` is given each new value."""
    slider = QSlider(Qt.Orientation.Horizontal)
    slider.setMaximum(100)
    slider.setSingleStep(10)
    slider.setValue(value)
    slider.setTracking(False)
    slider.setObjectName(name)
    slider.setAccessibleName(title)
    slider.valueChanged.connect(keep)
    return slider


def set_role(widget: QWidget, role: str) -> None:
    """Change a widget's role in the style sheet, and restyle it."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def set_tip(widget: QWidget, text: str) -> None:
    """Set a widget's tooltip to plain text."""
    widget.setToolTip(f"<qt>{html.escape(text)}</qt>" if text else "")


def row(*items: Item, spacing: int = 10) -> QHBoxLayout:
    """A horizontal layout of these items. An (item, stretch) pair sets a stretch; None is a flexible gap."""
    return _fill(QHBoxLayout(), items, spacing)


def column(*items: Item, spacing: int = 10) -> QVBoxLayout:
    """A vertical layout of these items. An (item, stretch) pair sets a stretch; None is a flexible gap."""
    return _fill(QVBoxLayout(), items, spacing)


def _fill(box: Box, items: Iterable[Item], spacing: int) -> Box:
    scaled(box.setSpacing, spacing)
    box.setContentsMargins(0, 0, 0, 0)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box


def panel(layout: QLayout, role: str = "panel", margin: int = 12) -> QFrame:
    """A frame round `layout`. Roles: panel (white), notice (yellow), or "" for none."""
    frame = QFrame()
    frame.setProperty("role", role)
    scaled(layout.setContentsMargins, margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


@contextmanager
def rearranging(*widgets: QWidget) -> Iterator[None]:
    """A context in which these widgets' layouts wait, and run once at its end rather than for every child."""
    layouts = [layout for widget in widgets if (layout := widget.layout()) and layout.isEnabled()]
    for layout in layouts:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for layout in layouts:
            layout.setEnabled(True)
        for layout in layouts:
            layout.activate()


def scrolling(widget: QWidget) -> QScrollArea:
    """Wrap a widget in a scroll area."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


def _box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("facetop")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def message(parent: QWidget | None, text: str) -> QMessageBox:
    """Show a message box, and return at once."""
    box = _box(parent, text)
    box.addButton(tr("OK"), QMessageBox.ButtonRole.AcceptRole)
    box.open()
    return box


def confirm(parent: QWidget, text: str, yes: str, action: Callable[[], object]) -> QMessageBox:
    """Ask before something that cannot be undone; `action` runs on yes. Returns at once."""
    box = _box(parent, text)
    accept = box.addButton(yes.replace("&", "&&"), QMessageBox.ButtonRole.AcceptRole)
    accept.setObjectName("yes")
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    accept.clicked.connect(lambda: action())
    box.open()
    return box
