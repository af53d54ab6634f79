"""Film the README's pictures: the real window, played by rendered faces."""

import argparse
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication

from facetop.deck import standard_deck
from facetop.lab.party import films
from facetop.lab.party.shoot import FilmSet
from facetop.lab.window_bench import wait
from facetop.party import FACES_SLOT, Beat
from facetop.phones import LOOPBACK
from facetop.practice.modes import PRACTICE
from facetop.practice.phases import Phase
from facetop.ui.camera import DEMO
from facetop.ui.context import AppContext
from facetop.ui.party_service import party_service
from facetop.ui.phones.service import ADDRESS
from facetop.ui.practice.play_page import PlayPage
from facetop.ui.practice.screen import PracticeScreen
from facetop.ui.window import MainWindow

OUT = Path(__file__).parents[3] / "docs" / "pictures"
CARDS, PLAYERS = ("duck", "cheeky", "roar"), 4
FRAME_S, SIZE = 0.1, (800, 450)


def save(stills: list[QPixmap], name: str) -> None:
    """Write the stills as an animated picture in docs/pictures."""
    frames = [ImageQt.fromqpixmap(still).resize(SIZE, Image.Resampling.LANCZOS) for still in stills]
    frames[0].save(OUT / name, save_all=True, append_images=frames[1:], duration=1000 * FRAME_S, quality=70)


def film_practice(window: MainWindow) -> None:
    """Film the demo as it plays three cards in practice."""
    window.go("practice")
    screen = window.current
    assert isinstance(screen, PracticeScreen)
    screen.guide.play(PRACTICE, [standard_deck()[card] for card in CARDS])
    page = screen.page
    assert isinstance(page, PlayPage)
    while page.session.phase is not Phase.PLAY:
        wait(FRAME_S)
    shots = []
    while page.isVisible():
        shots.append(window.grab())
        wait(FRAME_S)
    save(shots, "practice.webp")


def film_party() -> None:
    """Record the README's animated picture of a party: one round of Showdown, from its card to its winner."""
    shoot, stills = FilmSet(round(1 / FRAME_S)), []
    for _ in films.showdown(shoot, PLAYERS):
        table = party_service(shoot.context).party.tables[FACES_SLOT]
        if table.cue and table.cue.beat in (Beat.COUNTDOWN, Beat.POSE, Beat.REVEAL):
            stills.append(shoot.window.grab())
        elif stills:
            break
    save(stills, "party.webp")
    shoot.window.close()


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `draw-readme` command: record the README's animated screenshots, played by rendered faces."""
    parser.add_argument("only", nargs="?", choices=("practice", "party"), help="film just this one")
    only = parser.parse_args(argv).only
    with tempfile.TemporaryDirectory() as os.environ["FACETOP_HOME"]:
        _app = QApplication(["facetop"])
        OUT.mkdir(exist_ok=True)
        if only != "party":
            window = MainWindow(AppContext(DEMO))
            window.context.settings.set(ADDRESS, LOOPBACK)
            window.context.sounds.muted = True
            window.show()
            film_practice(window)
            window.close()
        if only != "practice":
            film_party()
