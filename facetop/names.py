"""The names that users type, of players, cards, decks and themes: cleaning and comparing them."""

import re
import unicodedata
from functools import lru_cache

_JOINERS = "\u200c\u200d"
# Invisible characters that are part of the spelling: joiners in emoji and Persian, and tags in some flags.
_SPELLING = frozenset(_JOINERS) | set(map(chr, range(0xE0020, 0xE0080)))
# Not every combining mark: in Hindi or Japanese, those make another name.
_ACCENTS = re.compile("[\u0300-\u036f]")


def normalise(name: str) -> str:
    """The name as it is stored and shown: one line in NFC, with single spaces and no control characters."""
    kept = "".join(
        char
        for char in name
        if char.isspace() or char in _SPELLING or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(unicodedata.normalize("NFC", kept).split()).strip(_JOINERS + " ")


def caseless(name: str) -> str:
    """A key that is equal for names that differ only in case or spacing. Rene and René differ."""
    return unicodedata.normalize("NFKC", normalise(name)).casefold()


# Phones look their names up hundreds of times for each tap.
@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """A key that is equal for names that differ only in case, spacing or accents, as Benoit and Benoît do."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", caseless(name)))


def words_in(name: str) -> list[str]:
    """The runs of letters and digits in a name, each with its marks, such as Hindi's vowel signs."""
    return "".join(char if unicodedata.category(char)[0] in "LNM" else " " for char in name).split()


def file_name(name: str, default: str) -> str:
    """A name made safe as a file's name on every system, or `default` if nothing is left of it."""
    from pathvalidate import sanitize_filename  # the first screen does without it

    # A leading dot would hide the file.
    return normalise(sanitize_filename(normalise(name).lstrip(". "), " ")).strip(". ") or default
