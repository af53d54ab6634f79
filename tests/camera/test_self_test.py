"""The self-test: its measurements on pretend cameras, and all its steps in the real window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QLabel

from facetop import i18n
from facetop.checks import doctor
from facetop.checks.advice import advice_on
from facetop.checks.camera_timing import CameraTiming
from facetop.checks.grimaces import CARDS, GrimaceCheck
from facetop.deck import standard_deck
from facetop.judge import Players, Scene
from facetop.judge.hints import TROUBLES
from facetop.party import top_face_setup
from facetop.phones import LOOPBACK
from facetop.phones.room import NOTE
from facetop.ui.camera import Camera
from facetop.ui.party_service import party_service
from facetop.ui.phones import phones
from facetop.ui.phones.service import ADDRESS, PORT
from facetop.ui.self_test import SelfTestDialog
from facetop.ui.self_test.dialog import STEPS
from facetop.vision import Frame
from facetop.vision.live import LatestFrameReader
from tests.kit import LONG_MS, User, bgr, face
from tests.phones.conftest import FakeConnection
from tests.practice.demo_face import judged

PHONE = "192.0.2.7"


def timed(fps=30, judged_every=1, delay_s=0.1, glow=6.0, noise=0.1):
    """Time a pretend camera. The screen adds `glow` grey levels, and the exposure follows."""
    timing, screen, dice, exposure = CameraTiming(), [(-9.0, True)], np.random.default_rng(0), glow
    for number in range(0, 20 * fps, judged_every):
        now_s = number / fps
        light = glow * next(bright for since_s, bright in reversed(screen) if since_s <= now_s - delay_s)
        exposure += (light - exposure) * judged_every / fps
        picture = np.full((2, 2, 3), 100 + light - exposure + dice.normal(0, noise))
        timing.update(Scene(picture, now_s - 0.03, []), now_s, number)
        screen.append((now_s, timing.bright))
        if timing.done:
            return timing
    pytest.fail("it never ended")


@pytest.mark.parametrize(("fps", "delay_s"), [(30, 0.08), (30, 0.5), (15, 0.2)])
def test_the_delay_is_measured_to_within_a_frame(fps, delay_s):
    timing = timed(fps, delay_s=delay_s)
    assert delay_s - 1e-6 <= timing.delay_s() <= delay_s + 1 / fps + 1e-6
    rate, delay = timing.findings(is_camera=True)
    assert rate.ok and rate.text.startswith(f"{fps} pictures") and delay.ok == (delay_s < 0.3)


@pytest.mark.parametrize("noise", [0.1, 3])
def test_no_delay_is_made_up_when_the_screen_does_not_light_the_face(noise):
    timing = timed(glow=0, noise=noise)
    assert timing.delay_s() is None
    _, delay = timing.findings(is_camera=True)
    assert delay.ok is None and "Judging takes 30 ms" in delay.text


def test_a_slow_camera_and_a_slow_computer_get_their_own_advice():
    slow_camera, slow_computer = (one.findings(True)[0] for one in (timed(fps=8), timed(judged_every=5)))
    assert not slow_camera.ok and "more light" in slow_camera.text
    assert not slow_computer.ok and "30 pictures a second, of which 6 are judged. Close" in slow_computer.text


def test_a_picture_that_a_driver_repeats_is_counted_once(qtbot):
    frames = (Frame(np.full((48, 64, 3), number // 3, np.uint8), 0.0) for number in range(12))
    reader = LatestFrameReader(lambda: frames, print)
    qtbot.waitUntil(lambda: reader.read == 12, timeout=LONG_MS)
    reader.stop()
    assert reader.distinct == 4


def test_somebody_who_leaves_the_picture_is_told_so_and_not_to_practise():
    check, rest = GrimaceCheck(Players()), judged("rest")
    for tenth in range(900):
        if not check.done:
            check.update(replace(rest, time_s=tenth / 10, faces=[] if check.card else rest.faces))
    assert not check.finding().ok and check.finding().text.endswith("Sit in front of the camera.")


def test_in_french_the_hints_say_vous_like_the_texts_around_them():
    i18n.set_language("fr")
    check, rest, hints = GrimaceCheck(Players()), judged("rest"), set()
    for second in range(900):
        if not check.done:
            check.update(replace(rest, time_s=second))
            hints.add(check.hint)
    hints = (hints - {""}) | set(map(advice_on, TROUBLES))
    assert len(hints) == len(CARDS) + len(TROUBLES) and all("ez" in hint for hint in hints)


def scan(room, address, polled=False):
    """Have a pretend phone, with no socket, open the page of the QR code."""
    phone = FakeConnection(room, address)
    phone.polled = polled
    phone.say("hello", token="", secret=room.list.secret)


@pytest.fixture
def user(qtbot, machine, monkeypatch):
    """A user who has pressed "Check this computer", and then started the self-test."""
    monkeypatch.setattr(doctor, "_FRAMES", 2)
    monkeypatch.setattr(doctor, "check_voice", lambda: "It speaks.")
    monkeypatch.setattr(doctor, "_models", lambda: "They load.")
    machine.plug("Zoé's camera", bgr(face("rest")), 0, "usb")
    user = User(qtbot)
    user.context.settings.set(ADDRESS, LOOPBACK)
    user.context.settings.set(PORT, 0)
    user.context.show.clock = lambda: user.time_s + 0.02
    user.click("settings", "checkup")
    user.wait_for(lambda: user.find("self-test") and user.find("self-test").isEnabled())
    user.click("self-test")
    user.dialog = user.window.findChild(SelfTestDialog)
    yield user
    user.click("close-checkup")


def test_the_whole_self_test_and_its_report(user, monkeypatch):
    monkeypatch.setattr(Camera, "distinct_frames", property(lambda _: round(30 * user.time_s)))
    user.show(judged("rest"))
    user.click("measure")
    step, colours = user.dialog.step, set()
    while user.dialog.step is step:
        colours.add(step.grab().toImage().pixelColor(5, 5).name() if step.timing else "")
        user.show(judged("rest"))
    assert colours == {"#ffffff", "#000000"}

    step = user.dialog.step
    while user.dialog.step is step:
        card = step.check.card
        user.show(judged(card.id if card and card.id != CARDS[-1] else "rest"))

    played = []
    user.context.show.played.connect(played.append)
    assert user.find("play-again").text() == "Turn facetop's sound on"
    user.click("play-again")
    assert played == ["win"] and not user.context.sounds.muted
    monkeypatch.setattr(type(user.context.sounds), "audible", False)
    user.click("heard", "not-heard")

    service = phones(user.context)
    assert service.room is None
    user.click("show-code")
    scan(service.room, PHONE, polled=True)
    user.wait_for(lambda: service.room is None)

    user.wait_for(
        lambda: any(one.isVisible() and "Phone" in one.text() for one in user.window.findChildren(QLabel))
    )
    user.click("copy-report")
    copied = QApplication.clipboard().text()
    for line in (
        "--  Frame rate  This is a video, not a camera. 30 pictures a second, of which 10 are judged.",
        "--  Grimaces  This is a video, not a camera. Read: 4 of 5. Missed: Our Secret.",
        "ok  Speaker",
        "!!  Spoken line  The sound library does not load.",
        "ok  Phone  A phone got through, by plain HTTP",
        "ok  Libraries",
    ):
        assert line in copied
    assert "Zoé" not in copied and LOOPBACK not in copied and PHONE not in copied


def test_skipping_and_stopping_keep_what_is_known_and_leave_nothing_on(user):
    saved = (
        party_service(user.context).party.start(top_face_setup(["Ana", "Bo", "Cy"], standard_deck())).saved
    )
    user.context.camera.problem = 'Camera "Zoé\'s camera" has stopped.'
    saved.note(NOTE, True)  # it had phones
    user.click(*["skip-step"] * 4)
    assert phones(user.context, restore=False).room is None
    user.click("show-code", "stop-test", "copy-report")
    copied = QApplication.clipboard().text()
    assert "No picture came" in copied and "Zoé" not in copied
    assert "--  Speaker  Not tried." in copied and "--  Phone  Not tried." in copied
    assert phones(user.context, restore=False).room is None
    user.wait_for(lambda: user.context.camera.worker is None)


def test_a_self_test_that_was_stopped_does_not_say_that_all_is_well(user):
    user.click("stop-test", "copy-report")
    assert QApplication.clipboard().text().count("Not tried.") == len(STEPS)
    texts = [one.text() for one in user.window.findChildren(QLabel) if one.isVisible()]
    assert "No fault was found, but not everything was tested." in texts


def test_neither_an_earlier_guest_nor_the_laptops_own_browser_passes_for_the_phone(user):
    service = phones(user.context)
    service.switch_on()
    scan(service.room, PHONE)
    user.click(*["skip-step"] * 4, "show-code")
    scan(service.room, LOOPBACK)
    user.dialog.step._look_for_a_phone()
    assert user.find("no-page")
    scan(service.room, PHONE)
    user.wait_for(lambda: not user.find("no-page"))
    user.click("copy-report")
    assert "ok  Phone" in QApplication.clipboard().text() and service.room
