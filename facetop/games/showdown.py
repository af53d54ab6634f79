"""Showdown, a game of our own: everybody imitates one card, and the best likeness wins the round."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from facetop.games.base import Game, places, require, shuffled

FEWEST, MOST = 2, 8
ROUNDS = 7
PERFECT_LIKENESS = 100


@dataclass(frozen=True)
class Round:
    card: str
    likeness: tuple[int, ...]
    winners: tuple[int, ...]


@dataclass(frozen=True)
class ShowdownView:
    # ready, pose or over.
    phase: str
    round: int
    rounds: int
    card: str | None
    scores: tuple[int, ...]
    last: Round | None
    places: tuple[int, ...] | None


class Showdown(Game):
    """A round won is one point. Equal likenesses share the round, and equal scores the game."""

    HOST_MOVES: ClassVar = {"reveal": (), "rate": (int, int), "close": (), "award": (int,), "void": ()}

    def __init__(self, players: int, cards: Iterable[str], seed: int = 0, *, rounds: int = ROUNDS) -> None:
        super().__init__(players, FEWEST, MOST)
        require(type(rounds) is int and rounds > 0, "bad_option")
        self.pile = shuffled(cards, random.Random(seed))
        require(self.pile, "too_few_cards", needed=1, found=0)
        self.rounds = min(rounds, len(self.pile))
        self.played: list[Round] = []
        self.phase = "ready"
        self._likeness = [0] * players

    def view(self, seat: int | None = None) -> ShowdownView:
        scores = tuple(sum(n in played.winners for played in self.played) for n in range(self.players))
        return ShowdownView(
            phase=self.phase,
            round=min(len(self.played) + 1, self.rounds),
            rounds=self.rounds,
            card=self.pile[0] if self.phase == "pose" else None,
            scores=scores,
            last=self.played[-1] if self.played else None,
            places=places([-score for score in scores]) if self.over else None,
        )

    def _reveal(self) -> None:
        self._during("ready")
        self.phase = "pose"

    def _rate(self, seat: int, likeness: int) -> None:
        self._during("pose")
        require(0 <= seat < self.players, "no_such_seat")
        require(0 <= likeness <= PERFECT_LIKENESS, "malformed_move")
        self._likeness[seat] = max(self._likeness[seat], likeness)

    def _close(self) -> None:
        self._during("pose")
        best = max(self._likeness)
        self._end_round(tuple(seat for seat, likeness in enumerate(self._likeness) if likeness == best > 0))

    def _award(self, seat: int) -> None:
        self._during("pose")
        require(0 <= seat < self.players, "no_such_seat")
        self._end_round((seat,))

    def _void(self) -> None:
        self._during("pose")
        self._end_round(())

    def _end_round(self, winners: tuple[int, ...]) -> None:
        self.played.append(Round(self.pile.pop(0), tuple(self._likeness), winners))
        self._likeness = [0] * self.players
        self.phase = "over" if len(self.played) == self.rounds else "ready"
