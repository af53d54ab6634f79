"""A game is one entry: its engine, its table, its options and its slot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import UnionType
from typing import Any, Self, get_args, get_origin, get_type_hints

from facetop.games import Game

# A slot holds one game at a time. The face games share the camera; the word game runs beside them.
FACES_SLOT, WORDS_SLOT = "faces", "words"


@dataclass(frozen=True)
class Options:
    """The base of a game's options. A subclass has a field for each keyword argument of its engine.

    A field that is added later needs a default which plays as the game did without it.

    The fields' types must be ones that JSON keeps.
    """

    @property
    def card_ids(self) -> list[str]:
        """The cards that the game needs of its deck."""
        return []

    @classmethod
    def from_json(cls, stored: Mapping[str, object]) -> Self:
        """Read stored options. Raises ValueError, TypeError or KeyError unless they fit the fields' types."""
        hints = get_type_hints(cls)
        if not all(_fits(value, hints[name]) for name, value in stored.items()):
            raise ValueError("an option of the wrong type")
        return cls(**stored)


def _fits(value: object, hint: Any) -> bool:
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if kind is UnionType:
        return any(_fits(value, one) for one in inner)
    if isinstance(value, dict) and kind is dict:
        return all(_fits(one, inner[1]) for one in value.values())
    if isinstance(value, list) and kind is list:
        return all(_fits(one, inner[0]) for one in value)
    return type(value) is kind


@dataclass(frozen=True)
class GameEntry:
    """The registry's record of one kind of game: its name, its classes, and the save slot that it uses."""

    # Its name in saved games and to phones. It never changes.
    kind: str
    slot: str
    # Takes the number of players, then `seed` and the options by keyword.
    engine: Callable[..., Game[Any]]
    # `Table` or a subclass. That module imports this one, so the type is left open.
    table: type[Any]
    options: type[Options]


GAMES: dict[str, GameEntry] = {}


def register(entry: GameEntry) -> None:
    """Add a kind of game to the registry, so that it can be started, saved, resumed and played by phone."""
    GAMES[entry.kind] = entry
