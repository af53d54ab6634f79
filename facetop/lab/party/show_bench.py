"""A Showdown of six in the real window at 1080p, against the same window standing still."""

import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PySide6.QtWidgets import QApplication

from facetop.deck import standard_deck
from facetop.games import HOST, Move
from facetop.judge import Scene
from facetop.lab.party.probe import ProbedWindow, run_until
from facetop.lab.party.troupe import NAMES, REST, Troupe
from facetop.party import Beat, TableVerb, showdown_setup
from facetop.phones import LOOPBACK
from facetop.ui.camera.worker import Worker
from facetop.ui.context import AppContext
from facetop.ui.party import PartyScreen
from facetop.ui.party.page import GamePage
from facetop.ui.party_service import party_service
from facetop.ui.phones.service import ADDRESS
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import Mark
from facetop.ui.show.canvas import FRAME_MS

PLAYERS, SIZE, CARD, FPS = 6, (1920, 1080), "pirate", 30
_FRAME_S = FRAME_MS / 1000
_FINALE_S = 14


@dataclass
class ShowTimes:
    """The results of the animation benchmark: paint times, late frames and the judge's frame rates."""

    # For each painted frame: whether it was late, and how long it took to paint and put on the screen.
    late: list[bool] = field(default_factory=list)
    paint_s: list[float] = field(default_factory=list)
    # Frames judged, and seconds, for each stretch.
    still: list[tuple[int, float]] = field(default_factory=list)
    showing: list[tuple[int, float]] = field(default_factory=list)

    def report(self) -> str:
        """The measurements as text."""
        still, showing = (np.divide(*np.sum(stretches, axis=0)) for stretches in (self.still, self.showing))
        median, slow = np.percentile(self.paint_s, (50, 95)) * 1000
        return (
            f"Painted frames: {len(self.late)}, of which {np.mean(self.late):.1%} late\n"
            f"Painting one: {median:.1f} ms at the median, {slow:.1f} ms at the 95th percentile\n"
            f"Judge: {still:.1f} frames/s with a still screen, {showing:.1f} with the show: "
            f"{showing / still - 1:+.1%}"
        )


def _film(path: Path) -> None:
    """Six faces at 1080p. They rest, then all pull the card, so that all wear its hat."""
    troupe, writer = Troupe(SIZE), cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, SIZE)
    for number in range(4 * FPS):
        writer.write(troupe.frame(dict.fromkeys(range(PLAYERS), REST if number < 2 * FPS else CARD)))
    writer.release()


def measure(rounds: int, still_s: float) -> ShowTimes:
    """Time the painting and the judge through a mixed Showdown of `rounds` rounds.

    For comparison, before each round and before the finale, the game is paused and nothing is painted for
    `still_s` seconds.
    """
    judged = [0]

    class Counting(Worker):
        def _start(self, open_frames: Any) -> None:
            seen = self._seen

            def counted(scene: Scene) -> None:
                judged[0] += 1
                seen(scene)

            self._seen = counted
            super()._start(open_frames)

    app = QApplication.instance() or QApplication(["facetop"])
    with tempfile.TemporaryDirectory() as os.environ["FACETOP_HOME"]:
        _film(video := Path(os.environ["FACETOP_HOME"], "troupe.avi"))
        window = ProbedWindow(AppContext(str(video), Counting))
        window.context.settings.set(ADDRESS, LOOPBACK)
        try:
            window.resize(*SIZE)
            window.show()
            app.processEvents()
            return _play(window, rounds, still_s, lambda: judged[0])
        finally:
            window.close()


def _play(window: ProbedWindow, rounds: int, still_s: float, judged: Callable[[], int]) -> ShowTimes:
    setup, measures = showdown_setup(NAMES[:PLAYERS], standard_deck(), rounds=rounds), ShowTimes()
    window.go("party")
    table = party_service(window.context).party.start(
        replace(setup, options=replace(setup.options, cards=[CARD]))
    )
    screen = window.current
    assert isinstance(screen, PartyScreen) and screen.page and screen.page.rig
    page, controller = screen.page, screen.page.rig.controller

    def stretch(into: list[tuple[int, float]], until: Callable[[float], object]) -> None:
        frames, start_s = judged(), time.monotonic()
        run_until(lambda: until(time.monotonic() - start_s), 60)
        into.append((judged() - frames, time.monotonic() - start_s))

    def roll_called() -> bool:
        if controller.beat == Beat.ROLL_CALL:
            controller.name_face()
        return controller.beat == Beat.GATHER

    run_until(roll_called, 60)
    forget = _time_paints(window, page, measures)
    for number in range(1, rounds + 2):
        table.play(Move(HOST, TableVerb.PAUSE))
        page.stage.setUpdatesEnabled(False)
        stretch(measures.still, lambda passed_s: passed_s > still_s)
        page.stage.setUpdatesEnabled(True)
        window.repaint()
        forget()
        if number > rounds:
            page.stage.restart()
            stretch(measures.showing, lambda passed_s: passed_s > _FINALE_S)
        else:
            table.play(Move(HOST, TableVerb.RESUME))
            stretch(measures.showing, lambda _: controller.beat == Beat.REVEAL)
            stretch(measures.showing, lambda _: controller.beat != Beat.REVEAL)
    return measures


def _time_paints(window: ProbedWindow, page: GamePage[Any], measures: ShowTimes) -> Callable[[], None]:
    """Returns the way to forget what is due, after a still stretch.

    While something moves, a frame is late if it ends more than one and a half periods after the last.
    One that only brings a new picture from the camera is late two periods after that picture came:
    it has one period to wait for its turn, and one to be painted in.
    """
    assert page.rig
    due_s: list[float] = []
    drawn: list[bool] = []
    rehearsed: set[Mark] = set()
    draw = page.stage.draw

    def noting(animation: AnimationPainter) -> None:
        draw(animation)
        if not animation.rehearsing:
            drawn.append(animation.moving)
        elif animation.marks == rehearsed:  # nothing has changed, so no frame is owed
            due_s.clear()
            if animation.moving:
                due_s.append(time.monotonic() + 1.5 * _FRAME_S)
        if not drawn:
            rehearsed.clear()
            rehearsed.update(animation.marks)

    def painted(took_s: float) -> None:
        if drawn:
            now_s = time.monotonic()
            measures.late.append(now_s > min(due_s, default=now_s))
            measures.paint_s.append(took_s)
            due_s.clear()
            if drawn[-1]:
                due_s.append(now_s + 1.5 * _FRAME_S)
            drawn.clear()

    def pictured() -> None:
        if page.shows_live:
            due_s.append(time.monotonic() + 2 * _FRAME_S)

    page.stage.draw, window.painted = noting, painted
    page.rig.watched.connect(pictured)
    return due_s.clear
