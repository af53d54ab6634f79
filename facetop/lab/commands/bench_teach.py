"""Time the fitting of a personal model on a whole lesson by the demo's rendered player. See docs/speed.md."""

import argparse
import statistics
import time
from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from facetop.deck import standard_deck
from facetop.judge import demo
from facetop.judge.encoders import encode
from facetop.judge.model import shipped_model
from facetop.judge.prompter import FRAMES_KEPT
from facetop.personal.lesson import STEPS, recipe_for, teach
from facetop.vision import FaceFinder, read_photo

REPEATS = 5
NOISE = 3


def lesson() -> tuple[dict[str, list[np.ndarray]], float]:
    """Extract the features of the demo's face for each calibration step. Returns them, and the time spent."""
    rng, spent_s = np.random.default_rng(0), 0.0
    takes: dict[str, list[np.ndarray]] = {step: [] for step in STEPS}
    with FaceFinder(1) as finder:
        for step, take in takes.items():
            wanted = recipe_for(step).moved().items()
            cards = [card for card in standard_deck() if wanted and wanted <= card.recipe.moved().items()]
            card = min(cards, key=lambda card: len(card.recipe.moved()), default=None)
            picture = read_photo(demo.demo_picture(card.id if card else "rest"))
            for _ in range(FRAMES_KEPT):
                frame = np.clip(rng.normal(picture, NOISE), 0, 255).astype(np.uint8)
                start_s = time.perf_counter()
                take.append(encode(finder.find(frame)[0]))
                spent_s += time.perf_counter() - start_s
    return takes, spent_s


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `bench-teach` command: time fine-tuning the expression model on one player's face."""
    parser.parse_args(argv)
    threadpool_limits(1)
    (takes, reading_s), model, runs = lesson(), shipped_model(), []
    for _ in range(REPEATS):
        start_s = time.perf_counter()
        teach(model, takes)
        runs.append(time.perf_counter() - start_s)
    print(f"First fit, with its imports: {runs[0]:.2f} s. Median: {statistics.median(runs):.2f} s.")
    print(f"First fit over reading the lesson's {FRAMES_KEPT * len(STEPS)} frames: {runs[0] / reading_s:.2f}")
