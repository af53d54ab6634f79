"""What the games share: moves, the base class that checks and logs them, and named refusals."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

T = TypeVar("T")
V = TypeVar("V")
# The seat of the table itself: its timers, and the host's rulings. Never a player.
HOST = -1
# Longer than any card id or word, so that nothing large is ever logged.
MAX_TEXT = 200
# Every game's last phase.
OVER = "over"


class Term(StrEnum):
    """The base of the games' string enums.

    A member equals its string, and prints and is stored as that string.
    """

    __repr__ = str.__repr__


class HostVerb(Term):
    """The kinds of move that several games allow the host, who runs the clock and settles disputes."""

    AWARD = auto()
    VOID = auto()
    FINISH = auto()
    JOIN = auto()
    LEAVE = auto()
    REJOIN = auto()


class IllegalMove(Exception):
    """A move or a set-up that the rules refuse. `reason` names why, and `details` fill its message."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class Move(NamedTuple):
    """One move in a game: the player's number, the action and its arguments.

    It is plain data: `Move(2, "pick", ("kiss", 1200, 0.1))`.
    """

    seat: int
    verb: str
    args: tuple[Any, ...] = ()


def require(condition: object, reason: str, **details: object) -> None:
    """Raise `IllegalMove(reason, **details)` unless `condition` holds."""
    if not condition:
        raise IllegalMove(reason, **details)


def shuffled(items: Iterable[T], source: random.Random) -> list[T]:
    """A shuffled list, which is the same on every Python version.

    Python keeps only `random()` stable between versions, and a saved game must replay on the next.
    """
    return sorted(items, key=lambda _: source.random())


def sample_in_order(items: Sequence[T], count: int, source: random.Random) -> list[T]:
    """Draw one item at random from each of `count` equal stretches of `items`, keeping their order."""
    edges = [len(items) * n // count for n in range(count + 1)]
    return [shuffled(items[edges[n] : edges[n + 1]], source)[0] for n in range(count)]


def places(keys: Sequence[Any]) -> tuple[int, ...]:
    """Rank the players from 1 by their sort keys, the lowest first. Equal keys share a place."""
    return tuple(1 + sum(other < key for other in keys) for key in keys)


def _fits(value: object, kind: type) -> bool:
    if kind is float:
        return (
            isinstance(value, int | float)
            and not isinstance(value, bool)
            and 0 <= value < 1e12
            and math.isfinite(value)
        )
    if isinstance(value, str):
        return kind is str and len(value) <= MAX_TEXT
    return type(value) is kind


class Game(Generic[V]):
    """The base class of the games' rules: a seeded state machine that changes only in `play`.

    `V` is the type of its views.

    A subclass lists its verbs, and handles each in the method `_verb`, which makes all its checks before
    it changes anything. It also gives `view` and `_legal_moves`.

    Raises:
        IllegalMove: `players` is not from `fewest` to `most`.
    """

    # Each verb's argument types. A float is a finite number that is not negative.
    PLAYER_MOVES: ClassVar[dict[str, tuple[type, ...]]] = {}
    HOST_MOVES: ClassVar[dict[str, tuple[type, ...]]] = {}

    def __init__(self, players: int, fewest: int, most: int) -> None:
        require(type(players) is int and fewest <= players <= most, "player_count", fewest=fewest, most=most)
        self.players, self.fewest, self.most = players, fewest, most
        self.phase: str = ""
        self.log: list[Move] = []

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.phase == OVER

    def play(self, move: Move) -> None:
        """Apply `move` and add it to `log`.

        Raises:
            IllegalMove: The rules refuse it. Nothing has changed.
        """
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
        if seat == HOST:
            handler(*args)
        else:
            handler(seat, *args)
        self.log.append(Move(seat, verb, tuple(args)))

    def view(self, seat: int | None = None) -> V:
        """The game's state as the player `seat` may see it; None gives a spectator's view."""
        raise NotImplementedError

    def legal_moves(self, seat: int) -> list[Move]:
        """The moves that the player `seat`, or `HOST`, may play now.

        Where an argument is free, such as a time, a name or a word, one value stands for all.
        A player's list tells no more than that player's view does; the host's may.
        """
        if self.over or not HOST <= seat < self.players:
            return []
        return [Move(seat, verb, tuple(args)) for verb, *args in self._legal_moves(seat)]

    def left_of(self, seat: int) -> int:
        """The seat that plays after `seat`."""
        return (seat + 1) % self.players

    def _legal_moves(self, seat: int) -> Iterable[tuple[Any, ...]]:
        """Each as its verb, then its arguments. The game is not over."""
        raise NotImplementedError

    def _during(self, *phases: str) -> None:
        require(self.phase in phases, "wrong_moment")


class OpenGame(Game[V]):
    """A game that players may join and leave between rounds. A seat keeps its number and its score."""

    # The phase between two rounds.
    BETWEEN: ClassVar[str]
    SEATING_MOVES: ClassVar[dict[str, tuple[type, ...]]] = {
        HostVerb.JOIN: (str,),
        HostVerb.LEAVE: (int,),
        HostVerb.REJOIN: (int,),
    }

    def __init__(self, players: int, fewest: int, most: int) -> None:
        super().__init__(players, fewest, most)
        self.away: tuple[int, ...] = ()

    @property
    def present(self) -> list[int]:
        """The seats of the players who have not left."""
        return [seat for seat in range(self.players) if seat not in self.away]

    def left_of(self, seat: int) -> int:
        """The next seat after `seat` whose player has not left."""
        return next((other for other in self.present if other > seat), self.present[0])

    def _seating_moves(self) -> Iterable[tuple[Any, ...]]:
        if self.phase == self.BETWEEN:
            if self.players < self.most and self._can_seat():
                yield HostVerb.JOIN, ""
            yield from ((HostVerb.LEAVE, seat) for seat in self.present if len(self.present) > self.fewest)
            yield from ((HostVerb.REJOIN, seat) for seat in self.away)

    def _can_seat(self) -> bool:
        """Whether there is enough to deal a newcomer."""
        return True

    def _seats_changed(self) -> None:
        """Called after somebody has joined, left or come back."""

    def _join(self, name: str) -> None:
        """The name is only for the log, from which the table reads it."""
        self._during(self.BETWEEN)
        require(self.players < self.most, "player_count", fewest=self.fewest, most=self.most)
        require(self._can_seat(), "no_cards_left")
        self.players += 1
        self._seats_changed()

    def _leave(self, seat: int) -> None:
        self._during(self.BETWEEN)
        require(seat in self.present, "no_such_seat")
        require(len(self.present) > self.fewest, "player_count", fewest=self.fewest, most=self.most)
        self.away = tuple(sorted((*self.away, seat)))
        self._seats_changed()

    def _rejoin(self, seat: int) -> None:
        self._during(self.BETWEEN)
        require(seat in self.away, "no_such_seat")
        self.away = tuple(other for other in self.away if other != seat)
        self._seats_changed()
