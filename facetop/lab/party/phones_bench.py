"""Eight scripted phones against the real window, while the camera referees a video."""

import multiprocessing
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from tabulate import tabulate

from facetop.errors import FacetopError
from facetop.files import check_file
from facetop.games.topface import SAME_MOMENT_MS
from facetop.lab.party import robots
from facetop.lab.party.probe import ProbedWindow, run_until
from facetop.party import FACES_SLOT, TopFaceTable, top_face_setup
from facetop.phones import LOOPBACK
from facetop.ui.context import AppContext
from facetop.ui.party_service import party_service
from facetop.ui.phones.service import ADDRESS, PORT, phones

NAMES = [f"Phone {number}" for number in range(1, 9)]
_WARM_UP_FRAMES = 30


@dataclass
class TapTimes:
    """The measurements of the phones' benchmark: each tap's delays, and the camera's frame rates."""

    taps: list[robots.Tap] = field(default_factory=list)
    # When the window had first painted each outcome.
    painted_s: dict[tuple[int, int], float] = field(default_factory=dict)
    # For each round, the frames a second that reached the window.
    fps_off: list[float] = field(default_factory=list)
    fps_on: list[float] = field(default_factory=list)

    def report(self) -> str:
        """The measurements as a table of text."""
        off, on = np.mean(self.fps_off), np.mean(self.fps_on)
        verbs = np.array([tap.verb for tap in self.taps])
        # By the rules, nobody hears of a right pick until its window has closed.
        held_ms = np.where(verbs == "right pick", SAME_MOMENT_MS, 0)
        to_phones = np.array([1000 * (tap.on_every_phone_s - tap.sent_s) for tap in self.taps]) - held_ms
        to_window = np.array([1000 * (self._painted(tap) - tap.sent_s) for tap in self.taps]) - held_ms
        to_all = np.maximum(to_phones, to_window)
        rows = [("the 8 phones", to_phones), ("the window", to_window), ("all screens", to_all)]
        rows += [(f"- {verb}", to_all[verbs == verb]) for verb in dict.fromkeys(verbs)]
        figures = [(name, len(ms), np.median(ms), np.percentile(ms, 95), ms.max()) for name, ms in rows]
        return "\n".join(
            [
                f"Tap to screen in ms, less the {SAME_MOMENT_MS} ms that a right pick waits for ties",
                tabulate(figures, ("", "taps", "median", "95%", "most"), "plain", floatfmt=".1f"),
                f"All screens, 95th percentile: {np.percentile(to_all, 95) * off / 1000:.2f} camera frames",
                f"Camera: {off:.1f} frames/s with phones off, {on:.1f} with 8 playing: "
                f"{100 * (on / off - 1):+.1f}%",
            ]
        )

    def _painted(self, tap: robots.Tap) -> float:
        """A busy window may skip an outcome, and paint a later one."""
        return min(at_s for outcome, at_s in self.painted_s.items() if outcome >= tap.outcome)


def measure(video: Path, rounds: int, seconds: float) -> TapTimes:
    """Measure the delay from a tap on one of eight scripted phones to every screen, with the camera on.

    Args:
        video: What the camera sees.
        rounds: How many times to run with phones off, and then with them playing.
        seconds: The length of each half of a round.
    """
    check_file(video)
    if not QApplication.instance():
        QApplication(["facetop", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as home:
        os.environ["FACETOP_HOME"] = home
        window = ProbedWindow(AppContext(str(video.resolve())))
        try:
            # A process of their own: real phones do not share the app's interpreter lock.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                return _measure(window, pool, rounds, seconds)
        finally:
            window.close()


def _measure(window: ProbedWindow, pool: ProcessPoolExecutor, rounds: int, seconds: float) -> TapTimes:
    context, measures = window.context, TapTimes()
    context.sounds.muted = True
    context.settings.set(ADDRESS, LOOPBACK)
    context.settings.set(PORT, 0)
    party, service, feed = party_service(context).party, phones(context), context.camera
    window.show()
    window.go("party")
    service.switch_on()
    assert service.room
    joined = pool.submit(robots.join, context.settings.get(PORT), service.room.list.secret, NAMES)
    run_until(joined.done)

    def deal() -> None:
        if FACES_SLOT not in party.tables or party.tables[FACES_SLOT].over:
            table = party.start(top_face_setup(NAMES, context.deck, camera=True, timer_s=0))
            assert isinstance(table, TopFaceTable)
            # The video cannot pull the cards, so the referee watches but every pose is taken at once.
            party.listen(lambda _: table.accept() if table.posing else None, first=True)

    def note_paint(_: float) -> None:
        view = party.tables[FACES_SLOT].view()
        measures.painted_s.setdefault((view.moment, len(view.game.wrong)), time.monotonic())
        if party.tables[FACES_SLOT].over:
            QTimer.singleShot(500, window, deal)

    def rate(start_s: float, end_s: float) -> float:
        return sum(start_s <= at_s < end_s for at_s in frames_s) / (end_s - start_s)

    frames_s: list[float] = []
    feed.seen.connect(lambda scene: frames_s.append(time.monotonic()))
    deal()
    window.painted = note_paint
    run_until(lambda: len(frames_s) > _WARM_UP_FRAMES or feed.problem)
    if feed.problem:
        raise FacetopError(feed.problem)
    for _ in range(rounds):
        service.close()
        start_s = time.monotonic()
        run_until(partial(_past, start_s + seconds), seconds)
        measures.fps_off.append(rate(start_s, start_s + seconds))
        service.switch_on()
        played = pool.submit(robots.play, context.settings.get(PORT), joined.result(), seconds)
        run_until(played.done, seconds)
        taps = played.result()
        measures.taps += taps
        measures.fps_on.append(rate(taps[0].sent_s, taps[-1].on_every_phone_s))
        run_until(lambda: max(measures.painted_s) >= measures.taps[-1].outcome)
    return measures


def _past(time_s: float) -> bool:
    return time.monotonic() > time_s
