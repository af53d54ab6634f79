"""Time a tap's way to every screen, and the camera's rate, with 8 scripted phones on loopback."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from facetop.errors import FacetopError
from facetop.lab.party.phones_bench import measure


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `bench-phones` command: time how long a tap on one of 8 scripted phones takes to reach them all."""
    parser.add_argument("video", type=Path, help="a video of a face, which stands in for the camera")
    parser.add_argument("--rounds", type=int, default=4, help="times to alternate phones off and on")
    parser.add_argument("--seconds", type=float, default=10, help="of each half of a round")
    options = parser.parse_args(argv)
    if options.rounds < 1 or not 1 <= options.seconds <= 3600:
        parser.error("it takes at least one round, of 1 to 3600 seconds")
    try:
        print(measure(options.video, options.rounds, options.seconds).report())
    except FacetopError as error:
        parser.exit(2, f"{error}\n")
