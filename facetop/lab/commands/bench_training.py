"""Time `facetop train` on 300 photos, again on the same, and on 3,000. See docs/speed.md."""

import argparse
import itertools
import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from facetop.lab.figures.training import impa_rows
from facetop.lab.scaling import run_command
from facetop.vision import read_photo

_FEW, _MANY = 300, 3000


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `bench-training` command: print the three runs' seconds and peak memory, and their ratios."""
    parser.add_argument("facesdb", type=Path, help="IMPA's photos, of which differing copies are made")
    rows, rng = impa_rows(parser.parse_args(argv).facesdb), np.random.default_rng(0)
    runs = {}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FACETOP_HOME"] = str(Path(scratch) / "home")
        for count, names in ((_FEW, ("first", "second")), (_MANY, ("ten times",))):
            folder = Path(scratch) / str(count)
            for number, (photo, card, person, _) in zip(range(count), itertools.cycle(rows)):
                (folder / person / card).mkdir(parents=True, exist_ok=True)
                cv2.imwrite(str(folder / person / card / f"{number}.jpg"), _varied(read_photo(photo), rng))
            for name in names:
                runs[name] = run_command("train", folder)
    results = {
        name: {
            "seconds": round(seconds, 1),
            "over the first": round(seconds / runs["first"][0], 2),
            "mb": round(mb),
        }
        for name, (seconds, mb) in runs.items()
    }
    print(json.dumps(results, indent=1))


def _varied(picture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A copy that is turned, scaled and dimmed a little, so that no two photos are the same."""
    height, width = picture.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-5, 5), rng.uniform(0.8, 1.1))
    turned = cv2.warpAffine(picture, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return cv2.convertScaleAbs(turned, alpha=rng.uniform(0.7, 1.1))
