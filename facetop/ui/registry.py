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


# This one opens in the side panel, beside whichever screen is showing.
DOCKED = "toutafe"
# Screens with a saved game, which open again by themselves after a crash.
RESUMED = ("party", DOCKED)

# fmt: off
TILES = [
    Tile("practice", later("Practise"), later("Pull faces, score points, get better"),
         "tongue", theme.YELLOW, "facetop.ui.practice:PracticeScreen"),
    Tile("party", later("Party"), later("Top Face! with friends, and the camera as referee"),
         "surprise", theme.PINK, "facetop.ui.party:PartyScreen"),
    Tile(DOCKED, later("Toutafé!"), later("Invent words together, in the side panel"),
         "wink", theme.TEAL, "facetop.ui.toutafe:ToutafePanel"),
    Tile("teach", later("Teach it my face"), later("One minute, and the camera reads you better"),
         "kiss", theme.BLUE, "facetop.ui.teach:TeachScreen"),
    Tile("decks", later("Decks & models"), later("Your own cards, and cards to print"),
         "puff", theme.GREEN, "facetop.ui.decks:DecksScreen"),
    Tile("settings", later("Settings"), later("Language, sound and keys"),
         "sleep", theme.ORANGE, "facetop.ui.settings_screen:SettingsScreen"),
]
# fmt: on
