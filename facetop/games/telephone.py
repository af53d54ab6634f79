"""Telephone, a game of our own: a grimace is passed from face to face, and the team scores what arrives."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import auto
from typing import Any, ClassVar

from facetop.games.base import HOST, HostVerb, OpenGame, Term, require, sample_in_order

FEWEST, MOST = 3, 8
ROUNDS = 3
PERFECT_LIKENESS = 100
STARS = 3


class Phase(Term):
    """Where a game of Telephone stands: between rounds, passing a grimace along, or over."""

    READY = auto()
    CHAIN = auto()
    OVER = auto()


class Verb(Term):
    """The host's moves in Telephone: deal a card, add a face, close the chain, or give it full marks."""

    DEAL = auto()
    LINK = auto()
    CLOSE = auto()
    CREDIT = auto()


@dataclass(frozen=True)
class Link:
    """One player's turn in a chain: how their face compared with the card."""

    seat: int
    # The card's parts that it shows, and the parts that it moves though the card does not.
    kept: tuple[str, ...]
    added: tuple[str, ...]
    likeness: int


@dataclass(frozen=True)
class Chain:
    """The result of one round of Telephone: the card, each player's link, and the points."""

    card: str
    # What the card asks for. Each that reaches the end is a point.
    parts: tuple[str, ...]
    links: tuple[Link, ...]
    points: int

    def drift(self, place: int) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
        """The face parts that player `place` of the chain dropped, restored and added when copying a face."""
        link = self.links[place]
        kept, added = (self.links[place - 1].kept, self.links[place - 1].added) if place else (self.parts, ())
        return (
            tuple(part for part in kept if part not in link.kept),
            tuple(part for part in link.kept if part not in kept),
            tuple(part for part in link.added if part not in added),
        )


@dataclass(frozen=True)
class TelephoneView:
    """What one seat may know of a game of Telephone. A chain shows only once it has ended."""

    phase: Phase
    round: int
    rounds: int
    # The seats in the order of this chain, and how many of them have had their turn.
    order: tuple[int, ...]
    passed: int
    # The team's points, of those that the chains so far could have earned.
    score: int
    possible: int
    last: Chain | None
    # From 0 to 3, once the game is over.
    stars: int | None
    away: tuple[int, ...]
    # For the first of the chain alone.
    card: str | None


class Telephone(OpenGame[TelephoneView]):
    """The rules of Telephone: the first player copies the card, and each next one the face before.

    The host, who is the camera, plays `link(kept, added, likeness)` for each face in turn, with the names
    of the parts apart by spaces. `credit` gives a chain all its points, and `void` none.

    Each round starts one seat further on.

    Args:
        players: From 3 to 8.
        cards: Each card's id and the parts of the face that it moves, from easy to hard.
        seed: Decides which are played.
        rounds: No more are played than there are cards.

    Raises:
        IllegalMove: The arguments make no game.
    """

    phase: Phase
    BETWEEN = Phase.READY
    HOST_MOVES: ClassVar = {
        Verb.DEAL: (),
        Verb.LINK: (str, str, int),
        Verb.CLOSE: (),
        Verb.CREDIT: (),
        HostVerb.VOID: (),
        HostVerb.FINISH: (),
        **OpenGame.SEATING_MOVES,
    }

    def __init__(
        self, players: int, cards: Mapping[str, Sequence[str]], seed: int = 0, *, rounds: int = ROUNDS
    ) -> None:
        super().__init__(players, FEWEST, MOST)
        require(type(rounds) is int and rounds > 0, "bad_option")
        self.parts = {card: tuple(parts) for card, parts in cards.items() if parts}
        require(self.parts, "too_few_cards", needed=1, found=0)
        self.rounds = min(rounds, len(self.parts))
        self.pile = sample_in_order(list(self.parts), self.rounds, random.Random(seed))
        self.played: list[Chain] = []
        self.phase = Phase.READY
        self._first = 0
        self._links: list[Link] = []

    @property
    def order(self) -> tuple[int, ...]:
        """The seats in the order in which this round's chain passes through them."""
        return tuple(sorted(self.present, key=lambda seat: (seat < self._first, seat)))

    def view(self, seat: int | None = None) -> TelephoneView:
        """What `seat` may see; None is an onlooker. Only the first of the chain sees the card."""
        score, possible = sum(one.points for one in self.played), sum(len(one.parts) for one in self.played)
        return TelephoneView(
            phase=self.phase,
            round=min(len(self.played) + 1, self.rounds),
            rounds=self.rounds,
            order=self.order,
            passed=len(self._links),
            score=score,
            possible=possible,
            last=self.played[-1] if self.played else None,
            stars=int(STARS * score / max(possible, 1) + 0.5) if self.over else None,
            away=self.away,
            card=self.pile[0] if self.phase == Phase.CHAIN and seat == self.order[0] else None,
        )

    def _legal_moves(self, seat: int) -> Iterable[tuple[Any, ...]]:
        if seat != HOST:
            return
        if self.phase == Phase.READY:
            yield (Verb.DEAL,)
        else:
            yield (Verb.CLOSE,) if len(self._links) == len(self.order) else (Verb.LINK, "", "", 0)
            yield from ((Verb.CREDIT,), (HostVerb.VOID,))
        yield from self._seating_moves()
        yield (HostVerb.FINISH,)

    def _deal(self) -> None:
        self._during(Phase.READY)
        self.phase = Phase.CHAIN

    def _link(self, kept: str, added: str, likeness: int) -> None:
        self._during(Phase.CHAIN)
        require(len(self._links) < len(self.order), "wrong_moment")
        asked = self.parts[self.pile[0]]
        require(0 <= likeness <= PERFECT_LIKENESS and set(kept.split()) <= set(asked), "malformed_move")
        shown = tuple(part for part in asked if part in kept.split())
        self._links.append(Link(self.order[len(self._links)], shown, tuple(added.split()), likeness))

    def _close(self) -> None:
        self._during(Phase.CHAIN)
        require(len(self._links) == len(self.order), "wrong_moment")
        self._end_round(len(self._links[-1].kept))

    def _credit(self) -> None:
        self._during(Phase.CHAIN)
        self._end_round(len(self.parts[self.pile[0]]))

    def _void(self) -> None:
        self._during(Phase.CHAIN)
        self._end_round(0)

    def _finish(self) -> None:
        self.phase = Phase.OVER

    def _end_round(self, points: int) -> None:
        card = self.pile.pop(0)
        self.played.append(Chain(card, self.parts[card], tuple(self._links), points))
        self._first, self._links = self.left_of(self.order[0]), []
        self.phase = Phase.OVER if len(self.played) == self.rounds else Phase.READY
