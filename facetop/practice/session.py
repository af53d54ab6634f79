"""A game in front of the camera. Frames drive it: it has no clock of its own, and needs no key."""

import secrets
import time
from collections.abc import Callable, Sequence
from datetime import date
from enum import Enum, auto

from facetop.deck import Card, Deck
from facetop.errors import FacetopError
from facetop.games import Solo
from facetop.judge import Hold, Scene
from facetop.practice.attempt import Attempt
from facetop.practice.modes import RUSH, Mode, deal
from facetop.practice.seat import Seat
from facetop.profiles.household import Household
from facetop.profiles.profile import Rush
from facetop.profiles.results import Result

# A card skipped sooner than this was not tried, and leaves no mark in the history.
TRIED_S = 2.0
# Reaching for a button under the best frame keeps it there this much longer.
LINGER_S = 6.0


class Phase(Enum):
    PAUSED = auto()
    AWAY = auto()
    REST = auto()
    COUNTDOWN = auto()
    PEEK = auto()
    PLAY = auto()
    REVIEW = auto()
    OVER = auto()


class Session:
    def __init__(
        self,
        mode: Mode,
        deck: Deck,
        seat: Seat,
        household: Household,
        warn: Callable[[str], object],
        cards: Sequence[Card] | None = None,
    ) -> None:
        """`warn` is told of a result that could not be stored; play goes on."""
        self.mode, self.deck, self.seat = mode, deck, seat
        self._household, self._warn = household, warn
        cards = deal(mode, seat.profile, deck, secrets.randbits(32), date.today(), cards)
        self._cards = [card.id for card in cards]
        self.game = Solo(self._cards)
        self.total = len(cards)
        self.left_s = mode.clock_s
        self.paused = False
        self.results: list[Result] = []
        # The attempt with the best result so far, for the picture to share.
        self.finest: Attempt | None = None
        self.points = 0
        self.taught = False
        self.new_best = False
        self.attempt = Attempt(cards[0])
        self._last_won: Hold | None = None
        self._step = Phase.COUNTDOWN
        # What is left of a countdown, a peek or a review.
        self.wait_s = mode.countdown_s

    @property
    def phase(self) -> Phase:
        if self._step is Phase.OVER:
            return Phase.OVER
        if self.paused:
            return Phase.PAUSED
        if self.seat.away:
            return Phase.AWAY
        return self._step if self.seat.learning is None else Phase.REST

    @property
    def number(self) -> int:
        """Which card of `total` this is."""
        return self.total - len(self.game.pile) + (self._step is not Phase.REVIEW)

    def see(self, scene: Scene) -> None:
        seat = self.seat
        seat.see(scene)
        phase = self.phase
        if phase in (Phase.OVER, Phase.PAUSED, Phase.AWAY, Phase.REST):
            # Or a hold could be collected in pieces, either side of a pause.
            if not self.attempt.matched:
                self.attempt.hold.update(None, seat.now_s)
            return
        if self._last_won and self._last_won.waiting:
            self._last_won.update(seat.seen, seat.now_s)
        self.wait_s -= seat.step_s
        if phase is not Phase.REVIEW:
            self.attempt.see(seat.seen, scene.frame_bgr, seat.now_s, seat.step_s, phase is Phase.PLAY)
        if phase is Phase.PLAY:
            if self.attempt.matched or (self.mode.card_s and self.attempt.elapsed_s >= self.mode.card_s):
                self._judge()
        elif self.wait_s <= 0:
            self.advance()
        if self.left_s is not None and phase is not Phase.COUNTDOWN:
            self.left_s = max(0.0, self.left_s - seat.step_s)
            if not self.left_s:
                self._end()

    def advance(self) -> None:
        """Cut short a countdown, a peek or a review; give up a card in play."""
        if self._step is Phase.PLAY:
            if self.attempt.elapsed_s >= TRIED_S:
                self._judge()
            else:
                self.game.skip()
                self._next()
        elif self._step is Phase.PEEK:
            self._step = Phase.PLAY
        elif self._step is Phase.COUNTDOWN:
            self._show()
        elif self._step is Phase.REVIEW:
            self._next()

    def put_aside(self) -> None:
        """The player cannot do this card: it leaves this game and those to come, and is no miss."""
        if self._step in (Phase.PEEK, Phase.PLAY):
            self.seat.profile.put_aside(self.deck, self.attempt.card.id)
            self._cards.remove(self.attempt.card.id)
            self.game.skip()
            self._next()

    def linger(self) -> None:
        if self._step is Phase.REVIEW and self.mode is not RUSH:
            self.wait_s = max(self.wait_s, LINGER_S)

    def feedback(self, right: bool) -> None:
        """Whether the verdict was right. It teaches the personal model, once, and wins no points."""
        if self._step is Phase.REVIEW and self.attempt.best and not self.taught:
            self.seat.teach(self.attempt.best.seen, self.attempt.card, made=right == self.attempt.matched)
            self.taught = True
            self.wait_s = self.mode.review_s / 2

    def _show(self) -> None:
        self._step, self.wait_s = Phase.PEEK if self.mode.peek_s else Phase.PLAY, self.mode.peek_s

    def _next(self) -> None:
        if self.game.over and self.left_s is not None:
            # All the cards come round again. If only the missed ones did, one hard card would fill the time.
            self.game.pile.extend(self._cards)
        if self.game.card is None:
            self._end()
        else:
            self.attempt = Attempt(self.deck[self.game.card], self._last_won)
            self._show()

    def _judge(self) -> None:
        attempt, card = self.attempt, self.attempt.card
        if attempt.matched:
            self.points = self.game.recognised()
            self._last_won = Hold(card.id, fresh=True)
            if self.finest is None or attempt.final_score > self.finest.final_score:
                self.finest = attempt
        else:
            self.points = 0
            self.game.skip()
        self._step, self.wait_s, self.taught = Phase.REVIEW, self.mode.review_s, False
        scores = attempt.best.parts if attempt.best else {}
        parts = {f"{part}:{value}": scores[part] for part, value in card.recipe.moved().items() if scores}
        result = Result(
            self.seat.profile.label_of(self.deck),
            card.id,
            self.mode.key,
            time.time(),
            attempt.matched,
            attempt.final_score,
            attempt.elapsed_s,
            parts,
        )
        self.results.append(result)
        # With no frame fit to judge, the miss says something about the light and nothing about the player.
        if attempt.best:
            self._record(result)

    def _end(self) -> None:
        if self._step is Phase.OVER:
            return
        self._step = Phase.OVER
        if self.mode is RUSH and self.game.won:
            name = self.seat.profile.name
            before = [line.rush.score for line in self._household.high_scores(self.deck) if line.name == name]
            self.new_best = self.game.score > max(before, default=0)
            self._record(
                Rush(
                    self.seat.profile.label_of(self.deck),
                    time.time(),
                    self.game.score,
                    len(self.game.won),
                    self.game.best_streak,
                )
            )

    def _record(self, entry: Result | Rush) -> None:
        try:
            self._household.record(self.seat.profile, entry)
        except FacetopError as error:
            self._warn(str(error))
