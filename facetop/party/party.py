"""The running games: one table in each slot, and whoever listens to them."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from facetop.errors import FacetopError
from facetop.games import Move
from facetop.party.evening import Evening
from facetop.party.refusals import Refused
from facetop.party.registry import FACES_SLOT, GAMES
from facetop.party.saved import MovedElsewhere, SavedGame, SavedGames
from facetop.party.setup import Setup
from facetop.party.table import AnyTable, Clock


class Party:
    """The running party games, each saved after every move. A slot holds one: a face game, or the word game.

    It resumes the saved games, paused. Use it from one thread, and call `tick` within `due_in_s` seconds.

    Attributes:
        tables: By slot.
        evening: Their players, and the running score.
        notices: About saved games that could not be resumed.

    Raises:
        FacetopError: The file of saved games cannot be opened.
    """

    def __init__(self, clock: Clock = time.perf_counter) -> None:
        self.tables: dict[str, AnyTable] = {}
        self.evening = Evening(lambda: self._tell(FACES_SLOT))
        self.highlights = self.evening.highlights
        self.notices: list[str] = []
        self._clock = clock
        self._saved = SavedGames()
        self._listeners: list[Callable[[str], None]] = []
        for slot in sorted({entry.slot for entry in GAMES.values()}):
            self._load(slot)

    def listen(self, listener: Callable[[str], None], first: bool = False) -> Callable[[], None]:
        """Call `listener(slot)` after every change, a new or ended game too.

        Returns a function to unsubscribe.
        """
        self._listeners.insert(0 if first else len(self._listeners), listener)
        return lambda: self._listeners.remove(listener)

    def start(self, setup: Setup[Any], notes: dict[str, Any] | None = None) -> AnyTable:
        """Start a game, in place of the one in its slot.

        Raises Refused, and keeps that one, for a bad set-up.
        """
        setup.new_game()
        slot = setup.entry.slot
        self._open_table(slot, self._saved.start(slot, setup, notes or {}), resumed=False)
        self._changed(slot)
        return self.tables[slot]

    def rematch(self, slot: str) -> AnyTable:
        """Restart the game in `slot` with new cards. The camera still knows which face is which player."""
        return self.start(*self.tables[slot].rematch())

    def play(self, slot: str, move: Move, moment: int | None = None) -> None:
        """Check, apply and save a move in the game in `slot`. Raises Refused if it is not allowed.

        `moment` identifies the view that the move was made from, so that a stale move is refused.
        """
        if slot not in self.tables:
            raise Refused("game_over")
        with self.catching_up(slot):
            self.tables[slot].play(move, moment)

    def end(self, slot: str) -> None:
        """Delete the game in that slot, if there is one."""
        if slot in self.tables:
            self._saved.drop(self.tables[slot].saved)
            del self.tables[slot]
            self._changed(slot)

    def due_in_s(self) -> float | None:
        """The seconds until `tick` has something to do, or None if no timer runs."""
        waits = [wait for table in self.tables.values() if (wait := table.due_in_s()) is not None]
        return min(waits, default=None)

    def tick(self) -> None:
        """Make the timers' and the camera seats' moves that are due."""
        for slot, table in list(self.tables.items()):
            with self.catching_up(slot):
                table.tick()

    def close(self) -> None:
        """Close the database of saved games."""
        self._saved.close()

    def catch_up(self) -> None:
        """Reload, paused, each game whose stored rows were changed from outside."""
        for slot, table in list(self.tables.items()):
            if table.saved.is_behind:
                self._load(slot)
                self._changed(slot)

    @contextmanager
    def catching_up(self, slot: str) -> Iterator[None]:
        """A context for any move: if a second facetop has played on, reload its game before raising."""
        try:
            yield
        except MovedElsewhere:
            self._load(slot)
            self._changed(slot)
            raise

    def _load(self, slot: str) -> None:
        self.tables.pop(slot, None)
        try:
            if saved := self._saved.load(slot):
                self._open_table(slot, saved, resumed=True)
        except FacetopError as error:
            self.notices.append(str(error))

    def _open_table(self, slot: str, saved: SavedGame, resumed: bool) -> None:
        def neighbours() -> list[AnyTable]:
            return [table for other, table in self.tables.items() if other != slot]

        make = saved.setup.entry.table
        self.tables[slot] = make(saved, lambda: self._changed(slot), self._clock, neighbours, resumed)
        if resumed and not self.tables[slot].is_past:
            self.evening.resume(self.tables[slot])
        self.evening.follow(self.tables[slot])

    def _changed(self, slot: str) -> None:
        for table in list(self.tables.values()):
            if table.shows_secret and table.neighbour_needs_eyes:
                table.hide_secret()
        if slot in self.tables:
            self.evening.follow(self.tables[slot])
        self._tell(slot)

    def _tell(self, slot: str) -> None:
        for listener in list(self._listeners):
            listener(slot)
