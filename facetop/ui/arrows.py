"""Arrow keys move the keyboard the way they point. Qt's own only go along the order of Tab."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QScrollArea, QWidget

_WAYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
# Straying sideways costs this many times more than going on, so that the keyboard keeps to its column.
_SIDEWAYS = 3


def follow_arrow(widget: QWidget, event: QKeyEvent) -> bool:
    """If the key is an arrow, move the focus to the nearest widget that way, and return True.

    The focus never crosses between the main screen and the side panel.
    """
    if (way := _WAYS.get(event.key())) is None:
        return False
    for scope in _scopes(widget):
        costs = {
            other: cost
            for other in scope.findChildren(QWidget)
            if _takes_keys(other) and (cost := _cost(_place(widget), _place(other), *way)) is not None
        }
        if costs:
            nearest = min(costs, key=costs.__getitem__)
            nearest.setFocus(Qt.FocusReason.TabFocusReason)
            for area in _scopes(nearest):
                if isinstance(area, QScrollArea):
                    area.ensureWidgetVisible(nearest)
            break
    return True


def _scopes(widget: QWidget) -> list[QWidget]:
    """Any scrolling list round `widget`, whose hidden rows come first, then its side of the window."""
    scopes: list[QWidget] = []
    while not (widget.isWindow() or isinstance(widget, QDockWidget)):
        parent = widget.parentWidget()
        if parent is None or isinstance(parent, QMainWindow):
            break
        if isinstance(parent, QScrollArea):
            scopes.append(parent)
        widget = parent
    return [*scopes, widget]


def _takes_keys(widget: QWidget) -> bool:
    by_tab = widget.focusPolicy() in (
        Qt.FocusPolicy.TabFocus,
        Qt.FocusPolicy.StrongFocus,
        Qt.FocusPolicy.WheelFocus,
    )
    return by_tab and widget.isVisible() and widget.isEnabled() and not widget.focusProxy()


def _place(widget: QWidget) -> QRect:
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def _cost(here: QRect, there: QRect, dx: int, dy: int) -> tuple[int, int] | None:
    """None for what does not lie that way. The gap decides, then the distance between the centres."""
    left, right = here.left() - there.right(), there.left() - here.right()
    up, down = here.top() - there.bottom(), there.top() - here.bottom()
    ahead = {(-1, 0): left, (1, 0): right, (0, -1): up, (0, 1): down}[dx, dy]
    aside = max(0, up, down) if dx else max(0, left, right)
    if ahead <= 0:
        return None
    return ahead + _SIDEWAYS * aside, (there.center() - here.center()).manhattanLength()
