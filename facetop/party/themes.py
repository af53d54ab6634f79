"""Toutafé's themes: ours, or the user's own from a text or CSV file."""

import csv
import io
import re
from functools import cache
from pathlib import Path

from facetop.errors import FacetopError
from facetop.files import text_readings
from facetop.games.letters import plain_letters
from facetop.games.toutafe import THEMES_SHOWN
from facetop.i18n import ENGLISH, tr
from facetop.names import caseless, normalise
from facetop.party.languages import language_data, languages

LARGEST_BYTES = 256 * 1024
# Two lines on a theme card.
LONGEST_THEME = 48
STANDARD_FILE = Path(__file__).with_name("themes.csv")
# Colours, cursor moves, titles and links, in a list that was redirected from a terminal.
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x1b\n]*\x1b\\|[ -/]*[0-~])")
_BULLET = re.compile(r"^(?:[-*•–]|\d{1,4}[.)])\s+")


@cache
def _standard() -> list[dict[str, str]]:
    with STANDARD_FILE.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def standard_themes(language: str) -> list[str]:
    """The built-in themes of the word game Toutafé in that language, or in English where it has none."""
    return [row.get(language) or row[ENGLISH] for row in _standard()]


@cache
def theme_names(language: str) -> dict[str, str]:
    """Map each standard theme's text in any other language to its text in `language`."""
    named = zip(_standard(), standard_themes(language), strict=True)
    return {theme: name for row, name in named for theme in row.values() if theme != name}


def read_themes(path: Path, language: str) -> list[list[str]]:
    """Read a user's list of themes, and return each plausible reading, the likeliest first.

    The list has one theme a line, or is a column of a table. Blank lines, # comments and repeats are dropped,
    and so are a table's heading and totals.

    A file in Unicode has one reading. Any other may have one for each code page.

    Raises:
        FacetopError: The file cannot be read, has too few themes or too long a one, or no clear column.
    """
    readings, errors = [], []
    for text in text_readings(path, LARGEST_BYTES):
        try:
            themes = _themes_in(_TERMINAL_CODE.sub("", text), path, language)
        except FacetopError as error:  # in a wrong code page, the heading "Thème" is not found
            errors.append(error)
            continue
        if themes not in readings:
            readings.append(themes)
    if not readings:
        raise errors[0]
    return readings


def _themes_in(text: str, path: Path, language: str) -> list[str]:
    is_csv = path.suffix.lower() in (".csv", ".tsv")
    try:
        rows = _rows(text, table=is_csv)
    except csv.Error as error:
        raise FacetopError(
            tr(
                "{name} is not a readable table ({reason}). Check its quotation marks.",
                name=path.name,
                reason=error,
            )
        ) from error
    if is_csv or any(sum(map(bool, row)) > 1 for _, row in rows):
        cells = [(line, cell) for line, cell in _column(rows, language, path.name) if not _is_total(cell)]
    else:  # a plain list has no heading and no totals: "Anglais" and "Somme" are themes
        cells = [(line, cell) for line, row in rows for cell in row if cell]
    themes: dict[str, str] = {}
    for line, cell in cells:
        theme = _BULLET.sub("", cell)
        if len(theme) > LONGEST_THEME:
            raise FacetopError(
                tr(
                    "{name}, line {line}: this theme is too long. Keep it to {most} characters.",
                    name=path.name,
                    line=line,
                    most=LONGEST_THEME,
                )
            )
        themes.setdefault(caseless(theme), theme)
    if len(themes) < THEMES_SHOWN:
        raise FacetopError(
            tr(
                "A game needs {needed} different themes, and {name} has {found}. Write one theme a line.",
                name=path.name,
                needed=THEMES_SHOWN,
                found=len(themes),
            )
        )
    return list(themes.values())


def _words(field: str) -> set[str]:
    """The words of one field of `LanguageData`, in every language."""
    return {word for data in languages().values() for word in getattr(data, field).split()}


def _is_total(cell: str) -> bool:
    """Whether it is a spreadsheet's "Total", "Grand total: 12" or the like. "Total eclipse" is a theme."""
    words = re.findall(r"[^\W\d]+(?:-[^\W\d]+)?", plain_letters(cell))
    totals = [phrase.split("+") for phrase in _words("total_rows")]
    return words in totals


def _rows(text: str, table: bool) -> list[tuple[int, list[str]]]:
    """The rows that hold something, with their line numbers."""
    lines = io.StringIO(text, newline=None).readlines()
    lines = ["\n" if line.lstrip(' "').startswith(("#", "```")) else line for line in lines]
    if lines and (declared := re.fullmatch(r"sep=(.)\s*", lines[0])):
        lines[0], delimiter = "\n", declared[1]
    else:
        # In a text file, a comma belongs to its theme.
        delimiter = max("\t;,|" if table else "\t", key=lambda sign: _lines_split_by(sign, lines))
    if table and _lines_split_by(delimiter, lines) * 2 < sum(bool(line.strip()) for line in lines):
        delimiter = "\t"
    quoting = csv.QUOTE_MINIMAL if table else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
    rows = [(reader.line_num, [normalise(cell) for cell in row]) for row in reader]
    return [(line, cells) for line, cells in rows if any(cells)]


def _lines_split_by(sign: str, lines: list[str]) -> int:
    return sum(sign in re.sub(r'"[^"]*"', "", line) for line in lines)


def _column(rows: list[tuple[int, list[str]]], language: str, name: str) -> list[tuple[int, str]]:
    def cells(column: int, below: int = 0) -> list[tuple[int, str]]:
        return [(line, row[column]) for line, row in rows[below:] if column < len(row) and row[column]]

    if len(rows) == 1:
        return [(rows[0][0], cell) for cell in rows[0][1] if cell]
    # A title may stand above the heading. Below the first full row, "French" is a theme like any other.
    first_full = next((index for index, (_, row) in enumerate(rows[:5]) if sum(map(bool, row)) > 1), 0)
    headed = sum(any(map(str.isalpha, cell)) for cell in rows[first_full][1]) > 1 if rows else False
    # A language's name is a heading only beside other headings.
    language_rows = [first_full] if headed else []
    for headings, indices in (
        (language_data(language).headings.split(), language_rows),
        (_words("theme_headings"), [first_full, *range(5)]),
        (_words("headings"), language_rows),
    ):
        for index in indices:
            for column, cell in enumerate(rows[index][1] if index < len(rows) else []):
                if plain_letters(cell).strip(" :") in headings:
                    return [entry for entry in cells(column, index + 1) if entry[1] != cell]
    columns = [cells(column) for column in range(min(50, max((len(row) for _, row in rows), default=0)))]
    worded = [column for column in columns if any(sign.isalpha() for _, cell in column[1:] for sign in cell)]
    # A row of headings, none of them ours: the one column of text may as well be authors or notes.
    if len(worded) > 1 or (headed and worded):
        raise FacetopError(
            tr('{name} has several columns. Write "theme" above the one that holds the themes.', name=name)
        )
    return worded[0] if worded else []
