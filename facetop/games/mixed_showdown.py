"""A Showdown whose rounds are of several kinds, and in which everybody scores by place."""

import math
import random
from collections.abc import Iterable, Sequence

from facetop.games.base import require, shuffled
from facetop.games.showdown import PERFECT_LIKENESS, Kind, Showdown

ROUNDS = len(Kind)
# One player leads these, and at least two others compete.
LED_KINDS, FEWEST_TO_LEAD = (Kind.DONT_LAUGH, Kind.COPY_A_PLAYER), 3
_OPENERS = (Kind.COPY_THE_CARD, Kind.QUICK_THREE)


def mix(rounds: int, players: int, source: random.Random) -> list[str]:
    """Choose the kinds of a game's rounds.

    It opens with an easy one and ends on the duel. No kind comes again until all have come.
    """
    usable = [
        kind for kind in Kind if kind != Kind.DUEL and (players >= FEWEST_TO_LEAD or kind not in LED_KINDS)
    ]
    kinds = shuffled(_OPENERS, source)[:1]
    while len(kinds) < rounds - 1:
        others = (kind for kind in usable if kind != kinds[-1])
        kinds.append(min(shuffled(others, source), key=kinds.count))
    return [kind.value for kind in [*kinds, Kind.DUEL][:rounds]]


class MixedShowdown(Showdown):
    """The rules of a mixed Showdown. The host rates each player's round from 0 to 100.

    With N players, the first place earns N points, the second one less, and so on. A rating of 0 earns one.
    A player who leads the round earns from 1 to N - 1 by their rating. The duel's winner overtakes everybody.

    Args:
        players: From 2 to 8.
        cards: Their ids, from easy to hard.
        seed: Decides which are played.
        kinds: The `Kind` of each round.

    Raises:
        IllegalMove: The arguments make no game.
    """

    def __init__(self, players: int, cards: Iterable[str], seed: int = 0, *, kinds: Sequence[str]) -> None:
        require(kinds and set(kinds) <= set(Kind), "bad_option")
        cards = list(cards)
        copies = math.ceil(len(kinds) / max(len(cards), 1))
        super().__init__(players, cards * copies, seed, rounds=len(kinds), ordered=True)
        self._kinds = [Kind(kind) for kind in kinds]

    @property
    def kind(self) -> Kind:
        """The kind of the present round. With too few players for a led one, it is Copy the card."""
        kind = self._kinds[min(len(self.played), self.rounds - 1)]
        return Kind.COPY_THE_CARD if kind in LED_KINDS and len(self.present) < FEWEST_TO_LEAD else kind

    @property
    def leader(self) -> int | None:
        """Who leads the present round: of those who have led least often, the one with the fewest points."""
        if self.kind not in LED_KINDS:
            return None
        led, scores = [one.leader for one in self.played], self.scores
        return min(self.present, key=lambda seat: (led.count(seat), scores[seat]))

    @property
    def contestants(self) -> tuple[int, ...]:
        """Those who can win the present round. Between equal scores, past ratings choose the duellists."""
        if self.kind != Kind.DUEL:
            return tuple(seat for seat in self.present if seat != self.leader)

        def merit(seat: int) -> tuple[int, int]:
            return self.scores[seat], sum(one.likeness[seat] for one in self.played if seat in one.rated)

        return tuple(sorted(sorted(self.present, key=merit, reverse=True)[:2]))

    def _gains(self, winners: tuple[int, ...]) -> dict[int, int]:
        count, ratings, leader = len(self.present), self._likeness, self.leader
        if self.kind == Kind.DUEL:
            scores = self.scores
            prize = max([count, *(max(scores) - scores[seat] + 2 for seat in winners)])
            return dict.fromkeys(ratings, 1) | dict.fromkeys(winners, prize)
        gains = dict.fromkeys(winners, count)
        for seat in ratings.keys() - winners:
            if seat == leader:
                gains[seat] = 1 + round((count - 2) * ratings[seat] / PERFECT_LIKENESS)
            else:
                ahead = {other for other in ratings if other != leader and ratings[other] > ratings[seat]}
                gains[seat] = count - len(ahead.union(winners)) if ratings[seat] and winners else 1
        return gains
