"""Render models/demo.zip, the demo's player. docs/architecture.md describes the FACES folder."""

import argparse
from pathlib import Path

from facetop.judge.demo import FILE
from facetop.lab.render.demo import render_demo

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faces", type=Path, metavar="FACES")
    render_demo(parser.parse_args().faces, FILE)
