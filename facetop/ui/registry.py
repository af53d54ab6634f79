"""The tiles of the home screen. A package adds its screen with one line here."""

from importlib import import_module
from typing import NamedTuple

from facetop.i18n import later
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.screen import Screen


class Tile(NamedTuple):
    key: str
    title: str
    blurb: str
    # The standard card whose picture decorates the tile.
    card: str
    colour: str
    # "module:Class", imported on the first visit so that the window opens quickly.
    screen: str

    def build(self, context: AppContext) -> Screen:
        module, name = self.screen.split(":")
        screen: Screen = getattr(import_module(module), name)(context)
        return screen


# Toutafé in the side panel, beside whichever screen is showing, and Toutafé with the window to itself.
DOCKED, FULL_TOUTAFE = "toutafe", "words"
# Screens with a saved game, which open again by themselves after a crash.
RESUMED = ("party", FULL_TOUTAFE, DOCKED)

# fmt: off
TILES = [
    Tile("practice", later("Practise"), later("Pull faces, score points, get better"),
         "tongue", theme.YELLOW, "facetop.ui.practice:PracticeScreen"),
    Tile("party", later("Party"), later("Showdown, Telephone and Top Face!, hosted by the camera"),
         "surprise", theme.PINK, "facetop.ui.party:PartyScreen"),
    Tile(FULL_TOUTAFE, later("Toutafé!"), later("Invent words together"),
         "wink", theme.TEAL, "facetop.ui.toutafe:ToutafePanel"),
    Tile("teach", later("Teach it my face"), later("One minute, and the camera reads you better"),
         "kiss", theme.BLUE, "facetop.ui.teach:TeachScreen"),
    Tile("decks", later("Decks & models"), later("Your own cards, and cards to print"),
         "puff", theme.GREEN, "facetop.ui.decks:DecksScreen"),
    Tile("settings", later("Settings"), later("Language, sound and keys"),
         "sleep", theme.ORANGE, "facetop.ui.settings_screen:SettingsScreen"),
]
# fmt: on
