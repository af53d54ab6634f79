"""Words that several party pages use."""

from collections.abc import Iterable

from facetop.games import COMPETITION, CONTEST
from facetop.i18n import later, tr
from facetop.party import SHOWDOWN

GAMES = {CONTEST: later("Contest"), COMPETITION: later("Competition"), SHOWDOWN: later("Showdown")}
COLOURS = {"green": later("Green"), "yellow": later("Yellow"), "blue": later("Blue"), "red": later("Red")}


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return tr("{others} and {last}", others=", ".join(others), last=last) if others else last
