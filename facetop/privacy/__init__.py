"""Personal data in the data folder: where it is, and deleting it from all those places at once."""

from facetop.privacy.deleting import (
    damaged_copies_of,
    deck_updated,
    delete_deck,
    delete_player,
    forget_face,
    rename_player,
)
from facetop.privacy.inventory import PLACES, Holds, Person

__all__ = [
    "PLACES",
    "Holds",
    "Person",
    "damaged_copies_of",
    "deck_updated",
    "delete_deck",
    "delete_player",
    "forget_face",
    "rename_player",
]
