"""Quick three: three cards, faster and faster."""

from statistics import mean

from facetop.party.camera.pose import MADE_S
from facetop.party.camera.rounds.base import Plan, count_label
from facetop.party.camera.rounds.calls import Call, CallsRound, easy_cards
from facetop.party.cue import Phrase
from facetop.party.results import Feat

LENGTHS_S = (3.6, 2.8, 2.1)
# Of a rating: for each card that is made, and the most for speed, which parts those who made as many.
_FOR_A_CARD, _FOR_SPEED = 27, 19


class QuickThree(CallsRound):
    """A round of three easy cards. The most cards win, and then the quickest."""

    TITLE, EMBLEM, HOLD_S = Phrase("Quick three!"), "jackpot", MADE_S

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.calls = list(map(Call, easy_cards(plan, len(LENGTHS_S)), LENGTHS_S))

    @property
    def rule(self) -> Phrase:
        """The round, in one spoken line."""
        return Phrase("Three cards, faster and faster.")

    def _rate(self, seat: int) -> tuple[int, Phrase, Feat | None]:
        attempts = self.attempts[seat]
        made = sum(one.right for one in attempts)
        rating = _FOR_A_CARD * made + round(_FOR_SPEED * mean(one.speed for one in attempts))
        return rating, count_label(made, len(attempts)), Feat.ALL_RIGHT if made == len(attempts) else None
