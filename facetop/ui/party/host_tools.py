"""The host's two buttons under a game: Pause, and a menu of everything else."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget, QWidgetAction

from facetop.games import HOST, HostVerb
from facetop.i18n import tr
from facetop.party import EVERYBODY, NOBODY, AnyTable, TableVerb
from facetop.ui.context import AppContext
from facetop.ui.party_service import party_service
from facetop.ui.phones import PhonesButton, phones
from facetop.ui.widgets import add_action, label, panel, row, tool_button, volume_slider


class HostTools(QWidget):
    """The host's controls under a game. The phones' button shows only while a phone waits to be let in.

    Args:
        context: The app's shared state.
        table: The game.
        play: Called as `play(seat, verb, *args)` to make a move. Returns whether it was accepted.

    Attributes:
        call_roll, choose_camera: What a game with a roll call, or with a camera, adds to the menu.
    """

    def __init__(self, context: AppContext, table: AnyTable, play: Callable[..., bool]) -> None:
        super().__init__()
        self._context, self._table, self._play = context, table, partial(play, HOST)
        self._phones, self._phones_button = phones(context), PhonesButton(context)
        self.pause = tool_button(tr("Pause"), partial(self._play, TableVerb.PAUSE), "pause")
        self._menu_button = tool_button(tr("Menu"), self._open_menu, "menu")
        self.menu = QMenu(self)
        self.menu.aboutToHide.connect(self._resume_after_menu)
        self._moment = table.moment
        # Whether the game is paused only because the menu or its question is open.
        self._paused_for_menu = False
        self.call_roll: Callable[[], object] | None = None
        self.choose_camera: Callable[[], object] | None = None
        self.setLayout(row(self._phones_button, self.pause, self._menu_button, spacing=5))

    def refresh(self) -> None:
        """Enable, show or hide each button to suit the game's present state."""
        table, room = self._table, self._phones.room
        if table.moment != self._moment:
            # What it offers was about a turn that has gone.
            self._moment = table.moment
            self.menu.close()
        self.pause.setEnabled(table.may_pause)
        self.pause.setVisible(not table.over)
        self._phones_button.setVisible(bool(room and any(guest.waiting for guest in room.list.guests)))

    def _pause_for_menu(self) -> None:
        if self._table.may_pause:
            self._paused_for_menu = self._play(TableVerb.PAUSE)

    def _resume_after_menu(self) -> None:
        was_paused, self._paused_for_menu = self._paused_for_menu, False
        if was_paused:
            self._play(TableVerb.RESUME)

    def _open_menu(self) -> None:
        table, menu = self._table, self.menu
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        add_action(menu, tr("Undo"), partial(self._play, TableVerb.UNDO), "undo", bool(table.saved.log))
        self._add_rulings(menu.addMenu(tr("Overrule")))
        if not table.over:
            self._add_seats(menu.addMenu(tr("Players")))
            add_action(menu, tr("Finish now"), partial(self._play, HostVerb.FINISH), "finish")
        menu.addSeparator()
        if self.choose_camera and not table.over:
            add_action(menu, tr("Camera…"), self.choose_camera, "choose-camera")
        add_action(menu, self._phones_button.text(), self._phones_button.click, "phones")
        self._add_music_slider()
        menu.addSeparator()
        for tool in (tool for tool in reversed(self._context.window_tools) if not tool.isHidden()):
            add_action(menu, tool.text(), tool.click, tool.objectName())
        corner = self._menu_button.mapToGlobal(self._menu_button.rect().topRight())
        self._pause_for_menu()
        menu.popup(corner - QPoint(menu.sizeHint().width(), menu.sizeHint().height()))

    def _add_music_slider(self) -> None:
        show, action = self._context.show, QWidgetAction(self.menu)
        slider = volume_slider("music-volume", tr("Music"), show.music_volume, show.set_music_volume)
        action.setDefaultWidget(panel(row(label(tr("Music"), wrap=False), (slider, 1)), "", 12))
        self.menu.addAction(action)

    def _add_rulings(self, menu: QMenu) -> None:
        texts = {NOBODY: tr("Give it to nobody"), EVERYBODY: tr("Give the team every point")}
        for ruling in self._table.rulings():
            text = texts.get(ruling) or tr("Give it to {name}", name=self._table.seats[ruling].name)
            add_action(menu, text, partial(self._play, TableVerb.OVERRULE, ruling))
        menu.setEnabled(not menu.isEmpty())

    def _add_seats(self, menu: QMenu) -> None:
        table, room = self._table, self._phones.room
        room_for_more = table.allows(HostVerb.JOIN)
        add_action(menu, tr("Add a player…"), self._ask_name, allowed=room_for_more)
        guests = [guest.name for guest in (room.list.guests if room else ()) if not guest.waiting]
        players = [player.name for player in party_service(self._context).party.evening.players]
        for name in dict.fromkeys([*guests, *players]):
            if table.seat_of(name) is None:
                join = partial(self._play, HostVerb.JOIN, name)
                add_action(menu, tr("{name} joins", name=name), join, allowed=room_for_more)
        menu.addSeparator()
        for seat, (name, camera) in enumerate(table.seats):
            if camera:
                continue
            if seat in table.present:
                verb, text = HostVerb.LEAVE, tr("{name} leaves", name=name)
            else:
                verb, text = HostVerb.REJOIN, tr("{name} comes back", name=name)
            add_action(menu, text, partial(self._play, verb, seat), allowed=table.allows(verb, seat))
        if not any(action.isEnabled() and not action.isSeparator() for action in menu.actions()):
            add_action(menu, tr("Players change between turns."), menu.close, allowed=False)
        if self.call_roll:
            menu.addSeparator()
            add_action(menu, tr("Call the roll again"), self.call_roll)

    def _ask_name(self) -> None:
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("facetop")
        dialog.setLabelText(tr("The new player’s name"))
        dialog.textValueSelected.connect(partial(self._play, HostVerb.JOIN))
        dialog.finished.connect(self._resume_after_menu)
        self._pause_for_menu()
        dialog.open()
