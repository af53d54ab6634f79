"""Who sits at the table."""

from collections.abc import Sequence
from typing import NamedTuple

from facetop.errors import FacetopError
from facetop.games.topface import FEWEST, MOST
from facetop.i18n import tr
from facetop.names import name_key, normalise
from facetop.party.refusals import Refused

# What a score chip can show of eight players, and a phone of one.
LONGEST_NAME = 20


class Seat(NamedTuple):
    """One player in a game: a person, or a computer player (shown as "Camera")."""

    name: str
    # The strength of the camera that sits here; empty for a person.
    camera: str = ""


def people(names: Sequence[str], checked_from: int = 0) -> tuple[Seat, ...]:
    """Check the players' names, and return a seat for each. The first `checked_from` are taken as they are.

    Raises:
        FacetopError: A name is missing, too long or repeated.
    """
    seats = [Seat(name) for name in names[:checked_from]]
    for number, name in enumerate(map(normalise, names[checked_from:]), checked_from + 1):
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
        if any(name_key(name) == name_key(seat.name) for seat in seats):
            raise FacetopError(tr("Two players are called {name}. Add an initial or a nickname.", name=name))
        seats.append(Seat(name))
    return tuple(seats)


def with_cameras(seats: Sequence[Seat], strength: str) -> tuple[Seat, ...]:
    """The seats with a computer player added, or two for a lone person, since Top Face needs three."""
    if not 1 <= len(seats) < MOST:
        raise Refused("player_count", fewest=1, most=MOST - 1)
    taken = {name_key(seat.name) for seat in seats}
    names = [tr("Camera"), *(f"{tr('Camera')} {n}" for n in range(2, MOST + 2))]
    free = [name for name in names if name_key(name) not in taken]
    return (*seats, *(Seat(name, strength) for name in free[: max(1, FEWEST - len(seats))]))
