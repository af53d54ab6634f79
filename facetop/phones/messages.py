"""What a phone may say. Anything else is malformed."""

import json
from typing import Any

from facetop.party import Refused

_FIELDS: dict[str, dict[str, type]] = {
    "hello": {"token": str, "secret": str},
    "code": {"code": str},
    "join": {"name": str},
    # There is no seat: a move is always the sender's own.
    "move": {"game": str, "moment": int, "verb": str, "args": list},
    "rename": {"name": str},
}
PING, PONG = '{"type":"ping"}', '{"type":"pong"}'


def encode(kind: str, /, **fields: object) -> str:
    """A message of that type and those fields, as compact JSON."""
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))


def decode(text: str | bytes) -> tuple[str, dict[str, Any], int | None]:
    """Parse a phone's message. Raises Refused if it is malformed.

    Returns:
        Its type, its fields, and the milliseconds on the phone's clock at which it was sent, if it says.
    """
    try:
        fields = json.loads(text) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        fields = None
    kind = fields.pop("type", None) if isinstance(fields, dict) else None
    if not isinstance(kind, str) or not isinstance(fields, dict):
        raise Refused("malformed_move")
    sent_ms = fields.pop("at", None)
    if sent_ms is not None and not (type(sent_ms) is int and 0 <= sent_ms < 1e15):
        raise Refused("malformed_move")
    if {name: type(value) for name, value in fields.items()} != _FIELDS.get(kind):
        raise Refused("malformed_move")
    return kind, fields, sent_ms
