"""Adding a deck that somebody sent to the user's own, once."""

from collections.abc import Callable
from pathlib import Path

from facetop.deck import Deck
from facetop.deck.archive import fingerprint
from facetop.deck.files import keep_deck, own_decks
from facetop.deckmaker.sources import draft_from
from facetop.files import check_file


def receive(path: Path, same_as: Callable[[str, Deck], object] | None = None) -> tuple[Deck, bool]:
    """Import a deck file into the user's decks, unless one of them already has the same cards.

    Args:
        path: The deck's file.
        same_as: Is given the file's identity and the user's deck, if they differ only in their identities.

    Returns:
        The user's deck, and whether it is new.

    Raises:
        FacetopError: The file is missing, damaged or from a newer facetop, or cannot be stored.
    """
    check_file(path)
    sent = draft_from(path).deck(path.stem)
    wanted = fingerprint(sent)
    if copies := [own for own in own_decks() if fingerprint(own) == wanted]:
        own = max(copies, key=lambda copy: (copy.identity == sent.identity, copy.key == sent.key))
        if same_as and own.identity != sent.identity:
            same_as(sent.identity, own)
        return own, False
    return keep_deck(sent), True
