"""The rules: moves in, per-seat views out. No clock, no I/O, seeded.

Each game's module has its own `Phase` and `Verb`.
"""

from facetop.games.base import HOST, Game, HostVerb, IllegalMove, Move
from facetop.games.showdown import Showdown, ShowdownView
from facetop.games.solo import Solo
from facetop.games.telephone import Telephone, TelephoneView
from facetop.games.topface import COMPETITION, CONTEST, TopFace, TopFaceView
from facetop.games.toutafe import ALL_IN, STEP_BY_STEP, Toutafe, ToutafeView

__all__ = [
    "ALL_IN",
    "COMPETITION",
    "CONTEST",
    "HOST",
    "STEP_BY_STEP",
    "Game",
    "HostVerb",
    "IllegalMove",
    "Move",
    "Showdown",
    "ShowdownView",
    "Solo",
    "Telephone",
    "TelephoneView",
    "TopFace",
    "TopFaceView",
    "Toutafe",
    "ToutafeView",
]
