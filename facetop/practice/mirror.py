"""Mirror: any face, and the cards nearest to it."""

import math

from facetop.deck import Card, Deck
from facetop.judge import Hold, Scene
from facetop.practice.attempt import METER_S
from facetop.practice.seat import Seat

NEAREST = 3
# The names change places at most this often, so that they can be read.
_REORDER_S = 0.5


class Mirror:
    """A card that is held joins `found`. Nothing is scored or stored."""

    def __init__(self, deck: Deck, seat: Seat) -> None:
        self.deck, self.seat = deck, seat
        self.found: list[Card] = []
        self.hold = Hold()
        self._levels = dict.fromkeys(deck.ids, 0.0)
        self._order: list[str] = []
        self._ordered_s = 0.0

    @property
    def nearest(self) -> list[tuple[Card, int]]:
        return [(self.deck[card], round(self._levels[card])) for card in self._order]

    def see(self, scene: Scene) -> None:
        seat = self.seat
        seat.see(scene)
        seen = seat.seen
        if seat.learning is not None or seat.away or (seen and seen.verdict.trouble):
            self._order, self.hold = [], Hold()
            return
        self.hold.update(seen, seat.now_s)
        if self.hold.done and self.hold.card and self.deck[self.hold.card] not in self.found:
            self.found.append(self.deck[self.hold.card])
        if seen is None:
            return
        if self.hold.done and seen.verdict.card != self.hold.card:
            self.hold = Hold()
        share = 1 - math.exp(-seat.step_s / METER_S)
        for card, score in seen.verdict.ranking:
            self._levels[card] += share * (score - self._levels[card])
        if not self._order or seat.now_s - self._ordered_s >= _REORDER_S:
            self._order = sorted(self._levels, key=lambda card: -self._levels[card])[:NEAREST]
            self._ordered_s = seat.now_s
