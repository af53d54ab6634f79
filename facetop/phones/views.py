"""What a phone is told of a game: its seat's view, field by field."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

from facetop.i18n import LANGUAGES
from facetop.party import AnyTable, Evening
from facetop.party.cue import Phrase


def phone_view(table: AnyTable, name: str, away: Callable[[str], bool]) -> dict[str, Any]:
    """What one guest's phone is told of a game, as plain data for JSON.

    Args:
        table: The game.
        name: The guest's name. One who has no seat gets an onlooker's view.
        away: Says, given a name, whether that player's phone is out of reach.
    """
    seat = table.seat_of(name)
    view = table.view(seat)
    return {
        "kind": view.kind,
        "seat": seat,
        "seats": [
            {"name": one.name, "camera": bool(one.camera), "away": away(one.name), "colour": colour}
            for one, colour in zip(view.seats, table.colours, strict=True)
        ],
        "moment": view.moment,
        "paused": view.paused,
        "withheld": table.over and table.withholding,
        "seconds_left": view.seconds_left,
        "your_move": seat in table.to_move(),
        "cue": _plain(view.cue),
        "game": _plain(view.game),
    }


def evening_view(evening: Evening) -> dict[str, Any]:
    """What every phone is told between games: the camera's instruction, and the running score."""
    players = [
        {"name": one.name, "colour": one.colour, "points": evening.points(one.name)}
        for one in evening.players
        if one.person or evening.points(one.name)
    ]
    return {"cue": _plain(evening.cue), "players": players}


def _plain(value: Any) -> Any:
    """As `dataclasses.asdict`, less its copy of every card id for every phone. A phrase is translated."""
    if isinstance(value, Phrase):
        return {code: value.into(code) for code in LANGUAGES} if value else None
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple) and value and is_dataclass(value[0]):
        return [_plain(item) for item in value]
    return value
