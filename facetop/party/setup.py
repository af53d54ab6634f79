"""All that is needed to start a game, or to start it again from its log."""

import json
import secrets
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from facetop.games import Game
from facetop.party.guesser import STRENGTHS
from facetop.party.refusals import in_words
from facetop.party.registry import GAMES, GameEntry, Options
from facetop.party.seats import Seat

O = TypeVar("O", bound=Options)  # noqa: E741


class UnknownGame(Exception):
    """Raised for a saved set-up whose kind of game is not registered, and so is from a newer facetop."""


def _new_seed() -> int:
    return secrets.randbits(62)


@dataclass(frozen=True)
class Setup(Generic[O]):
    """The parameters that start a game: its kind, players, options and random seed.

    The seed gives every secret away, so a set-up is never shown to a player.
    """

    kind: str
    # Those who began the game. Who joined later is in its log.
    seats: tuple[Seat, ...]
    options: O
    # For a turn of Top Face; zero for no timer.
    timer_s: int = 0
    camera: bool = False
    deck: str = ""
    seed: int = field(default_factory=_new_seed)

    @property
    def entry(self) -> GameEntry:
        """This kind of game's entry in the registry."""
        return GAMES[self.kind]

    def new_game(self) -> Game[Any]:
        """A fresh engine for this set-up. Raises Refused if the rules do not allow it."""
        with in_words():
            return self.entry.engine(len(self.seats), seed=self.seed, **vars(self.options))

    def reshuffled(self) -> Self:
        """The same set-up with a new seed."""
        return replace(self, seed=_new_seed())

    def dumps(self) -> str:
        """The set-up as JSON, for a saved game."""
        stored = asdict(self)
        return json.dumps({"rules": stored.pop("options"), **stored})

    @classmethod
    def loads(cls, text: str | bytes) -> "Setup[Any]":
        """Read what `dumps` wrote.

        Raises:
            UnknownGame: It names a game that is not registered.
            ValueError, TypeError, KeyError, AttributeError: It is damaged.
        """
        stored = json.loads(text)
        if isinstance(stored["kind"], str) and stored["kind"] not in GAMES:
            raise UnknownGame(stored["kind"])
        options = GAMES[stored["kind"]].options.from_json(stored.pop("rules"))
        setup = Setup(
            **{**stored, "seats": tuple(Seat(*seat) for seat in stored["seats"]), "options": options}
        )
        if (
            "seed" not in stored
            or not all(isinstance(text, str) for text in (setup.deck, *(seat.name for seat in setup.seats)))
            or not all(type(number) is int and number >= 0 for number in (setup.timer_s, setup.seed))
            or not all(seat.camera in ("", *STRENGTHS) for seat in setup.seats)
        ):
            raise ValueError("not a set-up")
        return setup
