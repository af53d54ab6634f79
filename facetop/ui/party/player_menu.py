"""What can be done to a player of the evening: another name, a profile, a phone, or leaving."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.party import Player
from facetop.ui.context import AppContext
from facetop.ui.party_service import party_service
from facetop.ui.phones import phones
from facetop.ui.widgets import add_action


class PlayerMenu(QMenu):
    """The menu that a click on a player's tile opens. A profile or a phone is tied to them by its name."""

    def __init__(self, context: AppContext, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self._page, self._evening = context, parent, party_service(context).party.evening

    def open_for(self, player: Player, at: QPoint) -> None:
        """Show the menu for that player, at a point of the screen."""
        self.clear()
        household, room = self._context.household_if_any, phones(self._context).room
        profiles = [profile.name for profile in household.profiles()] if household else []
        guests = [guest.name for guest in room.list.guests if not guest.waiting] if room else []
        earlier = [one.name for one in self._evening.players if self._evening.points(one.name)]
        for name in dict.fromkeys([*earlier, *profiles, *guests]):
            if not ((namesake := self._evening.player(name)) and namesake.person):
                add_action(self, tr("This is {name}", name=name), partial(self._rename, player, name))
        self.addSeparator()
        add_action(self, tr("Another funny name"), partial(self._rename, player, None), "funny-name")
        add_action(self, tr("Type a name…"), partial(self._ask_name, player), "type-name")
        add_action(self, tr("Not playing"), partial(self._remove, player), "not-playing")
        self.popup(at)

    def _rename(self, player: Player, name: str | None) -> None:
        try:
            self._evening.rename(player, name)
        except FacetopError as error:
            self._context.notify(str(error))

    def _remove(self, player: Player) -> None:
        if player in self._evening.players:
            self._evening.remove(player)

    def _ask_name(self, player: Player) -> None:
        dialog = QInputDialog(self._page)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("facetop")
        dialog.setLabelText(tr("The player’s name"))
        dialog.setTextValue(player.name)
        dialog.textValueSelected.connect(partial(self._rename, player))
        dialog.open()
