"""How often the side drills name the right side, in real winks and pulled mouths, as taken and mirrored.

sides.csv is model-labelled: for each picture, the side of it on which the eye is shut or the mouth pulled.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from facetop.judge import Geometry
from facetop.practice import measures
from facetop.practice.measures import Side
from facetop.vision import FaceFinder, read_photo


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-sides` command: print how often a wink or a pulled mouth is read on the correct side."""
    parser.add_argument(
        "wild", type=Path, help="a folder of PERSON/PICTURE, with a rest.png where there is one"
    )
    parser.add_argument("--labels", type=Path, default=Path(__file__).with_name("sides.csv"))
    options = parser.parse_args(argv)
    named: dict[str, list[bool]] = defaultdict(list)
    with FaceFinder(max_faces=1) as finder, options.labels.open(encoding="utf-8", newline="") as file:

        def points(path: Path, mirrored: bool) -> np.ndarray:
            picture = read_photo(path)
            return Geometry(finder.find(cv2.flip(picture, 1) if mirrored else picture)[0]).points

        for row in csv.DictReader(file):
            path = options.wild / row["person"] / row["picture"]
            rest, measure = (
                path.with_name("rest.png"),
                measures.wink if "wink" in path.name else measures.pull,
            )
            for mirrored in (False, True):
                side = measures.side_of(
                    measure(points(path, mirrored), points(rest, mirrored) if rest.exists() else None)
                )
                # A camera sees the player's right on the left of its picture.
                right = side is (Side.RIGHT if (row["side_of_picture"] == "left") != mirrored else Side.LEFT)
                named[f"{measure.__name__}, {'mirrored' if mirrored else 'as taken'}"].append(right)
    for kind, rights in named.items():
        print(f"{kind}: {sum(rights)} of {len(rights)}")
