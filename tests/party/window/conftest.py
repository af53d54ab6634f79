import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from facetop.ui.context import AppContext
from facetop.ui.window import MainWindow


class Guest:
    """Somebody at the laptop, with a mouse and a keyboard."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = None

    def open(self, source=None):
        self.window = MainWindow(AppContext(source))
        self.window.context.sounds.muted = True
        self.qtbot.addWidget(self.window)
        with self.qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()
        return self.window

    def click(self, root, name):
        QApplication.processEvents()
        (button,) = (one for one in root.findChildren(QAbstractButton, name) if one.isVisible())
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def press(self, *keys):
        """Keys go to whichever widget has the keyboard."""
        for key in keys:
            QApplication.processEvents()
            assert QApplication.focusWidget(), QApplication.activeWindow()
            QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{key}") if len(key) > 1 else key)

    def choose(self, root, **options):
        for name, value in options.items():
            box = root.findChild(QComboBox, name)
            assert box.findData(value) >= 0
            box.setCurrentIndex(box.findData(value))

    def start(self, names, **options):
        self.window.go("party")
        screen = self.window.current
        screen.lobby.names.set_names(names)
        self.choose(screen.lobby, **{"camera": "none", **options})
        self.click(screen, "start")
        return screen.page

    def point_at(self, page, card):
        QApplication.processEvents()
        QTest.mouseClick(page.grid, Qt.MouseButton.LeftButton, pos=page.grid.rect_of(card).center().toPoint())

    def wait_for(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def turn(self, page, finder):
        """A whole turn of Top Face, found by `finder`."""
        self.click(page, "draw")
        card = page.card.card.id
        self.click(page, "imitate")
        assert page.card.card is None
        self.press(str(finder + 1))
        self.point_at(page, card)
        self.wait_for(lambda: page.view.game.phase != "race")


@pytest.fixture
def guest(qtbot):
    return Guest(qtbot)
