"""Cameras that fail. A stand-in for OpenCV's capture plays the device; all above it is real."""

import sys
import threading
from contextlib import closing

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel, QMenu

from facetop import i18n
from facetop.deck import Deck, standard_deck
from facetop.errors import FacetopError
from facetop.settings import Settings
from facetop.ui.camera import feed as feed_module
from facetop.ui.camera import worker
from facetop.vision import FaceFinder, Frame, cameras, live, sources
from tests.kit import User, bgr, face, film


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(live, "_RETRY_S", 0.05)
    monkeypatch.setattr(worker, "_BLACK_S", 0.2)
    monkeypatch.setattr(feed_module, "_LOOK_AGAIN_S", 0.1)


def practising(qtbot, source):
    user = User(qtbot, source)
    user.context.set_deck(Deck([standard_deck()[card] for card in ("gape", "kiss")], "two"))
    user.click("practice", "guest", "tab-games", "quick")
    return user


def says(user, words):
    user.wait_for(
        lambda: any(words in one.text() for one in user.window.findChildren(QLabel) if one.isVisible())
    )


def test_each_fault_is_named_and_the_game_outlives_them(qtbot, machine):
    user = practising(qtbot, 0)
    feed, session = user.context.camera, user.screen.page.session

    def win_a_card():
        score, webcam.picture = session.game.score, bgr(face("rest"))
        user.wait_for(lambda: session.phase.name == "PLAY" and session.attempt.elapsed_s > 0.5)
        webcam.picture = bgr(face(session.attempt.card.id))
        user.wait_for(lambda: session.game.score > score)

    user.wait_for(lambda: user.find("demo") and user.find("video"))
    assert not user.find("other_camera")
    webcam = machine.plug("Built-in", None, 0, "inside")
    says(user, 'Camera "Built-in" is busy')
    webcam.picture = np.zeros((240, 320, 3), np.uint8)
    says(user, "The picture is black")
    win_a_card()
    assert not user.find("demo")
    problems = []
    feed.changed.connect(lambda: problems.append(feed.problem))
    machine.unplug(webcam)
    user.wait_for(lambda: any("has stopped" in problem for problem in problems))
    machine.plug("C270", bgr(face("rest")), 2, "usb")  # plugged in later
    user.click("other_camera")
    assert feed.source == cameras.remembered_camera(user.context.settings) == "camera:C270\nusb/0"
    user.wait_for(lambda: feed.scene)
    assert user.screen.page.session is session and session.game.score == 3
    assert user.window.focusWidget() is user.screen.page


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets no open file vanish")
def test_a_video_that_vanishes_and_comes_back(qtbot, tmp_path):
    path = film(tmp_path / "v.avi", ("rest", 0.3))
    user = practising(qtbot, path)
    feed, session = user.context.camera, user.screen.page.session
    user.wait_for(lambda: feed.scene)
    before_s = feed.scene.time_s
    path.rename(tmp_path / "away.avi")
    says(user, "v.avi does not exist")
    (tmp_path / "away.avi").rename(path)
    user.wait_for(lambda: feed.scene and not feed.problem)
    assert feed.scene.time_s > before_s and user.screen.page.session is session


def test_the_window_answers_and_quits_while_a_camera_never_opens(qtbot, monkeypatch):
    opening, let_go = threading.Event(), threading.Event()

    def stuck(address):
        opening.set()
        let_go.wait()
        raise FacetopError("too late")

    monkeypatch.setattr(sources, "_open_camera", stuck)
    try:
        user = practising(qtbot, 0)
        user.wait_for(opening.is_set)
        user.click("back", "back")
        assert user.window.key == "home" and user.window.close()
    finally:
        let_go.set()


@pytest.mark.parametrize(
    ("platform", "words"),
    [
        ("darwin", "System Settings > Privacy & Security > Camera"),
        ("win32", "allow desktop apps"),
        ("linux", "No camera .*was found"),
    ],
)
def test_each_system_is_told_its_own_way_out(machine, platform, words):
    machine.system = platform
    with pytest.raises(FacetopError, match=words):
        next(sources.camera_frames(0))


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_the_longest_messages_leave_room_for_the_offers(qtbot, machine, platform):
    i18n.set_language("fr")
    machine.system = platform
    machine.plug("Integrated Camera: Integrated C", None, 0, "inside", shut=cameras._backends())
    machine.plug("Logitech Webcam C925e", bgr(face("rest")), 1, "usb")
    wanted = cameras.CameraRequest("0")
    wanted.addresses()
    text = sources._why_not(wanted)
    user = practising(qtbot, 0)
    user.window.go("toutafe")
    user.wait_for(lambda: user.find("other_camera"))
    qtbot.wait(20)
    (message,) = (one for one in user.window.findChildren(QLabel) if one.text() == text and one.isVisible())
    assert message.height() >= message.heightForWidth(message.width())
    assert user.screen.page.view.rect().contains(message.parentWidget().geometry())


def test_a_black_camera_turns_no_other_on(qtbot, machine):
    machine.plug("Built-in", np.zeros((240, 320, 3), np.uint8), 0, "inside")
    machine.plug("C270", bgr(face("rest")), 2, "usb")
    user = practising(qtbot, cameras.BEST)
    user.wait_for(lambda: user.find("other_camera"))
    assert user.find("other_camera").text() == "Use C270" and machine.lit == ["Built-in"]


def test_a_camera_that_sees_nobody_offers_each_other_in_turn(qtbot, machine, monkeypatch):
    monkeypatch.setattr(feed_module, "_FACELESS_S", 0.2)
    wall = np.full((240, 320, 3), 120, np.uint8)
    for number, (name, picture) in enumerate(
        {"Rear": wall, "Side": wall, "Front": bgr(face("rest"))}.items()
    ):
        machine.plug(name, picture, number, name)
    machine.plug("IR Camera", wall, 3, "hello")
    user = practising(qtbot, cameras.BEST)
    feed = user.context.camera
    says(user, "Rear sees nobody")
    user.click("try_camera")
    says(user, "Side sees nobody")
    user.click("try_camera")
    user.wait_for(lambda: feed.scene and feed.scene.faces)
    assert not user.find("try_camera") and machine.lit == ["Rear", "Side", "Front"]
    user.click("source")
    user.wait_for(lambda: user.screen.page.view.findChildren(QMenu))
    (menu,) = user.screen.page.view.findChildren(QMenu)
    listed = [(action.text(), action.isChecked()) for action in menu.actions()[:3]]
    assert listed == [("Rear", False), ("Side", False), ("Front", True)]
    menu.close()


def test_an_empty_sofa_is_no_reason_to_offer_infrared(qtbot, machine, monkeypatch):
    monkeypatch.setattr(feed_module, "_FACELESS_S", 0.1)
    for number, name in enumerate(("IR Camera", "Front")):
        machine.plug(name, np.full((240, 320, 3), 120, np.uint8), number, name)
    user = practising(qtbot, cameras.BEST)
    user.wait_for(lambda: user.context.camera.faceless and user.context.camera.others)
    assert not user.find("try_camera") and machine.lit == ["Front"]


def test_a_stored_number_becomes_an_id_once_it_shows_a_face(qtbot, machine):
    machine.plug("Built-in", None, 0, "inside")
    machine.plug("C270", bgr(face("rest")), 2, "usb")
    with closing(Settings()) as settings:
        cameras.remember_camera(settings, "2")
    user = practising(qtbot, "")
    user.wait_for(lambda: "C270" in cameras.remembered_camera(user.context.settings))
    assert machine.lit == ["C270"]


def test_a_number_that_no_camera_has():
    with pytest.raises(FacetopError, match="99999999999"):
        next(sources.camera_frames(99999999999))


def test_only_the_newest_frame_is_judged():
    given, over = threading.Event(), threading.Event()

    def burst():
        yield from (Frame(np.zeros((2, 2, 3), np.uint8), time_s) for time_s in range(50))
        given.set()
        over.wait()

    newest = live.LatestFrameReader(burst, pytest.fail)
    assert given.wait(60)
    assert (newest.take(0).time_s, newest.take(0)) == (49, None)
    over.set()
    newest.stop()


def test_a_cropped_and_flipped_view_reads_like_its_copy():
    flipped = bgr(face("gape"))[10:, :19:-1]
    with FaceFinder(1) as finder:
        (of_view,), (of_copy,) = finder.find(flipped), finder.find(flipped.copy())
    assert np.array_equal(of_view.landmarks, of_copy.landmarks)
