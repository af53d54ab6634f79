"""A deck in the making. Each own card is its examples, a picture, and what the model read on them."""

import itertools
import uuid
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import cv2
import numpy as np

from facetop.deck import COLOURS, PARTS, Card, Deck, Recipe
from facetop.deck.archive import LONGEST_NAME, MOST_CARDS, MOST_COUNTER_EXAMPLES, MOST_EXAMPLES
from facetop.deck.cards import STANDARD, Example
from facetop.deck.files import card_id, check_count, safe_name
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.card_classifier import CardClassifier
from facetop.judge.examples import example_of, reading_of, shows_grimace
from facetop.judge.model import PART_SLICES
from facetop.judge.movement import Movement, shipped_subspace
from facetop.judge.priors import asked_values, recipe_of
from facetop.names import normalise
from facetop.vision import read_photo

# Large enough to become the card's picture, should the take that gave that picture be removed.
_THUMBNAIL_PX = 300
_SAME_PICTURE_LEVELS = 3.0  # of 255: the mean difference that shrinking and JPEG alone stay under


class Showing(NamedTuple):
    """One captured grimace (portrait, features, baseline), to become a new card or an example of one."""

    portrait_bgr: np.ndarray | None  # a recording has none
    features: np.ndarray  # of one face, or a row for each of a few samples, the most typical first
    rest: np.ndarray | None
    part_probs: np.ndarray

    def movement(self) -> Movement:
        """How its most typical sample has moved."""
        return shipped_subspace().movement(np.atleast_2d(self.features)[0], self.rest)

    def example(self) -> Example:
        """Convert it to a card's `Example`, with a mirrored thumbnail, as players copy it like a mirror."""
        if self.portrait_bgr is None:
            return example_of(self.features, self.rest)
        scale = _THUMBNAIL_PX / len(self.portrait_bgr)
        small = cv2.resize(
            cv2.flip(self.portrait_bgr, 1), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
        )
        return example_of(self.features, self.rest, _jpeg(small))


@dataclass
class Draft:
    """A user-made deck that is being edited: its cards so far, and what was left out of it."""

    cards: list[Card] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # a sentence for each, and for each doubtful take
    unread: int = 0  # how many of them were files that could not be read
    # A new one, unless the cards come from a deck that has one. Players' progress is kept under it.
    identity: str = field(default_factory=lambda: uuid.uuid4().hex)
    retired_ids: list[str] = field(default_factory=list)  # see `Deck`
    model_digest: str = ""  # likewise

    @classmethod
    def of(cls, deck: Deck) -> "Draft":
        """Start a draft from a deck's cards. It edits a user's deck, but copies the standard one."""
        if deck.identity == STANDARD:
            return cls(list(deck))
        return cls(
            list(deck),
            identity=deck.identity,
            retired_ids=list(deck.retired_ids),
            model_digest=deck.model_digest,
        )

    def card(self, id: str) -> Card:
        """The card with this id."""
        return next(card for card in self.cards if card.id == id)

    def add(self, name: str, showing: Showing, colour: str | None = None, id: str | None = None) -> Card:
        """Make a new card of one face, add it, and return it.

        Args:
            name: As the user typed it.
            showing: The face. If it has no portrait, the card gets a drawing of what was read on it.
            colour: By default, the least used.
            id: By default, one made from the name.

        Raises:
            FacetopError: The face has not moved, or the deck is full.
        """
        name = _card_name(name)
        example, recipe = _example(showing, name), recipe_of(showing.part_probs)
        card = Card(
            id=id or card_id(name, {*self.retired_ids, *(card.id for card in self.cards)}),
            names={"en": name},
            colour=colour or min(COLOURS, key=[card.colour for card in self.cards].count),
            recipe=recipe,
            embedding=_rounded(showing.part_probs),
            photo=_drawing(recipe)
            if showing.portrait_bgr is None
            else _jpeg(cv2.flip(showing.portrait_bgr, 1)),
            examples=(example,),
        )
        self.mix_in([card])
        return card

    def add_example(self, id: str, showing: Showing) -> Card:
        """Add an example face to a card, and return the card.

        Past MOST_EXAMPLES, the oldest example other than the first is dropped. A card that followed a
        classifier follows its takes from now on.
        """
        card = self.card(id)
        count, example = len(card.examples), _example(showing, card.name)
        read = (count * np.array(card.embedding) + showing.part_probs) / (count + 1)
        examples = (*card.examples[:1], *card.examples[1:][-(MOST_EXAMPLES - 2) :], example)
        card = replace(card, examples=examples, classifier=b"")
        return self._put(replace(card, embedding=_rounded(read), recipe=recipe_of(read)))

    def add_counter_example(self, id: str, showing: Showing) -> Card:
        """Add a face that must not win a card, and return the card. Past the limit, the oldest is dropped."""
        card = self.card(id)
        counter_examples = (*card.counter_examples, showing.example())[-MOST_COUNTER_EXAMPLES:]
        return self._put(replace(card, counter_examples=counter_examples))

    def remove_counter_example(self, id: str, place: int) -> None:
        """Remove the counter-example at index `place` from a card."""
        takes = self.card(id).counter_examples
        self._put(replace(self.card(id), counter_examples=takes[:place] + takes[place + 1 :]))

    def set_classifier(self, id: str, classifier: CardClassifier) -> None:
        """Make a card follow a classifier."""
        self._put(replace(self.card(id), classifier=classifier.to_bytes()))

    def remove_example(self, id: str, place: int) -> None:
        """Remove the example at index `place` from a card, and replace the card's picture if it was that one.

        A card that is left with no face to match is removed too.
        """
        card = self.card(id)
        examples = [*card.examples[:place], *card.examples[place + 1 :]]
        pictured = _is_pictured(card.examples[place], card)
        if pictured and examples:
            # The take in the picture stays the first, which never gives way. One from a recording has none.
            examples.sort(key=lambda example: not example.thumbnail)
            card = replace(card, photo=examples[0].thumbnail or _drawing(card.recipe))
        if examples:
            self._put(_read_anew(replace(card, examples=tuple(examples))))
        elif not pictured and asked_values(card.recipe):
            embedding = [card.recipe.parts()[part] == value for part in PARTS for value in PARTS[part]]
            card = replace(card, examples=(), counter_examples=(), classifier=b"")
            self._put(replace(card, embedding=_rounded(np.array(embedding))))
        else:
            self.remove(id)

    def remove(self, id: str) -> None:
        """Remove the card with this id, which no new card may then take."""
        self.retired_ids.append(id)
        self.cards[:] = [card for card in self.cards if card.id != id]

    def mix_in(self, cards: list[Card]) -> None:
        """Add cards from another deck, skipping any whose id is already taken."""
        new = [card for card in cards if all(card.id != other.id for other in self.cards)]
        if len(self.cards) + len(new) > MOST_CARDS:
            raise too_many()
        self.cards += new

    def rename(self, id: str, name: str) -> None:
        """Give a card a new name. Its id stays."""
        self._put(replace(self.card(id), names={"en": _card_name(name)}))

    def correct(self, id: str, part: str, value: str) -> None:
        """Override which movement a user-made card asks of one face part, such as "kiss" for "mouth"."""
        card = self.card(id)
        recipe, read = card.recipe._replace(**{part: value}), np.array(card.embedding)
        if not (card.examples or asked_values(recipe)):
            raise FacetopError(tr('"{name}" would ask for nothing. Add a take of it first.', name=card.name))
        read[PART_SLICES[part]] = np.array(PARTS[part]) == value
        self._put(replace(card, recipe=recipe, embedding=_rounded(read)))

    def free_name(self) -> str:
        """A name such as "Card 7" that no card has yet."""
        names = (tr("Card {number}", number=number) for number in itertools.count(len(self.cards) + 1))
        return next(name for name in names if all(card.name != name for card in self.cards))

    def deck(self, name: str) -> Deck:
        """The finished deck. Raises FacetopError if it has too few cards, or too many."""
        check_count(len(self.cards))
        return Deck(self.cards, safe_name(name), self.identity, self.retired_ids, self.model_digest)

    def _put(self, changed: Card) -> Card:
        self.cards[:] = [changed if card.id == changed.id else card for card in self.cards]
        return changed


def _example(showing: Showing, name: str) -> Example:
    if not shows_grimace(np.atleast_2d(showing.features)[0], showing.rest, showing.part_probs):
        raise FacetopError(tr('"{name}" shows a face at rest. Try a bolder grimace.', name=name))
    return showing.example()


def _jpeg(picture_bgr: np.ndarray) -> bytes:
    return cv2.imencode(".jpg", picture_bgr, (cv2.IMWRITE_JPEG_QUALITY, 88))[1].tobytes()


def _rounded(part_probs: np.ndarray) -> tuple[float, ...]:
    return tuple(round(float(chance), 4) for chance in part_probs)


def _is_pictured(example: Example, card: Card) -> bool:
    """Whether the card's picture was cut from this take. A card of version 1 has a picture of its own."""
    if not (example.thumbnail and card.photo):
        return False
    small, large = (
        cv2.resize(read_photo(jpeg), (24, 30), interpolation=cv2.INTER_AREA)
        for jpeg in (example.thumbnail, card.photo)
    )
    return bool(cv2.absdiff(small, large).mean() < _SAME_PICTURE_LEVELS)


def _read_anew(card: Card) -> Card:
    """The card with what its takes alone show. A part that the user has corrected stays as it is."""
    read, before = (
        np.mean([reading_of(example) for example in card.examples], axis=0),
        np.array(card.embedding),
    )
    for span in PART_SLICES.values():
        if before[span].max() == 1:
            read[span] = before[span]
    return replace(card, embedding=_rounded(read), recipe=recipe_of(read))


def _drawing(recipe: Recipe) -> bytes:
    """A JPEG of a drawn character who makes a recipe."""
    from facetop.deck.art.portrait import draw_recipe  # it loads Qt, which the commands do without

    return _jpeg(cv2.cvtColor(np.asarray(draw_recipe(recipe, "smile")), cv2.COLOR_RGB2BGR))


def _card_name(typed: str) -> str:
    return normalise(normalise(typed)[:LONGEST_NAME]) or "?"


def too_many() -> FacetopError:
    """The error for a deck with more than MOST_CARDS cards."""
    return FacetopError(tr("A deck holds {most} cards at most. Split it in two.", most=MOST_CARDS))
