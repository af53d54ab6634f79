"""Render models/demo.zip, the demo's player. docs/contributing.md describes the FACES folder."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from facetop.judge.demo import FILE
from facetop.lab.render.demo import render_demo


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `draw-demo` command: render the synthetic face that stands in for a webcam, as models/demo.zip."""
    parser.add_argument("faces", type=Path, metavar="FACES")
    render_demo(parser.parse_args(argv).faces, FILE)
