"""The round of a hands-free game: gather, count down, pose, reveal."""

from collections.abc import Collection
from typing import Any, ClassVar, TypeVar

from facetop.deck import Deck
from facetop.games import HOST, Move
from facetop.judge import Scene
from facetop.party.camera.drop_ins import DropIns
from facetop.party.camera.lineup import Lineup
from facetop.party.camera.round_controller import ASK_S, RoundController, trouble_phrase
from facetop.party.cue import Beat, Phrase
from facetop.party.hands_free_table import HandsFreeTable
from facetop.party.highlights import Highlights

T = TypeVar("T", bound=HandsFreeTable[Any, Any, Any])
# Long enough to hear who is wanted.
GATHER_S = 2.4


class HandsFreeController(RoundController[T]):
    """The base round controller of games in which the camera makes every move.

    Attributes:
        sitting_out: Those who missed a turn. Nobody waits for them, until they are in the picture again.
        drop_ins: Those who join and leave between rounds.
    """

    # For each of "3", "2" and "1".
    COUNT_S: ClassVar[float]

    def __init__(self, table: T, deck: Deck, lineup: Lineup, highlights: Highlights) -> None:
        super().__init__(table, deck, lineup, highlights)
        self.sitting_out: set[int] = set()
        self.drop_ins = DropIns(table, lineup)

    @property
    def rules(self) -> Phrase:
        """The game, or the round, in a line."""
        raise NotImplementedError

    @property
    def rules_s(self) -> float:
        """How long that takes to say."""
        raise NotImplementedError

    @property
    def look_s(self) -> float:
        """How long the countdown shows the face to copy before its numbers."""
        raise NotImplementedError

    @property
    def explaining(self) -> bool:
        """Whether the first round has yet to begin, so that the game waits while its rules are told."""
        return not self.table.in_round and self.table.view().game.last is None

    @property
    def reveal_s(self) -> float:
        """The seconds that the last round's results take to show."""
        raise NotImplementedError

    def _catch_up(self, first: bool) -> None:
        self._restart_round()
        if self.table.just_overruled and not first:
            self._begin(Beat.REVEAL)
        else:
            self._next_round()

    def _next_round(self) -> None:
        self._begin(Beat.FINALE) if self.table.over else self._call_next()

    @property
    def _abandoned(self) -> bool:
        """Whether the round under way has lost all its players, so that it may start again with others."""
        return False

    @property
    def _given_up(self) -> Collection[int]:
        """Seats that are away, and must leave the game before the next round can be played."""
        return ()

    def _reseat(self) -> bool:
        """Let people in and out, unless a round is under way. Returns whether any were."""
        if (self.table.in_round and not self._abandoned) or self.table.over:
            return False
        with self._own_move():
            changed = self.drop_ins.reseat(self._given_up)
        if changed:
            self._restart_round()
        return changed

    def _after_roll_call(self) -> None:
        self.sitting_out.update(self.lineup.unknown)
        self._gather()

    def _stand_by(self) -> None:
        # Nobody holds a face through a pause.
        if self.beat in (Beat.COUNTDOWN, Beat.POSE):
            self._gather()

    def _words(self) -> tuple[Phrase, Phrase]:
        if self.beat == Beat.GATHER:
            return self._gather_words()
        if self.beat == Beat.COUNTDOWN:
            return self._countdown_words()
        return self._pose_words()

    def _pose_words(self) -> tuple[Phrase, Phrase]:
        return Phrase("Go! Hold it!"), Phrase("Keep still until the flash.")

    def _waiting_words(self) -> Phrase:
        """What keeps those who are wanted from starting."""
        lineup = self.lineup
        if self.explaining and self.beat_s < self.rules_s:
            return self.rules
        if self.table.neighbour_shows_secret:
            return Phrase("Waiting for Toutafé’s secret to be put away…")
        if lineup.called is not None and (lineup.one_face or lineup.tracker.resembling(lineup.called)):
            return Phrase("{name}, is that you? Open your mouth wide!", name=self._name(lineup.called))
        for seat in self.seats:
            if trouble := trouble_phrase(lineup.faces.get(seat)):
                return Phrase("{name}: {remark}", name=self._name(seat), remark=trouble)
        if missing := [seat for seat in self.seats if seat not in lineup.faces]:
            return Phrase("{names}: into the picture!", names=self._names(missing))
        return Phrase()

    def _is_ready(self, seat: int) -> bool:
        """Whether that player is in the picture, and can be judged."""
        seen = self.lineup.faces.get(seat)
        return seen is not None and not seen.verdict.trouble

    def _lead(self, scene: Scene) -> None:
        self.sitting_out = {seat for seat in self.sitting_out if not self._is_ready(seat)}
        self.drop_ins.watch(self.beat in (Beat.GATHER, Beat.REVEAL) and not self.table.in_round)
        if self.beat == Beat.GATHER and self._reseat():
            self._gather()
        elif self.beat == Beat.GATHER:
            seats, told = self._gathered(), not self.explaining or self.beat_s >= self.rules_s
            joining = self.drop_ins.asking.progress > 0 and self.beat_s < ASK_S
            if seats and told and not joining and not self.table.neighbour_shows_secret:
                if not self.table.in_round:
                    with self._own_move():
                        self.table.play(Move(HOST, self.table.OPENS))
                self._begin(Beat.COUNTDOWN, seats)
        elif self.beat == Beat.COUNTDOWN and self.beat_s >= self.look_s + 3 * self.COUNT_S:
            self._start_pose()
            self._begin(Beat.POSE, self.seats)
        elif self.beat == Beat.POSE:
            self._watch_pose(scene)
        elif self.beat == Beat.REVEAL and self.beat_s >= self.reveal_s:
            self._reseat()
            self._next_round()

    def _restart_round(self) -> None:
        """Forget whatever of the round is not in the table's log."""

    def _gather(self) -> None:
        """Begin the GATHER beat."""
        raise NotImplementedError

    def _gather_words(self) -> tuple[Phrase, Phrase]:
        raise NotImplementedError

    def _countdown_words(self) -> tuple[Phrase, Phrase]:
        raise NotImplementedError

    def _gathered(self) -> list[int]:
        """Look at the present scene. Returns who is to pose, once they are ready."""
        raise NotImplementedError

    def _start_pose(self) -> None:
        raise NotImplementedError

    def _watch_pose(self, scene: Scene) -> None:
        raise NotImplementedError
