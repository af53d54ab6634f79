"""Which cards to play: the course's lessons, and the day's routine."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from facetop.deck import Card
from facetop.profiles.results import Mastery

# About a minute of play.
LESSON_CARDS = 7
# Five minutes go through this many about twice.
ROUTINE_CARDS = 20
# Places kept for new cards, so that a backlog never keeps them out for good.
NEW_A_DAY = 5


@dataclass(frozen=True)
class Lesson:
    number: int
    # How many parts each of its cards moves.
    parts: int
    cards: tuple[Card, ...]
    stars: int
    done: bool


def easiest_first(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=_parts)


def _parts(card: Card) -> int:
    return min(3, max(1, len(card.recipe.moved())))


def lessons(cards: Iterable[Card], playable: Iterable[Card], mastery: Mapping[str, Mastery]) -> list[Lesson]:
    """Lessons are cut from the whole deck, so putting a card aside does not renumber them."""
    cards, allowed = list(cards), {card.id for card in playable}
    groups = []
    for parts in (1, 2, 3):
        level = [card for card in cards if _parts(card) == parts]
        count = math.ceil(len(level) / LESSON_CARDS)
        groups += [
            (parts, level[n * len(level) // count : (n + 1) * len(level) // count]) for n in range(count)
        ]
    course = []
    for number, (parts, group) in enumerate(groups, 1):
        if kept := tuple(card for card in group if card.id in allowed):
            stars = [mastery.get(card.id, Mastery()).stars for card in kept]
            course.append(Lesson(number, parts, kept, sum(stars), all(stars)))
    return course


def routine(cards: Iterable[Card], mastery: Mapping[str, Mastery], today: date) -> list[Card]:
    """The cards that are due, weakest first; then new ones, easiest first; then the soonest due."""
    cards = easiest_first(cards)
    new = [card for card in cards if card.id not in mastery]
    known = sorted((card for card in cards if card.id in mastery), key=lambda card: mastery[card.id].due or 0)
    due = [card for card in known if date.fromtimestamp(mastery[card.id].due or 0) <= today]
    later = known[len(due) :]
    due.sort(key=lambda card: mastery[card.id].level or 0)
    due = due[: ROUTINE_CARDS - len(new[:NEW_A_DAY])]
    return [*due, *new[:NEW_A_DAY], *later, *new[NEW_A_DAY:]][:ROUTINE_CARDS]
