"""What Toutafé needs of a language, from languages.csv. A language with no row gets English's."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from facetop.i18n import ENGLISH

FILE = Path(__file__).with_name("languages.csv")


class LanguageData(NamedTuple):
    """One language's data for the word game Toutafé: its letter cards, and its words for reading themes.

    The latter are the column headings and the labels of totals that are recognised when a user imports themes
    from a spreadsheet. All is in capitals without accents, and lists are separated by spaces.
    """

    # Forty cards of each, by the language's letter frequencies, less those that need a particular neighbour.
    vowels: str
    consonants: str
    # A made-up word of four vowels and four consonants, for the first standard theme.
    example: str
    # In a user's list of themes: what may head this language's column, or any column of themes,
    # and what a spreadsheet calls its row of totals, with + for a space.
    headings: str
    theme_headings: str
    total_rows: str


@cache
def languages() -> dict[str, LanguageData]:
    """The word game Toutafé's data for every language in languages.csv, by language code."""
    with FILE.open(encoding="utf-8", newline="") as file:
        return {row.pop("code"): LanguageData(**row) for row in csv.DictReader(file)}


def language_data(code: str) -> LanguageData:
    """The word game Toutafé's letters and other data for one language, or else for English."""
    return languages().get(code) or languages()[ENGLISH]
