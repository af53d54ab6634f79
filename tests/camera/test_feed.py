"""Cameras that fail. A stand-in for OpenCV's capture plays the device; all above it is real."""

import sys
import threading
import time

import cv2
import numpy as np
import pytest
from PySide6.QtWidgets import QLabel

from facetop import i18n
from facetop.deck import Deck, standard_deck
from facetop.errors import FacetopError
from facetop.ui.camera import feed as feed_module
from facetop.ui.camera import view, worker
from facetop.vision import FaceFinder, Frame, live, sources
from tests.kit import User, bgr, face, film

BUSY = "busy"


class Devices(dict):
    def __init__(self):
        self.settings = []


@pytest.fixture
def devices(monkeypatch):
    """What each camera shows, by number, or by number and backend. Change it to plug and unplug."""
    plugged = Devices()

    class Capture:
        def __init__(self, number=None, backend=None):
            self.key = (number, backend) if (number, backend) in plugged else number
            self.backend = backend

        def isOpened(self):
            return self.key in plugged

        def read(self):
            time.sleep(0.04)
            picture = plugged.get(self.key, BUSY)
            return (False, None) if picture is BUSY else (True, picture)

        def get(self, name):
            return {cv2.CAP_PROP_BACKEND: float(self.backend)}[name]

        def set(self, name, value):
            plugged.settings.append(name)

        def release(self):
            pass

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(sources, "_linux_devices", lambda: sorted(plugged))
    for module in (sources, view):
        monkeypatch.setattr(module, "likely_cameras", lambda: [0, 1, 2])
    monkeypatch.setattr(sources, "_CAMERA_PATIENCE_S", 0.3)
    return plugged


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


def test_each_fault_is_named_and_the_game_outlives_them(qtbot, devices):
    user = practising(qtbot, 0)
    feed, session = user.context.camera, user.screen.page.session

    def win_a_card():
        score, devices[int(feed.source)] = session.game.score, bgr(face("rest"))
        user.wait_for(lambda: session.phase.name == "PLAY" and session.attempt.elapsed_s > 0.5)
        devices[int(feed.source)] = bgr(face(session.attempt.card.id))
        user.wait_for(lambda: session.game.score > score)

    user.wait_for(lambda: user.find("demo") and user.find("video"))
    assert not user.find("other_camera")
    devices[0] = BUSY
    says(user, "Camera 0 is busy")
    devices[0] = np.zeros((240, 320, 3), np.uint8)
    says(user, "The picture is black")
    win_a_card()
    assert not user.find("demo")
    problems = []
    feed.changed.connect(lambda: problems.append(feed.problem))
    del devices[0]
    user.wait_for(lambda: any("has stopped" in problem for problem in problems))
    devices[2] = bgr(face("rest"))  # plugged in later
    user.click("other_camera")
    assert (feed.source, user.context.settings.get("camera", 0)) == ("2", 2)
    user.wait_for(lambda: feed.scene)
    assert user.screen.page.session is session and session.game.score == 3
    assert user.window.focusWidget() is user.screen.page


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

    def stuck(number):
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
def test_each_system_is_told_its_own_way_out(devices, monkeypatch, platform, words):
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(FacetopError, match=words):
        next(sources.camera_frames(0))


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_the_longest_messages_leave_room_for_the_offers(qtbot, devices, monkeypatch, platform):
    i18n.set_language("fr")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        text = sources._why_not(0)
    monkeypatch.setattr(sources, "_why_not", lambda number: text)
    devices[1] = bgr(face("rest"))
    user = practising(qtbot, 0)
    user.window.go("toutafe")
    user.wait_for(lambda: user.find("other_camera"))
    qtbot.wait(20)
    (message,) = (one for one in user.window.findChildren(QLabel) if one.text() == text and one.isVisible())
    assert message.height() >= message.heightForWidth(message.width())
    assert user.screen.page.view.rect().contains(message.parentWidget().geometry())


def test_windows_falls_back_on_directshow(devices, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    devices[1, cv2.CAP_DSHOW] = picture = bgr(face("rest"))
    assert next(sources.camera_frames(1)).frame_bgr is picture
    assert (sources.camera_numbers(), sources.camera_numbers(besides=1)) == ([1], [])


def test_directshow_gets_the_encoding_last_and_may_give_grey(devices, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    devices[1, cv2.CAP_DSHOW] = np.zeros((24, 32), np.uint8)
    assert next(sources.camera_frames(1)).frame_bgr.shape == (24, 32, 3)
    assert devices.settings[-1] == cv2.CAP_PROP_FOURCC


def test_a_number_that_no_camera_has():
    with pytest.raises(FacetopError, match="99999999999"):
        next(sources.camera_frames(99999999999))


def test_only_the_newest_frame_is_judged():
    given, over = threading.Event(), threading.Event()

    def burst():
        yield from (Frame(np.zeros((2, 2, 3), np.uint8), time_s) for time_s in range(50))
        given.set()
        over.wait()

    newest = live.Newest(burst, pytest.fail)
    assert given.wait(60)
    assert (newest.take(0).time_s, newest.take(0)) == (49, None)
    over.set()
    newest.stop()


def test_a_cropped_and_flipped_view_reads_like_its_copy():
    flipped = bgr(face("gape"))[10:, :19:-1]
    with FaceFinder(1) as finder:
        (of_view,), (of_copy,) = finder.find(flipped), finder.find(flipped.copy())
    assert np.array_equal(of_view.landmarks, of_copy.landmarks)
