"""Runs the real `facetop` command with somebody at its window, for tests that need a process of their own.

Usage: evening.py loading|running|party SOURCE. It prints what it got done.
"""

import os
import sys
import time
import traceback

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from facetop.cli import main

until, source = sys.argv[1:]


def press(root, name):
    while not (found := [one for one in root.findChildren(QAbstractButton, name) if one.isVisible()]):
        yield
    found[0].click()


def wait(condition):
    while not condition():
        yield


def player_session():
    (window,) = (widget for widget in app.topLevelWidgets() if hasattr(widget, "dock"))
    yield from wait(lambda: window.windowHandle().isExposed())
    print(app.platformName(), "before mediapipe" if "mediapipe" not in sys.modules else "late")
    for name in ("practice", "guest", "tab-games", "quick"):
        yield from press(window, name)
    if until == "loading":
        yield from wait(lambda: "mediapipe.python" in sys.modules)
    else:
        yield from wait(lambda: window.context.camera.scene)
    if until == "party":
        yield from play(window)
    print("closing", time.time(), flush=True)
    window.close()


def play(window):
    window.back()
    yield from press(window, "tab-players")
    window.current.page.name.setText("Ana")
    yield from press(window, "add-player")
    window.back()
    yield from press(window, "tab-games")
    yield from press(window, "cards")
    window.current.page.grid.picked.emit("gape", 0)
    yield from press(window, "try")
    session = window.current.page.session
    yield from wait(lambda: session.game.won)
    yield from press(window, "correct")
    print("won", *session.game.won)
    window.go("toutafe")
    yield from press(window.side_panel, "start")
    window.go("party")
    yield from press(window.current, "game-topface")
    window.current.lobby.names.set_names(["Ana"])
    seat = window.current.lobby.findChild(QComboBox, "camera")
    seat.setCurrentIndex(seat.findData("sharp"))
    for name in ("start", "skip-roll-call", "draw", "imitate"):
        yield from press(window.current, name)
    page = window.current.page
    yield from wait(lambda: any(move.verb == "pick" for move in page.table.saved.log))
    print("the camera guessed")


def step():
    try:
        next(steps, None)
    except Exception:
        traceback.print_exc()
        os._exit(3)
    QTimer.singleShot(5, step)


if os.environ.get("CV2_FIRST"):
    import facetop.vision  # noqa: F401

app, steps = QApplication([]), player_session()
QTimer.singleShot(0, step)
sys.exit(main(["--lang", "en", "--source", source]))
