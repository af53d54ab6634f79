"""Every server here listens on 127.0.0.1, and every request goes there."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from facetop.deck import standard_deck
from facetop.party import Party
from facetop.phones import LOOPBACK, Room
from facetop.settings import Settings
from facetop.ui.context import AppContext
from facetop.ui.party_service import party_service
from facetop.ui.phones import phones
from facetop.ui.window import MainWindow


@pytest.fixture(autouse=True)
def loopback_only(home):
    """Make every phone server listen on 127.0.0.1, on a free port."""
    settings = Settings()
    settings.set("phones.address", LOOPBACK)
    settings.set("phones.port", 0)
    settings.close()


class FakeConnection:
    """A phone's connection with no socket, which keeps every text that the room sends."""

    def __init__(self, room, address=LOOPBACK):
        self.room, self.address, self.trusted = room, address, False
        self.texts, self.closed, self.polled = [], False, False
        room.arrive(self)

    def send(self, text):
        self.texts.append(text)

    def close(self):
        self.closed = True

    def say(self, kind, **fields):
        """Send the room one message. Returns the reason if it is refused, and otherwise None."""
        count = len(self.texts)
        self.room.receive(self, json.dumps({"type": kind, **fields}))
        return next(
            (m["reason"] for m in map(json.loads, self.texts[count:]) if m["type"] == "refused"), None
        )

    def last(self, kind="state"):
        """The last message of that kind from the room, if any."""
        return next((m for m in map(json.loads, reversed(self.texts)) if m["type"] == kind), None)

    def move(self, game, verb, *args):
        """Send a move in one game, at the moment last seen. Returns the reason if it is refused."""
        return self.say("move", game=game, moment=self.last()["games"][game]["moment"], verb=verb, args=args)


def join_room(room, name):
    """Connect a fake phone and join under `name`. Its `refusal` is the reason if that failed."""
    wire = FakeConnection(room)
    wire.say("hello", token="", secret=room.list.secret)
    wire.refusal = wire.say("join", name=name)
    return wire


class Evening:
    """A party and its room, with no window and a clock that the test moves."""

    def __init__(self):
        self.now_s, self.decks = 100.0, dict.fromkeys((None, "standard"), standard_deck())
        self.open()

    def open(self):
        """Open the party and its room from the data folder, as at a start of the app."""
        self.party = Party(lambda: self.now_s)
        self.room = Room(self.party, self.decks.get, lambda: None)

    def close(self):
        """Close the room and the party."""
        self.room.close()
        self.party.close()

    def call(self, token="", secret="", address=LOOPBACK):
        """Connect a fake phone that says hello, and does not yet join."""
        wire = FakeConnection(self.room, address)
        wire.say("hello", token=token, secret=secret)
        return wire

    def join(self, name):
        """Connect a fake phone that joins under `name`."""
        return join_room(self.room, name)

    def wait(self, seconds):
        """Move the clock on, and tick the party once."""
        self.now_s += seconds
        self.party.tick()


@pytest.fixture
def evening():
    """A party and its room, closed after the test."""
    evening = Evening()
    yield evening
    evening.close()


class Host:
    """A user at the real window, who hosts a party with phones."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.open()

    def open(self):
        """Open the window on the game in play, or else on Top Face's lobby."""
        self.window = MainWindow(AppContext())
        self.window.context.sounds.muted = True
        self.qtbot.addWidget(self.window)
        self.window.show()
        self.window.go("party")
        if not self.window.current.page:
            self.window.current.pick("topface")
        self.phones, self.party = phones(self.window.context), party_service(self.window.context).party

    def buttons(self, name, root=None):
        """The visible buttons of that object name."""
        QApplication.processEvents()
        return [one for one in (root or self.window).findChildren(QAbstractButton, name) if one.isVisible()]

    def click(self, name, root=None):
        """Click the one visible button of that object name."""
        (button,) = self.buttons(name, root)
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def join(self, name):
        """Connect a fake phone that joins under `name`."""
        return join_room(self.phones.room, name)

    def start(self, **options):
        """Start the game with these options, by default with no camera or timer. Returns its page."""
        for name, value in {"camera": "none", "timer": 0, **options}.items():
            box = self.window.current.findChild(QComboBox, name)
            box.setCurrentIndex(box.findData(value))
        self.click("start", self.window.current)
        assert self.window.current.page, self.window.current.lobby.problem.text()
        return self.window.current.page


@pytest.fixture
def host(qtbot, loopback_only, monkeypatch):
    """A user at the real window, with Top Face's lobby open."""
    # These games run in real time, and a busy machine must not pause them.
    monkeypatch.setattr("facetop.party.table.Table.ASLEEP_S", 600)
    return Host(qtbot)


@pytest.fixture
def alongside(qapp):
    """Runs `work(ui)` on a thread while Qt's loop turns here. `ui(function)` calls back into the window."""
    from concurrent.futures import Future, ThreadPoolExecutor

    from PySide6.QtCore import QEventLoop, QObject, Signal

    class Bridge(QObject):
        asked = Signal(object)

        def answer(self, job):
            function, future = job
            try:
                future.set_result(function())
            except BaseException as error:
                future.set_exception(error)

    def run(work):
        bridge, loop = Bridge(), QEventLoop()
        bridge.asked.connect(bridge.answer, Qt.ConnectionType.QueuedConnection)

        def ui(function):
            future = Future()
            bridge.asked.emit((function, future))
            return future.result(60)

        def work_then_quit():
            try:
                return work(ui)
            finally:
                ui(loop.quit)

        with ThreadPoolExecutor(1) as pool:
            result = pool.submit(work_then_quit)
            loop.exec()
            return result.result()

    return run
