"""The button that counts the phones, and opens their window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.phones.pane import PhonesPane
from facetop.ui.phones.service import phones
from facetop.ui.sizing import resize_dialog, scaled
from facetop.ui.widgets import Button, button, column, panel, row, scrolling


class PhonesDialog(QDialog):
    """A dialog that holds a `PhonesPane`."""

    def __init__(self, context: AppContext, opener: Button) -> None:
        super().__init__(opener.window())
        self.setWindowTitle(tr("Phones"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pane = PhonesPane(context)
        done = button(tr("OK"), self.accept, name="phones-done")
        layout = column((scrolling(panel(column(self.pane))), 1), row(None, done))
        scaled(layout.setContentsMargins, 10, 10, 10, 10)
        self.setLayout(layout)
        resize_dialog(self, 420, 660)
        done.setDefault(True)
        done.setFocus()


class PhonesButton(Button):
    """A button that counts the connected phones, and opens their dialog.

    With `switches_on`, as in a lobby, one press also starts the server.
    """

    def __init__(self, context: AppContext, switches_on: bool = False) -> None:
        super().__init__()
        self._context, self._phones, self._switches_on = context, phones(context), switches_on
        self.setObjectName("phones")
        self.setProperty("role", "" if switches_on else "quiet")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if not switches_on:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._open)
        self._phones.changed.connect(self._count)
        self._count()

    def _open(self) -> None:
        if self._switches_on:
            self._phones.switch_on()
        PhonesDialog(self._context, self).open()

    def _count(self) -> None:
        room, knocking = self._phones.room, False
        if not room:
            self.setText(tr("Play with phones") if self._switches_on else tr("Phones"))
        elif knocking := any(guest.waiting for guest in room.list.guests):
            self.setText(tr("Let a phone in"))
        else:
            here = sum(map(room.connected, room.list.guests))
            self.setText(f"{tr('Phones')} {here}/{len(room.list.guests)}")
        self.setStyleSheet(f"background: {theme.YELLOW};" if knocking else "")
