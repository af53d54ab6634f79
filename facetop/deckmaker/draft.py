"""Making a deck from pictures. Each card's embedding is what the judge sees in them."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np

from facetop.deck import COLOURS, Card, Deck
from facetop.deck.files import (
    FEWEST_CARDS,
    LONGEST_NAME,
    MOST_CARDS,
    card_id,
    is_deck_file,
    read_deck,
    safe_name,
)
from facetop.deck.recipe import REST_NAMES
from facetop.deckmaker.table import background_of, cut_cards
from facetop.errors import FacetopError
from facetop.files import listing
from facetop.i18n import tr
from facetop.judge import Judge, RestingFace
from facetop.judge.nature import asked, recipe_of
from facetop.vision import Face, FaceFinder, read_photo
from facetop.vision.crop import portrait
from facetop.vision.photos import no_face

_MARGIN_PX = 160  # round a cut-out card: the detector misses a face that fills its picture
Progress = Callable[[Sequence], Iterable]


@dataclass
class Draft:
    """A deck in the making."""

    cards: list[Card] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # a sentence for each
    unread: int = 0  # how many of them were files that could not be read

    def add(
        self, name: str, picture_bgr: np.ndarray, face: Face, embedding: np.ndarray, colour: str | None = None
    ) -> Card:
        name = _tidy(name)
        recipe = recipe_of(embedding)
        if not asked(recipe):
            raise FacetopError(
                tr('"{name}" shows no grimace that the camera knows. Try a bolder one.', name=name)
            )
        if len(self.cards) >= MOST_CARDS:
            raise _too_many()
        _, jpeg = cv2.imencode(".jpg", portrait(picture_bgr, face), (cv2.IMWRITE_JPEG_QUALITY, 88))
        card = Card(
            id=card_id(name, {card.id for card in self.cards}),
            names={"en": name},
            colour=colour or min(COLOURS, key=[card.colour for card in self.cards].count),
            recipe=recipe,
            embedding=tuple(round(float(chance), 4) for chance in embedding),
            photo=jpeg.tobytes(),
        )
        self.cards.append(card)
        return card

    def rename(self, id: str, name: str) -> None:
        self.cards[:] = [
            replace(card, names={"en": _tidy(name)}) if card.id == id else card for card in self.cards
        ]

    def free_name(self) -> str:
        names = (tr("Card {number}", number=number) for number in itertools.count(len(self.cards) + 1))
        return next(name for name in names if all(card.name != name for card in self.cards))

    def warnings(self) -> list[str]:
        """Five cards alike make one sentence, not ten."""
        groups: list[list[Card]] = []
        pairs = too_alike(self.cards)
        alike = {frozenset((a.id, b.id)) for a, b in pairs}
        for a, b in pairs:
            group = next(
                (g for g in groups if a in g and all(c == b or frozenset((c.id, b.id)) in alike for c in g)),
                None,
            )
            if group is None:
                groups.append([a, b])
            elif b not in group:
                group.append(b)
        return self.left_out + [_alike(group) for group in groups]

    def deck(self, name: str) -> Deck:
        if len(self.cards) < FEWEST_CARDS:
            raise FacetopError(
                tr(
                    "A deck needs {fewest} cards with a grimace, and this has {count}. Add more.",
                    fewest=FEWEST_CARDS,
                    count=len(self.cards),
                )
            )
        return Deck(self.cards, safe_name(name))


def _tidy(name: str) -> str:
    return "".join(sign for sign in " ".join(name.split()) if sign.isprintable())[:LONGEST_NAME] or "?"


def _alike(cards: Sequence[Card]) -> str:
    if len(cards) > 2:
        names = ", ".join(card.name for card in cards)
        return tr("These are too alike to judge, so keep one: {names}.", names=names)
    first, second = (card.name for card in cards)
    return tr(
        '"{first}" and "{second}" are too alike to judge. Change or remove one.', first=first, second=second
    )


def _too_many() -> FacetopError:
    return FacetopError(tr("A deck holds {most} cards at most. Split it in two.", most=MOST_CARDS))


def too_alike(cards: Sequence[Card]) -> list[tuple[Card, Card]]:
    """Pairs in which each card's own photo would win the other, or which ask for the same parts."""
    if len(cards) < 2:
        return []
    judge = Judge(Deck(cards))
    verdicts = {card.id: judge.verdict(np.array(card.embedding, np.float32)) for card in cards}
    return [
        (a, b)
        for a, b in itertools.combinations(cards, 2)
        if asked(a.recipe) == asked(b.recipe)
        or (verdicts[a.id].target(b.id).match and verdicts[b.id].target(a.id).match)
    ]


def draft_from(source: Path, progress: Progress = iter) -> Draft:
    """From a folder of photos, a photo of cards on a table, or a deck's file."""
    if is_deck_file(source):
        return Draft(list(read_deck(source)))
    with FaceFinder() as finder:
        return (_from_folder if source.is_dir() else _from_table)(source, finder, progress)


def _from_folder(folder: Path, finder: FaceFinder, progress: Progress) -> Draft:
    """A photo makes a card, and so does a folder of photos. A photo named "rest" gives the resting face."""
    draft, judge, resting = Draft(), Judge(), None
    sources = sorted(listing(folder), key=lambda path: path.stem.lower() not in REST_NAMES)
    if not sources:
        raise FacetopError(tr("{path} holds no photos. Put one photo in it for each card.", path=folder))
    if sum(path.stem.lower() not in REST_NAMES for path in sources) > MOST_CARDS:
        raise _too_many()
    for source in progress(sources):
        shown, embeddings = None, []
        for path in _photos_of(source):
            try:
                picture = read_photo(path)
            except FacetopError as error:
                draft.left_out.append(str(error))
                draft.unread += 1
                continue
            if (face := max(finder.find(picture), key=lambda face: face.box_xywh[2], default=None)) is None:
                draft.left_out.append(no_face(path.relative_to(folder)))
                continue
            shown = shown or (picture, face)
            embeddings.append(judge.judge(face, resting).embedding)
        if shown and source.stem.lower() in REST_NAMES:
            resting = RestingFace.of(shown[1])
        elif shown:
            name = source.name if source.is_dir() else source.stem
            _try(draft, name.replace("_", " "), *shown, np.mean(embeddings, axis=0))
    return draft


def _photos_of(card: Path) -> list[Path]:
    """An empty folder stands for itself, so that it is reported."""
    return (listing(card) if card.is_dir() else []) or [card]


def _try(
    draft: Draft, name: str, picture: np.ndarray, face: Face, embedding: np.ndarray, colour: str | None = None
) -> None:
    try:
        draft.add(name, picture, face, embedding, colour)
    except FacetopError as error:
        draft.left_out.append(str(error))


def _from_table(path: Path, finder: FaceFinder, progress: Progress) -> Draft:
    draft, judge = Draft(), Judge()
    pictures = cut_cards(read_photo(path))
    if len(pictures) < FEWEST_CARDS:
        raise FacetopError(
            tr(
                "Too few cards were found in {path} ({count}). "
                "Lay them apart on a plain table, and photograph them from above.",
                count=len(pictures),
                path=path,
            )
        )
    for number, picture in enumerate(progress(pictures), 1):
        name = tr("Card {number}", number=number)
        if found := _upright(finder, picture):
            padded, face = found
            # A boxed card keeps its colour, so that announcing it works with the real cards on the table.
            colour = background_of(padded[_MARGIN_PX:-_MARGIN_PX, _MARGIN_PX:-_MARGIN_PX])
            _try(draft, name, padded, face, judge.judge(face).embedding, colour)
        else:
            draft.left_out.append(no_face(name))
    return draft


def _upright(finder: FaceFinder, card_bgr: np.ndarray) -> tuple[np.ndarray, Face] | None:
    padded = np.pad(card_bgr, [(_MARGIN_PX,) * 2, (_MARGIN_PX,) * 2, (0, 0)], "edge")
    picture, faces, _ = finder.see_photo(padded)
    return (picture, max(faces, key=lambda face: face.box_xywh[2])) if faces else None
