"""What greets a player: their streak, today's routine and the next hat, in words."""

from datetime import date
from typing import NamedTuple

from facetop.deck import Deck
from facetop.i18n import tr, trn
from facetop.practice.journey import next_hat
from facetop.practice.routine import DONE_CARDS, for_today
from facetop.profiles import Profile, streak


class Today(NamedTuple):
    """Each may be empty."""

    streak: str
    routine: str
    next_hat: str


def today_for(profile: Profile, deck: Deck, today: date) -> Today:
    run, stars = streak(profile, today), profile.stars
    if run.at_stake:
        days = trn("Play today to keep your {n} day!", "Play today to keep your {n} days in a row!", run.days)
    else:
        days = trn("Day {n} of your streak", "{n} days in a row", run.days) * (run.days > 0)
    due, new = for_today(profile.playable(deck), profile.mastery(deck), today)
    if profile.attempts_on(today, "routine") >= DONE_CARDS:
        routine = tr("Today’s routine is done. See you tomorrow!")
    else:
        cards = [trn("{n} card to go over", "{n} cards to go over", len(due))] * bool(due)
        cards += [trn("{n} new card", "{n} new cards", len(new))] * bool(new)
        routine = tr("Today: {cards}", cards=", ".join(cards)) if cards else tr("No card is due today.")
    hat = next_hat(stars)
    wanted = (
        trn("{n} more star to the next hat.", "{n} more stars to the next hat.", hat.stars - stars)
        if hat
        else ""
    )
    return Today(days, routine, wanted)
