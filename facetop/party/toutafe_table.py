"""Toutafé at a table: each builder's own time."""

from facetop.games import Move, Toutafe
from facetop.party.refusals import Refused
from facetop.party.table import Stopwatch, Table


class ToutafeTable(Table[Toutafe]):
    """A player's moves: word(text), choose, trust, bet, rule_out, pick and next.

    Players who take turns at one screen also `uncover` and `cover` their letters, and only the time
    between counts for T7. For the others it runs from the deal.
    """

    def _new_moment(self, paused: bool) -> None:
        super()._new_moment(paused)
        self._dealt_at = self._clock()
        self._own_time: dict[int, Stopwatch] = {}

    def _player(self, move: Move) -> None:
        seat, verb, args = move
        if verb in ("uncover", "cover"):
            if self._game.phase != "build":
                raise Refused("wrong_moment")
            if verb == "uncover":
                self._own_time.setdefault(seat, Stopwatch(self._clock)).start()
            elif seat in self._own_time:
                self._own_time[seat].stop()
        elif verb == "word":
            own = self._own_time.get(seat)
            took_s = own.elapsed_s if own else self._clock() - self._dealt_at
            self._commit(Move(seat, verb, (*args, round(took_s * 1000, 1))))
        else:
            self._commit(move)
