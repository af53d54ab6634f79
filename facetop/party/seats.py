"""Who sits at the table."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from facetop.errors import FacetopError
from facetop.games.topface import FEWEST, MOST
from facetop.i18n import tr
from facetop.party.refusals import Refused

# What a score chip can show of eight players, and a phone of one.
LONGEST_NAME = 20
_JOINERS = "\u200c\u200d"


class Seat(NamedTuple):
    name: str
    # The strength of the camera that sits here; empty for a person.
    camera: str = ""


def tidy(text: str) -> str:
    """One line with single spaces, less control and direction marks. Joiners stay, for emoji and Persian."""
    kept = (
        sign
        for sign in unicodedata.normalize("NFC", text)
        if sign.isspace() or sign in _JOINERS or unicodedata.category(sign) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(kept).split()).strip(_JOINERS + " ")


# Phones look their names up hundreds of times for each tap.
@lru_cache(maxsize=256)
def likeness_key(text: str) -> str:
    """Equal for texts that people would take for the same."""
    return unicodedata.normalize("NFKC", text).casefold()


def people(names: Sequence[str]) -> tuple[Seat, ...]:
    """Seats for these names, which must be there, short and different."""
    seats: dict[str, Seat] = {}
    for number, name in enumerate(map(tidy, names), 1):
        if not name:
            raise FacetopError(
                tr("Player {number} has no name. Type one, or remove the player.", number=number)
            )
        if len(name) > LONGEST_NAME:
            raise FacetopError(
                tr(
                    "The name of player {number} is too long. Keep it to {most} characters.",
                    number=number,
                    most=LONGEST_NAME,
                )
            )
        if likeness_key(name) in seats:
            raise FacetopError(tr("Two players are called {name}. Add an initial or a nickname.", name=name))
        seats[likeness_key(name)] = Seat(name)
    return tuple(seats.values())


def with_cameras(seats: Sequence[Seat], strength: str) -> tuple[Seat, ...]:
    """Add the camera's seat; two for a lone player, because Top Face takes three."""
    if not 1 <= len(seats) < MOST:
        raise Refused("player_count", fewest=1, most=MOST - 1)
    taken = {likeness_key(seat.name) for seat in seats}
    names = [tr("Camera"), *(f"{tr('Camera')} {n}" for n in range(2, MOST + 2))]
    free = [name for name in names if likeness_key(name) not in taken]
    return (*seats, *(Seat(name, strength) for name in free[: max(1, FEWEST - len(seats))]))
