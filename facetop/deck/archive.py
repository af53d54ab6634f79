"""The format of a deck's file: a zip of its index, its cards' photos and their takes."""

import hashlib
import io
import json
import math
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from PIL.JpegImagePlugin import JpegImageFile

from facetop.archives import MB, Limit, open_archive, read_member
from facetop.deck.cards import (
    CLASSIFIER_LIMIT,
    COLOURS,
    EXAMPLE_LIMIT,
    STANDARD,
    VERSION_1_PREFIX,
    Card,
    Deck,
    Example,
    standard_deck,
)
from facetop.deck.recipe import FIRST_VALUES, PARTS, VALUES, Recipe, check_values
from facetop.errors import FacetopError
from facetop.files import damaged_error, too_new_error
from facetop.i18n import tr
from facetop.names import words_in
from facetop.outputs import verifying

MOST_CARDS = 200
MOST_EXAMPLES, MOST_COUNTER_EXAMPLES = 12, 6  # of one card
LONGEST_NAME = 40
# What the judge says of a face that makes no card.
RESERVED_IDS = ("rest", "unsure")
LIMIT = Limit(256 * MB, 1 + MOST_CARDS * (2 + 2 * (MOST_EXAMPLES + MOST_COUNTER_EXAMPLES)))
_KIND, _VERSION = "facetop deck", 4
_INDEX = "deck.json"
_LARGEST_INDEX_BYTES = MB
_LONGEST_ID, _MOST_RETIRED_IDS = 48, 1000
_LARGEST_PHOTO_PX, _LARGEST_THUMBNAIL_PX = 1200, 600


def pack(deck: Deck, notes: Mapping[str, Any] | None = None) -> bytes:
    """Serialise a deck and any `notes` as the bytes of a deck file.

    Raises FacetopError if `unpack` would refuse the result.
    """
    cards, out = list(deck), io.BytesIO()
    index: dict[str, Any] = {"kind": _KIND, "version": _VERSION, "identity": deck.identity, "values": VALUES}
    index |= {"retired_ids": deck.retired_ids[-_MOST_RETIRED_IDS:], "model": deck.model_digest}
    with zipfile.ZipFile(out, "w") as archive:
        entries = [_entry(card) for card in cards]
        archive.writestr(_INDEX, json.dumps({**index, "notes": notes or {}, "cards": entries}, indent=1))
        for number, card in enumerate(cards):
            if card.photo is not None:
                archive.writestr(f"{number}.jpg", card.photo)
            if card.classifier:
                archive.writestr(f"{number}.npz", card.classifier)
            for place, example in enumerate(card.examples + card.counter_examples):
                archive.writestr(f"{number}-{place}.npz", example.face)
                archive.writestr(f"{number}-{place}.jpg", example.thumbnail)
    packed = out.getvalue()
    with verifying():
        unpack(packed, tr("The new file"))
    return packed


def unpack(source: bytes | Path, name: object) -> tuple[Deck, dict[str, Any]]:
    """Read a deck file, which error messages call `name`.

    Returns:
        The deck, whose key is empty, and the notes of a draft.

    Raises:
        FacetopError: It is missing, damaged, past a limit or from a newer facetop.
    """
    with open_archive(source, name, LIMIT) as archive:
        index = _read_index(archive, name)
        values = check_values(index["values"], name)
        cards = [
            _read_card(archive, number, entry, values, name) for number, entry in enumerate(index["cards"])
        ]
        if len({card.id for card in cards}) < len(cards):
            raise damaged_error(name)
        # The slow step comes last, once every size is known to be within its limit.
        for card in cards:
            if card.photo is not None:
                with JpegImageFile(io.BytesIO(card.photo)) as photo:
                    photo.load()
        retired_ids = filter(_is_id, index.get("retired_ids", ()))
        return Deck(cards, "", index["identity"], retired_ids, index["model"]), dict(index.get("notes", {}))


def identity_in(path: Path) -> str:
    """Read a deck file's unique id, without its cards. Raises FacetopError as `unpack` does."""
    with open_archive(path, path, LIMIT) as archive:
        return str(_read_index(archive, path)["identity"])


def model_digest_in(path: Path) -> str:
    """Read a deck file's `model_digest`, without its cards. Raises FacetopError as `unpack` does."""
    with open_archive(path, path, LIMIT) as archive:
        return str(_read_index(archive, path)["model"])


def fingerprint(cards: Iterable[Card]) -> str:
    """A hash of these cards, which is equal only for the same cards in the same order."""
    digest = hashlib.sha256()
    for card in cards:
        digest.update(json.dumps(_entry(card)).encode())
        digest.update(card.photo or b"")
        digest.update(card.classifier)
        for example in card.examples + card.counter_examples:
            digest.update(example.face + example.thumbnail)
    return digest.hexdigest()


def _entry(card: Card) -> dict[str, Any]:
    if card.is_standard:
        return {"standard": card.id}
    return {
        "id": card.id,
        "name": card.name,
        "colour": card.colour,
        "parts": card.recipe.parts(),
        "embedding": card.embedding,
        "examples": len(card.examples),
        # Left out where a card has none, since a draft on disk knows its deck by a digest of the entries.
        **({"counter_examples": len(card.counter_examples)} if card.counter_examples else {}),
        **({"classifier": True} if card.classifier else {}),
    }


def _read_index(archive: zipfile.ZipFile, name: object) -> dict[str, Any]:
    if archive.getinfo(_INDEX).file_size > _LARGEST_INDEX_BYTES:
        raise damaged_error(name)
    text = read_member(archive, _INDEX)
    index: dict[str, Any] = json.loads(text)
    if index["kind"] != _KIND:
        raise damaged_error(name)
    if index["version"] > _VERSION:
        raise too_new_error(name, index["version"], _VERSION)
    digest = hashlib.sha256(text).hexdigest()[:24]
    if index["version"] == 1:
        index |= {"values": FIRST_VALUES, "identity": VERSION_1_PREFIX + digest}
    if index["identity"] == STANDARD:  # no file may take over the standard deck's progress
        index["identity"] = digest
    if len(index["cards"]) > MOST_CARDS or not re.fullmatch(r"[\w-]{1,32}", index["identity"]):
        raise damaged_error(name)
    if not re.fullmatch("([0-9a-f]{64})?", index.setdefault("model", "")):
        raise damaged_error(name)
    return index


def _read_card(
    archive: zipfile.ZipFile, number: int, entry: dict[str, Any], values: tuple[str, ...], name: object
) -> Card:
    """The card at place `number`. A bad entry raises any error, which `open_archive` reports as damage."""
    if "standard" in entry:
        return {card.id: card for card in standard_deck()}[entry["standard"]]
    count, counter_count = entry.get("examples", 0), entry.get("counter_examples", 0)
    if not (0 <= count <= MOST_EXAMPLES and 0 <= counter_count <= MOST_COUNTER_EXAMPLES):
        raise damaged_error(name)
    takes = tuple(_read_example(archive, f"{number}-{place}", name) for place in range(count + counter_count))
    examples, counter_examples = takes[:count], takes[count:]
    classifier = (
        _read_arrays(archive, f"{number}.npz", name, CLASSIFIER_LIMIT) if "classifier" in entry else b""
    )
    photo = read_member(archive, f"{number}.jpg")
    _check_picture(photo, _LARGEST_PHOTO_PX, name)
    recipe = Recipe(**entry["parts"])
    chances = dict(zip(values, map(float, entry["embedding"]), strict=True))
    embedding = tuple(chances.get(value, 0.0) for value in VALUES)
    if not (
        _is_id(entry["id"])
        and _is_name(entry["name"])
        and entry["colour"] in COLOURS
        and all(value in PARTS[part] for part, value in recipe.parts().items())
        and all(0 <= chance <= 1.001 for chance in embedding)
        and all(
            math.isclose(sum(chances.get(f"{part}.{value}", 0) for value in PARTS[part]), 1, abs_tol=0.01)
            for part in PARTS
        )
        and (recipe.moved() or examples)
    ):
        raise damaged_error(name)
    names, colour = {"en": entry["name"]}, entry["colour"]
    return Card(entry["id"], names, colour, recipe, embedding, photo, examples, counter_examples, classifier)


def _is_id(text: str) -> bool:
    letters = re.sub("[-_]", "", text)
    return 0 < len(text) <= _LONGEST_ID and text not in RESERVED_IDS and "".join(words_in(text)) == letters


def _is_name(text: str) -> bool:
    """Whether it is one short line, with no control character and no half of a character."""
    return 0 < len(text) <= LONGEST_NAME and not re.search(
        "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", text
    )


def _read_arrays(archive: zipfile.ZipFile, member: str, name: object, limit: Limit) -> bytes:
    """A member that is an archive too. Opening it checks its size, and the judge unpacks it later."""
    take = tr("A take in {path}", path=name)
    if archive.getinfo(member).file_size > limit.size_bytes:
        raise limit.refusal(take)
    with open_archive(data := read_member(archive, member), take, limit):
        return data


def _read_example(archive: zipfile.ZipFile, stem: str, name: object) -> Example:
    face = _read_arrays(archive, f"{stem}.npz", name, EXAMPLE_LIMIT)
    example = Example(face, read_member(archive, f"{stem}.jpg"))
    if example.thumbnail:
        _check_picture(example.thumbnail, _LARGEST_THUMBNAIL_PX, name)
    return example


def _check_picture(jpeg: bytes, largest_px: int, name: object) -> None:
    """Raise unless it is a JPEG within the limit. Only its header is read."""
    with JpegImageFile(io.BytesIO(jpeg)) as picture:
        width, height = picture.size
    if max(width, height) > largest_px:
        raise FacetopError(
            tr(
                "{path} is too large: it holds a picture of {width} by {height} pixels, and the limit is "
                "{limit}. Ask for a deck that facetop saved.",
                path=name,
                width=width,
                height=height,
                limit=largest_px,
            )
        )
