"""A word on why each face of a Showdown got its place."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from facetop.party.highlights import PRAISED, Snapshot


class Reason(Enum):
    """The kinds of comment on a face in a Showdown, such as best brows, or looks like another card."""

    # Each of these three names a part of the face.
    BEST = auto()
    WEAK = auto()
    HIDDEN = auto()
    # This one names a card.
    LOOKS_LIKE = auto()
    MATCH = auto()
    CLOSEST = auto()
    ODD = auto()
    AT_REST = auto()
    MOVED = auto()
    NOT_SEEN = auto()


class Remark(NamedTuple):
    """A comment on one face: its kind, and the part or card that it is about."""

    reason: Reason
    about: str = ""


def remarks(ranked: Sequence[int], snapshots: Mapping[int, Snapshot]) -> dict[int, Remark]:
    """Choose a comment on each player's face in a Showdown round, by seat. `ranked` has the best first."""
    said: dict[int, Remark] = {}
    pulled = {
        seat: one for seat in ranked if (one := snapshots.get(seat)) and one.held and not one.hidden_part
    }
    asked_parts = next(iter(pulled.values())).card.recipe.moved() if pulled else {}
    for part in asked_parts:
        top = max(one.parts.get(part, 0) for one in pulled.values())
        holders = [seat for seat, one in pulled.items() if one.parts.get(part) == top and seat not in said]
        if holders and top >= PRAISED:
            said[holders[0]] = Remark(Reason.BEST, part)
    return {seat: said.get(seat) or _remark(snapshots.get(seat), seat == ranked[0]) for seat in ranked}


def _remark(snapshot: Snapshot | None, leads: bool) -> Remark:
    if snapshot is None:
        return Remark(Reason.NOT_SEEN)
    if snapshot.hidden_part:
        return Remark(Reason.HIDDEN, snapshot.hidden_part)
    if snapshot.at_rest or not snapshot.held:
        return Remark(Reason.AT_REST if snapshot.at_rest else Reason.MOVED)
    if snapshot.match or leads:
        return Remark(Reason.MATCH if snapshot.match else Reason.CLOSEST)
    if snapshot.looks_like and snapshot.looks_like != snapshot.card.id:
        return Remark(Reason.LOOKS_LIKE, snapshot.looks_like)
    return Remark(Reason.WEAK, snapshot.weak_part) if snapshot.weak_part else Remark(Reason.ODD)
