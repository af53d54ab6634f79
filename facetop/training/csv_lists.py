"""What a CSV list names: which file shows which person making which card."""

import csv
import io
import logging
import os
from pathlib import Path

from facetop.deck import standard_deck
from facetop.errors import FacetopError
from facetop.files import text_readings
from facetop.i18n import tr
from facetop.training.entry import SPLITS, Entry
from facetop.training.labels import folded

_LARGEST_LIST_MB = 16
_WORDS_SHOWN = 5
_log = logging.getLogger(__name__)
_HEADINGS = {
    "file": ("file", "path", "photo", "image", "filename", "file name", "fichier"),
    "card": ("card", "label", "carte"),
    "person": ("person", "subject", "name", "personne", "nom"),
}


def from_list(path: Path) -> list[Entry]:
    """A CSV list's entries. One that is not in Unicode is read so that most of its photos and cards exist.

    Where that leaves several readings, the likeliest is taken, and a warning shows the words in doubt.
    """
    readings = [_parse(path, text) for text in text_readings(path, _LARGEST_LIST_MB * 2**20)]
    if len(readings) == 1:
        return readings[0]
    cards = {folded(name) for card in standard_deck() for name in card.names.values()}
    found = [
        sum(os.path.lexists(entry.path) + (folded(entry.label) in cards) for entry in reading)
        for reading in readings
    ]
    best, *rivals = (reading for reading, count in zip(readings, found, strict=True) if count == max(found))
    if any(rival != best for rival in rivals):
        cells = (
            cell
            for entry in best
            for cell in (entry.person, entry.label, *entry.tags, *entry.tags.values(), entry.path.name)
        )
        words = [cell for cell in dict.fromkeys(cells) if not cell.isascii()] or [str(best[0].path)]
        _log.warning(
            tr(
                '{path} is not in UTF-8, and was read as: {words}. If that is wrong, save it as "CSV UTF-8".',
                path=path,
                words=", ".join(words[:_WORDS_SHOWN]),
            )
        )
    return best


def _parse(path: Path, text: str) -> list[Entry]:
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error:
            continue
        for at, (_, row) in enumerate(rows[:20]):  # a title may stand above the headings
            headings = [
                next((k for k, names in _HEADINGS.items() if cell.lower() in names), cell.lower())
                for cell in row
            ]
            if "file" in headings and "card" in headings:
                return _rows(path, headings, rows[at + 1 :])
    raise FacetopError(
        tr(
            '{path} has no "file" and "card" columns. Begin it with "file,card,person", or give a folder.',
            path=path,
        )
    )


def _rows(path: Path, headings: list[str], rows: list[tuple[int, list[str]]]) -> list[Entry]:
    if twice := [name for name in _HEADINGS if headings.count(name) > 1]:
        raise FacetopError(
            tr('{path} has two "{name}" columns. Remove or rename one.', path=path, name=twice[0])
        )
    found = []
    for line, row in rows:
        cells = {heading: cell for heading, cell in zip(headings, row, strict=False) if heading and cell}
        comment = row and row[0].startswith(("#", "```")) and not os.path.lexists(path.parent / row[0])
        if not cells or comment or cells.get("file", "").lower() in _HEADINGS["file"]:
            continue
        if "file" not in cells or "\0" in cells["file"]:
            raise FacetopError(
                tr(
                    "{path}, line {line}: no file is named. Fill it in, or remove the line.",
                    path=path,
                    line=line,
                )
            )
        if any(row[len(headings) :]):
            raise FacetopError(
                tr(
                    "{path}, line {line}: there are more cells than headings. "
                    "Add a heading, or put a name that holds a comma in quotation marks.",
                    path=path,
                    line=line,
                )
            )
        file = path.parent / cells.pop("file").replace("\\", os.sep)
        split = SPLITS.get(folded(cells.get("split", "")), "")
        found.append(Entry(file, cells.pop("card", ""), cells.pop("person", ""), cells, split))
    if not found:
        raise FacetopError(tr("{path} lists no photos. Add a line for each.", path=path))
    return found
