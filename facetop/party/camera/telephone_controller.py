"""The camera hosts Telephone: one face at a time, each shown only the one before."""

from collections.abc import Sequence

from facetop.deck import REST, Card
from facetop.games import HOST, Move
from facetop.judge import Scene, Verdict
from facetop.party.camera.hands_free_controller import GATHER_S, HandsFreeController
from facetop.party.camera.pose import FirstHold
from facetop.party.camera.round_controller import ASK_S
from facetop.party.cue import Beat, Phrase
from facetop.party.highlights import Snapshot
from facetop.party.telephone_table import TelephoneTable, parts_of

# A face that has not frozen by then is taken as it is: a blank one is a link like any other.
POSE_S = 6.0
# Time for the others to shut their eyes before the card shows, and between two faces to change places.
EYES_SHUT_S = 4.5
# A player whose face cannot be judged in this many poses is passed over.
TRIES = 2
# The reveal: the card, then each face in turn, then the points.
CARD_S, LINK_S, POINTS_S = 1.8, 1.9, 5.0


def compare(verdict: Verdict, card: Card) -> tuple[list[str], list[str]]:
    """The card's parts that a face shows, and the parts that it moves though the card does not."""
    target, asked, rest = verdict.target(card.id), card.recipe.moved(), REST.parts()
    if target.match:
        return parts_of(card), []
    # Narrowed eyes come with a grin, and wide ones with raised brows.
    moved = [part for part, value in verdict.parts.items() if value not in (rest[part], "squint", "wide")]
    return [part for part in asked if verdict.parts[part] == asked[part]], [
        part for part in moved if part not in asked
    ]


class TelephoneController(HandsFreeController[TelephoneTable]):
    """The round controller of Telephone: it calls the players one by one, and freezes each one's face.

    A player who is away is passed over, and the next copies the face before theirs.
    """

    COUNT_S = 0.8
    pose: FirstHold

    @property
    def rules(self) -> Phrase:
        """The game in a line."""
        return Phrase("Each copies the face before. Open your eyes when you hear your name.")

    @property
    def rules_s(self) -> float:
        """How long it takes to call the first player and say that."""
        return 7.5

    @property
    def look_s(self) -> float:
        """How long the countdown shows the face to copy before its numbers."""
        return 1.6

    @property
    def card(self) -> Card:
        """The card of the chain that is under way. Show it only to the first player."""
        return self.deck[self.table.view(self.table.view().game.order[0]).game.card or ""]

    @property
    def to_copy(self) -> Snapshot | None:
        """The last frozen face of this chain; None for its first player, who copies the card."""
        game = self.table.view().game
        frozen = self.highlights.of_round(self.table.saved.id, game.round)
        return next((frozen[seat] for seat in reversed(game.order[: game.passed]) if seat in frozen), None)

    @property
    def reveal_s(self) -> float:
        """The seconds that the last round's results take to show."""
        last = self.table.view().game.last
        return CARD_S + LINK_S * len(last.links if last else ()) + POINTS_S

    @property
    def wanted(self) -> str:
        """The card id that a player in the picture should show now, or "rest"."""
        return self.card.id if self.beat in (Beat.COUNTDOWN, Beat.POSE) else super().wanted

    def _restart_round(self) -> None:
        self._failed_poses = 0
        # Pictures are not saved, so after a restart a broken chain begins again.
        if self.table.in_round and self.table.view().game.passed and not self.to_copy:
            with self._own_move():
                self.table.restart_chain()

    def _gather(self) -> None:
        game = self.table.view().game
        seat = game.order[game.passed]
        gone = seat in self.sitting_out and seat not in self.lineup.faces
        if gone and not self.lineup.tracker.resembling(seat) and self._can_do_without(seat):
            self._pass_over(seat)
        else:
            self._begin(Beat.GATHER, [seat])

    def _can_do_without(self, seat: int) -> bool:
        """Whether two others are left to make a chain.

        With none of them in view, this player may well be on their way to the camera.
        """
        others = set(self.table.present) - self.sitting_out - {seat}
        in_view = any(map(self._is_ready, others)) and not self.lineup.one_face
        return len(others) >= 2 and in_view and not self.table.paused

    def _gather_words(self) -> tuple[Phrase, Phrase]:
        name = self._name(self.seats[0])
        if self.to_copy:
            headline = Phrase("{name}, open your eyes! Your turn.", name=name)
            return headline, self._waiting_words() or Phrase("Those who have played may watch.")
        return Phrase(
            "{name} starts. Everybody else, shut your eyes!", name=name
        ), self._waiting_words() or self.rules

    def _countdown_words(self) -> tuple[Phrase, Phrase]:
        # The card has no name here: those with their eyes shut can hear.
        before = self.to_copy
        headline = (
            Phrase("Remember {name}’s face!", name=before.name) if before else Phrase("Remember this face!")
        )
        return headline, Phrase("It turns over at “Go!”. Then pull it.")

    def _gathered(self) -> list[int]:
        lineup, (seat,) = self.lineup, self.seats
        # A newcomer who opens wide to join must not be taken for a player who has left the sofa.
        called = seat not in lineup.faces and (lineup.tracker.resembling(seat) or not lineup.is_on_sofa(seat))
        lineup.call(seat if called else None, spare=self.table.present)
        if self._is_ready(seat):
            return [seat] if self.beat_s >= (GATHER_S + 1 if self.to_copy else EYES_SHUT_S) else []
        if self.beat_s >= (EYES_SHUT_S if seat in self.sitting_out else ASK_S) and self._can_do_without(seat):
            self._pass_over(seat)
        return []

    def _start_pose(self) -> None:
        self.pose = FirstHold(self.card)

    def _watch_pose(self, scene: Scene) -> None:
        (seat,), pose = self.seats, self.pose
        pose.watch(scene, self.lineup.faces.get(seat), self.lineup.step_s)
        if not pose.frozen and self.beat_s < POSE_S:
            return
        if not (take := pose.frozen or pose.latest) or take.seen.verdict.trouble:
            self._failed_poses += 1
            self._gather() if self._failed_poses < TRIES else self._pass_over(seat)
            return
        card, snapshot = self.card, take.snapshot(self._name(seat), self.card, pose.score(take))
        self.highlights.add(self.table.saved.id, self.table.view().game.round, seat, snapshot)
        self._link(*compare(take.seen.verdict, card), snapshot.likeness)

    def _pass_over(self, seat: int) -> None:
        """The chain goes on as it was."""
        self.sitting_out.add(seat)
        if not self.table.in_round:
            with self._own_move():
                self.table.play(Move(HOST, self.table.OPENS))
        game = self.table.view().game
        no_face_at_all = game.passed + 1 == len(game.order) and not self.to_copy
        self._link(*(((), ()) if no_face_at_all else self.table.carried()), 0)

    def _link(self, kept: Sequence[str], added: Sequence[str], likeness: int) -> None:
        self._failed_poses = 0
        with self._own_move():
            self.table.link(kept, added, likeness)
        self._gather() if self.table.in_round else self._begin(Beat.REVEAL)
