"""Copy the card: everybody pulls one card's face, and the closest wins."""

from facetop.deck import Card
from facetop.party.camera.rounds.base import Plan, Status, likeness_label
from facetop.party.camera.rounds.calls import Call, CallsRound
from facetop.party.cue import Phrase
from facetop.party.results import Feat

POSE_S = 4.5


class CopyTheCard(CallsRound):
    """A round of one card. Whoever matches it wins its costume at once."""

    TITLE, EMBLEM, LOOK_S = Phrase("Copy the card!"), "doctor", 0.9

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.calls = [Call(plan.card, POSE_S)]

    @property
    def rule(self) -> Phrase:
        """The round, in one spoken line."""
        return Phrase("The closest face wins.")

    @property
    def preview(self) -> Card | None:
        """The card, which the players study through the countdown."""
        return self.plan.card

    @property
    def words(self) -> tuple[Phrase, Phrase]:
        """The call to pull the face."""
        return Phrase("Go! Hold it!"), Phrase("Keep still until the flash.")

    def status(self, seat: int) -> Status:
        """That contestant's likeness now."""
        return Status(super().status(seat).meter)

    def _made(self, seat: int) -> None:
        self.costumes[seat] = self.call.card.id

    def _rate(self, seat: int) -> tuple[int, Phrase, Feat | None]:
        (attempt,) = self.attempts[seat]
        return attempt.score, likeness_label(attempt.score), Feat.MATCHED if attempt.right else None
