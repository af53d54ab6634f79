"""Film the first run, a lesson and a drill in the real window, played by the demo's rendered face.

Time is the frames' own, so a slow machine makes the same film. It writes pictures, and all that is said.
"""

import argparse
import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from facetop import i18n
from facetop.judge import Watcher
from facetop.judge.demo import Demo
from facetop.phones import LOOPBACK
from facetop.practice.coaching import Activity
from facetop.ui.camera import Camera
from facetop.ui.context import AppContext
from facetop.ui.phones.service import ADDRESS
from facetop.ui.practice.camera_page import demo_card
from facetop.ui.practice.guide import guide
from facetop.ui.window import MainWindow

# The player takes this long to begin each face that is asked for.
_REACTION_S = 0.8
_LONGEST_SCENE_S = 100
# Work away from the frames is given this much of the film, however long it really takes.
_STUDY_S = 2.0


class Film:
    """A screenshot recorder, which drives the real window with the demo's face on a fake clock.

    It saves a screenshot in `out` every `every_s` seconds.
    """

    def __init__(self, out: Path, every_s: float) -> None:
        self.context = context = AppContext("film", Camera)
        context.settings.set(ADDRESS, LOOPBACK)
        context.sounds.muted = True
        self.time_s, self._out, self._every_s, self._next_s = 0.0, out, every_s, 0.0
        context.show.clock = lambda: self.time_s
        context.show.said.connect(lambda text: text and print(f"{self.time_s:6.1f}  {text}"))
        self.window = MainWindow(context)
        self.window.show()
        self._demo, self._watcher = Demo(), Watcher(max_faces=1, players=context.camera.players)
        self._frames = self._demo.unpaced()
        self._asked: tuple[str | None, float] = ("rest", 0.0)

    def press(self, name: str) -> None:
        """Click the visible button with this object name."""
        print(f"{self.time_s:6.1f}  [{name}]")
        next(one for one in self.window.findChildren(QAbstractButton, name) if one.isVisible()).click()

    def shows(self, name: str) -> bool:
        """Whether a button with this object name is visible."""
        return any(one.isVisible() for one in self.window.findChildren(QAbstractButton, name))

    def snap(self, name: str) -> None:
        """Save a picture of the window."""
        QApplication.processEvents()
        self.window.grab().save(str(self._out / f"{self.time_s:05.1f}-{name}.png"))

    def still(self, name: str) -> None:
        """Advance the clock until animations have ended, then save a screenshot of a page with no camera."""
        self.time_s += 3.5
        self.snap(name)

    def roll(self, name: str, until: Callable[[], object]) -> None:
        """Feed the window demo frames that follow its prompts, saving screenshots, until `until` holds."""
        end_s, waited_s = self.time_s + _LONGEST_SCENE_S, self.time_s
        while not until() and self.time_s < end_s:
            game = guide(self.context).game
            card = demo_card(game.asked) if isinstance(game, Activity) else "rest"
            if card != self._asked[0]:
                self._asked = card, self.time_s
            self._demo.wanted = card if self.time_s - self._asked[1] >= _REACTION_S else "rest"
            while not self.context.tasks.idle and self.time_s > waited_s + _STUDY_S:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            waited_s = self.time_s if self.context.tasks.idle else waited_s
            next(self._frames)  # ten frames a second are enough
            self.time_s += 0.1
            self.context.camera.scene = scene = self._watcher.watch(next(self._frames))
            self.context.camera.seen.emit(scene)
            QApplication.processEvents()
            if self.time_s >= self._next_s:
                self._next_s = self.time_s + self._every_s
                self.snap(name)


def play_scenario(film: Film) -> None:
    """Take screenshots of the app through a new player's first run, a lesson, the menus and a drill."""
    film.still("home")
    film.press("practice")
    film.still("name")
    next(one for one in film.window.findChildren(QLineEdit) if one.isVisible()).setText("Zoé")
    film.press("begin-child")
    film.roll("warm-up", lambda: film.shows("learn-yes"))
    film.still("leave")
    film.press("learn-no")
    film.roll("first-card", lambda: film.shows("next-lesson"))
    film.still("first-win")
    film.press("next-lesson")
    film.roll("lesson", lambda: film.shows("again"))
    film.still("lesson-end")
    for name in (
        "keep-faces",
        "done",
        "tab-games",
        "cards",
        "tab-me",
        "to-album",
        "done",
        "to-teach",
        "tab-me",
        "to-preferences",
        "tab-studio",
    ):
        film.press(name)
        film.still(name)
    guide(film.context).go("grown-up")
    film.still("grown-up")
    film.press("tab-studio")
    film.press("one-part")
    film.roll("drill", lambda: film.shows("again"))
    film.still("replay")
    film.window.go("home")
    film.still("home")


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `film-practice` command: save screenshots of a scripted first run, lesson and drill."""
    parser.add_argument("out", type=Path, help="a folder for the pictures")
    parser.add_argument("--lang", default="en", choices=i18n.LANGUAGES)
    parser.add_argument("--every", type=float, default=1.5, help="seconds between two pictures")
    options = parser.parse_args(argv)
    options.out.mkdir(parents=True, exist_ok=True)
    i18n.set_language(options.lang)
    with tempfile.TemporaryDirectory() as os.environ["FACETOP_HOME"]:
        _ = QApplication(["facetop"])
        film = Film(options.out, options.every)
        play_scenario(film)
        film.window.close()
