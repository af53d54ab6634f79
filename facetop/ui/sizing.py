"""Lengths that follow the window's scale, as the style sheet's do."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QLayout, QWidget

from facetop.ui import theme

_PREFIX = "scaled-"


def scaled(setter: Callable[..., Any], *lengths: int) -> None:
    """Call a Qt size `setter` with `lengths` times the UI's scale, now and whenever that scale changes."""
    setter.__self__.setProperty(_PREFIX + setter.__name__, list(lengths))  # type: ignore[attr-defined]
    setter(*map(theme.px, lengths))


def resize_dialog(dialog: QWidget, width: int, height: int) -> None:
    """Give a dialog this size at the UI's scale, or less where the app's window is smaller."""
    main = dialog
    while parent := main.parentWidget():
        main = parent
    dialog.resize(QSize(theme.px(width), theme.px(height)).boundedTo(main.size()))


def rescale(scale: float) -> None:
    """Restyle the app at a new scale, and repeat every call that was made through `scaled`."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    changed = scale != theme.scale()
    theme.apply(app, scale)
    if not changed:
        return
    for window in app.topLevelWidgets():
        for part in (*window.findChildren(QLayout), *window.findChildren(QWidget)):
            for key in part.dynamicPropertyNames():
                if (name := key.toStdString()).startswith(_PREFIX):
                    getattr(part, name.removeprefix(_PREFIX))(*map(theme.px, part.property(name)))
