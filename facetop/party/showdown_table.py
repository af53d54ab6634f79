"""Showdown at a table: the pose's timer, and the best likeness that each player has held."""

from collections.abc import Callable

from facetop.games import HOST, Move, Showdown
from facetop.party.table import Table


class ShowdownTable(Table[Showdown]):
    """The host's `reveal` starts a round; the timer ends it."""

    TIMED = "pose"

    def rate(self, seat: int, likeness: int) -> bool:
        """Note a held likeness, and say whether it is that seat's best of the round."""
        if not self._watch.running or likeness <= self.best.get(seat, 0):
            return False
        self.best[seat] = likeness
        return True

    def _new_moment(self, paused: bool) -> None:
        super()._new_moment(paused)
        self.best: dict[int, int] = {}

    def _agenda(self) -> list[tuple[float, Callable[[], None]]]:
        return [(self.setup.timer_s, self._close)] if self.setup.timer_s else []

    def _close(self) -> None:
        self._commit(*(Move(HOST, "rate", rating) for rating in self.best.items()), Move(HOST, "close"))

    def _before_last_call(self) -> int:
        """A round is undone whole."""
        return max(number for number, move in enumerate(self._game.log) if move.verb == "reveal")
