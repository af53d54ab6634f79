"""A player's last seven days, for the grown-up who looks after them."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from statistics import mean
from typing import NamedTuple

from facetop.deck.cards import STANDARD
from facetop.profiles.database import ATTEMPT, result_from
from facetop.profiles.profile import Profile

# A move has improved once its mean likeness has risen by this much, over this many tries before and since.
_RISE, _FEWEST_TRIES = 5, 3
_MOST_ATTEMPTS = 4000


class Improvement(NamedTuple):
    """One move's mean likeness, out of 100, before this week and during it."""

    part: str
    value: str
    before: int
    now: int


class Week(NamedTuple):
    """The last seven days.

    Attributes:
        minutes: Each day, oldest first, with the minutes played on it.
        new_cards: How many cards were won for the first time.
        improved: The moves that have improved, the most first.
    """

    minutes: list[tuple[date, float]]
    new_cards: int
    improved: list[Improvement]


def week_of(profile: Profile, today: date) -> Week:
    """A player's seven days up to `today`. A newcomer's later tries are compared with their first ones."""
    days, play_time_s = [today - timedelta(days=back) for back in range(6, -1, -1)], profile.play_time_s()
    start = datetime.combine(days[0], time()).timestamp()
    first_wins = (
        "SELECT min(at) AS at FROM attempts WHERE profile = ? AND matched "
        f"GROUP BY card, iif(mixed_in, '{STANDARD}', deck)"
    )
    [(new_cards,)] = profile.store.read(
        f"SELECT count(*) FROM ({first_wins}) WHERE at >= ?", (profile.id, start)
    )
    recent = f"SELECT {ATTEMPT} FROM attempts WHERE profile = ? ORDER BY id DESC LIMIT {_MOST_ATTEMPTS}"
    earlier, this_week = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
    for result in map(result_from, reversed(profile.store.read(recent, (profile.id,)))):
        for move, score in result.parts.items():
            (this_week if result.at >= start else earlier)[move].append(score)
    improved = []
    for move, scores in this_week.items():
        before, now = earlier[move][-len(scores) - _FEWEST_TRIES :], scores
        if len(before) < _FEWEST_TRIES:
            before, now = scores[: len(scores) // 2], scores[len(scores) // 2 :]
        if min(len(before), len(now)) >= _FEWEST_TRIES and mean(now) - mean(before) >= _RISE:
            part, _, value = move.partition(":")
            improved.append(Improvement(part, value, round(mean(before)), round(mean(now))))
    improved.sort(key=lambda one: one.before - one.now)
    return Week([(day, play_time_s.get(day, 0) / 60) for day in days], new_cards, improved)
