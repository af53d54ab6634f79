"""Players whom this computer already knows from practice."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from facetop.deck import Card, Deck
from facetop.names import name_key
from facetop.party.seats import Seat

if TYPE_CHECKING:
    from facetop.judge import PersonalModel


class Regular(NamedTuple):
    """What a party game uses of a player's profile: cards they cannot make, personal model and consent."""

    # The cards that this player cannot make.
    spared: tuple[str, ...] = ()
    personal: "PersonalModel | None" = None
    may_store_face: bool = False


def seated(seats: Sequence[Seat], regulars: Mapping[str, Regular]) -> list[Regular]:
    """Match each seat to its player's profile data by name; an empty `Regular` where there is none."""
    by_key = {name_key(name): regular for name, regular in regulars.items()}
    return [Regular() if seat.camera else by_key.get(name_key(seat.name), Regular()) for seat in seats]


def for_everybody(deck: Deck, seats: Sequence[Seat], regulars: Mapping[str, Regular]) -> list[Card]:
    """The cards that every player can make, or the whole deck if there is none."""
    spared = {card for regular in seated(seats, regulars) for card in regular.spared}
    return [card for card in deck if card.id not in spared] or list(deck)
