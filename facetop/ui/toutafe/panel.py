"""Toutafé's screen: the lobby or the board, with their sounds and their cries."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from facetop.errors import FacetopError
from facetop.games import HOST, HostVerb, Move, ToutafeView
from facetop.games.toutafe import Phase
from facetop.i18n import tr
from facetop.party import FACES_SLOT, WORDS_SLOT, TableVerb, ToutafeTable
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.party_service import party_service
from facetop.ui.phones import PhonesButton, phones
from facetop.ui.screen import Screen
from facetop.ui.show import Effects, Script
from facetop.ui.show.script import Step
from facetop.ui.sizing import scaled
from facetop.ui.toutafe.board import ENDINGS, Board, BoardMode, exclamation
from facetop.ui.toutafe.lobby import Lobby
from facetop.ui.toutafe.tiles import LETTER_S
from facetop.ui.toutafe.track import HOP_AFTER_S, HOP_S, MEDALS
from facetop.ui.widgets import column, row, scrolling, tool_button

# From this width on it is laid out for the whole window.
FULL_PX = 800


class ToutafePanel(Screen):
    """Toutafé's screen, which shows the lobby or the board.

    One may fill the window, and another sit in the side panel. Only one of them is ever entered.
    """

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._party, self._phones = party_service(context).party, phones(context)
        self._entered = False
        # The turn in which the host chose to play the phones' seats here.
        self._taken_over: object = None
        # Each hand's half-built word. It outlasts the cover, and this screen.
        self._drafts: dict[tuple[int, int, str], list[int | None]] = context.shared(
            "toutafe.drafts", lambda _: {}
        )
        self._shown: object = None
        self._before: tuple[ToutafeTable, ToutafeView] | None = None
        self.page: QWidget = QWidget()
        self._area = scrolling(self.page)
        self._tools = QWidget()
        self._undo = tool_button(tr("Undo"), lambda: self._play(Move(HOST, TableVerb.UNDO)), "undo")
        self._finish = tool_button(
            tr("Finish now"), lambda: self._play(Move(HOST, HostVerb.FINISH)), "finish"
        )
        self._new = tool_button(tr("New game"), lambda: self._party.end(WORDS_SLOT), "new-game")
        self._tools.setLayout(
            tools := row(self._undo, None, PhonesButton(context), self._finish, self._new, spacing=4)
        )
        scaled(tools.setContentsMargins, 6, 0, 6, 4)
        self.setLayout(column((self._area, 1), self._tools, spacing=4))
        self.effects, self._script = Effects(context.show, self), Script(context.show, self)
        party_service(context).changed.connect(self._refresh)
        self._phones.changed.connect(self._refresh)

    @property
    def _table(self) -> ToutafeTable | None:
        table = self._party.tables.get(WORDS_SLOT)
        return table if isinstance(table, ToutafeTable) else None

    @property
    def _full(self) -> bool:
        return self.width() >= theme.px(FULL_PX)

    def enter(self) -> None:
        """Show the game as it stands, or the lobby."""
        self._entered, self._before, self._shown = True, None, None
        self._refresh()
        self.page.setFocus()

    def first_widget(self) -> QWidget:
        """The widget that should have the keyboard focus: the lobby or the board."""
        return self.page

    def leave(self) -> None:
        """Cover any secret, and stop the sounds and effects."""
        self.back()
        self._entered = False
        self._script.run()
        self.effects.clear()

    def back(self) -> bool:
        """Hide the player's secret that is showing. Returns False if there was none."""
        if not self._table or not self._table.shows_secret:
            return False
        self._table.hide_secret()
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Refresh the lobby or the board shortly after a resize."""
        # After the window has taken its new scale.
        QTimer.singleShot(10, self, self._refresh)

    def _take_over(self) -> None:
        self._taken_over = self._turn()
        self._refresh()

    def _turn(self) -> object:
        """The Word Master's three steps are one turn."""
        assert self._table
        game = self._table.view().game
        return self._table, game.round, game.phase in (Phase.CHOOSE, Phase.TRUST, Phase.BET) or game.phase

    def _play(self, move: Move) -> None:
        try:
            self._party.play(WORDS_SLOT, move)
        except FacetopError as error:
            self._complain(error)

    def _complain(self, error: FacetopError) -> None:
        if isinstance(self.page, Board | Lobby):
            self.page.problem.setText(str(error))

    def _again(self, shown: int) -> None:
        assert self._table
        setup, notes = self._table.rematch()
        try:
            self._party.start(replace(setup, options=replace(setup.options, shown=shown)), notes)
        except FacetopError as error:
            self._complain(error)

    def _refresh(self) -> None:
        if not self._entered:
            return
        table = self._table
        self._tools.setVisible(table is not None)
        if table:
            self._show_board(table)
            return
        self._before = None
        if self._shown != ("lobby", self._full) or not isinstance(self.page, Lobby):
            self._shown = ("lobby", self._full)
            self._turn_to(Lobby(self.context, self._party.start, self._full))
        if isinstance(self.page, Lobby) and (faces := self._party.tables.get(FACES_SLOT)):
            self.page.suggest([seat.name for seat in faces.seats if not seat.camera])

    def _show_board(self, table: ToutafeTable) -> None:
        behind, view = table.uncovered, table.view(table.uncovered).game
        on_phones = frozenset(n for n, seat in enumerate(table.seats) if self._phones.presence(seat.name))
        if self._taken_over == self._turn() or behind is not None:
            on_phones = frozenset()
        secret_step = view.phase in (Phase.BUILD, Phase.CHOOSE, Phase.TRUST)
        setting = BoardMode(self._full, on_phones, secret_step and table.neighbour_needs_eyes)
        before = self._before[1] if self._before and self._before[0] is table else view
        self._before = table, view
        # A word arriving from elsewhere must not sweep away the tiles in somebody's hands.
        shown = (table.moment, behind, setting, theme.scale(), view if behind is None else None)
        if shown != self._shown:
            self._shown = shown
            hand = (table.saved.id, behind or 0, view.letters)
            draft = self._drafts.setdefault(hand, [None] * len(view.letters))
            board = Board(self.context.show, table, setting, self._play, before, draft)
            board.take_over.connect(self._take_over)
            board.again.connect(self._again)
            self._turn_to(board)
            if (before.phase, before.pawn) != (view.phase, view.pawn):
                self._script.run(self._steps(before, view, board))
        self._undo.setEnabled(bool(table.saved.log))
        self._finish.setVisible(not table.over)
        self._new.setVisible(table.over)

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
        if not self._full and (layout := page.layout()):
            scaled(layout.setContentsMargins, 10, 8, 10, 4)
        self._area.setWidget(page)
        page.show()
        if had_keys:
            page.setFocus()

    def _say(self, text: str) -> None:
        """Beside another game the voice is that game's. Whatever is said here is on the board too."""
        if self._full:
            self.context.show.say(text)

    def _steps(self, before: ToutafeView, now: ToutafeView, board: Board) -> list[Step]:
        """The sounds, words and effects that take one view to the next."""
        play, effects = self.context.show.play, self.effects
        ended = len(now.results) > len(before.results)
        if now.phase == Phase.PICK and before.phase == Phase.BET and now.word:
            letters: list[Step] = [(n * LETTER_S, partial(play, "pop")) for n in range(len(now.word))]
            return [
                *letters,
                (len(now.word) * LETTER_S + 0.2, partial(self._say, now.word.capitalize() + "!")),
            ]
        steps: list[Step] = []
        hops = max(0, now.pawn - before.pawn)
        if ended or hops:
            right = now.results[-1].right if ended else True
            steps += [
                (0, partial(effects.shout, exclamation(right), theme.GREEN if right else theme.RED)),
                (0, partial(play, "right" if right else "trombone")),
                (0, partial(self._say, exclamation(right).capitalize())),
            ]
            if right and ended:
                steps.append((0, effects.celebrate))
            steps += [(HOP_AFTER_S + (n + 1) * HOP_S, partial(play, "tick")) for n in range(hops)]
        elif now.phase != Phase.OVER:
            steps.append((0, partial(self._say, board.prompt.text())))
        if now.phase == Phase.OVER:
            at_s, line = HOP_AFTER_S + hops * HOP_S + 0.7 if ended else 0, tr(ENDINGS[now.medal])
            steps.append((at_s, partial(self._say, line)))
            if now.medal:
                shout = partial(effects.shout, line, MEDALS[now.medal][1])
                steps += [(at_s, shout), (at_s, effects.celebrate), (at_s, partial(play, "win"))]
        return steps
