"""How hard a card is to pull, for games that climb and for children's tables."""

from collections.abc import Iterable

from facetop.deck import Card

CHILDREN_SIZES = (12, 20)
# By feel: what a five-year-old does at once counts 1, and what many adults cannot do counts 3.
_EFFORT: dict[str, dict[str, float]] = {
    "brows": {"up": 1.5, "down": 2},
    "eyes": {"shut": 1, "wide": 1.5, "aside": 2, "squint": 2.5, "wink": 3},
    "mouth": {"smile": 1, "grin": 1, "open": 1, "kiss": 1, "tongue": 1, "oh": 1.5, "puff": 1.5, "sad": 2.5},
    "head": {"tilt": 1},
}
_MOST_EFFORT = 3


def difficulty(card: Card) -> float:
    """How hard a card is to imitate: the sum of its movements' efforts, from 1 for a grin to about 6."""
    moved = card.recipe.moved().items()
    return sum(_EFFORT.get(part, {}).get(value, _MOST_EFFORT) for part, value in moved) or _MOST_EFFORT


def table_cards(cards: Iterable[Card], size: int = 0, without: str | None = None) -> list[Card]:
    """Choose a game's cards: sorted from easy to hard, without the background colour `without`.

    With a `size`, only that many of the easiest are kept.
    """
    return sorted((card for card in cards if card.colour != without), key=difficulty)[: size or None]
