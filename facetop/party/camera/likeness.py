"""How like a card a face is, for ranking one player against another."""

from statistics import mean

from facetop.deck import REST, Card
from facetop.judge import Verdict
from facetop.judge.verdict import AT_REST, UNSURE

# The judge's score falls to nearly nothing for one wrong part. This share of a likeness is credit for the
# parts that are right, so that half a grimace ranks above none of it.
_CREDIT = 0.3
# A face that reads as rest is still trying, faintly, if each of the card's parts scores this much out of 100.
_FAINT = 35


def at_rest(verdict: Verdict, card: Card | None = None) -> bool:
    """Whether the face pulls no grimace at all, nor even a faint one of `card`."""
    if verdict.card != AT_REST and (verdict.card != UNSURE or verdict.parts != REST.parts()):
        return False
    return card is None or min(_asked_and_others(verdict, card)[0]) < _FAINT


def likeness(verdict: Verdict, card: Card) -> int:
    """From 0 to 100. A face that is at rest, or cannot be judged, has 0; any grimace has at least 1."""
    if verdict.trouble or at_rest(verdict, card):
        return 0
    if not card.recipe.moved():  # a photo card in which the camera could name no part
        return max(1, verdict.target(card.id).score)
    asked, others = _asked_and_others(verdict, card)
    return max(
        1, round((1 - _CREDIT) * verdict.target(card.id).score + _CREDIT * mean(asked) * mean(others) / 100)
    )


def _asked_and_others(verdict: Verdict, card: Card) -> tuple[list[int], list[int]]:
    """The scores of the parts that the card moves, and of those that it leaves alone."""
    scores, moved = verdict.target(card.id).parts, card.recipe.moved()
    asked, others = (
        [scores[part] for part in scores if (part in moved) is wanted] for wanted in (True, False)
    )
    return asked or [0], others or [100]
