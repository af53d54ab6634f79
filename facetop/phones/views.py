"""What a phone is told of a game: its seat's view, field by field."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

from facetop.party import TOP_FACE, TOUTAFE, Table, TableView
from facetop.party.seats import likeness_key


def seat_of(table: Table[Any], name: str) -> int | None:
    """A guest holds the seat that bears their name."""
    key = likeness_key(name)
    seats = enumerate(table.seats)
    return next((n for n, seat in seats if not seat.camera and likeness_key(seat.name) == key), None)


def phone_view(table: Table[Any], name: str, away: Callable[[str], bool]) -> dict[str, Any]:
    # Not `face_on_show`: the laptop shows a camera seat's face, but its card's id would be the answer.
    seat = seat_of(table, name)
    view = table.view(seat)
    return {
        "kind": view.kind,
        "seat": seat,
        "seats": [
            {"name": one.name, "camera": bool(one.camera), "away": away(one.name)} for one in view.seats
        ],
        "moment": view.moment,
        "paused": view.paused,
        "seconds_left": view.seconds_left,
        "your_move": seat is not None and _to_move(view, seat),
        "game": _plain(view.game),
    }


def _to_move(view: TableView, seat: int) -> bool:
    game = view.game
    if view.kind == TOP_FACE:
        return not view.paused and (game.may_pick or (game.phase in ("draw", "look") and seat == game.active))
    if view.kind != TOUTAFE or game.phase == "over":
        return False
    if game.phase == "build":
        return not game.built[seat]
    return seat == (game.trusted if game.phase == "pick" else game.master)


def _plain(value: Any) -> Any:
    """As `dataclasses.asdict`, less its copy of every card id for every phone at every tap."""
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple) and value and is_dataclass(value[0]):
        return [_plain(item) for item in value]
    return value
