"""Adding a deck that somebody sent to the user's own, once."""

from pathlib import Path

from facetop.deck import Deck
from facetop.deck.archive import fingerprint
from facetop.deck.files import keep_deck, own_decks
from facetop.deckmaker.sources import draft_from
from facetop.files import check_file


def receive(path: Path) -> tuple[Deck, bool]:
    """Keep a deck's file among the user's decks, unless one of them has the very same cards.

    Returns:
        The user's deck, and whether it is new.

    Raises:
        FacetopError: The file is missing, damaged or from a newer facetop, or cannot be stored.
    """
    check_file(path)
    sent = draft_from(path).deck(path.stem)
    wanted = fingerprint(sent)
    if copies := [own for own in own_decks() if fingerprint(own) == wanted]:
        return max(copies, key=lambda own: (own.identity == sent.identity, own.key == sent.key)), False
    return keep_deck(sent), True
