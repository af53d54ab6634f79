"""The host's buttons under a game: pause, undo, overrule, the players, and finishing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from facetop.games import HOST, HostVerb
from facetop.i18n import tr
from facetop.party import EVERYBODY, NOBODY, AnyTable, TableVerb
from facetop.ui.context import AppContext
from facetop.ui.phones import PhonesButton, phones
from facetop.ui.widgets import row, tool_button


class HostTools(QWidget):
    """The row of the host's buttons under a game: pause, undo, overrule, players, phones and finish.

    Args:
        context: The app's shared state.
        table: The game.
        play: Called as `play(seat, verb, *args)` to make a move. Returns whether it was accepted.
    """

    def __init__(self, context: AppContext, table: AnyTable, play: Callable[..., bool]) -> None:
        super().__init__()
        self._table, self._play, self._phones = table, partial(play, HOST), phones(context)
        self.pause = tool_button(tr("Pause"), partial(self._play, TableVerb.PAUSE), "pause")
        self._undo = tool_button(tr("Undo"), partial(self._play, TableVerb.UNDO), "undo")
        self._overrule = tool_button(tr("Overrule…"), self._offer_rulings, "overrule")
        self._players = tool_button(tr("Players…"), self._offer_seats, "players")
        self._finish = tool_button(tr("Finish now"), partial(self._play, HostVerb.FINISH), "finish")
        self.menu = QMenu(self)
        self.menu.aboutToHide.connect(self._resume_after_menu)
        self._moment = table.moment
        # Whether the game is paused only because the menu or its question is open.
        self._paused_for_menu = False
        # Offered among the players, by a game that has a roll call.
        self.call_roll: Callable[[], object] | None = None
        tools = (self.pause, self._undo, self._overrule, self._players, PhonesButton(context), self._finish)
        self.setLayout(row(*tools, spacing=5))

    def refresh(self) -> None:
        """Enable, show or hide each button to suit the game's present state."""
        table = self._table
        if table.moment != self._moment:
            # What it offers was about a turn that has gone.
            self._moment = table.moment
            self.menu.close()
        self.pause.setEnabled(table.may_pause)
        self._undo.setEnabled(bool(table.saved.log))
        self._overrule.setEnabled(bool(table.rulings()))
        for button in (self.pause, self._players, self._finish):
            button.setVisible(not table.over)

    def _pause_for_menu(self) -> None:
        if self._table.may_pause:
            self._paused_for_menu = self._play(TableVerb.PAUSE)

    def _resume_after_menu(self) -> None:
        was_paused, self._paused_for_menu = self._paused_for_menu, False
        if was_paused:
            self._play(TableVerb.RESUME)

    def _pop_up(self, button: QWidget) -> None:
        corner = button.mapToGlobal(button.rect().topLeft())
        corner.setY(corner.y() - self.menu.sizeHint().height())
        self._pause_for_menu()
        self.menu.popup(corner)

    def _add(self, text: str, action: Callable[[], object], allowed: bool = True) -> None:
        self.menu.addAction(text.replace("&", "&&"), action).setEnabled(allowed)

    def _offer_rulings(self) -> None:
        self.menu.clear()
        texts = {NOBODY: tr("Give it to nobody"), EVERYBODY: tr("Give the team every point")}
        for ruling in self._table.rulings():
            text = texts.get(ruling) or tr("Give it to {name}", name=self._table.seats[ruling].name)
            self._add(text, partial(self._play, TableVerb.OVERRULE, ruling))
        self._pop_up(self._overrule)

    def _offer_seats(self) -> None:
        table, room = self._table, self._phones.room
        self.menu.clear()
        room_for_more = table.allows(HostVerb.JOIN)
        self._add(tr("Add a player…"), self._ask_name, room_for_more)
        for guest in room.list.guests if room else ():
            if not guest.waiting and table.seat_of(guest.name) is None:
                self._add(
                    tr("{name} joins", name=guest.name),
                    partial(self._play, HostVerb.JOIN, guest.name),
                    room_for_more,
                )
        self.menu.addSeparator()
        for seat, (name, camera) in enumerate(table.seats):
            verb = HostVerb.LEAVE if seat in table.present else HostVerb.REJOIN
            text = (
                tr("{name} leaves", name=name)
                if seat in table.present
                else tr("{name} comes back", name=name)
            )
            if not camera:
                self._add(text, partial(self._play, verb, seat), table.allows(verb, seat))
        if not any(action.isEnabled() and not action.isSeparator() for action in self.menu.actions()):
            self._add(tr("Players change between turns."), self.menu.close, False)
        if self.call_roll:
            self.menu.addSeparator()
            self._add(tr("Call the roll again"), self.call_roll)
        self._pop_up(self._players)

    def _ask_name(self) -> None:
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("facetop")
        dialog.setLabelText(tr("The new player’s name"))
        dialog.textValueSelected.connect(partial(self._play, HostVerb.JOIN))
        dialog.finished.connect(self._resume_after_menu)
        self._pause_for_menu()
        dialog.open()
