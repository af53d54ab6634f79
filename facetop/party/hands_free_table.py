"""A table at which the camera makes every move. Its controller, in `party.camera`, keeps the time."""

from collections.abc import Sequence
from typing import ClassVar

from facetop.games import HOST, HostVerb, Move
from facetop.party.cue import Beat
from facetop.party.setup import O
from facetop.party.table import NOBODY, G, Table, V


class HandsFreeTable(Table[G, V, O]):
    """It can be paused at any time. A round that is under way starts again when somebody joins or leaves."""

    # The verbs with which the controller opens and closes a round, and the phase between them.
    OPENS: ClassVar[str]
    CLOSES: ClassVar[str]
    IN_ROUND: ClassVar[str]

    @property
    def in_round(self) -> bool:
        return self._game.phase == self.IN_ROUND

    @property
    def needs_eyes(self) -> bool:
        beat = self.cue and self.cue.beat
        return not self.paused and (self.in_round or beat == Beat.ROLL_CALL)

    @property
    def just_overruled(self) -> bool:
        return not self.in_round and self._ended_by_play and self._game.log[-1].verb != self.CLOSES

    @property
    def _timed(self) -> bool:
        return not self.over

    def _to_move(self) -> Sequence[int]:
        return self.cue.seats if self.cue else ()

    def _ruling_move(self, ruling: int) -> Move:
        return Move(HOST, HostVerb.VOID) if ruling == NOBODY else Move(HOST, HostVerb.AWARD, (ruling,))

    def _overrule(self, ruling: int) -> None:
        self._commit(self._ruling_move(ruling), kept=len(self._game.log) - (not self.in_round))

    def _round_began(self) -> int:
        return max(number for number, move in enumerate(self._game.log) if move.verb == self.OPENS)

    def _before_seating(self) -> int:
        return self._round_began() if self.in_round else len(self._game.log)
