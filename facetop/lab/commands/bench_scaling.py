"""Run facetop on an input, then on ten times as much. See docs/speed.md."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from facetop.lab.scaling import scaling


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `bench-scaling` command: print how time and memory grow when the input is ten times larger."""
    parser.add_argument("video", nargs="?", type=Path, help="by default, the demo's rendered face")
    print(json.dumps(scaling(parser.parse_args(argv).video), indent=1))
