"""Refresh the gettext templates and catalogues: of the areas that are named, or of all."""

import argparse
import sys
from collections.abc import Sequence

from facetop.lab.texts import AREAS, refresh


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `refresh-texts` command: update the gettext templates and translations from the source code."""
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(AREAS))
    areas = parser.parse_args(argv).areas
    if unknown := set(areas) - set(AREAS):
        sys.exit(f"No area is called {', '.join(unknown)}. The areas are {', '.join(AREAS)}.")
    for path, text in refresh(areas or AREAS):
        print(f"{path.parent.name}/{path.name} wants: {text.text}")
