"""Copy a player: the leader invents a grimace, which becomes the card."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from facetop.deck import REST, Card, Deck, Recipe
from facetop.judge import Judge, Scene, Seen
from facetop.party.camera.portraits import portrait
from facetop.party.camera.pose import FirstHold, Take
from facetop.party.camera.rounds.base import Plan, Status, count_label
from facetop.party.camera.rounds.calls import Call
from facetop.party.camera.rounds.copy_the_card import POSE_S, CopyTheCard
from facetop.party.cue import Phrase
from facetop.party.highlights import Picture
from facetop.party.results import Feat, Result

# With no grimace from the leader by then, the round's own card is played.
INVENT_S = 6.0
# The others must first take in the frozen face.
_COPY_S = POSE_S + 1


class CopyAPlayer(CopyTheCard):
    """A round whose card is what the judge reads on the leader's face. It need not be one of the deck's."""

    TITLE, EMBLEM, LOOK_S = Phrase("Copy a player!"), "selfie", 0.0

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        assert plan.leader is not None
        self._leader, self._leader_name = plan.leader, plan.names[plan.leader]
        self._inventing = True
        self._invention: Picture | None = None
        self._judge: Judge | None = None

    @property
    def rule(self) -> Phrase:
        """The round, in one spoken line."""
        return Phrase("{name} invents, the others copy.", name=self._leader_name)

    @property
    def preview(self) -> Card | None:
        """No card: there is none yet."""
        return None

    @property
    def shown(self) -> Card | Picture | None:
        """The leader's frozen grimace, once there is one."""
        return None if self._inventing else self._invention or self.call.card

    @property
    def words(self) -> tuple[Phrase, Phrase]:
        """The call to invent a grimace, and then the call to copy it."""
        name, keep_still = self._leader_name, Phrase("Keep still until the flash.")
        if self._inventing:
            return Phrase("{name}, invent a face!", name=name), keep_still
        if self._invention:
            return Phrase("Now copy {name}!", name=name), keep_still
        return Phrase("No idea? Copy this card!"), keep_still

    @property
    def time_left(self) -> float:
        """The share that is left of the time to invent, or to copy."""
        return max(1 - self.elapsed_s / INVENT_S, 0) if self._inventing else super().time_left

    @property
    def acting(self) -> Sequence[int]:
        """The leader, and then the others."""
        return [self._leader] if self._inventing else self.seats

    def wanted(self, seat: int) -> str | None:
        """The round's own card, for the leader to pass off as theirs, and then for the others."""
        return self.plan.card.id if self._inventing == (seat == self._leader) else None

    def status(self, seat: int) -> Status:
        """A contestant's likeness now, or how far the leader's hold has got."""
        return Status(self._pose.progress) if seat == self._leader else super().status(seat)

    def start(self, seats: Sequence[int]) -> None:
        """Begin a heat. Only the first has a grimace invented."""
        super().start(seats)
        self._pose = FirstHold(None)

    def watch(self, scene: Scene, faces: Mapping[int, Seen], step_s: float) -> None:
        """Take one frame, of the leader or of those who copy."""
        if not self._inventing:
            super().watch(scene, {seat: self._against_card(seen) for seat, seen in faces.items()}, step_s)
            return
        self.elapsed_s += step_s
        self._pose.watch(scene, faces.get(self._leader), step_s)
        if self._pose.frozen or self.elapsed_s >= INVENT_S:
            self._inventing = False
            self.calls = [Call(self._card_of(self._pose.frozen), _COPY_S)]
            self._begin_call(0)
            self._next_step("snap" if self._invention else "whoosh")

    def leader_result(self, results: Mapping[int, Result]) -> Result | None:
        """The leader earns by how many could copy the grimace."""
        copied = sum(one.feat is Feat.MATCHED for one in results.values()) if self._invention else 0
        return Result(
            100 * copied // max(len(results), 1), count_label(copied, len(results)), self._invention
        )

    def _card_of(self, take: Take | None) -> Card:
        if take is None or (recipe := Recipe(**take.seen.verdict.parts)) == REST:
            return self.plan.card
        embedding = tuple(take.seen.verdict.part_probs.tolist())
        card = Card("invented grimace", {"en": self._leader_name}, self.plan.card.colour, recipe, embedding)
        self._invention = portrait(*take)
        self._judge = Judge(Deck([card], "invented"), config=take.seen.verdict.config)
        return card

    def _against_card(self, seen: Seen) -> Seen:
        if not self._judge:
            return seen
        return replace(seen, verdict=self._judge.verdict(seen.verdict.part_probs, seen.verdict.visibility))

    def _made(self, seat: int) -> None:
        """An invented grimace has no costume."""
