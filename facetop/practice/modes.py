"""The ways to play cards in front of the camera, and the cards that each deals."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from facetop.deck import Card, Deck
from facetop.errors import FacetopError
from facetop.i18n import gettext_noop, tr
from facetop.practice.routine import easiest_first, routine
from facetop.profiles import Profile


@dataclass(frozen=True)
class Mode:
    """The rules of one kind of solo game: its clocks, its number of cards and how much help it gives."""

    # As it is stored with each attempt.
    key: str
    title: str
    # A game with a clock deals until it runs out; one without ends with its cards.
    clock_s: float | None = None
    # After this long a card is missed, so that play never waits for a key.
    card_s: float | None = None
    # How long the best frame stands beside the card, or longer if the coach has more to say.
    review_s: float = 2.5
    countdown_s: float = 0.0
    # The card shows for this long and then hides, as do hints and part meters.
    peek_s: float = 0.0
    cards: int | None = None
    # The character adds a part only once the player has made the last.
    guided: bool = False
    # If set, the cards then come a second time, whole, with this long for each.
    second_pass_s: float | None = None


FIRST = Mode("first", gettext_noop("Your first card"), guided=True, review_s=3.5)
PRACTICE = Mode("practice", gettext_noop("Quick round"), card_s=30, cards=10)
SINGLE = Mode("single", gettext_noop("One card"), review_s=4, guided=True)
LESSON = Mode("course", gettext_noop("Lesson"), card_s=30, guided=True, second_pass_s=12)
ROUTINE = Mode("routine", gettext_noop("Today’s routine"), clock_s=300, card_s=20, countdown_s=3)
RUSH = Mode("rush", gettext_noop("Rush"), clock_s=60, card_s=8, review_s=0.6, countdown_s=3)
MEMORY = Mode("memory", gettext_noop("Memory"), card_s=12, countdown_s=3, peek_s=2, cards=8)
# A quick round opens with this many of the easiest cards.
EASY_CARDS = 3


def deal(
    mode: Mode, profile: Profile, deck: Deck, seed: int, today: date, chosen: Sequence[Card] | None = None
) -> list[Card]:
    """Choose and order the cards of one game.

    Args:
        mode: The kind of game. Only SINGLE may play a card that was put aside.
        profile: The player.
        deck: The deck in play.
        seed: For the shuffle.
        today: Decides which cards are due in a routine.
        chosen: Cards to play in this order, in place of a deal.

    Raises:
        FacetopError: No playable card is left.
    """
    cards = profile.playable(deck)
    if chosen:
        cards = [card for card in chosen if mode is SINGLE or card in cards]
    if not cards:
        raise FacetopError(tr("Every card is put aside or needs a skipped part. Bring one back to play."))
    if chosen:
        return cards
    if mode is ROUTINE:
        return routine(cards, profile.mastery(deck), today)
    random.Random(seed).shuffle(cards)
    if mode is PRACTICE:
        easy = easiest_first(cards)[:EASY_CARDS]
        cards = easy + [card for card in cards if card not in easy]
    return cards[: mode.cards]
