"""Top Face from the sofa, a house rule: the race is among a few look-alikes, and not the whole table."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from facetop.games.base import require, shuffled
from facetop.games.topface import Phase, TopFace

FEWEST_SHOWN, SHOWN, MOST_SHOWN = 6, 8, 12


class SofaTopFace(TopFace):
    """A game of Top Face in which only some of the purple cards can be picked in a race.

    Args:
        players, cards, seed, options: As `TopFace` takes them.
        traits: For each card, its face's part values. Cards that share more of them look more alike.
        shown: How many cards a race has, from 6 to 12.

    Raises:
        IllegalMove: The arguments make no game.
    """

    def __init__(
        self,
        players: int,
        cards: Mapping[str, str],
        seed: int = 0,
        *,
        traits: Mapping[str, Sequence[str]],
        shown: int = SHOWN,
        **options: Any,
    ) -> None:
        require(FEWEST_SHOWN <= shown <= MOST_SHOWN and set(cards) <= set(traits), "bad_option")
        super().__init__(players, cards, seed, **options)
        self._seed, self._traits, self._shown = seed, traits, shown
        self._spread: list[str] = []

    @property
    def on_show(self) -> Sequence[str]:
        """The purple cards that the players see: in a race, the secret one among its look-alikes."""
        return self._spread if self.phase == Phase.RACE else self.purple

    def _imitate(self, seat: int) -> None:
        super()._imitate(seat)
        source, secret = random.Random(f"{self._seed}/{self.turn}"), self._source[0]
        # Cards that were all chosen round the secret one would point to it.
        centre = shuffled(self._nearest(secret, source), source)[0]
        others = [card for card in self._nearest(centre, source) if card != secret]
        self._spread = shuffled([secret, *others[: self._shown - 1]], source)

    def _nearest(self, card: str, source: random.Random) -> list[str]:
        traits = set(self._traits[card])
        by_likeness = sorted(
            shuffled(self.purple, source), key=lambda one: len(traits ^ set(self._traits[one]))
        )
        return by_likeness[: self._shown]
