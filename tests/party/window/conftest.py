import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from facetop.lab.party import acting
from facetop.lab.party.shoot import FilmSet
from facetop.lab.party.troupe import Troupe

FPS = 5


class Guest:
    """Somebody at the laptop, with a mouse and a keyboard. Time passes only while they `wait`."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = None
        self.troupe = Troupe((720, 300), at_once=True)

    def open(self, source=None):
        """Open the real window on a scripted clock, and return it."""
        self.shoot = FilmSet(FPS, source)
        self.window, self.said = self.shoot.window, []
        self.window.context.show.said.connect(self.said.append)
        self.qtbot.addWidget(self.window)
        with self.qtbot.waitActive(self.window):
            self.window.activateWindow()
        return self.window

    def click(self, root, name):
        """Click the one visible button of that object name under `root`."""
        QApplication.processEvents()
        (button,) = (one for one in root.findChildren(QAbstractButton, name) if one.isVisible())
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def press(self, *keys):
        """Send keys to whichever widget has the focus."""
        for key in keys:
            QApplication.processEvents()
            assert QApplication.focusWidget(), QApplication.activeWindow()
            QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{key}") if len(key) > 1 else key)

    def choose(self, root, **options):
        """Set combo boxes under `root`, each by its object name, to the item with that data."""
        for name, value in options.items():
            box = root.findChild(QComboBox, name)
            assert box.findData(value) >= 0
            box.setCurrentIndex(box.findData(value))

    def start(self, names, game="topface", **options):
        """Start a game through its lobby, with no camera unless `options` ask for one. Returns its page."""
        self.window.go("party")
        screen = self.window.current
        if not screen.lobby.isVisible():
            self.click(screen, f"game-{game}")
        screen.lobby.names.set_names(names)
        self.choose(screen.lobby, **{"camera": "none", **options})
        self.click(screen, "start")
        return screen.page

    def point_at(self, page, card):
        """Click a card in Top Face's grid."""
        QApplication.processEvents()
        QTest.mouseClick(page.grid, Qt.MouseButton.LeftButton, pos=page.grid.rect_of(card).center().toPoint())

    def wait(self, seconds, faces=None):
        """Let scripted time pass, while the camera sees `faces`: a card for each seat in the picture."""
        for _ in range(round(seconds * FPS)):
            self.shoot.step(None if faces is None else self.troupe.frame(faces))

    def act(self, page, until, groups, plan=lambda seat, card: card):
        """Have the rendered players follow the page's controller, `until` a condition holds."""
        for _ in range(100 * FPS):
            if until():
                return
            self.wait(1 / FPS, acting.shown(page.rig.controller, plan, groups))
        pytest.fail(f"stuck at {page.prompt}")

    def wait_for(self, condition):
        """Wait in real time for a condition that another thread brings about."""
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def secret(self, page):
        """The id of the secret card if it is on screen; otherwise None."""
        return page.table.view(page.game.active).game.card if page.peeking else None

    def turn(self, page, finder):
        """Play a whole turn of Top Face in which `finder` finds the card, and wait for its result."""
        self.click(page, "draw")
        card = self.secret(page)
        self.click(page, "imitate")
        assert card and self.secret(page) is None
        self.press(str(finder + 1))
        self.point_at(page, card)
        self.wait(2.4)


@pytest.fixture
def guest(qtbot):
    """A user at the laptop, whose window is not yet open."""
    return Guest(qtbot)
