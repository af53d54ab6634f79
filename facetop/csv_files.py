"""Writing CSV files that a spreadsheet opens safely."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from facetop import paths


def write_csv(path: Path, headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Write a table whole or not at all. Raises FacetopError if the file cannot be written."""
    # The byte-order mark is what makes Excel read accents.
    with (
        paths.replacing(path) as scratch,
        scratch.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(headings)
        writer.writerows(map(_cell, row) for row in rows)


def has_headings(path: Path, headings: Sequence[str]) -> bool:
    """Whether a file begins with these headings, as `write_csv` writes them."""
    start = ",".join(headings).encode("utf-8-sig")
    with path.open("rb") as file:
        return file.read(len(start)) == start


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, str) and (
        value.lstrip().startswith(("=", "+", "-", "@")) or value[:1] in ("\t", "\r")
    ):
        return f"'{value}"
    return value
