"""The camera hosts a Showdown. Those who do not fit in its picture together play in heats."""

from collections import Counter

from facetop.judge import Scene
from facetop.party.camera.hands_free_controller import GATHER_S, HandsFreeController
from facetop.party.camera.pose import BestHold
from facetop.party.camera.round_controller import ASK_S
from facetop.party.cue import Beat, Phrase, verbatim
from facetop.party.highlights import Snapshot
from facetop.party.showdown_table import ShowdownTable

POSE_S = 4.5
# With somebody missing, those in the picture wait this long for them before they play as a heat.
# Once a game has needed heats, they wait less.
HEAT_PATIENCE_S, KNOWN_HEAT_PATIENCE_S = 5.0, 2.5
# The next heat gets this long to come. Players for whom there has been room all along get ASK_S.
CHANGEOVER_S = 20.0
# A player who missed the roll call is asked again for this long, if there is a face that could be theirs.
SECOND_CHANCE_S, SECOND_CHANCES = 5.5, 2
# A player whom the camera loses in this many heats of a round sits the round out.
TRIES = 2
# The reveal: the card, each face in turn from the last to the second, a drum roll, and the winner.
CARD_S, DRUM_ROLL_S, WINNER_S = 1.0, 1.3, 5.0


def spotlight_s(players: int) -> float:
    """The seconds for which the results' animation shows each losing player's face."""
    return 2.3 if players <= 5 else 1.8


def winner_at_s(players: int) -> float:
    """The seconds from the start of the results' animation until it shows the round's winner."""
    return CARD_S + spotlight_s(players) * (players - 1) + DRUM_ROLL_S


class ShowdownController(HandsFreeController[ShowdownTable]):
    """The round controller of Showdown. Those who do not fit in the picture together play in heats.

    Attributes:
        poses: Of the heat that is posing, by seat.
        posed: This round's earlier heats, by seat.
        heat: The number of this one in its round, from 1.
    """

    RULES, RULES_S = Phrase("Everybody pulls the card’s face. The closest wins."), 5.0
    _had_heats = False
    _second_chances = 0
    _had_no_room: frozenset[int] = frozenset()

    @property
    def waiting(self) -> list[int]:
        """Those who have yet to pose this round."""
        to_pose = [
            seat for seat in self.table.present if seat not in self.posed and self._missed[seat] < TRIES
        ]
        playing = [seat for seat in to_pose if seat not in self.sitting_out]
        return playing if playing or self.posed else to_pose

    @property
    def reveal_s(self) -> float:
        """The seconds that the last round's results take to show."""
        return winner_at_s(len(self.table.present)) + WINNER_S

    @property
    def wanted(self) -> str:
        """The card id that a player in the picture should show now, or "rest"."""
        card = self.table.view().game.card
        return card if card and self.beat in (Beat.COUNTDOWN, Beat.POSE) else super().wanted

    def _restart_round(self) -> None:
        self.posed: dict[int, Snapshot] = {}
        self.poses: dict[int, BestHold] = {}
        self.heat = 1
        self._missed: Counter[int] = Counter()
        if not self.table.over:
            self.highlights.forget_from(self.table.saved.id, self.table.view().game.round)

    def _gather(self) -> None:
        self._here: list[int] = []
        self._here_since_s = 0.0
        self._begin(Beat.GATHER, self.waiting)

    def _gather_words(self) -> tuple[Phrase, Phrase]:
        game = self.table.view().game
        if self.posed:
            headline = Phrase("Next heat: {names}!", names=self._names(self.seats))
        elif game.points > 1:
            headline = Phrase("Last round: double points!")
        else:
            headline = Phrase("Round {round} of {rounds}", round=game.round, rounds=game.rounds)
        if (staying := [seat for seat in self.posed if seat in self.lineup.faces]) and self.beat_s >= ASK_S:
            return headline, Phrase("{names}: make room!", names=self._names(staying))
        return headline, self._waiting_words()

    def _countdown_words(self) -> tuple[Phrase, Phrase]:
        everybody = len(self.seats) == len(self.table.present)
        who = Phrase("Everybody") if everybody else self._names(self.seats)
        return verbatim(self.deck[self.table.view().game.card or ""]), Phrase(
            "{names}: pull this face!", names=who
        )

    def _gathered(self) -> list[int]:
        lineup, waiting = self.lineup, self.waiting
        here = [seat for seat in waiting if self._is_ready(seat)]
        missing = [seat for seat in self.table.present if seat not in lineup.faces and seat not in self.posed]
        perhaps_here = [
            seat for seat in missing if lineup.tracker.could_be(seat) or (seat in waiting and not here)
        ]
        # Each is asked in turn.
        turn = int(self.beat_s / ASK_S) + self.beats
        lineup.call(perhaps_here[turn % len(perhaps_here)] if perhaps_here else None, spare=self.posed)
        # Somebody who turns away for a moment does not start the wait again.
        if not set(here) <= set(self._here):
            self._here, self._here_since_s = [*self._here, *here], self.beat_s
        making_room = any(seat not in lineup.faces for seat in self.posed)
        need_room = not all(lineup.fit_together(seat, self.posed) for seat in waiting)
        if not here and self.posed and self.beat_s >= (CHANGEOVER_S if making_room or need_room else ASK_S):
            # Those who had no room cannot come back in on sight, so they are called in one more round.
            no_room = set(waiting) - self._had_no_room if need_room and not making_room else set()
            self.sitting_out.update(set(waiting) - no_room)
            self._had_no_room = frozenset(no_room)
            self._close()
            return []
        patience_s = KNOWN_HEAT_PATIENCE_S if self._had_heats else HEAT_PATIENCE_S
        waited = self.beat_s - self._here_since_s >= patience_s
        answering = lineup.called is not None and lineup.answer.progress > 0 and self.beat_s < ASK_S
        asking_again = lineup.called in lineup.unknown and self._second_chances < SECOND_CHANCES
        least_s = SECOND_CHANCE_S if asking_again and not self.explaining else GATHER_S
        if not here or answering or self.beat_s < least_s or not (here == waiting or waited):
            return []
        if least_s == SECOND_CHANCE_S:
            self._second_chances += 1
        return here

    def _start_pose(self) -> None:
        card = self.deck[self.table.view().game.card or ""]
        # Whoever slipped in during the countdown plays too.
        seats = [seat for seat in self.waiting if seat in self.seats or self._is_ready(seat)]
        self.poses = {seat: BestHold(card) for seat in seats}

    def _watch_pose(self, scene: Scene) -> None:
        for seat, pose in self.poses.items():
            pose.watch(scene, self.lineup.faces.get(seat))
        if self.beat_s < POSE_S:
            return
        for seat, pose in self.poses.items():
            if snapshot := pose.snapshot(self.table.seats[seat].name):
                self.posed[seat] = snapshot
            else:
                self._missed[seat] += 1
        self.poses, self._had_heats = {}, self._had_heats or self.heat > 1
        if self.waiting:
            self.heat += 1
            self._gather()
        else:
            self._close()

    def _close(self) -> None:
        for seat, snapshot in self.posed.items():
            self.highlights.add(self.table.saved.id, self.table.view().game.round, seat, snapshot)
        with self._own_move():
            self.table.close_round({seat: snapshot.likeness for seat, snapshot in self.posed.items()})
        self._restart_round()
        self._begin(Beat.REVEAL)
