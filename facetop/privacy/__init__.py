"""Personal data in the data folder: where it is, and deleting it from all those places at once."""

from facetop.privacy.deleting import (
    damaged_copies_of,
    deck_updated,
    delete_deck,
    delete_player,
    forget_face,
    rename_player,
)
from facetop.privacy.inventory import PLACES, Person, PersonalData

__all__ = [
    "PLACES",
    "Person",
    "PersonalData",
    "damaged_copies_of",
    "deck_updated",
    "delete_deck",
    "delete_player",
    "forget_face",
    "rename_player",
]
