"""Players whom this computer already knows from practice."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from facetop.party.seats import Seat, likeness_key

if TYPE_CHECKING:
    from facetop.judge import Personal


class Regular(NamedTuple):
    # The cards that this player cannot make.
    spared: tuple[str, ...] = ()
    personal: "Personal | None" = None


def seated(seats: Sequence[Seat], regulars: Mapping[str, Regular]) -> list[Regular]:
    """For each seat, the regular who bears its name, or a blank one."""
    by_key = {likeness_key(name): regular for name, regular in regulars.items()}
    return [Regular() if seat.camera else by_key.get(likeness_key(seat.name), Regular()) for seat in seats]
