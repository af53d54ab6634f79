"""Measure own cards on real people. docs/accuracy.md gives the commands."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from facetop.judge import Model, movement
from facetop.lab.figures import own, photos, wild


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-own-cards` command: print how well user-made cards are recognised on real faces."""
    commands = parser.add_subparsers(dest="what", required=True)
    decks = commands.add_parser("decks", help="a deck from each person's pictures")
    decks.add_argument("wild", type=Path)
    decks.add_argument("other_frames", type=Path, help="the same folders, cut a little later in each clip")
    decks.add_argument("--third", choices=("sealed", "open", "all"), default="all")
    taught = commands.add_parser("taught", help="IMPA's open people teach a card to the sealed ones")
    taught.add_argument("facesdb", type=Path)
    taught.add_argument("card")
    taught.add_argument("models", type=Path, help='where "fit-model --without" wrote')
    taught.add_argument("landmarker", type=Path)
    arguments = parser.parse_args(argv)
    if arguments.what == "decks":
        for merged in (True, False):
            people = wild.folders(arguments.wild, arguments.third)
            rate, misses = own.own_card_alone(people, arguments.other_frames, merged)
            print(
                f"A card for each {'grimace and side' if merged else 'picture'}: {rate}", *misses, sep="\n  "
            )
    else:
        movement.FILE = arguments.models / movement.FILE.name
        teachers, strangers = (list(photos.impa(arguments.facesdb, third)) for third in ("open", "sealed"))
        model = Model.load(arguments.models / "judge.npz")
        rates = own.taught_by_others(teachers, strangers, arguments.card, model, arguments.landmarker)
        print(*(f"{name}: {rate}" for name, rate in rates.items()), sep="\n")
