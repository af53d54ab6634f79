"""Results go to stdout; notes and progress go to stderr."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from facetop.cli import windowless

BAD_INPUT = 2
T = TypeVar("T")


def note(text: str) -> None:
    """Print a message for the user on stderr, or keep it for a message box if there is no stderr."""
    if sys.stderr:  # when it is closed, print would fall back on stdout
        print(text, file=sys.stderr)
    else:
        windowless.keep(text)


def on_terminal() -> bool:
    """Whether stderr exists and is a terminal. tqdm's own check fails when there is no stderr."""
    return bool(sys.stderr and sys.stderr.isatty())


def print_json(value: Any) -> None:
    """Print a value as one line of JSON on stdout. Dataclasses become objects."""
    print(json.dumps(value, default=asdict))


def progress(items: Sequence[T], title: str = "") -> Iterable[T]:
    """Iterate over `items`, with a progress bar if stderr is a terminal."""
    from tqdm import tqdm

    return tqdm(items, desc=title, disable=not on_terminal(), leave=False)


def print_table(rows: Sequence[Sequence[object]]) -> None:
    """Print rows in left-aligned columns. Cells stay as they are: a card named "007" is not a number."""
    from tabulate import tabulate

    print(tabulate([map(str, row) for row in rows], tablefmt="plain", disable_numparse=True))
