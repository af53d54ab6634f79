"""Time the opening of the progress page with 10,000 and with 100,000 attempts stored."""

import argparse
import os
import random
import statistics
import tempfile
import time
from itertools import pairwise

from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication

from facetop.deck import standard_deck
from facetop.profiles import Household, Result
from facetop.ui.context import AppContext
from facetop.ui.practice.progress_page import ProgressPage

ATTEMPTS_A_DAY = 100
REPEATS = 9


def fill(count: int) -> None:
    lot, cards, now = random.Random(0), list(standard_deck()), time.time()
    results = []
    for n in range(count):
        card, score = lot.choice(cards), lot.randint(30, 100)
        parts = {f"{part}:{value}": score for part, value in card.recipe.moved().items()}
        at = now - (count - n) * 86_400 / ATTEMPTS_A_DAY
        results.append(
            Result("standard", card.id, "routine", at, score > 50, score, lot.uniform(1, 9), parts)
        )
    house = Household()
    house.add("Bench").add(results)
    house.close()


def open_once() -> tuple[float, float, float]:
    """Milliseconds to open the database, to show the whole page, and of the longest step in that."""
    QPixmapCache.clear()
    context = AppContext()
    start = time.perf_counter()
    context.household.profiles()
    opened = time.perf_counter()
    page = ProgressPage(context)
    page.resize(1280, 620)
    page.enter()
    marks = [opened]
    while len(marks) == 1 or page.map.waiting:
        page.grab()
        marks.append(time.perf_counter())
    context.close()
    return 1000 * (opened - start), 1000 * (marks[-1] - opened), 1000 * max(b - a for a, b in pairwise(marks))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    QApplication(["facetop", "-platform", "offscreen"])
    pages = []
    for count in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["FACETOP_HOME"] = folder
            fill(count)
            database, page, step = zip(*(open_once() for _ in range(REPEATS)), strict=True)
        pages.append(statistics.median(page))
        print(
            f"{count:>7,} attempts: page {pages[-1]:.0f} ms (longest step {statistics.median(step):.0f} ms), "
            f"database, once a run, {statistics.median(database):.0f} ms"
        )
    print(f"Page ratio: {pages[1] / pages[0]:.2f}")


if __name__ == "__main__":
    main()
