"""The evening: one table for the face games, one for Toutafé, and whoever listens to them."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from facetop.errors import FacetopError
from facetop.games import Move
from facetop.party.gallery import Gallery
from facetop.party.refusals import Refused
from facetop.party.saved import MovedElsewhere, SavedGame, SavedGames
from facetop.party.setup import SHOWDOWN, TOP_FACE, TOUTAFE, Setup
from facetop.party.showdown_table import ShowdownTable
from facetop.party.table import Clock, Table
from facetop.party.topface_table import TopFaceTable
from facetop.party.toutafe_table import ToutafeTable

FACES, WORDS = "faces", "words"
_TABLES: dict[str, type[Table[Any]]] = {
    TOP_FACE: TopFaceTable,
    SHOWDOWN: ShowdownTable,
    TOUTAFE: ToutafeTable,
}


class Party:
    """Resumes the saved games, paused. Use it from one thread, and call `tick` within `due_in_s` seconds."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self.tables: dict[str, Table[Any]] = {}
        self.gallery = Gallery()
        # About saved games that could not be resumed.
        self.notices: list[str] = []
        self._clock = clock
        self._saved = SavedGames()
        self._listeners: list[Callable[[str], None]] = []
        for slot in (FACES, WORDS):
            self._load(slot)

    def listen(self, listener: Callable[[str], None], first: bool = False) -> Callable[[], None]:
        """Call `listener(slot)` after every change, a new or ended game too. Returns the way to stop."""
        self._listeners.insert(0 if first else len(self._listeners), listener)
        return lambda: self._listeners.remove(listener)

    def start(self, setup: Setup, notes: dict[str, Any] | None = None) -> Table[Any]:
        """Replace the game in that slot, unless the rules refuse the set-up."""
        setup.new_game()
        slot = WORDS if setup.kind == TOUTAFE else FACES
        self._seat(slot, self._saved.start(slot, setup, notes or {}))
        self._changed(slot)
        return self.tables[slot]

    def rematch(self, slot: str) -> Table[Any]:
        """The same game with new cards. Faces keep their names."""
        table = self.tables[slot]
        return self.start(table.setup.reshuffled(), table.saved.notes)

    def play(self, slot: str, move: Move, moment: int | None = None) -> None:
        """See `Table.play`."""
        if slot not in self.tables:
            raise Refused("game_over")
        with self._catching_up(slot):
            self.tables[slot].play(move, moment)

    def end(self, slot: str) -> None:
        if slot in self.tables:
            self._saved.drop(self.tables[slot].saved)
            del self.tables[slot]
            self._changed(slot)

    def due_in_s(self) -> float | None:
        waits = [wait for table in self.tables.values() if (wait := table.due_in_s()) is not None]
        return min(waits, default=None)

    def tick(self) -> None:
        for slot, table in list(self.tables.items()):
            with self._catching_up(slot):
                table.tick()

    def close(self) -> None:
        self._saved.close()

    @contextmanager
    def _catching_up(self, slot: str) -> Iterator[None]:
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
                self._seat(slot, saved)
        except FacetopError as error:
            self.notices.append(str(error))

    def _seat(self, slot: str, saved: SavedGame) -> None:
        self.tables[slot] = _TABLES[saved.setup.kind](saved, lambda: self._changed(slot), self._clock)

    def _changed(self, slot: str) -> None:
        for listener in list(self._listeners):
            listener(slot)
