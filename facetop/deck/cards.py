"""Cards and decks."""

import csv
import uuid
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from facetop import paths
from facetop.archives import MB, Limit
from facetop.deck.recipe import PARTS, Recipe
from facetop.errors import FacetopError
from facetop.i18n import LANGUAGES, language, tr

COLOURS = ("green", "yellow", "blue", "red")
FRAMES = ("white", "purple")
STANDARD = "standard"
# A deck file of version 1 stores no identity, so it is known by this prefix and a digest of its index.
VERSION_1_PREFIX = "v1-"
# For the numbers of one take, which fill three quarters of it at most.
EXAMPLE_LIMIT = Limit(MB // 8, 16)
CLASSIFIER_LIMIT = Limit(2 * MB, 16)


class Example(NamedTuple):
    """One take of a user-made card's grimace: the features of a few samples of it, and a thumbnail."""

    face: bytes  # the judge's numbers: see `judge.examples`
    thumbnail: bytes = b""  # JPEG


@dataclass(frozen=True)
class Card:
    """One grimace card: its `id`, translated `name`, background `colour` and `recipe` of facial movements."""

    id: str
    names: Mapping[str, str] = field(compare=False)
    colour: str
    recipe: Recipe
    # A card made from photos carries what the judge saw in them, and its own picture (JPEG).
    embedding: tuple[float, ...] | None = field(default=None, repr=False, compare=False)
    photo: bytes | None = field(default=None, repr=False)
    # With examples, the card is matched by those, and its recipe only says what was read on them.
    examples: tuple[Example, ...] = field(default=(), repr=False, compare=False)
    # Takes of other grimaces, which must not pass for this one.
    counter_examples: tuple[Example, ...] = field(default=(), repr=False, compare=False)
    # What tells it from the other cards in place of the examples: see `judge.card_classifier`.
    classifier: bytes = field(default=b"", repr=False, compare=False)

    @property
    def name(self) -> str:
        """The card's name in the user's language, or else in English."""
        return self.names.get(language()) or self.names["en"]

    @property
    def is_standard(self) -> bool:
        """Whether the card ships with facetop. Its id does not tell: a user-made card may reuse one."""
        return self.photo is None

    def picture(self, frame: str = "white") -> bytes:
        """The bytes of an image file that shows the card, in a `frame` that is "white" or "purple"."""
        if self.photo is not None:
            from facetop.deck.frames import framed  # it needs Pillow, which the first screen does not

            return framed(self.photo, self.colour, frame)
        return (paths.CARD_IMAGES / frame / f"{self.id}.webp").read_bytes()


class Deck:
    """Cards in a fixed order. Iterate over it, or find a card with `deck[id]`.

    Args:
        cards: The cards, each with an id of its own.
        key: The deck's name in settings and saved games.
        identity: What players' progress is kept under. By default a new one, which no other deck has had.
        retired_ids: The ids of cards that were removed. No new card may take one, with its progress.
        model_digest: The SHA-256 of the file of the model that was trained with the deck, if any.

    Raises:
        FacetopError: From `deck[id]`, when there is no such card.
    """

    def __init__(
        self,
        cards: Iterable[Card],
        key: str = STANDARD,
        identity: str | None = None,
        retired_ids: Iterable[str] = (),
        model_digest: str = "",
    ) -> None:
        self.key, self.retired_ids, self.model_digest = key, tuple(retired_ids), model_digest
        self.identity = identity or (STANDARD if key == STANDARD else uuid.uuid4().hex)
        self._cards = {card.id: card for card in cards}
        self.ids = tuple(self._cards)

    def renamed(self, key: str) -> "Deck":
        """A copy of the deck with another `key`, the name that settings and saved games use."""
        return Deck(self, key, self.identity, self.retired_ids, self.model_digest)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards.values())

    def __len__(self) -> int:
        return len(self._cards)

    def __contains__(self, card_id: object) -> bool:
        return card_id in self._cards

    def __getitem__(self, card_id: str) -> Card:
        if card_id in self._cards:
            return self._cards[card_id]
        message = tr('There is no card "{card}". "facetop deck list" shows every id.', card=card_id)
        if close := get_close_matches(card_id.lower(), self.ids, n=1):
            message += " " + tr('Did you mean "{card}"?', card=close[0])
        raise FacetopError(message)


@cache
def standard_deck() -> Deck:
    """The 62 cards that ship with facetop."""
    with Path(__file__).with_name("standard.csv").open(encoding="utf-8", newline="") as file:
        return Deck(
            Card(
                id=row["id"],
                names={code: row[code] for code in LANGUAGES if row.get(code)},
                colour=row["colour"],
                recipe=Recipe(*(row[part] for part in PARTS)),
            )
            for row in csv.DictReader(file)
        )
