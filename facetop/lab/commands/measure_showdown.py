"""Among five real people, of whom one makes the card and four make others: how often does the maker lead?"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from facetop.errors import FacetopError
from facetop.lab.party.leads import leads, read_people, share


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-showdown` command: print how often a person who makes a card outscores four who do not."""
    parser.add_argument("folders", type=Path, nargs="+", help="each holds a folder of photos for each person")
    for folder in parser.parse_args(argv).folders:
        try:
            grimaces = read_people(folder)
        except (FacetopError, OSError) as error:
            parser.exit(2, f"{error}\n")
        if not (results := leads(grimaces)):
            parser.exit(2, f"{folder} needs five people with a resting photo and a grimace each.\n")
        plain = share(leads(grimaces, lambda verdict, card: verdict.target(card.id).score))
        print(f"{folder.name}: {len({one.person for one in grimaces})} people, {len(grimaces)} photos")
        print(f"  The maker leads alone in {share(results):.1%} of rounds ({plain:.1%} by the judge's score)")
        print("  " + ", ".join(f"{card} {led / played:.0%}" for card, (led, played) in results.items()))
