"""Adding a deck that somebody sent to the user's own, once."""

from contextlib import suppress
from pathlib import Path

from facetop.deck import Deck
from facetop.deck.files import deck_keys, keep_deck, open_deck
from facetop.deckmaker.sources import draft_from
from facetop.errors import FacetopError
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
    for key in sorted(deck_keys(), key=lambda key: key != sent.key):
        with suppress(FacetopError):  # a damaged deck is no copy of this one
            if _content(own := open_deck(key)) == _content(sent):
                return own, False
    return keep_deck(sent), True


def _content(deck: Deck) -> list[tuple[object, ...]]:
    return [(card, card.names, card.embedding, card.examples) for card in deck]
