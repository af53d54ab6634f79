"""A table: seats, timers, saved games and themes, with no Qt.

The camera's parts, `party.referee` and `party.lineup`, are imported apart, so a game without a camera
never loads the judge.
"""

from facetop.party.gallery import Gallery, Shot
from facetop.party.guesser import STRENGTHS
from facetop.party.party import FACES, WORDS, Party
from facetop.party.refusals import REASONS, Refused
from facetop.party.regulars import Regular
from facetop.party.seats import Seat, people
from facetop.party.setup import SHOWDOWN, TOP_FACE, TOUTAFE, Setup
from facetop.party.showdown_table import ShowdownTable
from facetop.party.table import NOBODY, Table, TableView
from facetop.party.theme_names import theme_names
from facetop.party.themes import read_themes, standard_themes
from facetop.party.topface_table import TopFaceTable
from facetop.party.toutafe_table import ToutafeTable

__all__ = [
    "FACES",
    "NOBODY",
    "REASONS",
    "SHOWDOWN",
    "STRENGTHS",
    "TOP_FACE",
    "TOUTAFE",
    "WORDS",
    "Gallery",
    "Party",
    "Refused",
    "Regular",
    "Seat",
    "Setup",
    "Shot",
    "ShowdownTable",
    "Table",
    "TableView",
    "TopFaceTable",
    "ToutafeTable",
    "people",
    "read_themes",
    "standard_themes",
    "theme_names",
]
