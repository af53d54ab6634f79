"""Time the page of progress, and an import, with 10,000 and with 100,000 attempts stored."""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections.abc import Sequence

from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication

from facetop import paths
from facetop.deck import standard_deck
from facetop.profiles import Household, Result, export_profile, read_profile
from facetop.ui.context import AppContext
from facetop.ui.practice.me_page import MePage

ATTEMPTS_A_DAY = 100
REPEATS = 9
PAUSE_S = 0.03


def fill(count: int) -> None:
    """Store a player with `count` made-up attempts."""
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


def open_once() -> tuple[float, float]:
    """Time, in milliseconds, opening the players' database and then showing the progress page."""
    QPixmapCache.clear()
    context = AppContext()
    start = time.perf_counter()
    context.household.profiles()
    opened = time.perf_counter()
    page = MePage(context)
    page.resize(1280, 620)
    page.enter()
    page.grab()
    shown = time.perf_counter()
    context.close()
    return 1000 * (opened - start), 1000 * (shown - opened)


def longest_wait_in_an_import() -> tuple[float, float]:
    """Seconds to import a copy of the player, and milliseconds of the slowest attempt stored meanwhile."""
    context = AppContext()
    house, path = context.household, paths.home() / "export.json"
    export_profile(house.current, path)
    start, longest = time.perf_counter(), 0.0
    importing = context.tasks.run(lambda: house.create("Copy", read_profile(path)))
    while importing.busy:
        asked = time.perf_counter()
        time.sleep(PAUSE_S)
        house.record(house.current, Result("standard", "kiss", "rush", time.time(), True, 90, 2.0))
        longest = max(longest, time.perf_counter() - asked - PAUSE_S)
        QApplication.processEvents()
    context.close()
    return time.perf_counter() - start, 1000 * longest


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `bench-progress` command: time a player's progress page with up to 100,000 stored attempts."""
    parser.parse_args(argv)
    QApplication(["facetop", "-platform", "offscreen"])
    pages = []
    for count in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["FACETOP_HOME"] = folder
            fill(count)
            database, page = zip(*(open_once() for _ in range(REPEATS)), strict=True)
            import_s, wait_ms = longest_wait_in_an_import()
        pages.append(statistics.median(page))
        print(
            f"{count:>7,} attempts: page {pages[-1]:.0f} ms, "
            f"database, once a run, {statistics.median(database):.0f} ms; "
            f"import {import_s:.1f} s, during which play waits {wait_ms:.0f} ms at most"
        )
    print(f"Page ratio: {pages[1] / pages[0]:.2f}")
