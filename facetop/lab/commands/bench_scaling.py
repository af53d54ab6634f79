"""Run facetop on an input, then on ten times as much. See docs/speed.md."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from facetop.lab.scaling import scaling


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `bench-scaling` command: compare an input with ten times as much."""
    parser.add_argument("video", nargs="?", type=Path, help="by default, the demo's rendered face")
    print(json.dumps(scaling(parser.parse_args(argv).video), indent=1))
