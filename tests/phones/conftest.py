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
    settings = Settings()
    settings.set("phones.address", LOOPBACK)
    settings.set("phones.port", 0)
    settings.close()


class Wire:
    """A phone's line with no socket: it keeps every text that the room sends."""

    def __init__(self, room, address=LOOPBACK):
        self.room, self.address, self.trusted = room, address, False
        self.texts, self.closed = [], False
        room.arrive(self)

    def send(self, text):
        self.texts.append(text)

    def close(self):
        self.closed = True

    def say(self, kind, **fields):
        """Returns the reason if it is refused."""
        count = len(self.texts)
        self.room.receive(self, json.dumps({"type": kind, **fields}))
        return next(
            (m["reason"] for m in map(json.loads, self.texts[count:]) if m["type"] == "refused"), None
        )

    def last(self, kind="state"):
        return next((m for m in map(json.loads, reversed(self.texts)) if m["type"] == kind), None)

    def move(self, game, verb, *args):
        return self.say("move", game=game, moment=self.last()["games"][game]["moment"], verb=verb, args=args)


def wire_in(room, name):
    wire = Wire(room)
    wire.say("hello", token="", secret=room.list.secret)
    wire.refusal = wire.say("join", name=name)
    return wire


class Evening:
    """A party and its room, with no window and a clock that the test moves."""

    def __init__(self):
        self.now_s, self.decks = 100.0, dict.fromkeys((None, "standard"), standard_deck())
        self.open()

    def open(self):
        self.party = Party(lambda: self.now_s)
        self.room = Room(self.party, self.decks.get, lambda: None)

    def close(self):
        self.room.close()
        self.party.close()

    def call(self, token="", secret="", address=LOOPBACK):
        wire = Wire(self.room, address)
        wire.say("hello", token=token, secret=secret)
        return wire

    def join(self, name):
        return wire_in(self.room, name)

    def wait(self, seconds):
        self.now_s += seconds
        self.party.tick()


@pytest.fixture
def evening():
    evening = Evening()
    yield evening
    evening.close()


class Host:
    """Somebody at the real window."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.open()

    def open(self):
        self.window = MainWindow(AppContext())
        self.window.context.sounds.muted = True
        self.qtbot.addWidget(self.window)
        self.window.show()
        self.window.go("party")
        if not self.window.current.page:
            self.window.current.pick("topface")
        self.phones, self.party = phones(self.window.context), party_service(self.window.context).party

    def buttons(self, name, root=None):
        QApplication.processEvents()
        return [one for one in (root or self.window).findChildren(QAbstractButton, name) if one.isVisible()]

    def click(self, name, root=None):
        (button,) = self.buttons(name, root)
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def join(self, name):
        return wire_in(self.phones.room, name)

    def start(self, **options):
        for name, value in {"camera": "none", "timer": 0, **options}.items():
            box = self.window.current.findChild(QComboBox, name)
            box.setCurrentIndex(box.findData(value))
        self.click("start", self.window.current)
        assert self.window.current.page, self.window.current.lobby.problem.text()
        return self.window.current.page


@pytest.fixture
def host(qtbot, loopback_only):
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
