"""What the progress page shows. It reads totals only, never the attempts."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from facetop.deck import Deck
from facetop.profiles.profile import Profile
from facetop.profiles.results import Mastery

CHART_DAYS = 60
PARTS_NAMED = 3
# Of 100. A part below this is no strength, however the others went.
STRONG_LEVEL = 50


class Day(NamedTuple):
    day: date
    attempts: int
    matched: int
    likeness: float
    # The mean time to a match; None on a day without one.
    match_s: float | None


class PartLevel(NamedTuple):
    part: str
    value: str
    level: float


@dataclass(frozen=True)
class Progress:
    # The last days on which the player played, oldest first.
    days: list[Day]
    mastery: dict[str, Mastery]
    strongest: list[PartLevel]
    weakest: list[PartLevel]
    attempts: int
    matched: int
    stars: int
    days_in_a_row: int


def progress(profile: Profile, deck: Deck, today: date) -> Progress:
    rows = profile.rows("day, attempts, matched, score_sum, match_s_sum", "days", deck)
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
    mastery = {card: record for card, record in profile.mastery(deck).items() if card in deck}
    levels = [
        PartLevel(name.partition(":")[0], name.partition(":")[2], level)
        for name, level in profile.rows("part, level", "parts", deck)
    ]
    levels.sort(key=lambda part: -part.level)
    strong = min(PARTS_NAMED, (len(levels) + 1) // 2, sum(part.level >= STRONG_LEVEL for part in levels))
    played = {day.day for day in days}
    # A run is not broken until today is over.
    last = today if today in played else today - timedelta(days=1)
    run = 0
    while last - timedelta(days=run) in played:
        run += 1
    return Progress(
        days=days[-CHART_DAYS:],
        mastery=mastery,
        strongest=levels[:strong],
        weakest=levels[strong:][::-1][:PARTS_NAMED],
        attempts=sum(day.attempts for day in days),
        matched=sum(day.matched for day in days),
        stars=sum(record.stars for record in mastery.values()),
        days_in_a_row=run,
    )
