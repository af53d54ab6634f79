"""The party screen: the shelf of games, a game's lobby, or the game that is under way."""

from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QStackedLayout, QWidget

from facetop.deck import Deck
from facetop.i18n import tr
from facetop.party import FACES_SLOT, TOUTAFE, AnyTable
from facetop.ui.context import AppContext
from facetop.ui.party.lobby import Lobby
from facetop.ui.party.shelf import GAME_TILES, GamePicker
from facetop.ui.party_service import party_service
from facetop.ui.phones import phones
from facetop.ui.registry import FULL_TOUTAFE
from facetop.ui.screen import Screen

if TYPE_CHECKING:
    from facetop.ui.party.page import GamePage


class PartyScreen(Screen):
    """The screen of the face games: it shows the choice of games, a lobby, or the game in play."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._party = party_service(context).party
        self._in_front = False
        # The game that is being set up, if any. It outlasts a change of language.
        self._picked: list[str] = context.shared("party.picked", lambda _: [])
        self.shelf, self.lobby = (
            GamePicker(context.show, self.pick),
            Lobby(context, self._party.start, self.back),
        )
        self.page: GamePage[Any] | None = None
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.shelf)
        self._stack.addWidget(self.lobby)
        party_service(context).changed.connect(self._changed)
        phones(context).changed.connect(self._refresh)

    def enter(self) -> None:
        """Show the game in play if there is one, and otherwise the lobby or the choice of games."""
        self._in_front = True
        self._turn_to(self._party.tables.get(FACES_SLOT))

    def leave(self) -> None:
        """Close the game's page, which pauses the game."""
        self._in_front = False
        self._drop_page()

    def back(self) -> bool:
        """Go from a lobby to the choice of games. Returns whether a lobby was open."""
        if self.page or not self._picked:
            return False
        self._picked.clear()
        self._turn_to(None)
        return True

    def pick(self, kind: str) -> None:
        """Open the lobby of one kind of game, or Toutafé's own screen."""
        if kind == TOUTAFE:
            self.context.go(FULL_TOUTAFE)
        else:
            self._picked[:] = [kind]
            self._turn_to(None)

    def first_widget(self) -> QWidget:
        """The widget that should have the keyboard focus."""
        return (self.page.target or self) if self.page else self.lobby if self._picked else self.shelf

    def _changed(self, slot: str) -> None:
        if not self._in_front:
            return
        table = self._party.tables.get(FACES_SLOT)
        if self.page and self.page.table is table:
            self.page.refresh()
        elif slot == FACES_SLOT:
            self._turn_to(table)

    def _refresh(self) -> None:
        if self.page:
            self.page.refresh()

    def _drop_page(self) -> None:
        page, self.page = self.page, None
        if page:
            # Leaving changes the table, which must not bring a page back.
            in_front, self._in_front = self._in_front, False
            page.leave()
            self._in_front = in_front
            self._stack.removeWidget(page)
            page.hide()
            page.deleteLater()

    def _turn_to(self, table: AnyTable | None) -> None:
        self.focus(self)
        self._drop_page()
        self.shelf.problem.hide()
        if table and (deck := self._deck_of(table)):
            self._picked.clear()
            self.page = GAME_TILES[table.setup.kind].page_class()(self, table, deck)
            self._stack.addWidget(self.page)
            self._stack.setCurrentWidget(self.page)
            self.page.enter()
        else:
            if self._picked:
                self.lobby.set_kind(self._picked[0])
            self._stack.setCurrentWidget(self.lobby if self._picked else self.shelf)
            self.focus(self.first_widget())

    def _deck_of(self, table: AnyTable) -> Deck | None:
        deck = self.context.find_deck(table.setup.deck)
        if not deck or not all(card in deck for card in table.setup.options.card_ids):
            self.shelf.problem.setText(
                tr("The saved game’s deck has changed or gone. Bring it back, or start a new game.")
            )
            self.shelf.problem.show()
            return None
        return deck
