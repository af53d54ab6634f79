"""The ways to play in front of the camera, and the cards that each deals."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from facetop.deck import Card, Deck
from facetop.errors import FacetopError
from facetop.i18n import later, tr
from facetop.practice.course import easiest_first, routine
from facetop.profiles.profile import Profile


@dataclass(frozen=True)
class Mode:
    key: str
    title: str
    # A game with a clock deals until it runs out; one without ends with its cards.
    clock_s: float | None = None
    # After this long a card is missed, so that play never waits for a key.
    card_s: float | None = None
    # How long the best frame stands beside the card.
    review_s: float = 3.0
    countdown_s: float = 0.0
    # The card shows for this long and then hides, as do hints and part meters.
    peek_s: float = 0.0
    cards: int | None = None


PRACTICE = Mode("practice", later("Practice"), card_s=30, cards=10)
SINGLE = Mode("single", later("One card"), review_s=5)
COURSE = Mode("course", later("Course"), card_s=20)
ROUTINE = Mode("routine", later("Daily routine"), clock_s=300, card_s=20, countdown_s=5)
RUSH = Mode("rush", later("Rush"), clock_s=60, card_s=8, review_s=0.6, countdown_s=3)
MEMORY = Mode("memory", later("Memory"), card_s=12, countdown_s=3, peek_s=2, cards=8)
# A practice round opens with this many of the easiest cards.
WARM_UP_CARDS = 3


def deal(
    mode: Mode, profile: Profile, deck: Deck, seed: int, today: date, chosen: Sequence[Card] | None = None
) -> list[Card]:
    """`chosen` cards keep their order. Only a card that is asked for singly may be one that was put aside."""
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
        warm_up = easiest_first(cards)[:WARM_UP_CARDS]
        cards = warm_up + [card for card in cards if card not in warm_up]
    return cards[: mode.cards]
