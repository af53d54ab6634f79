"""Write conda.lock anew, with the newest versions of what the downloads take from conda-forge."""

import argparse
from collections.abc import Sequence

from facetop.lab.downloads.conda import write_lock


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `lock-conda` command: pin in conda.lock the newest conda-forge packages that releases bundle."""
    parser.parse_args(argv)
    write_lock()
