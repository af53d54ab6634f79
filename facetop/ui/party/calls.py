"""A turn of Top Face, in words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from facetop.games import CONTEST, TopFaceView
from facetop.i18n import tr, trn
from facetop.party import TableView
from facetop.ui.party.words import COLOURS

if TYPE_CHECKING:
    from facetop.party.referee import Rating


def seat_text(view: TableView, seat: int) -> str:
    """What a player is doing, for the scoreboard."""
    game = view.game
    if seat == game.active:
        return tr("pulls the face") if game.phase == "race" else tr("to play")
    if seat in view.buzzers:
        return tr("picks now") if seat == view.buzzers[0] else tr("waits")
    if game.phase == "race":
        return trn("{n} pick", "{n} picks", game.picks_left[seat])
    if game.challenge == CONTEST:
        return trn("point", "points", game.scores[seat])
    return trn("card left", "cards left", game.hands[seat])


def race_text(
    view: TableView, at_laptop: Sequence[int], anybody_racing: bool, frozen: bool
) -> tuple[str, str]:
    """A headline and a line of detail. `at_laptop` are the guessers who have no phone."""
    game, names = view.game, [seat.name for seat in view.seats]
    if view.buzzers:
        return (
            tr("{name}, pick the card.", name=names[view.buzzers[0]]),
            tr("Quick! Click it, or use the arrows and Enter."),
        )
    if len(at_laptop) > 1:
        detail = tr("Found it? Press your number, then pick the card.")
    elif at_laptop:
        detail = tr("{name}, pick the card.", name=names[at_laptop[0]])
    elif anybody_racing:
        detail = tr("Found it? Tap the card on your phone.")
    else:
        detail = tr("The camera is thinking…") if frozen else tr("Hold that face…")
    if game.wrong:
        missed = game.wrong[-1][0]
        if list(at_laptop) == [missed]:
            detail = tr("Try another.")
        detail = tr("Not that one, {name}!", name=names[missed]) + " " + detail
    elif frozen:
        detail = tr("{name} can relax.", name=names[game.active]) + " " + detail
    if game.announced:
        detail += " " + tr("Background: {colour}.", colour=tr(COLOURS[game.announced]))
    return tr("Which face is {name} pulling?", name=names[game.active]), detail


def result_text(game: TopFaceView, names: Sequence[str]) -> tuple[str, str]:
    """A headline and a line of detail."""
    last = game.last
    assert last
    active = names[last.active]
    if last.guesser is None:
        headline = tr("Time is up!") if last.why == "time" else tr("Nobody found it")
        if game.challenge == CONTEST:
            return headline, tr("The card goes under the pile.")
        return headline, tr("{name} keeps the card.", name=active)
    finder = names[last.guesser]
    if game.challenge == CONTEST:
        detail = tr("2 points for {finder}, 1 point for {name}.", finder=finder, name=active)
    else:
        detail = tr("{name} gets rid of a card, found by {finder}.", finder=finder, name=active)
    if last.tied:
        detail += " " + tr("A dead heat: the finger nearest the centre wins.")
    return tr("{name} found it!", name=finder), detail


def rating_text(rating: "Rating") -> tuple[str, bool]:
    """The referee's view, and whether it holds a flag."""
    flags = [tr("That face moved!")] if rating.moved else []
    if not rating.was_the_card:
        flags.append(tr("That was not quite the card."))
    likeness = tr("Likeness: {score}%", score=rating.likeness)
    return " ".join([likeness + ".", *flags]) if flags else likeness, bool(flags)
