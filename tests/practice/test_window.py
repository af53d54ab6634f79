"""Practice through the real window."""

import csv
import os
import re
import sys
from dataclasses import replace
from itertools import pairwise

import cv2
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLineEdit

from facetop import i18n
from facetop.deck import Deck, standard_deck
from facetop.practice.avatar import AT_REST
from facetop.practice.drills import Step
from facetop.practice.phases import Phase
from facetop.profiles import Household, Preferences, Strictness, export_profile
from facetop.ui.awake import shared_keep_awake
from facetop.ui.camera import DEMO
from facetop.ui.practice.summary_page import SummaryPage
from facetop.vision import read_frames
from tests.kit import need, python
from tests.practice.child import Child
from tests.practice.demo_face import judged

MADE = ("grin", "gape", "sleep")
# The child never makes the last card, so every game also has misses.
DECK = Deck((standard_deck()[card] for card in (*MADE, "puff")), key="four")


def at_the_journey(qtbot, deck, source=None):
    Household().add("Ann")
    child = Child(qtbot, deck, source)
    child.cannot = ("puff",)
    child.click("practice")
    return child


@pytest.fixture
def child(qtbot):
    return at_the_journey(qtbot, DECK)


def history(child):
    return list(child.profile.history())


def test_a_video_of_a_real_person_wins_a_card(qtbot, faces, tmp_path):
    frames = [frame.frame_bgr for frame in read_frames(faces / "affectiva" / "joy.mp4")]
    path = tmp_path / "grin.avi"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, frames[0].shape[1::-1])
    # The clip is under two seconds long, so its resting start and its grinning end go back and forth.
    for frame in (frames[:8] + frames[7::-1]) * 8 + frames + (frames[:-9:-1] + frames[-8:]) * 5:
        video.write(frame)
    video.release()
    child = at_the_journey(qtbot, None, path)
    child.one_card("grin")
    page = child.page
    child.wait_for(lambda: page.session.game.won == ["grin"])
    assert page.points.text() == f"★ {page.session.results[0].stars}" and not page.duet.casting.photo.isNull()
    assert [(result.card, result.matched) for result in history(child)] == [("grin", True)]


def test_with_no_picture_the_demo_is_offered_and_wins_for_nobody(qtbot, tmp_path):
    child = at_the_journey(qtbot, None, tmp_path / "missing.mp4")
    child.click("lesson-1")
    child.wait_for(lambda: child.find("video"))
    child.click("demo")
    assert child.context.camera.source == DEMO
    child.wait_for(lambda: child.page.session.game.score > 0)
    assert history(child) == [] and child.profile.rest is None


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
def test_and_so_it_does_on_a_real_x_server():
    need("xvfb-run", "xauth")
    test = f"{__file__}::test_with_no_picture_the_demo_is_offered_and_wins_for_nobody"
    environment = {**os.environ, "QT_QPA_PLATFORM": "xcb", "DBUS_SESSION_BUS_ADDRESS": ""}
    ran = python("-m", "pytest", "-pno:cacheprovider", test, before=["xvfb-run", "-a"], env=environment)
    assert "1 passed" in ran.out, ran.out + ran.err


@pytest.mark.parametrize(
    ("clicks", "mode", "won", "language"),
    [
        (["tab-games", "quick"], "practice", range(3, 4), "en"),
        (["lesson-1"], "course", range(6, 7), "fr"),
        (["tab-games", "memory"], "memory", range(3, 4), "en"),
        (["tab-games", "rush"], "rush", range(9, 16), "fr"),
        (["back", "routine"], "routine", range(15, 28), "en"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_mode_plays_to_its_end(qtbot, clicks, mode, won, language):
    i18n.set_language(language)
    child = at_the_journey(qtbot, DECK)
    child.click(*clicks)
    child.obey()
    assert isinstance(child.page, SummaryPage)
    matched = [result.card for result in history(child) if result.matched]
    assert set(matched) == set(MADE) and len(matched) in won
    assert {result.mode for result in history(child)} == {mode}
    assert {pair.card.id for pair in child.page.summary.pairs if pair.stars and pair.face} == set(MADE)
    assert len(child.context.household.high_scores(DECK)) == (mode == "rush")
    assert not child.window.grab().isNull()
    child.click("again")
    assert (child.page.session.mode.key, child.page.session.game.score) == (mode, 0)


@pytest.mark.parametrize(
    ("language", "spoken"),
    [
        ("en", ["Relax your face and look at the screen", "Monday Morning. Open your mouth wide.",
                "Say “aaah” for the doctor", "Good mouth! Keep it. Close both eyes. I’ll tell you when.",
                "Hold it…",
                "Well pulled! Open your eyes! 2 stars.", "You won 1 card! A new hat for you: Party hat!"]),
        ("fr", ["Détends le visage et regarde l’écran", "Lundi matin. Ouvre grand la bouche.",
                "Dis « aaah », comme chez le docteur",
                "La bouche, c’est bon ! Garde-la. Ferme les deux yeux. Je te dirai quand c’est bon.",
                "Tiens bon…",
                "Belle grimace ! Ouvre les yeux ! 2 étoiles.",
                "1 carte gagnée ! Un nouveau chapeau : Chapeau de fête !"]),
    ],
)  # fmt: skip
def test_a_shut_eyed_card_is_won_by_ear(qtbot, monkeypatch, language, spoken):
    i18n.set_language(language)
    child, tones = at_the_journey(qtbot, None), {}
    child.one_card("yawn")
    for card, seconds in (("rest", 10), ("gape", 3), ("yawn", 1.5), ("rest", 5)):
        heard = tones.setdefault(card, []) if card not in tones else []
        monkeypatch.setattr(child.context.sounds, "tone", heard.append)
        child.pull(card, seconds)
    assert [line.replace("\xa0", " ") for line in child.heard] == spoken
    assert child.sounds == ["go", "coin", "right", "win"]
    highest = [max(filter(None, pitches), default=0) for pitches in tones.values()]
    assert all(low + 0.05 < high for low, high in pairwise(highest)) and tones["yawn"][-1] is None
    assert [(result.card, result.matched) for result in history(child)] == [("yawn", True)]


def test_each_player_has_their_own_settings_and_may_silence_the_coach(child):
    child.click("tab-me", "to-preferences")
    child.choose("strictness", "gentle")
    child.choose("hold", 2.0)
    child.find("voice").click()
    child.click("done", "to-grown-up")
    child.find("learn").click()
    assert Household().current.preferences == Preferences(
        Strictness.GENTLE, 2.0, voice=False, remember_face=True, learn=True
    )
    child.one_card("gape")
    child.obey()
    assert child.heard == [] and "right" in child.sounds
    assert child.context.household.add("Bob").preferences == Preferences()


def test_the_model_builds_the_card_and_the_double_copies_the_player(qtbot):
    child = at_the_journey(qtbot, None)
    child.one_card("roar")
    page = child.page
    child.pull("rest", 1)
    assert (page.words.text, page.duet.casting.model) == ("Relax your face and look at the screen", None)
    child.obey_until(Phase.PLAY)
    amounts = []
    for _ in range(25):
        child.pull("rest")
        amounts.append(page.duet.casting.pose.mouth.amount)
    assert amounts == sorted(amounts) and len(set(amounts)) > 4 and (amounts[0], amounts[-1]) == (0, 1)
    assert (page.duet.casting.pose.brows.amount, page.duet.casting.avatar_pose) == (0, AT_REST)
    before = page.duet.grab().toImage()
    child.pull("gape", 2)
    model, avatar = page.duet.casting.pose, page.duet.casting.avatar_pose
    assert (model.brows.of("down"), avatar.brows.of("down")) == (1, 0) and avatar.mouth.of("open") > 0.8
    assert page.duet.grab().toImage() != before and page.meters.marked == "brows"
    child.pull(None, 2)
    assert "waits for you" in page.words.text and page.duet.casting.model is None


def test_a_cards_clock_is_on_screen(child):
    child.click("lesson-1")
    child.obey_until(Phase.PLAY)
    child.pull("rest", 10.05)
    assert child.page.clock.isVisible() and child.page.clock.value[0] in (20, 21)


def test_somebody_else_is_offered_a_change_of_player(child):
    child.click("lesson-1")
    child.obey_until(Phase.PLAY)
    assert not child.find("its-me")
    scene = judged("grin", deck=DECK)
    child.pull(None, 2)
    child.show(
        replace(
            scene,
            faces=[
                replace(scene.main, face=replace(scene.main.face, id=5), features=scene.main.features[::-1])
            ],
        ),
        3,
    )
    assert child.find("its-me") and history(child) == []
    child.click("change-player")
    assert child.screen.guide.page == "players"


def test_a_result_stays_under_keys_that_go_on_being_pressed(child):
    child.click("lesson-1")
    child.obey()
    for key in ("Space", "Return") * 6 + ("Space",):
        child.time_s += 0.4 if key == "Return" else 2
        child.press(key)
        assert isinstance(child.page, SummaryPage)
    child.time_s += 2
    child.press("Return")
    assert child.page.session.game.score == 0


@pytest.mark.parametrize("game", ["quick", "rush"])
def test_a_change_of_language_keeps_the_round_and_then_its_result(child, game):
    child.click("tab-games", game)
    session = child.page.session
    child.obey(lambda: session.game.score == 6)
    total = "6 pts" if game == "rush" else "★ 6"
    child.click("switch-language")
    child.qtbot.wait(1)
    assert (child.page.session, child.page.points.text(), i18n.language()) == (session, total, "fr")
    child.obey()
    child.click("switch-language")
    child.qtbot.wait(1)
    assert session.game.score >= 9 and child.page.summary.title in ("Quick round", "Rush")


def test_spot_it_and_the_mirror_play_to_their_ends(child):
    child.click("tab-games", "spot")
    page = child.page
    for turn in range(4):
        child.pick(
            page.grid, page.spot.card.id if turn else next(c for c in DECK.ids if c != page.spot.card.id)
        )
        child.click("spot-next")
    assert child.page.headline.text() == "3 of 4 found"
    child.click("done", "mirror")
    child.pull("rest", 3)
    for card in MADE:
        child.pull(card, 2)
        assert child.page.cards[0].card.id == card
    child.click("finish")
    assert [pair.card.id for pair in child.page.summary.pairs] == list(MADE)


def test_a_drill_ends_on_its_figure_and_a_slow_replay(child):
    child.click("tab-studio", "one-part")
    drill = child.page.activity
    child.obey()
    [score] = child.profile.drills()
    assert (drill.step, child.page.headline.text()) == (Step.OVER, f"{round(score.figure)}% still")
    first = child.page.replay.still
    child.time_s += 1.51
    assert child.page.replay.still.time_s - first.time_s == pytest.approx(0.5)
    assert not child.window.grab().isNull()
    child.click("done")
    assert child.page.bests["one-part"].text() == f"Your best: {round(score.figure)}% still"


def test_the_screen_stays_on_for_a_player_and_not_for_an_empty_room(child):
    child.click("lesson-1")
    quiet = shared_keep_awake(child.context).quiet
    child.pull(None)
    assert not quiet.isActive()
    child.pull("rest")
    assert quiet.isActive()


def test_memory_shows_the_card_for_two_seconds_and_gives_no_hint(child):
    child.click("tab-games", "memory")
    child.obey_until(Phase.PEEK)
    child.pull("rest", 1.8)
    assert child.page.duet.casting.card is not None
    child.pull("rest", 1.5)
    assert (child.page.duet.casting[:2], child.page.meters.scores) == (("", None), {})
    assert child.page.words.text == child.heard[-1] == "Now pull that face"


def test_cards_are_put_aside_and_brought_back(child):
    child.click("tab-games", "quick")
    child.obey_until(Phase.PLAY)
    child.click(*["cannot"] * len(DECK), "again")
    assert "Bring one back" in child.window.notice.text()
    child.click("aside", "tab-games", "quick")
    assert list(child.page.session.game.pile) == ["grin"]


def test_a_shut_lesson_says_what_opens_it_and_an_earned_hat_is_worn_on_camera(qtbot):
    child = at_the_journey(qtbot, None)
    child.click("lesson-2")
    assert child.page.advice.text() == "First win 3 more cards in “Funny mouths”."
    child.click("lesson-1")
    child.obey()
    assert "Eyes and brows" in child.page.news.text()
    views = []
    for hat in ("hat-", "hat-puff"):
        child.click("back", "tab-me", hat)
        assert not child.find("hat-snob").isEnabled()
        child.click("tab-journey", "lesson-2")
        child.pull("rest")
        views.append(child.page.view.grab().toImage())
    assert views[0] != views[1]


def test_faces_are_kept_only_when_asked_and_can_be_deleted(child, home):
    def holds_a_picture():
        return any(b"\xff\xd8\xff\xe0" in file.read_bytes() for file in home.glob("practice.sqlite*"))

    child.click("tab-games", "quick")
    child.obey()
    assert not holds_a_picture()
    child.click("keep-faces", "done", "tab-me", "to-album")
    assert [pair.card.id for pair in child.page.pairs.pairs if pair.face] == list(MADE) and holds_a_picture()
    child.page.pairs.picked.emit(0)
    child.click("yes")
    assert set(child.profile.album(DECK)) == {"gape", "sleep"}
    child.click("delete-album", "yes")
    assert child.page.pairs.pairs == [] and not holds_a_picture()


def test_a_guest_is_kept_renamed_exported_deleted_and_imported(qtbot, tmp_path):
    child = Child(qtbot, DECK)
    house = child.context.household
    child.click("practice", "guest", "tab-games", "quick")
    child.obey()
    assert "Add a player" in child.page.note.text() and not child.find("keep-faces")
    child.click("done", "tab-players")
    child.page.name.setText("<b>A&B</b>")
    child.page.keep.setChecked(True)
    child.click("add-player", "back", "tab-players")
    assert child.find("tab-players").text() == "Player: <b>A&&B</b>"
    key = house.current.id
    child.click(f"rename-{key}")
    child.window.findChild(QLineEdit, f"name-{key}").setText("Zoé/1")
    child.click(f"rename-{key}", f"export-{key}")
    child.give_file(tmp_path / "zoé.json")
    child.click(f"delete-{key}", "yes")
    assert (child.find("tab-players").text(), house.profiles()) == ("Player: Guest", [])
    child.click("import-profile")
    child.give_file(tmp_path / "zoé.json")
    assert (child.find("tab-players").text(), len(history(child))) == ("Player: Zoé/1", 4)
    assert not house.current.knows_face, "the guest gave no leave"


def test_an_import_that_ends_later_does_not_change_the_player_behind_their_back(child, tmp_path):
    house = child.context.household
    export_profile(house.current, tmp_path / "ann.json")
    child.click("tab-players")
    child.page.name.setText("Bob")
    child.page.import_profile(tmp_path / "ann.json")
    child.screen.guide.go("me")
    child.settle()
    assert [profile.name for profile in house.profiles()] == ["Ann", "Bob"]
    assert (child.find("tab-players").text(), child.page.profile.name) == ("Player: Ann", "Ann")


def test_progress_is_told_exported_and_shared(child, tmp_path):
    child.click("tab-games", "quick")
    child.obey()
    child.click("share")
    child.give_file(tmp_path / "plain.png")
    child.page.with_face.setChecked(True)
    child.click("share")
    child.give_file(tmp_path / "face.png")
    plain, face = QImage(str(tmp_path / "plain.png")), QImage(str(tmp_path / "face.png"))
    assert plain.width() == face.width() == 1080 and plain != face
    child.click("done", "tab-me")
    _, won, speed, best, weakest = child.page.sentences.text().splitlines()
    assert won == "You have won 3 cards out of 4." and re.fullmatch(
        r"This week, a card takes you \d\.\d s\.", speed
    )
    assert best.endswith("out of 100.") and weakest.startswith("Worth another go: Puffed cheeks")
    assert len(child.page.likeness.points) == len(child.page.speed.points) == 1
    child.click("export-csv")
    child.give_file(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert sorted((row["deck"], row["card"]) for row in csv.DictReader(file)) == [
            ("four", c) for c in sorted(DECK.ids)
        ]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_page_fits_beside_the_side_panel(qtbot, language):
    i18n.set_language(language)
    child = at_the_journey(qtbot, DECK)
    child.context.household.add("W" * 20)
    for name in (
        *(
            "warm-up",
            "back",
            "lesson-1",
            "back",
            "tab-games",
            "spot",
            "back",
            "mirror",
            "finish",
            "done",
            "cards",
        ),
        *("tab-studio", "beat", "back", "tab-me", "to-album", "done", "to-teach", "tab-players"),
    ):
        child.click(name)
        assert not child.window.grab().isNull()
        size = child.screen.minimumSizeHint()
        assert size.width() <= 900 and size.height() <= 590, name
