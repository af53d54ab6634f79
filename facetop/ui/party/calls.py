"""How a turn of Top Face ended, in words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from facetop.games import CONTEST, TopFaceView
from facetop.i18n import tr

if TYPE_CHECKING:
    from facetop.party.referee import Rating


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
    flags = [tr("That face moved!")] * rating.moved + [tr("That was not quite the card.")] * (
        not rating.was_the_card
    )
    return " ".join([tr("Likeness: {score}%", score=rating.likeness) + ("." if flags else ""), *flags]), bool(
        flags
    )
