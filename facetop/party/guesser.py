"""The camera as a guesser. It is given what the face looks like, and never the secret."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from facetop.deck import Card, Deck


class Strength(NamedTuple):
    # From the frozen face to the pick. Chosen by feel: people take some seconds to search 62 cards.
    think_s: float
    # How often it follows its first idea, rather than one of the next three.
    sure: float


STRENGTHS = {"sleepy": Strength(12, 0.4), "fair": Strength(7, 0.7), "sharp": Strength(3, 1.0)}


def guess(
    ranking: Sequence[str], open_cards: Sequence[str], strength: str, dice: random.Random
) -> str | None:
    """One of `open_cards`. `ranking` lists cards by their likeness to the face, best first."""
    ideas = [card for card in ranking if card in open_cards]
    if len(ideas) > 1 and dice.random() >= STRENGTHS[strength].sure:
        return dice.choice(ideas[1:4])
    return ideas[0] if ideas else None


def ranking_of_drawing(shown: Card, deck: Deck) -> list[str]:
    """On a camera's turn the face on show is a card's own picture, whose parts are plain to see."""

    def differences(card: Card) -> tuple[int, bool]:
        return sum(a != b for a, b in zip(card.recipe, shown.recipe, strict=True)), card.id != shown.id

    return [card.id for card in sorted(deck, key=differences)]
