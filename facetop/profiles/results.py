"""Finished attempts and games, and what attempts add up to for one card."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time
from typing import NamedTuple

import fsrs

from facetop.deck.cards import STANDARD

# Likeness, out of 100, for a second and a third star. Any match earns the first.
TWO_STARS_SCORE = 80
THREE_STARS_SCORE = 92
# The third star is also for knowing the grimace: time to read the card, make it and hold it.
THREE_STARS_S = 4.0
# The weight of the newest attempt in a running level, so that the last five or so decide it.
RECENT_WEIGHT = 0.3
# Play is daily, so there are no steps of minutes; no card stays away for more than two months.
SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=60, enable_fuzzing=False)
_RATINGS = (fsrs.Rating.Again, fsrs.Rating.Hard, fsrs.Rating.Good, fsrs.Rating.Easy)


@dataclass(frozen=True)
class Result:
    """One finished attempt at a card."""

    # What `Profile.label_of` calls the deck.
    deck: str
    card: str
    mode: str
    # Seconds since 1970.
    at: float
    matched: bool
    score: int
    time_s: float
    # The likeness of each part that the card moves, by "part:value".
    parts: Mapping[str, int] = field(default_factory=dict)
    # Whether the card is a standard one that was mixed into an own deck.
    mixed_in: bool = False

    @property
    def history(self) -> str:
        """The key of the deck whose totals this attempt counts toward. All standard cards share one."""
        return STANDARD if self.mixed_in else self.deck

    @property
    def stars(self) -> int:
        """The stars that it earns: 0 for a miss, and 1 to 3 for a win, by likeness and speed."""
        if not self.matched:
            return 0
        if self.score >= THREE_STARS_SCORE and self.time_s <= THREE_STARS_S:
            return 3
        return 2 if self.score >= TWO_STARS_SCORE else 1

    @property
    def day(self) -> date:
        """The local date on which it was made."""
        return date.fromtimestamp(self.at)


class Rush(NamedTuple):
    """The stored result of one game of Rush, the practice game against the clock."""

    deck: str
    at: float
    score: int
    cards: int
    streak: int


class DrillScore(NamedTuple):
    """The stored result of one drill. `figure` is its measurement, in that drill's own unit."""

    drill: str
    at: float
    figure: float


Entry = Result | Rush | DrillScore


def _midday(at: float) -> datetime:
    """fsrs counts whole periods of 24 hours, so it is told the same hour whenever in the day one plays."""
    return datetime.combine(date.fromtimestamp(at), time(12), UTC)


def moving_average(level: float | None, score: float) -> float:
    """An exponential moving average, updated with one more score. With no `level` yet, that score."""
    return score if level is None else level + RECENT_WEIGHT * (score - level)


@dataclass(frozen=True)
class Mastery:
    """One player's progress on one card: attempts, stars, mean score, and spaced-repetition state."""

    attempts: int = 0
    stars: int = 0
    level: float | None = None
    stability: float | None = None
    difficulty: float | None = None
    reviewed: float | None = None
    due: float | None = None

    def after(self, result: Result) -> "Mastery":
        """The record once one more attempt is counted, with its next review scheduled."""
        counted = replace(
            self,
            attempts=self.attempts + 1,
            stars=max(self.stars, result.stars),
            level=moving_average(self.level, result.score),
        )
        # Making a card again on the same day says nothing new about remembering it. Missing it does.
        if result.matched and self.reviewed is not None and date.fromtimestamp(self.reviewed) == result.day:
            return counted
        # The clock may have been set back.
        at = max(result.at, self.reviewed or 0)
        card = fsrs.Card(card_id=1)
        if self.stability and self.difficulty and self.reviewed is not None:
            card.state, card.step = fsrs.State.Review, None
            card.stability, card.difficulty = self.stability, self.difficulty
            card.last_review = _midday(self.reviewed)
        card, _ = SCHEDULER.review_card(card, _RATINGS[result.stars], _midday(at))
        return replace(
            counted,
            stability=card.stability,
            difficulty=card.difficulty,
            reviewed=at,
            due=datetime.combine(card.due.date(), time(12)).timestamp(),
        )
