"""Decks' files, and the folder where the user's own are kept."""

import itertools
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from facetop import paths
from facetop.deck import archive
from facetop.deck.archive import LONGEST_NAME, RESERVED_IDS
from facetop.deck.cards import STANDARD, Deck, standard_deck
from facetop.errors import FacetopError
from facetop.files import damaged_error
from facetop.i18n import tr
from facetop.names import file_name, normalise, words_in

SUFFIX = ".facedeck"
FOLDER = "decks"
FEWEST_CARDS = 4


class Original(NamedTuple):
    """A saved deck's name and content hash when its editing began, to detect changes made elsewhere."""

    key: str
    fingerprint: str

    @classmethod
    def of(cls, deck: Deck) -> "Original":
        """Record a deck's present name and content hash."""
        return cls(deck.key, archive.fingerprint(deck))

    def changed(self) -> bool:
        """Whether the deck's file has since been changed or deleted, as by a save in another window."""
        try:
            return archive.fingerprint(read_deck(deck_path(self.key))) != self.fingerprint
        except FacetopError:
            return True


def safe_name(text: str) -> str:
    """Clean a deck's or a model's name, so that any system allows it for a file and it is not "standard"."""
    name = file_name(normalise(text)[:LONGEST_NAME], "deck")
    return f"{name} 1" if name.lower() == STANDARD else name


def card_id(name: str, taken: set[str]) -> str:
    """Make a card's id from the words of its name, numbered if it is `taken` or reserved."""
    words = ("-".join(words_in(piece)) for piece in normalise(name).lower().split("_"))
    plain = "_".join(words)[:LONGEST_NAME] or "card"
    numbered = (plain if number == 1 else f"{plain}-{number}" for number in itertools.count(1))
    return next(id for id in numbered if id not in taken and id not in RESERVED_IDS)


def check_count(count: int) -> None:
    """Raise FacetopError if that is too few cards for a deck."""
    if count < FEWEST_CARDS:
        raise FacetopError(
            tr(
                "A deck needs {fewest} cards with a grimace, and this has {count}. Add more.",
                fewest=FEWEST_CARDS,
                count=count,
            )
        )


def write_deck(deck: Deck, path: Path) -> None:
    """Write a deck's file. Raises FacetopError, and leaves any old file, if it would not open again."""
    paths.write_bytes(path, _packed(deck))


def _packed(deck: Deck) -> bytes:
    check_count(len(deck))
    return archive.pack(deck)


def read_deck(path: Path) -> Deck:
    """The deck in a file. Its key is the file's name."""
    deck, _ = archive.unpack(path, path)
    if len(deck) < FEWEST_CARDS:
        raise damaged_error(path)
    return deck.renamed(safe_name(path.stem))


def is_deck_file(path: Path) -> bool:
    """Whether a file may be a deck, by its suffix or, since mail may rename it, by being a zip."""
    return path.is_file() and (path.suffix.lower() == SUFFIX or zipfile.is_zipfile(path))


def deck_export_notice() -> str:
    """The sentence that tells the user what personal data an exported deck holds."""
    return tr("It holds the cards' photos, and a picture and face measurements from each take.")


def deck_keys() -> list[str]:
    """The names of the user's decks."""
    return sorted((path.stem for path in (paths.home() / FOLDER).glob(f"*{SUFFIX}")), key=str.casefold)


def deck_path(key: str) -> Path:
    """The path of the user's deck of that name, whether or not it exists."""
    return paths.subfolder(FOLDER) / f"{Path(key).name}{SUFFIX}"


def open_deck(name: str) -> Deck:
    """Load a deck by its name among the user's decks, or by a file's path. Raises FacetopError."""
    if name == STANDARD:
        return standard_deck()
    if name in deck_keys():
        return read_deck(deck_path(name)).renamed(name)
    if Path(name).is_file():
        return read_deck(Path(name))
    known = ", ".join([STANDARD, *deck_keys()])
    raise FacetopError(
        tr('There is no deck "{name}". Give a deck file, or one of: {decks}.', name=name, decks=known)
    )


def own_decks(identity: str | None = None) -> list[Deck]:
    """Load the user's saved decks, skipping unreadable ones: all, or those with the unique id `identity`."""
    decks = []
    for key in deck_keys():
        with suppress(FacetopError):  # a damaged deck is reported when it is chosen
            if identity is None or archive.identity_in(deck_path(key)) == identity:
                decks.append(open_deck(key))
    return decks


def keep_deck(deck: Deck) -> Deck:
    """Save a deck among the user's decks, and return it under its saved name (numbered if taken)."""
    packed = _packed(deck)
    path = paths.unused(deck_path(safe_name(deck.key)))
    paths.write_bytes(path, packed)
    return deck.renamed(path.stem)


def update_deck(deck: Deck, original: Original) -> Deck | None:
    """Save an edited deck in place of the one that it was opened from, under its present name.

    Returns:
        The deck under the key that it got; or None, with nothing written, if the original has changed.
    """
    packed, path = _packed(deck), deck_path(original.key)
    if original.changed():
        return None
    paths.write_bytes(path, packed)
    if deck.key != safe_name(original.key):
        wanted = deck_path(safe_name(deck.key))
        # Where file names ignore case, "Family" is the very file that "family" is.
        is_itself = wanted.exists() and wanted.samefile(path)
        with suppress(OSError):  # it is saved, and keeps its old name
            path = path.rename(wanted if is_itself else paths.unused(wanted))
    return deck.renamed(path.stem)
