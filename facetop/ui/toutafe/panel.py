"""The side panel: the lobby or the board, and the cover over a player's secret."""

from PySide6.QtWidgets import QWidget

from facetop.errors import FacetopError
from facetop.games import HOST, Move, ToutafeView
from facetop.i18n import tr
from facetop.party import WORDS, Setup
from facetop.ui.context import AppContext
from facetop.ui.hub import hub
from facetop.ui.phones import PhonesButton, phones
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled
from facetop.ui.toutafe.board import Board
from facetop.ui.toutafe.lobby import Lobby
from facetop.ui.widgets import column, confirm, row, scrolling, tool


class ToutafePanel(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._party = hub(context).party
        self._phones = phones(context)
        self._behind: int | None = None
        # The turn in which the host chose to play the phones' seats here.
        self._taken_over: object = None
        self._on_phones: frozenset[int] = frozenset()
        self._stage: object = None
        self._shown: tuple[object, ToutafeView] | None = None
        self.page: Lobby | Board = Lobby(context, self._party.start)
        self._area = scrolling(self.page)
        self._tools = QWidget()
        self._undo = tool(tr("Undo"), lambda: self._play(Move(HOST, "undo")), "undo")
        self._stop = tool("", self._end, "end")
        self._tools.setLayout(row(self._undo, None, PhonesButton(context), self._stop, spacing=4))
        layout = column((self._area, 1), self._tools, spacing=4)
        scaled(layout.setContentsMargins, 10, 8, 10, 8)
        self.setLayout(layout)
        hub(context).changed.connect(self._changed)
        self._phones.changed.connect(self._refresh)
        self._refresh()

    def enter(self) -> None:
        self.page.setFocus()

    def first_widget(self) -> QWidget:
        return self.page

    def leave(self) -> None:
        self.back()

    def back(self) -> bool:
        """Put the cover back on."""
        if (seat := self._behind) is None:
            return False
        self._behind = None
        if self._party.tables[WORDS].view().game.phase == "build":
            self._play(Move(seat, "cover"))
        self._refresh()
        return True

    def _uncover(self, seat: int) -> None:
        self._behind = seat
        if self._party.tables[WORDS].view().game.phase == "build":
            self._play(Move(seat, "uncover"))
        self._refresh()

    def _take_over(self) -> None:
        self._taken_over = self._turn()
        self._refresh()

    def _turn(self) -> object:
        """The Word Master's three steps are one turn."""
        table = self._party.tables[WORDS]
        game = table.view().game
        return table, game.round, game.phase in ("choose", "trust", "bet") or game.phase

    def _play(self, move: Move) -> None:
        try:
            self._party.play(WORDS, move)
        except FacetopError as error:
            self.page.problem.setText(str(error))

    def _again(self, shown: int) -> None:
        setup = self._party.tables[WORDS].setup
        names = [seat.name for seat in setup.seats]
        try:
            self._party.start(Setup.toutafe(names, setup.rules["themes"], setup.rules["language"], shown))
        except FacetopError as error:
            self.page.problem.setText(str(error))

    def _end(self) -> None:
        if self._party.tables[WORDS].over:
            self._party.end(WORDS)
        else:
            confirm(
                self,
                tr("End this game? Its score will be lost."),
                tr("End the game"),
                lambda: self._party.end(WORDS),
            )

    def _changed(self, slot: str) -> None:
        if slot == WORDS:
            self._refresh()
        elif isinstance(self.page, Lobby) and (table := self._party.tables.get(slot)):
            self.page.suggest([seat.name for seat in table.seats if not seat.camera])

    def _refresh(self) -> None:
        table = self._party.tables.get(WORDS)
        self._tools.setVisible(table is not None)
        if table is None:
            self._behind = self._stage = self._shown = None
            if not isinstance(self.page, Lobby):
                self._turn_to(Lobby(self.context, self._party.start))
            return
        public = table.view()
        stage = (table, public.moment)
        done = self._behind is not None and public.game.phase == "build" and public.game.built[self._behind]
        if stage != self._stage or done:
            self._behind = None
        self._stage = stage
        view = table.view(self._behind).game
        before, self._shown = self._shown, ((stage, self._behind), view)
        on_phones = frozenset(n for n, seat in enumerate(table.seats) if self._phones.presence(seat.name))
        if self._taken_over == self._turn() or self._behind is not None:
            on_phones = frozenset()
        unchanged = before and (before[1], self._on_phones) == (view, on_phones)
        self._on_phones = on_phones
        # A word arriving from elsewhere must not sweep away the tiles in somebody's hands.
        if not (before and before[0] == self._shown[0] and (self._behind is not None or unchanged)):
            board = Board(view, table.seats, self._behind, self._play, on_phones)
            board.take_over.connect(self._take_over)
            board.uncover.connect(self._uncover)
            board.cover.connect(self.back)
            board.again.connect(self._again)
            self._turn_to(board)
        self._undo.setEnabled(public.can_undo)
        self._stop.setText(tr("New game") if table.over else tr("End the game"))
        if before:
            self._sound(before[1], view)

    def _turn_to(self, page: Lobby | Board) -> None:
        had_keys = self.has_keys()
        if had_keys:
            # Or Qt would pass the keyboard on, perhaps to the other game, when the old page goes.
            self.setFocus()
        self.page = page
        if old := self._area.takeWidget():
            # Later, because one of its buttons is still at work.
            old.setParent(self.window())
            old.hide()
            old.deleteLater()
        self._area.setWidget(page)
        page.show()
        if had_keys:
            page.setFocus()

    def _sound(self, before: ToutafeView, now: ToutafeView) -> None:
        if now.phase == "over" != before.phase and now.medal:
            self.context.sounds.play("win")
        elif len(now.results) > len(before.results):
            self.context.sounds.play("right" if now.results[-1].right else "wrong")
        elif now.pawn > before.pawn:
            self.context.sounds.play("right")
