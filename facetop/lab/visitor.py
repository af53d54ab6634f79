"""A scripted user of the window.

A download's own Python can run this file, so it imports only what is shipped. The steps `player`, `card`,
`half_party` and `stored` also run on 0.2.0, to make the data for an upgrade.

    python visitor.py VIDEO CARD STEP...

Each step prints a line of JSON. If FACETOP_SHOTS names a folder, it gets a picture of the window after each.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from facetop import __version__
from facetop.checks import libraries
from facetop.cli import main

_PATIENCE_S = 240
# A step yields None while it waits for the window, and then what it found.
Step = Iterator[dict[str, object] | None]


def _until(condition: Callable[[], object]) -> Step:
    while not condition():
        yield None


def _press(root: Any, *names: str) -> None:
    from PySide6.QtWidgets import QAbstractButton

    for button in root.findChildren(QAbstractButton):
        if button.objectName() in names and button.isVisible() and button.isEnabled():
            button.click()
            return


def verdict(window: Any) -> Step:
    """Smoke-test step: open the Mirror game, and wait until a face has been judged."""
    early = "mediapipe" not in sys.modules
    window.go("practice")
    window.current.guide.mirror()
    camera = window.context.camera
    yield from _until(lambda: camera.scene and camera.scene.faces)
    yield {"window_first": early}


def player(window: Any) -> Step:
    """Smoke-test step: add a player, whose results are then kept."""
    yield {"player": window.context.household.add("Léa").name}


def card(window: Any) -> Step:
    """Smoke-test step: practise the card named on the command line, and report whether it was won."""
    from facetop.practice.modes import SINGLE

    window.go("practice")
    guide = window.current.guide
    guide.play(SINGLE, [window.context.deck[sys.argv[2]]])
    session = guide.game
    yield from _until(lambda: session.results)
    result = session.results[0]
    yield {"card": result.card, "won": result.matched, "score": result.score}


def stored(window: Any) -> Step:
    """Smoke-test step: report the language, players, saved games, decks and models that the app finds."""
    from facetop import i18n
    from facetop.deck.files import deck_keys, open_deck
    from facetop.judge import library
    from facetop.judge.model import Model

    service = "hub" if __version__ == "0.2.0" else "party_service"
    tables = getattr(import_module(f"facetop.ui.{service}"), service)(window.context).party.tables
    players = window.context.household.profiles()
    yield {
        "language": i18n.language(),
        "attempts": {one.name: len(list(one.history())) for one in players},
        "stars": {one.name: one.stars for one in players},
        "guests": window.context.settings.get("party.names"),
        "moves": {slot: len(table.saved.log) for slot, table in tables.items()},
        "decks": {key: len(open_deck(key)) for key in deck_keys()},
        "models": [file.stem for file in library.folder().glob("*.npz") if Model.load(file)],
    }


def party(window: Any) -> Step:
    """Smoke-test step: play Top Face to its end with mouse and keys, resuming any saved game."""
    yield from _play_top_face(window, until=lambda game: game.places)


def half_party(window: Any) -> Step:
    """Smoke-test step: play Top Face until somebody has scored, and leave the game saved."""
    yield from _play_top_face(window, until=lambda game: any(game.scores))


def _play_top_face(window: Any, until: Callable[[Any], object]) -> Step:
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    window.context.settings.set("party.options", {"camera": "none"})
    window.context.settings.set("party.names", ["Ana", "Bo", "Cy", "Zoé"])
    window.go("party")
    for name in ("game-topface", "start"):
        _press(window.current, name)
    page = window.current.page
    at_first = page.game.scores
    while not until(page.game):
        _press(page, "resume", "draw")
        if page.peeking:
            secret = page.table.view(page.game.active).game.card
            _press(page, "imitate")
            yield None
            QTest.keyClick(page.grid, Qt.Key.Key_2 if page.game.active == 0 else Qt.Key.Key_1)
            middle = page.grid.rect_of(secret).center().toPoint()
            QTest.mouseClick(page.grid, Qt.MouseButton.LeftButton, pos=middle)
        yield None
    yield {"at_first": at_first, "scores": page.game.scores, "places": page.game.places}


def self_test(window: Any) -> Step:
    """Smoke-test step: take the self-test with the demo's face, and fetch the phones' page from it."""
    from concurrent.futures import ThreadPoolExecutor

    from facetop.phones import LOOPBACK
    from facetop.ui.phones import phones
    from facetop.ui.self_test import SelfTestDialog

    window.go("home")
    window.context.camera.set_source("demo")
    window.context.settings.set("phones.address", LOOPBACK)
    dialog: Any = SelfTestDialog(window, window.context)
    grimaces = None
    dialog.open()
    while not phones(window.context).room:
        grimaces = getattr(dialog.step, "check", grimaces)
        _press(dialog, "measure", "not-heard", "show-code")
        yield None
    with ThreadPoolExecutor() as pool:  # the server may need this thread
        fetches = [
            pool.submit(_fetch, phones(window.context).home_page + path) for path in ("/", "/font.ttf")
        ]
        yield from _until(lambda: all(fetch.done() for fetch in fetches))
    font = dialog.fontInfo().family()
    _press(dialog, "skip-step")
    served_bytes = [len(fetch.result()) for fetch in fetches]
    yield {"grimaces_read": grimaces and list(grimaces.read), "font": font, "served_bytes": served_bytes}


def _fetch(url: str) -> bytes:
    from urllib.request import ProxyHandler, build_opener

    with build_opener(ProxyHandler({})).open(url, timeout=_PATIENCE_S) as answer:
        return answer.read()


def _visit(names: list[str]) -> Iterator[None]:
    from PySide6.QtWidgets import QApplication

    window: Any = next(one for one in QApplication.topLevelWidgets() if one.isVisible())
    window.activateWindow()  # on a screen with no window manager, keys would not reach it
    steps = {step.__name__: step for step in (verdict, player, card, stored, party, half_party, self_test)}
    for name in names:
        last_s = time.monotonic() + _PATIENCE_S
        for found in steps[name](window):
            if found:
                print(json.dumps(found), flush=True)
            elif time.monotonic() > last_s:
                raise TimeoutError(f"The step {name} does not end")
            yield None
        if shots := os.environ.get("FACETOP_SHOTS"):
            window.grab().save(str(Path(shots, f"{name}.png")))


def _run() -> int:
    libraries.require_window()
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    app, visit = QApplication(["facetop"]), _visit(sys.argv[3:])

    def go_on() -> None:
        try:
            next(visit)
            QTimer.singleShot(10, go_on)
        except StopIteration:
            app.exit(0)
        except Exception as error:  # the window would only show it in a banner
            sys.__excepthook__(type(error), error, error.__traceback__)
            app.exit(1)

    QTimer.singleShot(0, go_on)
    return main(["--source", sys.argv[1]])


if __name__ == "__main__":
    sys.exit(_run())
