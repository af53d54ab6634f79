"""The tiles of the home screen. A package adds its screen with one line here."""

from importlib import import_module
from typing import NamedTuple

from facetop.i18n import gettext_noop
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.screen import Screen


class Tile(NamedTuple):
    """One entry of the home screen: how its button looks, and which screen it opens."""

    key: str
    title: str
    blurb: str
    # The standard card whose picture decorates the tile.
    card: str
    colour: str
    # "module:Class", imported on the first visit so that the window opens quickly.
    screen: str

    def build(self, context: AppContext) -> Screen:
        """Import the tile's screen, and make one."""
        module, name = self.screen.split(":")
        screen: Screen = getattr(import_module(module), name)(context)
        return screen


# Toutafé in the side panel, beside whichever screen is showing, and Toutafé with the window to itself.
DOCKED, FULL_TOUTAFE = "toutafe", "words"
# Screens with a saved game, which open again by themselves after a crash.
RESUMED = ("party", FULL_TOUTAFE, DOCKED)

TILES = [
    Tile(
        "practice",
        gettext_noop("Practise"),
        gettext_noop("Pull faces, score points, get better"),
        "tongue",
        theme.YELLOW,
        "facetop.ui.practice:PracticeScreen",
    ),
    Tile(
        "party",
        gettext_noop("Party"),
        gettext_noop("Showdown, Telephone and Top Face!, hosted by the camera"),
        "surprise",
        theme.PINK,
        "facetop.ui.party:PartyScreen",
    ),
    Tile(
        FULL_TOUTAFE,
        gettext_noop("Toutafé!"),
        gettext_noop("Invent words together"),
        "wink",
        theme.TEAL,
        "facetop.ui.toutafe:ToutafePanel",
    ),
    Tile(
        "teach",
        gettext_noop("What I learnt of you"),
        gettext_noop("Teach the camera your own moves"),
        "kiss",
        theme.BLUE,
        "facetop.ui.teach:TeachScreen",
    ),
    Tile(
        "decks",
        gettext_noop("Decks & models"),
        gettext_noop("Your own cards, and cards to print"),
        "puff",
        theme.GREEN,
        "facetop.ui.decks:DecksScreen",
    ),
    Tile(
        "settings",
        gettext_noop("Settings"),
        gettext_noop("Language, sound and keys"),
        "sleep",
        theme.ORANGE,
        "facetop.ui.settings_screen:SettingsScreen",
    ),
]
