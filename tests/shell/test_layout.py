"""Every screen on a small laptop and on a television, and the arrow keys over them."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QLabel, QLayout, QPushButton, QWidget

from facetop import i18n
from facetop.ui import theme
from facetop.ui.camera import Camera
from facetop.ui.context import AppContext
from facetop.ui.widgets import ElidedLabel
from facetop.ui.window import MainWindow
from tests.kit import from_menu

# What a 1920 x 1080 laptop at 150% leaves between its title bar and its task bar.
SMALL = QSize(1280, 640)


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


def clipped(window):
    """The texts that have less room than they need."""
    cut = []
    for widget in window.findChildren(QWidget):
        texty = isinstance(widget, QLabel | QPushButton | QCheckBox) and not isinstance(widget, ElidedLabel)
        if texty and widget.isVisible() and widget.text():
            need = widget.sizeHint()
            if isinstance(widget, QLabel) and widget.wordWrap():
                need = QSize(1, widget.heightForWidth(widget.width()))
            if need.width() > widget.width() + 2 or need.height() > widget.height() + 2:
                cut.append(widget.text())
    return cut


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_no_text_is_clipped_on_a_small_laptop_beside_toutafe_with_no_camera(open_window, language):
    i18n.set_language(language)
    window = open_window()
    window.resize(SMALL)
    window.go("toutafe")
    click(window.side_panel, "start")
    window.context.camera.problem = "No camera was found. Plug one in, or choose another one."
    visits = {
        "home": [],
        "settings": [],
        "teach": ["guest", "tab-me", "to-teach", "start"],
        "decks": ["webcam"],
        "practice": ["lesson-1", "back", "tab-games", "spot", "back", "mirror", "finish", "done", "cards",
                     "tab-studio", "sides", "back", "tab-me", "to-album", "done", "to-preferences",
                     "done", "to-grown-up",
                     "tab-players"],
        "party": ["game-showdown", "shelf", "game-topface", "start", "skip-roll-call", "draw", "imitate"],
        "words": [],
    }  # fmt: skip
    cut = {}
    for key, clicks in visits.items():
        window.go(key)
        settle()
        cut[key] = clipped(window)
        for name in clicks:
            click(window if name == "back" else window.current, name)
            cut[key, name] = clipped(window)
        if key == "party":
            from_menu(window.current.page, "finish")
            settle()
            cut["finale"] = clipped(window)
    assert {place: texts for place, texts in cut.items() if texts} == {}
    assert window.size() == SMALL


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
    qtbot.waitUntil(lambda: theme.scale() == 1.5)
    assert lengths() == pytest.approx([1.5 * length for length in small], rel=0.05)
    window.resize(1280, 720)
    qtbot.waitUntil(lambda: theme.scale() == 1)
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
