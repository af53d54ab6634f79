"""Film the README's pictures: the real window, played by the demo's rendered face."""

import os
import tempfile
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from facetop.deck import standard_deck
from facetop.lab.window_bench import wait
from facetop.practice.modes import PRACTICE
from facetop.practice.phases import Phase
from facetop.ui.camera import DEMO
from facetop.ui.context import AppContext
from facetop.ui.party.lobby import Lobby
from facetop.ui.practice.play_page import PlayPage
from facetop.ui.practice.screen import PracticeScreen
from facetop.ui.window import MainWindow

OUT = Path(__file__).parents[1] / "docs" / "pictures"
CARDS, NAMES = ("duck", "cheeky", "roar"), ("Player 1", "Player 2", "Player 3", "Player 4")
FRAME_S, SIZE = 0.1, (800, 450)


def press(root: QWidget, name: str) -> None:
    next(one for one in root.findChildren(QAbstractButton, name) if one.isVisible()).click()
    wait(0.3)


def film_practice(window: MainWindow) -> None:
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
    frames = [ImageQt.fromqpixmap(shot).resize(SIZE, Image.Resampling.LANCZOS) for shot in shots]
    frames[0].save(
        OUT / "practice.webp", save_all=True, append_images=frames[1:], duration=1000 * FRAME_S, quality=70
    )


def snap_party(window: MainWindow) -> None:
    window.go("party")
    lobby = window.findChild(Lobby)
    assert lobby
    lobby.names.set_names(list(NAMES))
    press(lobby, "start")
    window.go("toutafe")
    press(window.dock, "start")
    wait(4)
    for name in ("draw", "imitate"):
        press(window.current, name)
    wait(6)
    ImageQt.fromqpixmap(window.grab()).save(OUT / "party.webp", quality=85)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["FACETOP_HOME"]:
        app, window = QApplication(["facetop"]), MainWindow(AppContext(DEMO))
        window.context.sounds.muted = True
        window.show()
        OUT.mkdir(exist_ok=True)
        film_practice(window)
        snap_party(window)
        window.close()
