"""The party screen: the lobby, or the game that is under way."""

from typing import Any

from PySide6.QtWidgets import QStackedWidget, QWidget

from facetop.deck import Deck
from facetop.i18n import tr
from facetop.party import FACES, SHOWDOWN, TOP_FACE, Table
from facetop.ui.context import AppContext
from facetop.ui.hub import hub
from facetop.ui.party.lobby import Lobby
from facetop.ui.party.page import GamePage
from facetop.ui.party.showdown import ShowdownPage
from facetop.ui.party.topface import TopFacePage
from facetop.ui.phones import phones
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled
from facetop.ui.widgets import column

PAGES: dict[str, type[GamePage]] = {TOP_FACE: TopFacePage, SHOWDOWN: ShowdownPage}


class PartyScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._party = hub(context).party
        self._in_front = False
        self.lobby = Lobby(context, self._party.start)
        self.page: GamePage | None = None
        self._stack = QStackedWidget()
        self._stack.addWidget(self.lobby)
        layout = column((self._stack, 1))
        scaled(layout.setContentsMargins, 12, 8, 12, 8)
        self.setLayout(layout)
        hub(context).changed.connect(self._changed)
        phones(context).changed.connect(self._phones_changed)

    def enter(self) -> None:
        self._in_front = True
        self._turn_to(self._party.tables.get(FACES))

    def leave(self) -> None:
        self._in_front = False
        self._drop_page()

    def first_widget(self) -> QWidget:
        return (self.page.target or self) if self.page else self.lobby

    def _changed(self, slot: str) -> None:
        if slot != FACES or not self._in_front:
            return
        table = self._party.tables.get(FACES)
        if self.page and self.page.table is table:
            self.page.refresh()
        else:
            self._turn_to(table)

    def _phones_changed(self) -> None:
        if self.page:
            self.page.refresh()

    def _drop_page(self) -> None:
        page, self.page = self.page, None
        if page:
            page.leave()
            self._stack.removeWidget(page)
            page.hide()
            page.deleteLater()

    def _turn_to(self, table: Table[Any] | None) -> None:
        self.focus(self)
        self._drop_page()
        if table and (deck := self._deck_of(table)):
            self.page = PAGES[table.setup.kind](self, table, deck)
            self._stack.addWidget(self.page)
            self._stack.setCurrentWidget(self.page)
            self.page.enter()
        else:
            self.focus(self.lobby)

    def _deck_of(self, table: Table[Any]) -> Deck | None:
        deck = self.context.find_deck(table.setup.deck)
        if not deck or not all(card in deck for card in table.setup.rules["cards"]):
            self.lobby.problem.setText(
                tr("The saved game’s deck has changed or gone. Bring it back, or start a new game.")
            )
            return None
        return deck
