"""The party screen: the live lobby, a game's form, or the game that is under way."""

from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QStackedLayout, QWidget

from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.party import FACES_SLOT, TOUTAFE, AnyTable
from facetop.ui.context import AppContext
from facetop.ui.party.lobby import Lobby
from facetop.ui.party.shelf import GAME_TILES
from facetop.ui.party_service import party_service
from facetop.ui.phones import phones
from facetop.ui.registry import FULL_TOUTAFE
from facetop.ui.screen import Screen

if TYPE_CHECKING:
    from facetop.ui.party.live_lobby import LiveLobby
    from facetop.ui.party.page import GamePage


class PartyScreen(Screen):
    """The screen of the face games: the live lobby, the form that sets a game up, or the game in play."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._party = party_service(context).party
        self._in_front = False
        # The game that is being set up, if any. It outlasts a change of language.
        self._picked: list[str] = context.shared("party.picked", lambda _: [])
        self.lobby = Lobby(context, self._party.start, self.back)
        self.live_lobby: LiveLobby | None = None
        # The game, or the lack of one, that the present page was chosen for.
        self._shown_for: AnyTable | None = None
        self.page: GamePage[Any] | None = None
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.lobby)
        party_service(context).changed.connect(self._changed)
        phones(context).changed.connect(self._refresh)

    def enter(self) -> None:
        """Show the game in play if there is one, and otherwise the form that was open or the live lobby."""
        self._in_front = True
        if tracker := self._party.evening.tracker:
            tracker.camera_restarted()  # anything may have happened meanwhile
        self._turn_to(self._party.tables.get(FACES_SLOT))

    def leave(self) -> None:
        """Close the game's page, which pauses the game."""
        self._in_front = False
        self._drop_page()

    def back(self) -> bool:
        """Go from a game's form to the live lobby. Returns whether a form was open."""
        if self.page or not self._picked:
            return False
        self._picked.clear()
        self._turn_to(None)
        return True

    def pick(self, kind: str) -> None:
        """Open the form of one kind of game, or Toutafé's own screen, for those who have joined."""
        if self.live_lobby and (names := [player.name for player in self.live_lobby.controller.here]):
            self.lobby.offer_names(names)
        if kind == TOUTAFE:
            self.context.go(FULL_TOUTAFE)
        else:
            self._picked[:] = [kind]
            self._turn_to(None)

    def first_widget(self) -> QWidget:
        """The widget that should have the keyboard focus."""
        page = self.page or self.live_lobby
        return (page.target or self) if page else self.lobby

    def _start_for(self, kind: str, names: list[str]) -> None:
        """Start the game that the room has voted for, with the options that were used last."""
        try:
            self._party.start(self.lobby.setup_for(kind, names))
        except FacetopError as error:
            self.context.notify(str(error))

    def _changed(self, slot: str) -> None:
        if not self._in_front:
            return
        table = self._party.tables.get(FACES_SLOT)
        if self.page and self.page.table is table:
            self.page.refresh()
        elif table is self._shown_for:
            self._refresh()
        elif slot == FACES_SLOT:
            self._turn_to(table)

    def _refresh(self) -> None:
        if page := self.page or self.live_lobby:
            page.refresh()

    def _drop_page(self) -> None:
        page, self.page, self.live_lobby = self.page or self.live_lobby, None, None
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
        self._shown_for = table
        if table and (deck := self._deck_of(table)):
            self._picked.clear()
            self.page = GAME_TILES[table.setup.kind].page_class()(self, table, deck)
            self._stack.addWidget(self.page)
            self._stack.setCurrentWidget(self.page)
            self.page.enter()
            return
        if self._picked:
            self.lobby.set_kind(self._picked[0])
            self._stack.setCurrentWidget(self.lobby)
        else:
            self._open_live_lobby(lost_deck=table is not None)
        self.focus(self.first_widget())

    def _open_live_lobby(self, lost_deck: bool) -> None:
        from facetop.ui.party.live_lobby import LiveLobby  # it loads the judge, which Toutafé does without

        self.live_lobby = lobby = LiveLobby(self, self.pick, self._start_for)
        if lost_deck:
            lobby.problem.setText(
                tr("The saved game’s deck has changed or gone. Bring it back, or start a new game.")
            )
            lobby.problem.show()
        self._stack.addWidget(lobby)
        self._stack.setCurrentWidget(lobby)
        lobby.enter()

    def _deck_of(self, table: AnyTable) -> Deck | None:
        deck = self.context.find_deck(table.setup.deck)
        return deck if deck and all(card in deck for card in table.setup.options.card_ids) else None
