"""Practice through the real window, on real people."""

import csv
import os
import sys
from dataclasses import replace

import cv2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QLineEdit, QPushButton

from facetop import i18n
from facetop.deck import Deck, standard_deck
from facetop.judge import Judge, RestingFace, Watcher
from facetop.practice import Phase
from facetop.profiles import Household
from facetop.ui.awake import awake
from facetop.ui.camera import DEMO, Camera
from facetop.ui.context import AppContext
from facetop.ui.practice.play_page import PlayPage
from facetop.ui.practice.summary_page import SummaryPage
from facetop.ui.window import MainWindow
from facetop.vision.sources import read_frames
from tests.kit import need, python

CLIPS = {"grin": "joy", "gape": "mouth_open", "sleep": "eye_closure"}
# Nobody in the clips makes the last card, so every game also has misses.
DECK = Deck((standard_deck()[card] for card in (*CLIPS, "puff")), key="four")
LONG_MS = 90_000


def clip(faces, card):
    return list(read_frames(faces / "affectiva" / f"{CLIPS[card]}.mp4"))


@pytest.fixture(scope="module")
def scenes(faces):
    """Each clip's first and last frame, judged once, so that minutes of play take seconds."""
    judged = {}
    with Watcher(Judge(DECK)) as watcher:
        for card in CLIPS:
            first, *_, last = (replace(frame, time_s=None) for frame in clip(faces, card))
            watcher.players.set_rest(RestingFace(watcher.watch(first).main.features))
            judged[None], judged[card] = watcher.watch(first), watcher.watch(last)
    misread = {
        card: judged[card].main.verdict.top for card in CLIPS if judged[card].main.verdict.card != card
    }
    assert not misread, "the model misreads clips that these tests play with"
    return judged


class App:
    def __init__(self, qtbot, source="unused", deck=DECK, scenes=None):
        self.qtbot, self.scenes, self.time_s = qtbot, scenes, 0.0
        self.context = AppContext(source, Camera if scenes else None)
        self.context.sounds.muted = True
        self.context.set_deck(deck)
        self.window = MainWindow(self.context)
        qtbot.addWidget(self.window)
        self.window.show()
        self.click("practice")

    @property
    def page(self):
        return self.window.current.page

    def button(self, name):
        return next((b for b in self.window.findChildren(QPushButton, name) if b.isVisible()), None)

    def click(self, name):
        self.qtbot.waitUntil(lambda: self.button(name) is not None)
        self.qtbot.mouseClick(self.button(name), Qt.MouseButton.LeftButton)

    def pick(self, grid, card):
        self.qtbot.wait(1)
        self.qtbot.waitUntil(lambda: not getattr(grid, "waiting", None), timeout=LONG_MS)
        self.qtbot.mouseClick(grid, Qt.MouseButton.LeftButton, pos=grid.rect_of(card).center().toPoint())

    def choose_file(self, path):
        dialog = next(d for d in self.window.findChildren(QFileDialog) if d.isVisible())
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.qtbot.waitUntil(lambda: self.context.tasks.idle, timeout=LONG_MS)
        self.qtbot.wait(1)

    def show(self, card, seconds=0.1):
        for _ in range(round(seconds * 10)):
            self.time_s += 0.1
            scene = replace(self.scenes.get(card, self.scenes[None]), time_s=self.time_s)
            self.context.camera.seen.emit(replace(scene, faces=[]) if card == "nobody" else scene)

    def play(self, until=None):
        """Imitate each card, with no key and no click."""
        limit_s = self.time_s + 400
        while isinstance(self.page, PlayPage) and self.page.session.phase is not until:
            session = self.page.session
            ready = session.phase is Phase.PLAY and session.attempt.elapsed_s > 0.5
            self.show(session.attempt.card.id if ready else None)
            assert self.time_s < limit_s


@pytest.fixture
def app(qtbot, scenes, monkeypatch):
    return App(qtbot, scenes=scenes)


@pytest.fixture(params=["en", "fr"])
def language(request, home):
    i18n.set_language(request.param)


def history(app):
    return list(app.context.household.current.history())


def test_a_video_of_a_real_person_wins_a_card(qtbot, faces, tmp_path):
    frames = [frame.frame_bgr for frame in clip(faces, "grin")]
    path = tmp_path / "grin.avi"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, frames[0].shape[1::-1])
    # The clip is under two seconds long, so its resting start and its grinning end go back and forth.
    for frame in (frames[:8] + frames[7::-1]) * 8 + frames + (frames[:-9:-1] + frames[-8:]) * 5:
        video.write(frame)
    video.release()
    app = App(qtbot, str(path), standard_deck())
    assert isinstance(app.page, PlayPage)
    app.click("tab-cards")
    app.pick(app.page.grid, "grin")
    app.click("try")
    page = app.page
    qtbot.waitUntil(lambda: page.session.game.won == ["grin"], timeout=LONG_MS)
    assert page.points.text() == "3 pts"
    assert page.best.isVisible() and not page.best.image.isNull()
    assert [(result.card, result.matched) for result in history(app)] == [("grin", True)]


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
def test_and_so_it_does_on_a_real_x_server(faces):
    need("xvfb-run", "xauth")
    test = f"{__file__}::test_a_video_of_a_real_person_wins_a_card"
    environment = {**os.environ, "QT_QPA_PLATFORM": "xcb", "DBUS_SESSION_BUS_ADDRESS": ""}
    ran = python("-m", "pytest", "-pno:cacheprovider", test, before=["xvfb-run", "-a"], env=environment)
    assert "1 passed" in ran.out, ran.out + ran.err


def test_with_no_picture_the_demo_is_offered_and_wins_for_nobody(qtbot, tmp_path):
    Household().add("Ann")
    app = App(qtbot, str(tmp_path / "missing.mp4"), Deck((standard_deck()[card] for card in CLIPS), "three"))
    qtbot.waitUntil(lambda: app.button("video") is not None, timeout=LONG_MS)
    app.click("demo")
    assert app.context.camera.source == DEMO
    page = app.page
    qtbot.waitUntil(lambda: page.session.game.score > 0, timeout=LONG_MS)
    assert history(app) == [] and app.context.household.current.rest is None


@pytest.mark.parametrize(
    ("clicks", "mode", "won"),
    [
        ([], "practice", range(3, 4)),
        (["tab-course", "lesson-1"], "course", range(3, 4)),
        (["tab-games", "memory"], "memory", range(3, 4)),
        (["tab-games", "rush"], "rush", range(9, 16)),
        (["tab-routine"], "routine", range(21, 28)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_mode_plays_to_its_end(language, app, clicks, mode, won):
    for name in clicks:
        app.click(name)
    app.play()
    assert isinstance(app.page, SummaryPage)
    matched = [result.card for result in history(app) if result.matched]
    assert set(matched) == set(CLIPS) and len(matched) in won
    assert {result.mode for result in history(app)} == {mode}
    assert app.page.headline.text() == f"{3 * len(matched)} pts"
    assert len(app.context.household.high_scores(DECK)) == (mode == "rush")
    app.click("again")
    assert (app.page.session.mode.key, app.page.session.game.score) == (mode, 0)


def test_spot_it_plays_to_its_end(language, app):
    app.click("tab-games")
    app.click("spot")
    page = app.page
    for turn in range(4):
        wrong = next(card for card in DECK.ids if card != page.spot.card.id)
        app.pick(page.grid, page.spot.card.id if turn else wrong)
        app.click("spot-next")
    assert app.page.headline.text() == "9 pts"


def test_the_mirror_plays_to_its_end(language, app):
    app.click("tab-games")
    app.click("mirror")
    app.show(None, 7)
    for card in CLIPS:
        app.show(card, 2)
        assert app.page.cards[0].card.id == card
    app.click("finish")
    assert [card.id for card in app.page.grid.cards] == list(CLIPS)


def test_coaching_pausing_and_feedback(app):
    app.click("tab-cards")
    app.pick(app.page.grid, "gape")
    app.click("try")
    page = app.page
    assert page.say.text == "Relax your face and look at the screen"
    app.play(until=Phase.PLAY)
    app.show(None, 1)
    assert (page.say.text, page.meters.marked) == ("Open your mouth wide", "mouth")
    assert page.meters.scores["mouth"] < 50 < page.meters.scores["eyes"]
    app.show("nobody", 2)
    assert "waits for you" in page.say.text and page.card.card is None
    app.show("gape", 0.6)
    assert 0 < page.dial.ring < 1
    app.play(until=Phase.REVIEW)
    app.click("was-wrong")
    assert len(app.context.household.current.personal.samples) == 1
    assert not app.button("was-right").isEnabled()


def test_the_screen_stays_on_for_a_player_and_not_for_an_empty_room(app):
    quiet = awake(app.context).quiet
    app.show("nobody")
    assert not quiet.isActive()
    app.show(None)
    assert quiet.isActive()


def test_memory_shows_the_card_for_two_seconds_and_gives_no_hint(app):
    app.click("tab-games")
    app.click("memory")
    app.play(until=Phase.PEEK)
    app.show(None, 1.8)
    assert app.page.card.card is not None
    app.show(None, 1.5)
    assert (app.page.card.card, app.page.name.text(), app.page.meters.scores) == (None, "", {})
    assert app.page.say.text == "Now pull that face"


def test_cards_are_put_aside_and_brought_back(app):
    app.play(until=Phase.PLAY)
    for _ in DECK:
        app.click("cannot")
    app.click("again")
    assert "Bring one back" in app.window.notice.text()
    app.click("aside")
    app.click("tab-play")
    assert list(app.page.session.game.pile) == ["grin"]


def test_a_player_is_added_renamed_exported_deleted_and_imported(app, tmp_path):
    house = app.context.household
    app.play()
    app.click("tab-players")
    app.page.name.setText("<b>A&B</b>")
    app.page.keep.setChecked(True)
    app.click("add-player")
    assert app.button("tab-players").text() == "Player: <b>A&&B</b>"
    key = house.current.id
    app.click(f"rename-{key}")
    app.window.findChild(QLineEdit, f"name-{key}").setText("Zoé/1")
    app.click(f"rename-{key}")
    app.click(f"export-{key}")
    app.choose_file(tmp_path / "zoé.json")
    app.click(f"delete-{key}")
    app.click("yes")
    app.qtbot.waitUntil(lambda: app.button("tab-players").text() == "Player: Guest")
    assert house.profiles() == []
    app.click("import-profile")
    app.choose_file(tmp_path / "zoé.json")
    assert (house.current.name, len(history(app))) == ("Zoé/1", 4)
    assert house.current.rest is not None


def test_progress_is_shown_exported_and_shared(app, tmp_path):
    app.play()
    app.click("share")
    app.choose_file(tmp_path / "plain.png")
    app.page.with_face.setChecked(True)
    app.click("share")
    app.choose_file(tmp_path / "face.png")
    assert "Add a player" in app.page.note.text()
    plain, face = QImage(str(tmp_path / "plain.png")), QImage(str(tmp_path / "face.png"))
    assert plain.width() == face.width() == 1080 and plain != face
    app.click("done")
    assert "3 cards matched" in app.page.totals.text()
    assert "Puffed cheeks" in app.page.weakest.text().splitlines()[0]
    assert len(app.page.likeness.points) == len(app.page.speed.points) == 1
    app.click("export-csv")
    app.choose_file(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert sorted(row["card"] for row in csv.DictReader(file)) == sorted(DECK.ids)


def test_every_page_fits_beside_the_side_panel(language, app):
    app.context.household.add("W" * 20)
    for name in (
        "tab-course",
        "tab-games",
        "spot",
        "tab-games",
        "mirror",
        "finish",
        "tab-cards",
        "tab-progress",
        "tab-players",
        "tab-play",
    ):
        app.click(name)
        assert not app.window.grab().isNull()
    size = app.window.current.minimumSizeHint()
    assert size.width() <= 900 and size.height() <= 590
