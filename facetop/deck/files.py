"""A user's own deck as one file, and the folder where such decks are kept."""

import hashlib
import io
import json
import math
import re
import unicodedata
import zipfile
from pathlib import Path
from typing import Any

from PIL import Image

from facetop import paths
from facetop.archives import unzipped
from facetop.deck.cards import COLOURS, STANDARD, Card, Deck, Example, standard_deck
from facetop.deck.recipe import FIRST_VALUES, PARTS, VALUES, Recipe, check_values
from facetop.errors import FacetopError
from facetop.files import damaged, too_new
from facetop.i18n import tr

SUFFIX = ".facedeck"
FEWEST_CARDS, MOST_CARDS = 4, 200
MOST_EXAMPLES = 12  # of one card
LONGEST_NAME = 40
_KIND, _VERSION = "facetop deck", 2
# A deck of version 1 stores no identity, so it is known by this mark and a digest of its cards.
FIRST_IDENTITIES = "v1-"
_FOLDER = "decks"
_MAX_MEGABYTES = 128
_LARGEST_PHOTO_PX = 1200
_RESERVED = re.compile(r"standard|rest|unsure|con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def safe_name(text: str) -> str:
    """A name that can be a file's on any system, and that no verdict or deck of ours has."""
    words = re.sub(r"[^\w()'!-]+", " ", unicodedata.normalize("NFC", text))[:LONGEST_NAME].strip() or "deck"
    return f"{words} 1" if _RESERVED.fullmatch(words) else words


def card_id(name: str, taken: set[str]) -> str:
    plain = (
        re.sub(r"\W+", "-", unicodedata.normalize("NFC", name).lower()).strip("-")[:LONGEST_NAME] or "card"
    )
    numbered = (plain if number == 1 else f"{plain}-{number}" for number in range(1, len(taken) + 3))
    return next(id for id in numbered if id not in taken and id not in ("rest", "unsure"))


def write_deck(deck: Deck, path: Path) -> None:
    cards = [
        {"standard": card.id}
        if card.photo is None
        else {
            "id": card.id,
            "name": card.name,
            "colour": card.colour,
            "parts": card.recipe.parts(),
            "embedding": card.embedding,
            "examples": len(card.examples),
        }
        for card in deck
    ]
    with paths.replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        index = {"kind": _KIND, "version": _VERSION, "identity": deck.identity, "values": VALUES}
        archive.writestr("deck.json", json.dumps({**index, "cards": cards}, indent=1))
        for number, card in enumerate(deck):
            if card.photo is not None:
                archive.writestr(f"{number}.jpg", card.photo)
            for place, example in enumerate(card.examples):
                archive.writestr(f"{number}-{place}.npz", example.face)
                archive.writestr(f"{number}-{place}.jpg", example.thumbnail)


def is_deck_file(path: Path) -> bool:
    """Mail and chat programs may rename a file, so its content counts too."""
    return path.is_file() and (path.suffix.lower() == SUFFIX or zipfile.is_zipfile(path))


def read_deck(path: Path) -> Deck:
    """The deck's key is its file's name."""
    with unzipped(path, path, _MAX_MEGABYTES, MOST_CARDS * (1 + 2 * MOST_EXAMPLES) + 1) as members:
        if len(members["deck.json"]) > 2**20:
            raise damaged(path)
        index = json.loads(members["deck.json"])
        if index["kind"] != _KIND:
            raise damaged(path)
        if index["version"] > _VERSION:
            raise too_new(path, index["version"], _VERSION)
        if index["version"] == 1:
            index |= {
                "values": FIRST_VALUES,
                "identity": FIRST_IDENTITIES + hashlib.sha256(members["deck.json"]).hexdigest()[:24],
            }
        values = check_values(index["values"], path)
        cards = [_card(entry, values, members, n) for n, entry in enumerate(index["cards"])]
        deck = Deck(cards, safe_name(path.stem), index["identity"])
        if not (
            FEWEST_CARDS <= len(deck) == len(cards) <= MOST_CARDS
            and re.fullmatch(r"[\w-]{1,32}", index["identity"])
        ):
            raise damaged(path)
    return deck


def _card(entry: dict[str, Any], values: tuple[str, ...], members: dict[str, bytes], number: int) -> Card:
    """Raises whatever it likes on a bad entry: the caller reports the file as damaged."""
    if "standard" in entry:
        return {card.id: card for card in standard_deck()}[entry["standard"]]
    recipe, photo = Recipe(**entry["parts"]), members[f"{number}.jpg"]
    examples = tuple(
        Example(members[f"{number}-{place}.npz"], members[f"{number}-{place}.jpg"])
        for place in range(entry.get("examples", 0))
    )
    chances = dict(zip(values, map(float, entry["embedding"]), strict=True))
    embedding = tuple(chances.get(value, 0.0) for value in VALUES)
    with Image.open(io.BytesIO(photo), formats=("JPEG",)) as image:
        sound = max(image.size) <= _LARGEST_PHOTO_PX and image.load() is not None
    if not (
        sound
        and re.fullmatch(r"[\w-]{1,48}", entry["id"])
        and entry["id"] not in ("rest", "unsure")
        and 0 < len(entry["name"]) <= LONGEST_NAME
        and entry["name"].isprintable()
        and entry["colour"] in COLOURS
        and all(value in PARTS[part] for part, value in recipe.parts().items())
        and all(0 <= chance <= 1.001 for chance in embedding)
        and all(
            math.isclose(sum(chances.get(f"{part}.{value}", 0) for value in PARTS[part]), 1, abs_tol=0.01)
            for part in PARTS
        )
        and (recipe.moved() or examples)
    ):
        raise ValueError(entry["id"])
    return Card(entry["id"], {"en": entry["name"]}, entry["colour"], recipe, embedding, photo, examples)


def deck_keys() -> list[str]:
    return sorted((path.stem for path in (paths.home() / _FOLDER).glob(f"*{SUFFIX}")), key=str.casefold)


def deck_path(key: str) -> Path:
    return paths.subfolder(_FOLDER) / f"{Path(key).name}{SUFFIX}"


def open_deck(name: str) -> Deck:
    """By its key in the user's folder, or by a file's path."""
    if name == STANDARD:
        return standard_deck()
    if name in deck_keys():
        deck = read_deck(deck_path(name))
        return Deck(deck, name, deck.identity)
    if Path(name).is_file():
        return read_deck(Path(name))
    known = ", ".join([STANDARD, *deck_keys()])
    raise FacetopError(
        tr('There is no deck "{name}". Give a deck file, or one of: {decks}.', name=name, decks=known)
    )


def keep_deck(deck: Deck, replaces: str | None = None) -> Deck:
    """Store it in the user's folder, beside any deck of the same name but the one that it `replaces`."""
    path, old = deck_path(safe_name(deck.key)), deck_path(replaces) if replaces else None
    path = (
        old
        if old and (deck.key == replaces or str(path).casefold() == str(old).casefold())
        else paths.unused(path)
    )
    write_deck(deck, path)
    if old and old != path:
        old.unlink(missing_ok=True)
    return Deck(deck, path.stem, deck.identity)
