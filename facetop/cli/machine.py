"""facetop, and facetop bench | doctor | desktop"""

import os
import sys
import threading
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from facetop.checks import libraries
from facetop.cli.output import note, print_json, print_table, progress
from facetop.errors import FacetopError
from facetop.files import check_file
from facetop.i18n import tr

_FAULT_FOUND = 1


def app(arguments: Namespace) -> int:
    """Run `facetop` with no command: open the window, and return the exit status when it closes."""
    source = arguments.source
    if source and source != "demo" and not source.isdecimal():
        check_file(Path(source))
    if arguments.deck_in_play:
        _choose_deck(arguments.deck_in_play)
    libraries.require_window()
    from facetop.ui.app import run

    # A flag asks for a window that the open one is not, so it gets its own.
    hand_over = bool(arguments.deck_file) or not (source or arguments.lang or arguments.deck_in_play)
    status = run(source, arguments.lang, arguments.deck_file, hand_over)
    if any(thread.daemon for thread in threading.enumerate()):
        # All is saved. Python's own shutdown can abort on a thread that is inside MediaPipe or a driver.
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(status)
    return status


def _choose_deck(name: str) -> None:
    from facetop.deck.cards import STANDARD
    from facetop.deck.files import deck_keys, open_deck
    from facetop.judge import library
    from facetop.settings import Settings

    deck = open_deck(name)
    if name not in (STANDARD, *deck_keys()):
        raise FacetopError(tr('Add {path} to your decks first, with "facetop deck import".', path=name))
    with closing(Settings()) as settings:
        library.put_in_play(deck, settings)


def bench(arguments: Namespace) -> int:
    """Run `facetop bench`, which times face judging beside MediaPipe's own calls. Returns the exit status."""
    from facetop.checks.bench import Timing, bench, ratios

    video = arguments.video or (Path(arguments.source) if arguments.source not in (None, "demo") else None)
    if video is None:
        note(tr("Timing the demo's rendered face. Name a video to time a real one."))
    timings = bench(video, arguments.landmarker, arguments.frames, progress)
    if arguments.json:
        print_json({"video": str(video or "demo"), "faces": timings, "ratios": ratios(timings)})
        return 0

    def cell(timing: Timing, count: int) -> str:
        time = f"{timing.mean_ms:.2f} ms" if timing.fair(count) else tr("no fair time")
        return f"{time} ({timing.faces:.1f} found)"

    names = list(timings[max(timings)])
    rows = [(count, *(cell(row[name], count) for name in names)) for count, row in timings.items()]
    print_table([("faces", *names), *rows])
    print_table([(name.replace("_", " "), f"{ratio:.2f}") for name, ratio in ratios(timings).items()])
    return 0


def doctor(arguments: Namespace) -> int:
    """Run `facetop doctor`, which checks camera, light, libraries and models. Returns 1 on a fault, or 0."""
    from facetop.checks.doctor import examine

    findings = list(examine(arguments.source))
    if arguments.json:
        print_json([finding._asdict() for finding in findings])
    else:
        print_table([("ok" if finding.ok else "!!", finding.check, finding.text) for finding in findings])
    return 0 if all(finding.ok for finding in findings) else _FAULT_FOUND


def desktop(_: Namespace) -> int:
    """Run `facetop desktop`, which adds facetop to Linux's applications menu. Returns the exit status."""
    from facetop.checks.desktop import install_entry, refresh_databases

    for path in install_entry():
        note(tr("Saved {path}", path=path))
    for problem in refresh_databases():
        note(problem)
    return 0
