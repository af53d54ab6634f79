"""What greets a player: their streak, today's routine and the next hat, in words."""

from datetime import date
from typing import NamedTuple

from facetop.deck import Deck
from facetop.i18n import tr, trn
from facetop.practice.journey import next_hat
from facetop.practice.routine import DONE_CARDS, for_today
from facetop.profiles import Profile, streak


class Greeting(NamedTuple):
    """The three sentences that greet a player: their streak, today's routine and the next hat.

    Each may be empty.
    """

    streak: str
    routine: str
    next_hat: str


def greeting_for(profile: Profile, deck: Deck, today: date) -> Greeting:
    """The greeting for one player on one day, with the routine counted on `deck`."""
    run, stars = streak(profile, today), profile.stars
    if run.at_stake:
        days = trn("Play today to keep your {n} day!", "Play today to keep your {n} days in a row!", run.days)
    elif run.days > 0:
        days = trn("Day {n} of your streak", "{n} days in a row", run.days)
    else:
        days = ""
    due, new = for_today(profile.playable(deck), profile.mastery(deck), today)
    if profile.attempts_on(today, "routine") >= DONE_CARDS:
        routine = tr("Today’s routine is done. See you tomorrow!")
    else:
        cards = []
        if due:
            cards.append(trn("{n} card to go over", "{n} cards to go over", len(due)))
        if new:
            cards.append(trn("{n} new card", "{n} new cards", len(new)))
        routine = tr("Today: {cards}", cards=", ".join(cards)) if cards else tr("No card is due today.")
    hat = next_hat(stars)
    wanted = (
        trn("{n} more star to the next hat.", "{n} more stars to the next hat.", hat.stars - stars)
        if hat
        else ""
    )
    return Greeting(days, routine, wanted)
