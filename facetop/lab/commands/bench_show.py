"""Count late frames, and the judge's rate, in a Showdown of six at 1080p."""

import argparse
from collections.abc import Sequence

from facetop.lab.party.show_bench import measure


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `bench-show` command: count the animation frames that are painted late in a six-player game."""
    parser.add_argument("--rounds", type=int, choices=range(1, 16), default=6, metavar="1..15")
    parser.add_argument("--still", type=int, choices=range(1, 61), default=6, metavar="SECONDS")
    options = parser.parse_args(argv)
    print(measure(options.rounds, options.still).report())
