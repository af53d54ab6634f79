"""One solo game of cards. Frames drive it: it has no clock of its own, and needs no key."""

import math
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

import numpy as np

from facetop.deck import REST, Card, Deck, Recipe
from facetop.deck.cards import STANDARD
from facetop.errors import FacetopError
from facetop.games import Solo
from facetop.judge import HOLD_S, Hold, Scene
from facetop.personal.feedback import Feedback, LearnResult, learnable, sample_evenly
from facetop.practice import commentary
from facetop.practice.alternative_hints import HINT_S
from facetop.practice.attempt import Attempt
from facetop.practice.coaching import Activity, CoachLine, Event, speech_duration_s
from facetop.practice.imitation import Imitation
from facetop.practice.journey import hats_earned
from facetop.practice.modes import FIRST, RUSH, Mode, deal
from facetop.practice.phases import Phase
from facetop.practice.player_session import PlayerSession
from facetop.profiles import Household, Result, Rush
from facetop.vision.crop import portrait

# A card skipped sooner than this was not tried, and leaves no mark in the history.
TRIED_S = 2.0
# Reaching for a button under the best frame keeps it there this much longer.
LINGER_S = 6.0
# A key that was meant for the card must not dismiss its result.
RESULT_S = 1.0
# A card that has been missed this often and never won is one that the judge may not see on this face.
MISSES_BEFORE_OFFER = 3
# A game with no limit for a card makes the same offer after this long.
STUCK_S = 25.0
# The last seconds of a clock tick aloud.
TICKS_S = 5
# The character starts at rest, and then adds a part this often.
_AT_REST_S, _PART_S = 0.35, 0.5
_KEPT_PX = 480


class AttemptPortrait(NamedTuple):
    """A finished attempt's result, with the player's portrait from its best frame.

    It lives in memory only, unless the player puts it in their album.
    """

    result: Result
    portrait_bgr: np.ndarray


class Session(Activity):
    """One solo game of cards: it deals them, judges each attempt, and records the results.

    A result that cannot be stored is reported through `Services.warn`, and play goes on.

    Args:
        mode: The kind of game.
        deck: The deck in play.
        player_session: The player.
        household: Where results are stored.
        cards: The cards to play, in order. By default the mode deals them.

    Attributes:
        attempt: The attempt at the present card.
        results: Every finished attempt.
        last_portrait: The portrait from the last of those.
        best_portraits: The portrait from each card's best attempt, by card id.
        left_s: What is left on the game's clock, if it has one.
        wait_s: What is left of a countdown, a peek or a review.
        imitation: The capture of the player's own way of making a card, while they show it.
        answer: What the personal model made of that, or of a correction.

    Raises:
        FacetopError: There is no card to deal.
    """

    def __init__(
        self,
        mode: Mode,
        deck: Deck,
        player_session: PlayerSession,
        household: Household,
        cards: Sequence[Card] | None = None,
    ) -> None:
        super().__init__(player_session)
        self.mode, self.deck, self.chosen = mode, deck, cards
        self._household, profile = household, player_session.profile
        self._cards = [
            card.id for card in deal(mode, profile, deck, secrets.randbits(32), date.today(), cards)
        ]
        # Rushes are compared between players, so all hold for the same time.
        self.preferences = (
            replace(profile.preferences, hold_s=HOLD_S) if mode is RUSH else profile.preferences
        )
        self.mastery_before, self.stars_before = profile.mastery(deck), profile.stars
        self.game = Solo(self._cards * (2 if mode.second_pass_s else 1))
        self.total = len(self.game.pile)
        self.left_s = mode.clock_s
        self.paused = self.new_best = self.corrected = self.second_pass = False
        self.results: list[Result] = []
        self.last_portrait: AttemptPortrait | None = None
        self.best_portraits: dict[str, AttemptPortrait] = {}
        self.points = 0
        self.imitation: Imitation | None = None
        self.answer: LearnResult | None = None
        self.attempt = Attempt(deck[self._cards[0]], self.preferences)
        self.wait_s = mode.countdown_s
        self._last_won: Hold | None = None
        self._wins: list[Feedback] = []
        self._marks: list[bool] = []
        self._hard = False
        self._step, self._step_s, self._second = Phase.COUNTDOWN, 0.0, 0

    @property
    def phase(self) -> Phase:
        """The present phase.

        A pause, an absent player or an unknown resting face overrides the game's own.
        """
        if self._step is Phase.OVER:
            return Phase.OVER
        if self.paused:
            return Phase.PAUSED
        if self.player_session.away:
            return Phase.AWAY
        return self._step if self.player_session.ready else Phase.REST

    @property
    def number(self) -> int:
        """The present card's position among `total`, from 1."""
        finished = self.total - len(self.game.pile)
        return finished if self._step is Phase.REVIEW else min(finished + 1, self.total)

    @property
    def marks(self) -> list[bool | None]:
        """For each card of the game, whether it was won; None if it is still to come."""
        return [*self._marks, *[None] * (self.total - len(self._marks))]

    @property
    def parts_shown(self) -> int:
        """How many of the card's movements the demonstrating character shows now.

        It adds them one by one, and relaxes now and then to show them again.
        """
        attempt, everything = self.attempt, len(self.attempt.moves)
        if self._step is not Phase.PLAY or self.mode is RUSH or attempt.holding:
            return everything
        again_s = attempt.elapsed_s % (2 * HINT_S)
        is_repeat = attempt.elapsed_s > again_s
        at_rest_s = 2 * _AT_REST_S if is_repeat else _AT_REST_S
        by_time = math.ceil((again_s - at_rest_s) / _PART_S)
        allowed = len(attempt.made) + 1 if self.mode.guided and not self.second_pass else everything
        return max(min(by_time, allowed), 0)

    @property
    def card_s(self) -> float | None:
        """The time allowed for the present card. A longer hold adds to it."""
        limit_s = self.mode.second_pass_s if self.second_pass else self.mode.card_s
        return limit_s and limit_s + max(self.preferences.hold_s - HOLD_S, 0)

    @property
    def card_left_s(self) -> float | None:
        """The seconds left for the present card; None if it has no limit."""
        return self.card_s and max(self.card_s - self.attempt.elapsed_s, 0.0)

    @property
    def may_correct(self) -> bool:
        """Whether the player may now say that the verdict was wrong."""
        reviewing = self._step is Phase.REVIEW and self.mode is not RUSH
        return (
            reviewing
            and self.attempt.best is not None
            and not self.corrected
            and learnable(self.attempt.card)
        )

    @property
    def offers_own_way(self) -> bool:
        """Whether the coach offers to learn this player's own version of a card that they keep missing."""
        if self._step is Phase.PLAY:
            return self.card_s is None and self.attempt.elapsed_s >= STUCK_S and learnable(self.attempt.card)
        return self._step is Phase.REVIEW and self._hard and not self.corrected

    @property
    def line(self) -> CoachLine:
        """The line that the coach shows and speaks now."""
        return commentary.coach_line(self._state())

    @property
    def asked(self) -> Recipe:
        """The face that the player should be making: the card's during play, and otherwise rest."""
        playing = self.phase is Phase.PLAY and not self.attempt.hold.waiting and not self.attempt.stale
        return self.attempt.card.recipe if playing or self.phase is Phase.OWN_WAY else REST

    @property
    def tone(self) -> float | None:
        """The pitch of the feedback hum, from 0 to 1, which rises with the score; None for silence."""
        if self.phase is not Phase.PLAY or self.attempt.stale or self.player_session.judged is None:
            return None
        return 0.8 * self.attempt.score / 100 + 0.2 * self.attempt.hold.progress

    def see(self, scene: Scene) -> None:
        """Advance the game by one judged frame."""
        player_session = self.player_session
        player_session.see(scene, playing=not self.paused, posing=self._step is Phase.OWN_WAY)
        phase = self.phase
        if phase in (Phase.OVER, Phase.PAUSED, Phase.AWAY, Phase.REST):
            # Or a hold could be collected in pieces, either side of a pause.
            if not self.attempt.matched:
                self.attempt.hold.update(None, player_session.now_s)
            return
        if self._last_won and self._last_won.waiting:
            self._last_won.update(player_session.seen, player_session.now_s)
        self.wait_s -= player_session.step_s
        self._step_s += player_session.step_s
        if phase in (Phase.COUNTDOWN, Phase.PEEK, Phase.PLAY):
            self._watch(scene, phase is Phase.PLAY)
        if phase is Phase.OWN_WAY:
            self._watch_own_way()
        elif phase not in (Phase.PLAY, Phase.STUDY) and self.wait_s <= 0:
            self._move_on()
        if self.left_s is not None and phase in (Phase.PEEK, Phase.PLAY, Phase.REVIEW):
            self.left_s = max(0.0, self.left_s - player_session.step_s)
            if not self.left_s:
                self._end()
        self._tick()

    def advance(self) -> None:
        """Skip ahead at the player's request: end a countdown, preview or review, or give up the card."""
        if self._step is Phase.PLAY and self.attempt.elapsed_s >= TRIED_S:
            self._finish_attempt()
        elif self._step in (Phase.PLAY, Phase.OWN_WAY):
            self._give_up()
            self._next()
        elif self._step is not Phase.REVIEW or self._step_s >= RESULT_S:
            self._move_on()

    def put_aside(self) -> None:
        """Remove the present card from this game and from later ones, without counting a miss."""
        if self._step in (Phase.PEEK, Phase.PLAY):
            card = self.attempt.card.id
            self.player_session.profile.put_aside(self.deck, card)
            self._cards.remove(card)
            self._give_up()
            if card in self.game.pile:
                self.game.pile.remove(card)
                self.total -= 1
            self._next()

    def linger(self) -> None:
        """Delay the next card, so that the last result stays on screen for at least LINGER_S more."""
        if self._step is Phase.REVIEW and self.mode is not RUSH:
            self.wait_s = max(self.wait_s, LINGER_S)

    def correct(self) -> None:
        """Report the last verdict as wrong. This may teach the personal model, and changes no points."""
        attempt = self.attempt
        if self.may_correct and attempt.best:
            self.corrected, self.wait_s = True, LINGER_S
            if attempt.matched and attempt.held:
                self._wins.pop()
            example = Feedback(sample_evenly(attempt.best.faces), attempt.card, made=not attempt.matched)
            self.player_session.teach([example], partial(self._answered, attempt))

    def show_own_way(self) -> None:
        """Start recording the player's own version of the card for the personal model, before a retry."""
        if self.offers_own_way:
            if self._step is Phase.REVIEW:
                self.game.pile.appendleft(self.attempt.card.id)
                self.total += 1
            self.imitation = Imitation(self.attempt.card.recipe, self.player_session)
            self._go_to(Phase.OWN_WAY)

    def learn_from_wins(self) -> None:
        """Teach the personal model this game's wins, if the player has consented.

        One fit serves a whole game, so call it when the game ends or is left.
        """
        wins, self._wins = self._wins, []
        if wins and self.preferences.learn:
            self.player_session.teach(wins)

    def _state(self) -> commentary.SessionState:
        return commentary.SessionState(
            mode=self.mode,
            phase=self.phase,
            attempt=self.attempt,
            obstacle=self.player_session.obstacle_to(self.asked),
            hold_s=self.preferences.hold_s,
            wait_s=self.wait_s,
            stars=self.results[-1].stars if self.results else 0,
            corrected=self.corrected,
            offers_own_way=self.offers_own_way,
            imitation=self.imitation,
            answer=self.answer,
        )

    def _go_to(self, step: Phase, wait_s: float = 0.0) -> None:
        self._step, self._step_s, self.wait_s = step, 0.0, wait_s

    def _give_up(self) -> None:
        self.game.skip()
        self._marks.append(False)

    def _watch(self, scene: Scene, counts: bool) -> None:
        attempt, made = self.attempt, len(self.attempt.made)
        attempt.see(self.player_session, scene.frame_bgr, counts)
        if made < len(attempt.made) < len(attempt.moves) and not self.mode.peek_s:
            self.events.append(Event.PART)
        # A hold that has begun may finish.
        if counts and (attempt.matched or (self.card_left_s == 0 and not attempt.hold.progress)):
            self._finish_attempt()

    def _watch_own_way(self) -> None:
        assert self.imitation
        self.imitation.update()
        if self.imitation.done:
            self.events.append(Event.PART)
            self._go_to(Phase.STUDY)
            example = Feedback(sample_evenly(self.imitation.faces), self.attempt.card)
            self.player_session.teach([example], partial(self._answered, self.attempt))

    def _answered(self, attempt: Attempt, answer: LearnResult) -> None:
        if attempt is self.attempt and self._step in (Phase.STUDY, Phase.REVIEW):
            self.answer = answer
            if self._step is Phase.STUDY:
                self._go_to(Phase.STUDIED)
            self.wait_s = speech_duration_s(commentary.answer_text(self._state()))

    def _move_on(self) -> None:
        if self._step is Phase.COUNTDOWN:
            self._show()
        elif self._step is Phase.PEEK:
            self._go_to(Phase.PLAY)
        elif self._step in (Phase.REVIEW, Phase.STUDIED):
            self._next()
        elif self._step is Phase.SECOND_PASS:
            self._show()

    def _tick(self) -> None:
        clocks = (
            self.card_left_s if self._step is Phase.PLAY and self.mode is not RUSH else None,
            self.left_s,
        )
        left_s = min((clock for clock in clocks if clock is not None), default=0)
        second = math.ceil(self.wait_s if self._step is Phase.COUNTDOWN else left_s)
        if second != self._second and 0 < second <= TICKS_S:
            self.events.append(Event.TICK)
        self._second = second

    def _show(self) -> None:
        self._go_to(Phase.PEEK if self.mode.peek_s else Phase.PLAY, self.mode.peek_s)
        if not (self.mode is RUSH and self.results):
            self.events.append(Event.GO)

    def _next(self) -> None:
        if self.game.over and self.left_s is not None:
            # All the cards come round again. If only the missed ones did, one hard card would fill the time.
            self.game.pile.extend(self._cards)
        # A Rush is compared with others, and is over within the minute.
        if self.game.card is None or (self.player_session.timer.is_up and self.mode is not RUSH):
            self._end()
            return
        self.attempt = Attempt(self.deck[self.game.card], self.preferences, self._last_won)
        self.imitation, self.answer, self.corrected = None, None, False
        if self.mode.second_pass_s and not self.second_pass and len(self.game.pile) <= len(self._cards):
            self.second_pass = True
            self._go_to(Phase.SECOND_PASS, speech_duration_s(commentary.second_pass_text()))
        else:
            self._show()

    def _finish_attempt(self) -> None:
        attempt, card, profile = self.attempt, self.attempt.card, self.player_session.profile
        if attempt.matched:
            self.points = self.game.recognised()
            self._marks.append(True)
            self._last_won = Hold(card.id, fresh=True)
            if attempt.held and learnable(card):
                self._wins.append(Feedback(sample_evenly(attempt.held), card))
        else:
            self.points = 0
            self._give_up()
        scores = attempt.best.parts if attempt.best else {}
        # A win is timed as with the usual hold, so that a longer one costs no star.
        extra_hold_s = self.preferences.hold_s - HOLD_S if attempt.matched else 0
        result = Result(
            profile.label_of(self.deck),
            card.id,
            self.mode.key,
            time.time(),
            attempt.matched,
            attempt.final_score,
            max(attempt.elapsed_s - extra_hold_s, 0),
            {f"{part}:{value}": scores[part] for part, value in attempt.moves if scores},
            mixed_in=card.is_standard and self.deck.identity != STANDARD,
        )
        self.results.append(result)
        self._hard, self.last_portrait = False, None
        # With no frame fit to judge, the miss says something about the light and nothing about the player.
        if attempt.best:
            self._record(result)
            self.last_portrait = AttemptPortrait(
                result, portrait(attempt.best.frame_bgr, attempt.best.seen.face, _KEPT_PX)
            )
            both = (self.best_portraits.get(card.id, self.last_portrait), self.last_portrait)
            self.best_portraits[card.id] = max(both, key=lambda one: (one.result.stars, one.result.score))
            record = profile.mastery(self.deck).get(card.id)
            self._hard = bool(record and not record.stars and record.attempts >= MISSES_BEFORE_OFFER)
            self._hard = self._hard and self.mode not in (RUSH, FIRST) and learnable(card)
        self.events.append(Event.WON if attempt.matched else Event.MISSED)
        self._go_to(Phase.REVIEW, self.mode.review_s)
        if self.mode is not RUSH:
            said = commentary.review_line(self._state())
            offer_s = LINGER_S if self._hard else 0
            self.wait_s = max(self.wait_s, speech_duration_s(said.spoken or said.text) + offer_s)

    def _end(self) -> None:
        if self._step is Phase.OVER:
            return
        self._go_to(Phase.OVER)
        self.learn_from_wins()
        if (hats := hats_earned(self.player_session.profile.stars)) and hats[-1].stars > self.stars_before:
            with suppress(FacetopError):  # a full disk has been reported, with the result
                self.player_session.profile.prefer(hat=hats[-1].card)
        if self.mode is RUSH and self.game.won:
            profile, game = self.player_session.profile, self.game
            scores = self._household.high_scores(self.deck)
            self.new_best = game.score > max(
                (one.rush.score for one in scores if one.name == profile.name), default=0
            )
            self._record(
                Rush(profile.label_of(self.deck), time.time(), game.score, len(game.won), game.best_streak)
            )

    def _record(self, entry: Result | Rush) -> None:
        try:
            self._household.record(self.player_session.profile, entry)
        except FacetopError as error:
            self.player_session.services.warn(str(error))
