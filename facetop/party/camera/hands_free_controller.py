"""The round of a hands-free game: gather, count down, pose, reveal."""

from typing import Any, ClassVar, TypeVar

from facetop.games import HOST, Move
from facetop.judge import Scene
from facetop.party.camera.round_controller import RoundController
from facetop.party.cue import Beat
from facetop.party.hands_free_table import HandsFreeTable

T = TypeVar("T", bound=HandsFreeTable[Any, Any, Any])
# Long enough to hear who is wanted.
GATHER_S = 2.4
# A look at the face to copy, then "3", "2" and "1".
LOOK_S, COUNT_S = 1.6, 0.8
COUNTDOWN_S = LOOK_S + 3 * COUNT_S


class HandsFreeController(RoundController[T]):
    # How long the rules take to say.
    RULES_S: ClassVar[float]

    @property
    def explaining(self) -> bool:
        """Whether this is the game's first gathering, which is long enough to hear the rules in."""
        return not self.table.in_round and self.table.view().game.last is None

    @property
    def reveal_s(self) -> float:
        """How long the last round's reveal lasts."""
        raise NotImplementedError

    def _catch_up(self, first: bool) -> None:
        self._restart_round()
        if self.table.just_overruled and not first:
            self._begin(Beat.REVEAL)
        else:
            self._next_round()

    def _next_round(self) -> None:
        self._begin(Beat.FINALE) if self.table.over else self._call_next()

    def _after_roll_call(self) -> None:
        self._gather()

    def _stand_by(self) -> None:
        # Nobody holds a face through a pause.
        if self.beat in (Beat.COUNTDOWN, Beat.POSE):
            self._gather()

    def _lead(self, scene: Scene) -> None:
        if self.beat == Beat.GATHER:
            seats, told = self._gathered(), not self.explaining or self.beat_s >= self.RULES_S
            if seats and told and not self.table.neighbour_shows_secret:
                if not self.table.in_round:
                    with self._own_move():
                        self.table.play(Move(HOST, self.table.OPENS))
                self._begin(Beat.COUNTDOWN, seats)
        elif self.beat == Beat.COUNTDOWN and self.beat_s >= COUNTDOWN_S:
            self._start_pose()
            self._begin(Beat.POSE, self.seats)
        elif self.beat == Beat.POSE:
            self._watch_pose(scene)
        elif self.beat == Beat.REVEAL and self.beat_s >= self.reveal_s:
            self._next_round()

    def _restart_round(self) -> None:
        """Forget whatever of the round is not in the table's log."""

    def _gather(self) -> None:
        """Begin the GATHER beat."""
        raise NotImplementedError

    def _gathered(self) -> list[int]:
        """Look at the present scene. Returns who is to pose, once they are ready."""
        raise NotImplementedError

    def _start_pose(self) -> None:
        raise NotImplementedError

    def _watch_pose(self, scene: Scene) -> None:
        raise NotImplementedError
