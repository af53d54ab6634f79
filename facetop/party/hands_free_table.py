"""A table at which the camera makes every move. Its controller, in `party.camera`, keeps the time."""

from collections.abc import Sequence
from typing import ClassVar

from facetop.games import HOST, HostVerb, Move
from facetop.party.cue import Beat
from facetop.party.setup import O
from facetop.party.table import NOBODY, G, Table, V


class HandsFreeTable(Table[G, V, O]):
    """The base class of running games in which the camera makes every move.

    It can be paused at any time. A round that is under way starts again when somebody joins or leaves.
    """

    # The verbs with which the controller opens and closes a round, and the phase between them.
    OPENS: ClassVar[str]
    CLOSES: ClassVar[str]
    IN_ROUND: ClassVar[str]
    # The controller counts the camera's frames, so a stall costs nobody anything.
    ASLEEP_S = 60.0

    @property
    def in_round(self) -> bool:
        """Whether a round has been opened and not yet closed."""
        return self._game.phase == self.IN_ROUND

    @property
    def needs_eyes(self) -> bool:
        """Whether a round or the roll call is under way, so that the players must watch the screen."""
        beat = self.cue and self.cue.beat
        return not self.paused and (self.in_round or beat == Beat.ROLL_CALL)

    @property
    def just_overruled(self) -> bool:
        """Whether the host decided the last round in place of the camera, and no new round has begun."""
        return not self.in_round and self._ended_by_play and self._game.log[-1].verb != self.CLOSES

    @property
    def _timed(self) -> bool:
        return not self.over

    def _to_move(self) -> Sequence[int]:
        return self.cue.seats if self.cue else ()

    def _ruling_move(self, ruling: int) -> Move:
        return Move(HOST, HostVerb.VOID) if ruling == NOBODY else Move(HOST, HostVerb.AWARD, (ruling,))

    def _overrule(self, ruling: int) -> None:
        kept = len(self._game.log)
        if not self.in_round:
            kept -= 1  # the ruling replaces the move that ended the last round
        self._commit(self._ruling_move(ruling), kept=kept)

    def _round_began(self) -> int:
        return max(number for number, move in enumerate(self._game.log) if move.verb == self.OPENS)

    def _before_seating(self) -> int:
        return self._round_began() if self.in_round else len(self._game.log)
