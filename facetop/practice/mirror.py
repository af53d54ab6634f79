"""Mirror: any face, and the cards nearest to it."""

import math

from facetop.deck import REST, Card, Deck, Recipe
from facetop.i18n import tr
from facetop.judge import Hold, Scene
from facetop.practice.attempt import METER_S
from facetop.practice.coaching import Activity, CoachLine, Event, Mood
from facetop.practice.player_session import PlayerSession

NEAREST = 3
# The names change places at most this often, so that they can be read.
_REORDER_S = 0.5


class Mirror(Activity):
    """The free-play activity, which shows the cards nearest to whatever face the player makes.

    A card that is held joins `found`. Nothing is scored or stored.
    """

    def __init__(self, deck: Deck, player_session: PlayerSession) -> None:
        super().__init__(player_session)
        self.deck = deck
        self.found: list[Card] = []
        self.hold = Hold()
        self._levels = dict.fromkeys(deck.ids, 0.0)
        self._order: list[str] = []
        self._ordered_s = 0.0

    @property
    def nearest(self) -> list[tuple[Card, int]]:
        """The closest few cards, each with its smoothed score, the best first."""
        return [(self.deck[card], round(self._levels[card])) for card in self._order]

    @property
    def line(self) -> CoachLine:
        """The coach's line: the name of the card that is held, or else what the player should do."""
        if obstacle := self.player_session.obstacle:
            return CoachLine(obstacle)
        if self.hold.done and self.hold.card:
            return CoachLine(self.deck[self.hold.card].name, Mood.GOOD, True)
        ask = tr("Pull any face, and hold it")
        return CoachLine(ask, spoken="" if self.found else ask)

    @property
    def asked(self) -> Recipe | None:
        """The face that the player should make: rest until their baseline is learnt, then None for any."""
        return None if self.player_session.ready else REST

    def see(self, scene: Scene) -> None:
        """Update the cards' scores and the hold from one judged frame."""
        player_session = self.player_session
        player_session.see(scene)
        seen = player_session.seen
        if not player_session.ready or player_session.away or (seen and seen.verdict.trouble):
            self._order, self.hold = [], Hold()
            return
        self.hold.update(seen, player_session.now_s)
        if self.hold.done and self.hold.card and self.deck[self.hold.card] not in self.found:
            self.found.append(self.deck[self.hold.card])
            self.events.append(Event.WON)
        if seen is None:
            return
        if self.hold.done and seen.verdict.card != self.hold.card:
            self.hold = Hold()
        share = 1 - math.exp(-player_session.step_s / METER_S)
        for card, score in seen.verdict.ranking:
            self._levels[card] += share * (score - self._levels[card])
        if not self._order or player_session.now_s - self._ordered_s >= _REORDER_S:
            self._order = sorted(self._levels, key=lambda card: -self._levels[card])[:NEAREST]
            self._ordered_s = player_session.now_s
