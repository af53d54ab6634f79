"""How one player's round of a Showdown went."""

from enum import Enum, auto
from typing import NamedTuple

from facetop.party.cue import Phrase
from facetop.party.highlights import Picture, Snapshot


class Feat(Enum):
    """What there is to say of a player's round, beyond its rating."""

    MATCHED = auto()
    ALL_RIGHT = auto()
    KEPT_STRAIGHT = auto()
    LAUGHED = auto()
    HID = auto()
    TRICKED = auto()


class Result(NamedTuple):
    """One player's round.

    Attributes:
        rating: From 0 to 100. It decides the places.
        label: The result as the players count it, such as "87%" or "2 of 3".
        picture: Their frozen face.
        snapshot: That face against its card, in a round that had one.
    """

    rating: int
    label: Phrase
    picture: Picture | None = None
    snapshot: Snapshot | None = None
    feat: Feat | None = None
