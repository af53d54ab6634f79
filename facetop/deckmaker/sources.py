"""Drafts from a folder of photos, from a photo of cards on a table, or from a deck's file."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from facetop.deck.archive import MOST_CARDS
from facetop.deck.files import FEWEST_CARDS, is_deck_file, read_deck
from facetop.deck.recipe import REST_NAMES
from facetop.deckmaker.draft import Draft, Showing, too_many
from facetop.deckmaker.table import background_of, cut_cards
from facetop.deckmaker.takes import is_unlike
from facetop.errors import FacetopError
from facetop.files import list_folder
from facetop.i18n import tr
from facetop.judge import Judge, RestingFace
from facetop.judge.encoders import encode
from facetop.judge.identity_embedding import SAME_PERSON_SIMILARITY, identity_embedding_of
from facetop.vision import Face, FaceFinder, read_photo
from facetop.vision.crop import portrait
from facetop.vision.photos import no_face

_MARGIN_PX = 160  # round a cut-out card: the detector misses a face that fills its picture
Progress = Callable[[Sequence], Iterable]


def draft_from(source: Path, progress: Progress = iter) -> Draft:
    """Make an editable deck from a deck file, a folder of photos, or one photo of cards on a table."""
    if is_deck_file(source):
        deck = read_deck(source)
        Judge(deck)  # it reads the examples, and refuses those that are damaged
        return Draft.of(deck)
    with FaceFinder() as finder:
        if source.is_dir():
            return _from_folder(source, finder, progress)
        return _from_table(source, finder, progress)


def showing_of(
    picture_bgr: np.ndarray, face: Face, rests: Sequence[RestingFace] = (), judge: Judge | None = None
) -> Showing:
    """Extract the portrait and features of one face in a picture, for use as a card.

    Args:
        picture_bgr: The picture, from which the portrait is cut.
        face: A face found in it.
        rests: Resting faces. The most similar is the baseline, unless none can be this person's.
        judge: By default, the shipped one.
    """
    features = encode(face)
    identity_embedding = identity_embedding_of(features)
    likeness, resting = max(
        ((float(identity_embedding @ identity_embedding_of(one.features)), one) for one in rests),
        key=lambda pair: pair[0],
        default=(0.0, None),
    )
    resting = resting if likeness >= SAME_PERSON_SIMILARITY else None
    rest = resting.features if resting else None
    return Showing(
        portrait(picture_bgr, face), features, rest, (judge or _judge()).judge(face, resting).part_probs
    )


@cache
def _judge() -> Judge:
    return Judge()


def _nearest(faces: list[Face]) -> Face | None:
    return max(faces, key=lambda face: face.box_xywh[2], default=None)


def _from_folder(folder: Path, finder: FaceFinder, progress: Progress) -> Draft:
    """A photo makes a card, and so does a folder of photos. Those named "rest" give the resting faces."""
    draft, rests = Draft(), []
    sources = sorted(list_folder(folder), key=lambda path: path.stem.lower() not in REST_NAMES)
    if not sources:
        raise FacetopError(tr("{path} holds no photos. Put one photo in it for each card.", path=folder))
    if sum(path.stem.lower() not in REST_NAMES for path in sources) > MOST_CARDS:
        raise too_many()
    for source in progress(sources):
        card, name = None, (source.name if source.is_dir() else source.stem).replace("_", " ")
        # An empty folder stands for itself, so that it is reported.
        for path in (list_folder(source) if source.is_dir() else []) or [source]:
            try:
                picture = read_photo(path)
            except FacetopError as error:
                draft.left_out.append(str(error))
                draft.unread += 1
                continue
            try:
                if (face := _nearest(finder.find(picture))) is None:
                    raise FacetopError(no_face(path.relative_to(folder)))
                if source.stem.lower() in REST_NAMES:
                    rests.append(RestingFace.of(face))
                    continue
                showing = showing_of(picture, face, rests)
                if card and is_unlike(showing.movement(), showing.part_probs, card):
                    text = tr(
                        '{path} is unlike the other photos of "{name}". Is it in the right folder?',
                        path=path,
                        name=card.name,
                    )
                    draft.left_out.append(text)
                card = draft.add_example(card.id, showing) if card else draft.add(name, showing)
            except FacetopError as error:
                draft.left_out.append(str(error))
    return draft


def _from_table(path: Path, finder: FaceFinder, progress: Progress) -> Draft:
    draft, pictures = Draft(), cut_cards(read_photo(path))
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
        upright, faces, _ = finder.see_photo(np.pad(picture, [(_MARGIN_PX,) * 2] * 2 + [(0, 0)], "edge"))
        try:
            if (face := _nearest(faces)) is None:
                raise FacetopError(no_face(name))
            # A boxed card keeps its colour, so that announcing it works with the real cards on the table.
            colour = background_of(upright[_MARGIN_PX:-_MARGIN_PX, _MARGIN_PX:-_MARGIN_PX])
            # Players copy the real card, from either side of the table, so either side of the face counts.
            showing = showing_of(upright, face)
            card = draft.add(
                name, showing._replace(portrait_bgr=cv2.flip(portrait(upright, face), 1)), colour
            )
            if other := _nearest(finder.find(mirrored := cv2.flip(upright, 1))):
                with suppress(FacetopError):
                    draft.add_example(card.id, showing_of(mirrored, other))
        except FacetopError as error:
            draft.left_out.append(str(error))
    return draft
