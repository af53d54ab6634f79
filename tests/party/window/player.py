"""Runs the real app and presses its buttons without end, for a test to kill. Prints each game's log."""

import json
import sys
import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication

from facetop.games import Move
from facetop.party import FACES_SLOT, WORDS_SLOT
from facetop.ui.app import run
from facetop.ui.party_service import party_service
from facetop.ui.window import MainWindow


def press(root, *names):
    for button in root.findChildren(QAbstractButton):
        if button.objectName().startswith(names) and button.isVisible() and button.isEnabled():
            button.click()
            return


def step():
    (window,) = (widget for widget in app.topLevelWidgets() if isinstance(widget, MainWindow))
    if "first" in sys.argv and window.key == "home":
        window.context.settings.set("party.options", {"camera": "none"})
        window.context.settings.set("party.names", list("ABCDEF"))
        for key in ("party", "toutafe"):
            window.go(key)
        press(window.current, "game-topface")
        press(window.current, "start")
        press(window.side_panel, "start")
    if window.key == "party" and window.side_panel:
        # Time enough for each result to have been seen.
        window.context.show.clock = lambda: time.perf_counter() + len(tables[FACES_SLOT].saved.log) * 2.0
        tables = party_service(window.context).party.tables
        # What the tables have accepted.
        print(json.dumps({slot: table.saved.log for slot, table in tables.items()}), flush=True)
        words = tables[WORDS_SLOT].view().game
        if len(tables[FACES_SLOT].saved.log) % 3 == 0 and words.phase == "build":
            seat = words.built.index(False)
            tables[WORDS_SLOT].play(Move(seat, "word", (tables[WORDS_SLOT].view(seat).game.letters,)))
        press(window.current, "resume", "draw", "imitate", "pass")
    QTimer.singleShot(0, step)


app = QApplication([])
QTimer.singleShot(0, step)
run(None, "en")
