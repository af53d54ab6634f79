"""What the progress page shows. It reads totals only, never the attempts."""

import json
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from facetop.deck import Deck
from facetop.profiles.profile import Profile
from facetop.profiles.results import Mastery

CHART_DAYS = 60
FORGIVEN_DAYS = 1
PARTS_NAMED = 3
# Of 100. A part below this is no strength, however the others went.
STRONG_LEVEL = 50


class Day(NamedTuple):
    """One day's totals: the attempts, the wins, and their mean likeness and time."""

    day: date
    attempts: int
    matched: int
    likeness: float
    # The mean time to a match; None on a day without one.
    match_s: float | None


class PartLevel(NamedTuple):
    """How well a player makes one facial movement, as a running mean of its scores from 0 to 100."""

    part: str
    value: str
    level: float


@dataclass(frozen=True)
class Progress:
    """A summary of one player's history on one deck, for the progress page."""

    # The last days on which the player played, oldest first.
    days: list[Day]
    mastery: dict[str, Mastery]
    strongest: list[PartLevel]
    weakest: list[PartLevel]
    attempts: int
    matched: int
    stars: int
    cards_won: int
    # The mean time to a match over the last seven days, and the seven before; None with no match.
    this_week_s: float | None
    last_week_s: float | None


class Streak(NamedTuple):
    """A player's present run of days with some practice."""

    # The days played, with never more than one day missed between two of them.
    days: int
    today: bool
    # Whether yesterday was missed and today is not yet played, so that it ends tonight.
    at_stake: bool


def streak(profile: Profile, today: date) -> Streak:
    """The player's streak as of `today`. Any card on any deck counts for a day, and so does a drill."""
    rows = profile.store.read("SELECT DISTINCT day FROM days WHERE profile = ?", (profile.id,))
    played = {int(day) for (day,) in rows} | {
        date.fromtimestamp(one.at).toordinal() for one in profile.drills()
    }
    now = last = today.toordinal()
    days = 0
    for day in sorted((day for day in played if day <= now), reverse=True):
        if last - day > 1 + FORGIVEN_DAYS:
            break
        days, last = days + 1, day
    at_stake = days > 0 and now not in played and now - 1 not in played
    return Streak(days, now in played, at_stake)


def _match_s(days: list[Day], end: date) -> float | None:
    week = [day for day in days if 0 <= (end - day.day).days < 7]
    matched = sum(day.matched for day in week)
    return sum(day.matched * (day.match_s or 0) for day in week) / matched if matched else None


def progress(profile: Profile, deck: Deck, today: date) -> Progress:
    """A player's progress on a deck. One with standard cards also counts their play in other decks."""
    histories = json.dumps([*{profile.history_of(deck, card) for card in deck}])

    def totals(key: str, sums: str, table: str) -> list[Any]:
        where = "profile = ? AND deck IN (SELECT value FROM json_each(?))"
        return profile.store.read(
            f"SELECT {key}, {sums} FROM {table} WHERE {where} GROUP BY {key}", (profile.id, histories)
        )

    rows = totals("day", "sum(attempts), sum(matched), sum(score_sum), sum(match_s_sum)", "days")
    days = [
        Day(
            date.fromordinal(int(day)),
            attempts,
            matched,
            scores / attempts,
            seconds / matched if matched else None,
        )
        for day, attempts, matched, scores, seconds in sorted(rows)
    ]
    mastery = profile.mastery(deck)
    levels = [
        PartLevel(name.partition(":")[0], name.partition(":")[2], level)
        for name, level in totals("part", "avg(level)", "parts")
    ]
    levels.sort(key=lambda part: -part.level)
    strong = min(PARTS_NAMED, (len(levels) + 1) // 2, sum(part.level >= STRONG_LEVEL for part in levels))
    return Progress(
        days=days[-CHART_DAYS:],
        mastery=mastery,
        strongest=levels[:strong],
        weakest=levels[strong:][::-1][:PARTS_NAMED],
        attempts=sum(day.attempts for day in days),
        matched=sum(day.matched for day in days),
        stars=sum(record.stars for record in mastery.values()),
        cards_won=sum(bool(record.stars) for record in mastery.values()),
        this_week_s=_match_s(days, today),
        last_week_s=_match_s(days, today - timedelta(days=7)),
    )
