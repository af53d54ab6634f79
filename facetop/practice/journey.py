"""The journey: named lessons that open one after another, and the hats that stars earn."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from facetop.deck import Card, Deck
from facetop.i18n import gettext_noop, tr
from facetop.practice.routine import easiest_first
from facetop.profiles import Mastery

# About a minute of play, each card twice.
LESSON_CARDS = 5
# Winning this share of a lesson's cards opens the next, so that one hard card never blocks the way.
PASS_SHARE = 0.6
# An own deck has a standard lesson if it holds this many of that lesson's cards.
_FEWEST_STANDARD_CARDS = 3
# The first three teach every move by itself. The first card of each stands for it on the map.
_STANDARD_LESSONS = {
    gettext_noop("Funny mouths"): "grin gape kiss smile oh",
    gettext_noop("Eyes and brows"): "owl sleep angry wink spy",
    gettext_noop("Cheeky monkeys"): "tongue puff sad hmm disgust",
    gettext_noop("Big surprises"): "surprise hopeful jackpot ghost oops",
    gettext_noop("Bedtime"): "yawn bliss nap howl snore",
    gettext_noop("The baddies"): "pirate villain shark roar zombie",
    gettext_noop("Sweethearts"): "angel selfie smooch charmer lovebird star",
    gettext_noop("Secret agents"): "detective sly busted behind whistle zipped",
    gettext_noop("A bad mood"): "lemon sob sulk brat yuck",
    gettext_noop("Deep thoughts"): "puzzled snob gossip doubt thinker",
    gettext_noop("At the zoo"): "doggy duck puppy hamster blowfish",
    gettext_noop("The grand finale"): "raspberry doctor cheeky volcano diver",
}


@dataclass(frozen=True)
class Lesson:
    """One level of the practice course: a named group of cards, with one player's progress through it."""

    number: int
    name: str
    # Its cards, less those that this player does not play.
    cards: tuple[Card, ...]
    stars: int
    # How many more of its cards must be won before the next lesson opens.
    to_win: int
    open: bool


class Hat(NamedTuple):
    """A reward that the player can wear on camera, and the total of stars that unlocks it."""

    # The standard card whose character wears it.
    card: str
    name: str
    stars: int


# The first win earns the first. The last takes about two and a half stars for each standard card.
HATS = (
    Hat("puff", gettext_noop("Party hat"), 1),
    Hat("tongue", gettext_noop("Cap"), 10),
    Hat("puppy", gettext_noop("Bow"), 20),
    Hat("lemon", gettext_noop("Chef’s hat"), 30),
    Hat("sleep", gettext_noop("Nightcap"), 42),
    Hat("pirate", gettext_noop("Pirate’s hat"), 54),
    Hat("lovebird", gettext_noop("Flower"), 66),
    Hat("spy", gettext_noop("Spy’s hat"), 78),
    Hat("raspberry", gettext_noop("Woolly hat"), 90),
    Hat("zipped", gettext_noop("Headphones"), 102),
    Hat("sad", gettext_noop("Sun hat"), 114),
    Hat("diver", gettext_noop("Swimming cap"), 126),
    Hat("angel", gettext_noop("Halo"), 140),
    Hat("snob", gettext_noop("Crown"), 155),
)


def hats_earned(stars: int) -> list[Hat]:
    """The hats that this many stars unlock, the cheapest first."""
    return [hat for hat in HATS if hat.stars <= stars]


def next_hat(stars: int) -> Hat | None:
    """The cheapest hat that this many stars do not yet unlock; None once all are earned."""
    return next((hat for hat in HATS if hat.stars > stars), None)


def lessons(deck: Deck, playable: Iterable[Card], mastery: Mapping[str, Mastery]) -> list[Lesson]:
    """Split a deck into the practice course's lessons, with one player's progress on each.

    They are cut from the whole deck, so a card that is put aside renumbers none.

    Args:
        deck: The deck in play.
        playable: Those of its cards that this player plays.
        mastery: The player's record, by card id.
    """
    allowed, journey = set(playable), list[Lesson]()
    numbers = itertools.count(1)
    # The standard lessons and the deck's own each open in turn, and neither waits for the other.
    for course in _courses(deck):
        reached = True
        for name, group in course:
            number = next(numbers)
            if cards := tuple(card for card in group if card in allowed):
                stars = [mastery.get(card.id, Mastery()).stars for card in cards]
                to_win = max(math.ceil(PASS_SHARE * len(cards) - 1e-9) - sum(map(bool, stars)), 0)
                # One whose every card was won elsewhere is open too.
                is_open = reached or all(stars)
                journey.append(Lesson(number, name, cards, sum(stars), to_win, is_open))
                reached = is_open and not to_win
    return journey


def next_lesson(journey: list[Lesson]) -> Lesson | None:
    """The lesson to suggest: the first that is not passed, or else the one with fewest stars a card."""
    weakest = min(journey, key=lambda lesson: lesson.stars / len(lesson.cards), default=None)
    return next((lesson for lesson in journey if lesson.to_win), weakest)


def _courses(deck: Deck) -> tuple[list[tuple[str, list[Card]]], ...]:
    """The deck's standard lessons, then lessons of its other cards. Each lesson is a name and its cards."""
    standard = []
    for name, ids in _STANDARD_LESSONS.items():
        cards = [deck[id] for id in ids.split() if id in deck and deck[id].is_standard]
        if len(cards) >= _FEWEST_STANDARD_CARDS:
            standard.append((tr(name), cards))
    taught = {card.id for _, cards in standard for card in cards}
    others = easiest_first(card for card in deck if card.id not in taught)
    count = math.ceil(len(others) / LESSON_CARDS)
    groups = [others[n * len(others) // count : (n + 1) * len(others) // count] for n in range(count)]
    return standard, [(tr("{card} and friends", card=group[0].name), group) for group in groups]
