"""From the labels that people type to cards."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path

from facetop.deck import Deck
from facetop.deck.files import card_id
from facetop.deck.recipe import REST_NAMES
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.verdict import AT_REST
from facetop.names import name_key, normalise, words_in

_LIKELY_SLIP = 0.75  # difflib's likeness of two labels


def folded(label: str) -> str:
    """A label without case, accents, spaces or punctuation, which all differ between keyboards."""
    plain = name_key(label).replace("œ", "oe").replace("æ", "ae").replace("ʼ", "")
    return "".join(words_in(plain)) or normalise(label)


class Labels:
    """Maps the labels that people type to cards' ids.

    Args:
        deck: The known cards.
        is_new: With it, an unknown label names a new card. It is asked, once, about each label that is close
            to a known one, and is given the label and that card.
    """

    def __init__(self, deck: Deck, is_new: Callable[[str, str], bool] | None = None) -> None:
        self.new: dict[str, str] = {}  # the label of each new card, by its id
        self.deck, self._is_new = deck, is_new
        self._slips: set[str] = set()
        # An own card may bear a standard card's name, so names come first and ids overrule them.
        self._ids = {folded(name): card.id for card in deck for name in card.names.values()}
        self._ids |= {folded(id): id for id in deck.ids} | dict.fromkeys(REST_NAMES, AT_REST)

    def knows(self, label: str) -> bool:
        """Whether a label names a card of the deck, or rest."""
        return label in self.deck or folded(label) in self._ids

    def card(self, label: str, path: Path, is_meant: bool = False) -> str:
        """The card's id, or "rest", for the label of the file at `path`.

        With `is_meant`, it is not taken for a slip. Raises FacetopError if it is neither, and cannot be new.
        """
        if not label:
            raise FacetopError(tr("{path} has no label. Put it in a folder named after its card.", path=path))
        if label in self.deck:
            return label
        if (key := folded(label)) in self._ids:
            return self._ids[key]
        # Two new labels may differ by a word, as left and right do, so only known ones are compared.
        # A slip adds or drops a letter at most: "cheese" is a word of its own, though "Say Cheese" holds it.
        known = [
            name for name, id in self._ids.items() if id not in self.new and abs(len(name) - len(key)) < 2
        ]
        close = next((self._ids[name] for name in get_close_matches(key, known, 1, _LIKELY_SLIP)), None)
        if self._is_new:
            if is_meant or (key not in self._slips and (close is None or self._is_new(label, close))):
                id = self._ids[key] = card_id(label, {*self.deck.ids, *self.new})
                self.new[id] = label.replace("_", " ")
                return id
            self._slips.add(key)
            raise FacetopError(
                tr(
                    '{path} is labelled "{label}". Did you mean "{card}"? '
                    'If it is a new grimace, add --new "{label}".',
                    path=path,
                    label=label,
                    card=close,
                )
            )
        message = tr(
            '{path} is labelled "{label}", which is no card. Use "rest" or an id from "facetop deck list".',
            path=path,
            label=label,
        )
        if close:
            message += " " + tr('Did you mean "{card}"?', card=close)
        raise FacetopError(message)
