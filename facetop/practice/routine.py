"""Today's routine: the cards that are due, and a few new ones."""

from collections.abc import Iterable, Mapping
from datetime import date

from facetop.deck import Card
from facetop.profiles import Mastery

# Five minutes go through this many about twice.
ROUTINE_CARDS = 20
# Places kept for new cards, so that a backlog never keeps them out for good.
NEW_A_DAY = 5
# Five minutes take at least this many, even if each is missed. With fewer, the routine was cut short.
DONE_CARDS = 8


def easiest_first(cards: Iterable[Card]) -> list[Card]:
    """The cards sorted by how many parts of the face they move, the fewest first."""
    return sorted(cards, key=lambda card: max(1, len(card.recipe.moved())))


def for_today(
    cards: Iterable[Card], mastery: Mapping[str, Mastery], today: date
) -> tuple[list[Card], list[Card]]:
    """The cards that are due today, weakest first, and the new ones to add.

    Args:
        cards: The cards that the player plays.
        mastery: The player's record, by card id.
        today: The day of the routine.
    """
    cards = list(cards)
    new = easiest_first(card for card in cards if card.id not in mastery)[:NEW_A_DAY]
    known = [card for card in cards if card.id in mastery]
    due = [card for card in known if date.fromtimestamp(mastery[card.id].due or 0) <= today]
    due.sort(key=lambda card: mastery[card.id].level or 0)
    return due[: ROUTINE_CARDS - len(new) - 1], new


def routine(cards: Iterable[Card], mastery: Mapping[str, Mastery], today: date) -> list[Card]:
    """Choose today's practice cards: a sure win, those due for review, a few new ones, and then others.

    The arguments are those of `for_today`.
    """
    cards = easiest_first(cards)
    due, new = for_today(cards, mastery, today)
    others = [card for card in cards if card not in due and card not in new]
    others.sort(key=lambda card: (card.id not in mastery, mastery.get(card.id, Mastery()).due or 0))
    won = [card for card in cards if mastery.get(card.id, Mastery()).stars]
    # With no win yet, the easiest card that has not been missed.
    opener = (
        max(won, key=lambda card: mastery[card.id].level or 0) if won else next(iter([*new, *cards]), None)
    )
    ordered = [card for card in (*due, *new, *others) if card is not opener]
    return [opener, *ordered][:ROUTINE_CARDS] if opener else []
