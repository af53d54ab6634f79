"""Simon says: pull each card, but only when Simon says so."""

from statistics import mean

from facetop.games.base import shuffled
from facetop.party.camera.pose import MADE_S
from facetop.party.camera.rounds.base import Plan, count_label
from facetop.party.camera.rounds.calls import Call, CallsRound, easy_cards
from facetop.party.cue import Phrase
from facetop.party.results import Feat

CALL_S = 3.0
# Which of the calls after the first are traps, before they are shuffled.
_TRAPS = (False, False, True, True)
# Of a rating: for each right call, and the most for speed, which parts those with as many.
_FOR_A_CALL, _FOR_SPEED = 17, 15


class SimonSays(CallsRound):
    """A round of five calls, two of which are traps. The most right calls win, and then the quickest."""

    TITLE, EMBLEM, HOLD_S = Phrase("Simon says!"), "sly", MADE_S

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        traps = [False, *shuffled(_TRAPS, plan.dice)]
        cards = easy_cards(plan, len(traps))
        self.calls = [Call(card, CALL_S, trap) for card, trap in zip(cards, traps, strict=True)]

    @property
    def rule(self) -> Phrase:
        """The round, in one spoken line."""
        return Phrase("Pull it only if Simon says so.")

    @property
    def words(self) -> tuple[Phrase, Phrase]:
        """The call, with Simon's name or without."""
        card = self.call.card
        call = (
            Phrase("Quick: {card}", card=card) if self.call.trap else Phrase("Simon says: {card}", card=card)
        )
        return call, self.rule

    def _rate(self, seat: int) -> tuple[int, Phrase, Feat | None]:
        attempts = self.attempts[seat]
        told = [one for one in attempts if not one.call.trap]
        # Somebody who does nothing has not dodged the traps.
        right = sum(one.right for one in attempts) if any(one.right for one in told) else 0
        tricked = any(one.call.trap and not one.right for one in attempts)
        feat = Feat.TRICKED if tricked else Feat.ALL_RIGHT if right == len(attempts) else None
        rating = _FOR_A_CALL * right + round(_FOR_SPEED * mean(one.speed for one in told))
        return rating, count_label(right, len(attempts)), feat
