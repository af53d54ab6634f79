"""What the games share: moves, the one gate, and named refusals."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

T = TypeVar("T")
# The seat of the table itself: its timers, and the host's rulings. Never a player.
HOST = -1
# Longer than any card id or word, so that nothing large is ever logged.
MAX_TEXT = 200


class IllegalMove(Exception):
    """A move or a set-up that the rules refuse. `reason` names why, and `details` fill its message."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class Move(NamedTuple):
    """Plain data, so that it can be stored or sent: `Move(2, "pick", ("kiss", 1200, 0.1))`."""

    seat: int
    verb: str
    args: tuple[Any, ...] = ()


def require(condition: object, reason: str, **details: object) -> None:
    if not condition:
        raise IllegalMove(reason, **details)


def shuffled(items: Iterable[T], source: random.Random) -> list[T]:
    """Python keeps only `random()` stable between versions, and a saved game must replay on the next."""
    return sorted(items, key=lambda _: source.random())


def places(keys: Sequence[Any]) -> tuple[int, ...]:
    """Each seat's place from 1, the lowest key first. Equal keys share a place."""
    return tuple(1 + sum(other < key for other in keys) for key in keys)


def _fits(value: object, kind: type) -> bool:
    if kind is float:
        return (
            isinstance(value, int | float)
            and not isinstance(value, bool)
            and 0 <= value < 1e12
            and math.isfinite(value)
        )
    return type(value) is kind and (not isinstance(value, str) or len(value) <= MAX_TEXT)


class Game:
    """A seeded game whose state changes only in `play`.

    A verb is handled by the method `_verb`, which makes all its checks before it changes anything.
    """

    # Each verb's argument types. A float is a finite number that is not negative.
    PLAYER_MOVES: ClassVar[dict[str, tuple[type, ...]]] = {}
    HOST_MOVES: ClassVar[dict[str, tuple[type, ...]]] = {}

    def __init__(self, players: int, fewest: int, most: int) -> None:
        require(type(players) is int and fewest <= players <= most, "player_count", fewest=fewest, most=most)
        self.players = players
        self.phase = ""
        self.log: list[Move] = []

    @property
    def over(self) -> bool:
        return self.phase == "over"

    def play(self, move: Move) -> None:
        """The gate: apply `move`, or raise IllegalMove and change nothing."""
        seat, verb, args = move
        require(type(seat) is int and HOST <= seat < self.players, "no_such_seat")
        require(
            isinstance(verb, str) and (verb in self.PLAYER_MOVES or verb in self.HOST_MOVES), "unknown_move"
        )
        kinds = (self.HOST_MOVES if seat == HOST else self.PLAYER_MOVES).get(verb)
        if kinds is None:
            raise IllegalMove("not_your_move")
        require(isinstance(args, tuple | list) and len(args) == len(kinds), "malformed_move")
        require(all(map(_fits, args, kinds)), "malformed_move")
        require(not self.over, "game_over")
        handler: Callable[..., None] = getattr(self, f"_{verb}")
        handler(*args) if seat == HOST else handler(seat, *args)
        self.log.append(Move(seat, verb, tuple(args)))

    def view(self, seat: int | None = None) -> Any:
        """What `seat` may see; None is an onlooker."""
        raise NotImplementedError

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players

    def _during(self, *phases: str) -> None:
        require(self.phase in phases, "wrong_moment")
