"""The evening's tables: games, seats, clocks and saved games, with no Qt.

`party.camera` is imported apart, so that a game without a camera never loads the judge.
"""

from facetop.party.cue import Beat, Cue
from facetop.party.evening import Evening, Player
from facetop.party.guesser import STRENGTHS
from facetop.party.highlights import Highlights, Picture, Snapshot
from facetop.party.party import Party
from facetop.party.refusals import REASONS, Refused
from facetop.party.registry import FACES_SLOT, GAMES, WORDS_SLOT, GameEntry, Options, register
from facetop.party.regulars import Regular
from facetop.party.seats import Seat, people
from facetop.party.setup import Setup
from facetop.party.showdown_table import SHOWDOWN, ShowdownTable, showdown_setup
from facetop.party.sofa_table import SOFA, SofaTable, sofa_setup
from facetop.party.table import EVERYBODY, NOBODY, AnyTable, Table, TableVerb, TableView
from facetop.party.telephone_table import TELEPHONE, TelephoneTable, telephone_setup
from facetop.party.themes import read_themes, standard_themes, theme_names
from facetop.party.topface_table import TOP_FACE, TopFaceTable, top_face_setup
from facetop.party.toutafe_table import TOUTAFE, ToutafeTable, toutafe_setup

__all__ = [
    "EVERYBODY",
    "FACES_SLOT",
    "GAMES",
    "NOBODY",
    "REASONS",
    "SHOWDOWN",
    "SOFA",
    "STRENGTHS",
    "TELEPHONE",
    "TOP_FACE",
    "TOUTAFE",
    "WORDS_SLOT",
    "AnyTable",
    "Beat",
    "Cue",
    "Evening",
    "GameEntry",
    "Highlights",
    "Options",
    "Party",
    "Picture",
    "Player",
    "Refused",
    "Regular",
    "Seat",
    "Setup",
    "ShowdownTable",
    "Snapshot",
    "SofaTable",
    "Table",
    "TableVerb",
    "TableView",
    "TelephoneTable",
    "TopFaceTable",
    "ToutafeTable",
    "people",
    "read_themes",
    "register",
    "showdown_setup",
    "sofa_setup",
    "standard_themes",
    "telephone_setup",
    "theme_names",
    "top_face_setup",
    "toutafe_setup",
]
