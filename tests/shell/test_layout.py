"""The window's size and scale, and the arrow keys over its screens."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QLayout, QWidget

from facetop import i18n
from facetop.ui import theme
from facetop.ui.camera import Camera
from facetop.ui.context import AppContext
from facetop.ui.window import MainWindow
from tests.kit import LONG_MS


@pytest.fixture
def open_window(qtbot):
    def make():
        window = MainWindow(AppContext(camera=Camera))
        window.context.sounds.muted = True
        window.context.settings.set("party.names", ["Ana", "Bo", "Cy"])
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
        return window

    return make


def settle():
    for _ in range(4):
        QApplication.processEvents()


def click(root, name):
    settle()
    (button,) = (one for one in root.findChildren(QAbstractButton, name) if one.isVisible())
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    settle()


def press(*keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{key}"))
    return QApplication.focusWidget()


@pytest.mark.parametrize(("room", "maximised"), [(QSize(1366, 728), True), (QSize(1920, 1040), False)])
def test_the_window_opens_inside_the_screen(qtbot, room, maximised):
    window = MainWindow(AppContext())
    qtbot.addWidget(window)
    window.show_in(room)
    assert (window.isVisible(), window.isMaximized()) == (True, maximised)


def test_margins_and_fixed_sizes_grow_with_the_text(open_window, qtbot):
    window = open_window()
    window.go("toutafe")
    click(window.side_panel, "start")

    def lengths():
        settle()
        gaps = [layout.contentsMargins().right() for layout in window.current.findChildren(QLayout)]
        return sum(gaps), window.findChild(QWidget, "theme-1").height()

    small = lengths()
    window.resize(1920, 1080)
    qtbot.waitUntil(lambda: theme.scale() == 1.5, timeout=LONG_MS)
    assert lengths() == pytest.approx([1.5 * length for length in small], rel=0.05)
    window.resize(1280, 720)
    qtbot.waitUntil(lambda: theme.scale() == 1, timeout=LONG_MS)
    assert lengths() == small


def test_arrows_go_the_way_they_point_and_stay_in_their_game(open_window):
    window = open_window()
    window.go("toutafe")
    click(window.side_panel, "start")
    press("F6")
    stops = [press(key).objectName() for key in ("Down", "Right", "Right", "Down", "Left", "Up")]
    assert stops == ["words", "teach", "teach", "settings", "decks", "words"]
    window.go("party")
    click(window, "game-topface")
    assert press("Down", "Down", "Up").text() == "Bo"
    box = window.findChild(QCheckBox, "easy")
    box.setFocus()
    assert press("Return").isChecked() and press("Up").objectName() == "without"
    timer = press("Up", "Up", "Down")
    assert timer.currentData() == 30 and window.findChild(QWidget, "first").currentIndex() == 0
    press("Return")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(timer.view(), key)
    assert timer.currentData() == 45 and not timer.view().isVisible()


def test_the_journey_opens_on_its_next_stop_and_is_walked_with_the_arrows(open_window):
    window = open_window()
    window.go("practice")
    click(window, "guest")
    assert QApplication.focusWidget().objectName() == "warm-up"
    stops = [press(key).objectName() for key in ("Right", "Down", "Down", "Left")]
    assert stops == ["lesson-1", "lesson-8", "lesson-11", "lesson-10"]


def test_a_change_of_language_keeps_the_practice_tab(open_window):
    window = open_window()
    window.go("practice")
    click(window, "guest")
    click(window, "tab-me")
    click(window, "switch-language")
    assert (i18n.language(), window.current.guide.page) == ("fr", "me")
    window.go("home")
    window.go("practice")
    assert window.current.guide.page == "journey"
