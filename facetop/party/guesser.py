"""The camera as a guesser. It is given what the face looks like, and never the secret."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from facetop.deck import standard_deck
from facetop.games.base import shuffled


class Strength(NamedTuple):
    """A difficulty level of Top Face's computer player: how fast and how reliably it guesses."""

    # From the frozen face to the pick. Chosen by feel: people take some seconds to search 62 cards.
    think_s: float
    # How often it follows its first idea, rather than one of the next three.
    sure: float


STRENGTHS = {"sleepy": Strength(12, 0.4), "fair": Strength(7, 0.7), "sharp": Strength(3, 1.0)}


def guess(
    ranking: Sequence[str], open_cards: Sequence[str], strength: str, dice: random.Random
) -> str | None:
    """Choose the card that the computer player guesses, or None if no ranked card may be picked.

    Args:
        ranking: The cards by their likeness to the face, best first.
        open_cards: The cards that it may pick.
        strength: A key of `STRENGTHS`.
        dice: Decides when it errs.
    """
    ideas = [card for card in ranking if card in open_cards]
    if len(ideas) > 1 and dice.random() >= STRENGTHS[strength].sure:
        return dice.choice(ideas[1:4])
    return ideas[0] if ideas else None


def rank_by_similarity(shown: str, cards: Sequence[str], dice: random.Random) -> list[str]:
    """Rank `cards` by similarity to the card `shown`, for when one computer player guesses another's face.

    Standard cards rank by how many parts of the face differ. Any other card only equals `shown` or does not.
    `dice` breaks ties.
    """
    deck = standard_deck()

    def differences(card: str) -> int:
        if card in deck and shown in deck:
            return sum(a != b for a, b in zip(deck[card].recipe, deck[shown].recipe, strict=True))
        return int(card != shown)

    return sorted(shuffled(cards, dice), key=differences)
