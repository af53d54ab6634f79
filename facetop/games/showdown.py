"""Showdown, a game of our own: everybody imitates one card, and the best likeness wins the round."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from enum import auto
from typing import Any, ClassVar

from facetop.games.base import HOST, HostVerb, OpenGame, Term, places, require, sample_in_order, shuffled

FEWEST, MOST = 2, 8
ROUNDS = 7
PERFECT_LIKENESS = 100


class Phase(Term):
    """The phase of a Showdown game: between rounds, posing, or over."""

    READY = auto()
    POSE = auto()
    OVER = auto()


class Verb(Term):
    """The host's moves in a Showdown: show the card, rate a face, and close the round."""

    REVEAL = auto()
    RATE = auto()
    CLOSE = auto()


class Kind(Term):
    """The kinds of round. A plain Showdown has only the first."""

    COPY_THE_CARD = auto()
    DONT_LAUGH = auto()
    QUICK_THREE = auto()
    COPY_A_PLAYER = auto()
    SIMON_SAYS = auto()
    DUEL = auto()


@dataclass(frozen=True)
class Round:
    """The result of one round of a Showdown."""

    card: str
    # By seat, for those who had one then.
    likeness: tuple[int, ...]
    winners: tuple[int, ...]
    # The points that each of those seats earned.
    gains: tuple[int, ...]
    kind: Kind
    leader: int | None
    # The contestants who took part.
    rated: tuple[int, ...]


@dataclass(frozen=True)
class ShowdownView:
    """A snapshot of a Showdown game's state. `card` is set during a round, and `places` at the end."""

    phase: Phase
    round: int
    rounds: int
    card: str | None
    scores: tuple[int, ...]
    last: Round | None
    places: tuple[int, ...] | None
    # What this round is worth.
    points: int
    away: tuple[int, ...]
    kind: Kind
    # Who leads this round, if anybody does, and who can win it.
    leader: int | None
    contestants: tuple[int, ...]


class Showdown(OpenGame[ShowdownView]):
    """The rules of Showdown: everybody imitates one card, and the best likeness wins the round.

    A round won is one point. Equal likenesses share the round, and equal scores the game.

    Args:
        players: From 2 to 8.
        cards: Their ids.
        seed: Decides the shuffle.
        rounds: No more are played than there are cards.
        ordered: `cards` run from easy to hard, and so will the rounds.
        double_last: The last round is worth two points.

    Raises:
        IllegalMove: The arguments make no game.
    """

    phase: Phase
    BETWEEN = Phase.READY
    HOST_MOVES: ClassVar = {
        Verb.REVEAL: (),
        Verb.RATE: (int, int),
        Verb.CLOSE: (),
        HostVerb.AWARD: (int,),
        HostVerb.VOID: (),
        HostVerb.FINISH: (),
        **OpenGame.SEATING_MOVES,
    }

    def __init__(
        self,
        players: int,
        cards: Iterable[str],
        seed: int = 0,
        *,
        rounds: int = ROUNDS,
        ordered: bool = False,
        double_last: bool = False,
    ) -> None:
        super().__init__(players, FEWEST, MOST)
        require(type(rounds) is int and rounds > 0, "bad_option")
        cards, source = list(cards), random.Random(seed)
        require(cards, "too_few_cards", needed=1, found=0)
        self.rounds, self.double_last = min(rounds, len(cards)), double_last
        self.pile = sample_in_order(cards, self.rounds, source) if ordered else shuffled(cards, source)
        self.played: list[Round] = []
        self.phase = Phase.READY
        self._likeness: dict[int, int] = {}

    @property
    def kind(self) -> Kind:
        """The kind of the present round."""
        return Kind.COPY_THE_CARD

    @property
    def leader(self) -> int | None:
        """The seat that leads the present round, and does not compete in it."""
        return None

    @property
    def contestants(self) -> tuple[int, ...]:
        """The seats that can win the present round."""
        return tuple(self.present)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's points."""
        return tuple(
            sum(one.gains[seat] for one in self.played if seat < len(one.gains))
            for seat in range(self.players)
        )

    def view(self, seat: int | None = None) -> ShowdownView:
        """The state of the game. It has no secrets, so every seat sees the same."""
        scores = self.scores
        return ShowdownView(
            phase=self.phase,
            round=min(len(self.played) + 1, self.rounds),
            rounds=self.rounds,
            card=self.pile[0] if self.phase == Phase.POSE else None,
            scores=scores,
            last=self.played[-1] if self.played else None,
            places=places([-score for score in scores]) if self.over else None,
            points=self._points,
            away=self.away,
            kind=self.kind,
            leader=self.leader,
            contestants=self.contestants,
        )

    @property
    def _points(self) -> int:
        return 2 if self.double_last and len(self.played) + 1 >= self.rounds > 1 else 1

    def _legal_moves(self, seat: int) -> Iterable[tuple[Any, ...]]:
        if seat != HOST:
            return
        if self.phase == Phase.READY:
            yield (Verb.REVEAL,)
        else:
            yield from ((Verb.RATE, other, PERFECT_LIKENESS) for other in self.present)
            yield from ((HostVerb.AWARD, other) for other in self.present)
            yield from ((Verb.CLOSE,), (HostVerb.VOID,))
        yield from self._seating_moves()
        yield (HostVerb.FINISH,)

    def _reveal(self) -> None:
        self._during(Phase.READY)
        self.phase = Phase.POSE

    def _rate(self, seat: int, likeness: int) -> None:
        self._during(Phase.POSE)
        require(seat in self.present, "no_such_seat")
        require(0 <= likeness <= PERFECT_LIKENESS, "malformed_move")
        self._likeness[seat] = max(self._likeness.get(seat, 0), likeness)

    def _close(self) -> None:
        self._during(Phase.POSE)
        best = max((self._likeness[seat] for seat in self._rated), default=0)
        self._end_round(tuple(seat for seat in self._rated if self._likeness[seat] == best > 0))

    def _award(self, seat: int) -> None:
        self._during(Phase.POSE)
        require(seat in self.present, "no_such_seat")
        self._end_round((seat,))

    def _void(self) -> None:
        self._during(Phase.POSE)
        self._end_round(())

    def _finish(self) -> None:
        self.phase = Phase.OVER

    @property
    def _rated(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.contestants if seat in self._likeness)

    def _gains(self, winners: tuple[int, ...]) -> dict[int, int]:
        """The points that the present round gives, by seat."""
        return dict.fromkeys(winners, self._points)

    def _end_round(self, winners: tuple[int, ...]) -> None:
        likeness = tuple(self._likeness.get(seat, 0) for seat in range(self.players))
        earned = self._gains(winners)
        gains = tuple(earned.get(seat, 0) for seat in range(self.players))
        self.played.append(
            Round(self.pile.pop(0), likeness, winners, gains, self.kind, self.leader, self._rated)
        )
        self._likeness = {}
        self.phase = Phase.OVER if len(self.played) == self.rounds else Phase.READY
