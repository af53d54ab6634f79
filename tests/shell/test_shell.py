import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, QLocale, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from facetop import i18n
from facetop.deck import standard_deck
from facetop.settings import Settings
from facetop.storage import Store
from facetop.ui import context, theme
from facetop.ui.cards import CardGrid
from facetop.ui.context import AppContext
from facetop.ui.widgets import confirm
from facetop.ui.window import MainWindow
from tests.kit import LONG_MS

# Runs the real `run`, does something once the window is up, and prints what the user is told.
APP = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from facetop.errors import FacetopError
from facetop.ui.app import run
def act():
    window = next(w for w in app.topLevelWidgets() if w.isVisible())
    told = window if isinstance(window, QMessageBox) else window.notice
    QTimer.singleShot(0, lambda: (print(ascii(told.text())), window.close()))
    {}
app = QApplication([])
QTimer.singleShot(0, act)
sys.exit(run(None, {!r}))
"""


def run_app(action, lang=None):
    return subprocess.run(
        [sys.executable, "-c", APP.format(action, lang)], capture_output=True, text=True, timeout=90
    )


@pytest.fixture
def window(qtbot):
    window = MainWindow(AppContext())
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
    return window


def test_the_window_and_toutafe_open_without_the_heavy_libraries():
    heavy = "sorted({'cv2', 'mediapipe', 'sklearn'} & set(sys.modules))"
    result = run_app(f"window.go('toutafe'); window.go('words'); print({heavy})")
    assert (result.returncode, result.stdout) == (0, "[]\n''\n")


def test_errors_become_a_message(home):
    assert run_app("raise FacetopError('<b>No luck')").stdout == "'<b>No luck'\n"
    result = run_app("1 / 0", "fr")
    assert "Un probl" in result.stdout and "Traceback" not in result.stdout + result.stderr
    assert "ZeroDivisionError" in (home / "last-error.txt").read_text(encoding="utf-8")


def test_newer_settings_stop_the_app_with_a_message():
    Store("settings", ["SELECT 1"] * 99).close()
    result = run_app("pass")
    assert result.returncode == 2 and "newer facetop" in result.stdout


@pytest.mark.parametrize(("system", "spoken"), [("fr_CA", "fr"), ("en_GB", "en"), ("de_DE", "en")])
def test_the_language_follows_the_system(monkeypatch, system, spoken):
    monkeypatch.setattr(context, "QLocale", type("Locale", (), {"system": lambda: QLocale(system)}))
    assert context.system_language() == spoken


def test_language_and_mute_apply_at_once_and_are_remembered(window, qtbot):
    window.go("settings")
    window.findChild(QAbstractButton, "switch-language").click()
    qtbot.waitUntil(
        lambda: window.findChild(QAbstractButton, "mute").text() == "Son\xa0: oui", timeout=LONG_MS
    )
    QTest.keyClick(window, Qt.Key.Key_F9)
    assert (i18n.language(), window.key, window.context.sounds.muted) == ("fr", "settings", True)
    assert (Settings().get("language"), Settings().get("muted")) == ("fr", True)
    QTest.keyClick(window.current, Qt.Key.Key_Escape)
    assert window.key == "home"


def test_a_large_screen_scales_up_and_a_small_one_back(window, qtbot):
    window.go("party")
    window.go("toutafe")
    for size, font_px in (((1920, 1080), 24), ((1280, 720), 16)):
        window.resize(*size)
        qtbot.waitUntil(lambda font_px=font_px: theme.px(16) == font_px, timeout=LONG_MS)
        assert window.size().toTuple() == size
    QTest.keyClick(window, Qt.Key.Key_F11)
    assert window.isFullScreen()


def test_an_idle_window_is_never_woken(window, qtbot):
    class Counter(QObject):
        wakes = 0

        def eventFilter(self, target, event):
            self.wakes += event.type() in (QEvent.Type.Timer, QEvent.Type.Paint)
            return False

    qtbot.wait(200)
    mine, counter = window.findChildren(QObject), Counter()
    for target in mine:
        target.installEventFilter(counter)
    qtbot.wait(400)
    assert counter.wakes == 0
    window.update()
    qtbot.waitUntil(lambda: counter.wakes > 0, timeout=LONG_MS)


def test_the_grid_gives_the_fingers_distance_and_skips_gone_cards(qtbot):
    grid, picks = CardGrid(standard_deck()), []
    qtbot.addWidget(grid)
    grid.resize(1000, 700)
    grid.picked.connect(lambda *pick: picks.append(pick))
    grid.mark(gone=["wink"])
    for card in ("wink", "kiss"):
        rect = grid.rect_of(card)
        QTest.mouseClick(
            grid, Qt.MouseButton.LeftButton, pos=rect.translated(rect.width() / 4, 0).center().toPoint()
        )
    assert picks == [("kiss", pytest.approx(0.25, abs=0.02))]


def test_an_ampersand_in_a_questions_answer_is_no_shortcut(window):
    answer = confirm(window, "Remove R&D?", "Remove R&D", print).findChild(QAbstractButton, "yes")
    assert answer.text() == "Remove R&&D"
