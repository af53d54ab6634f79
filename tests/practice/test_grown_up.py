"""A child's first run, the grown-up's corner, and What I learnt of you, in the real window."""

import re
import shutil
import time
from datetime import date, timedelta
from pathlib import Path

import polib
import pytest
from PySide6.QtWidgets import QInputDialog

import facetop
from facetop.judge.hints import TROUBLES
from facetop.personal.moves import moves_of
from facetop.practice.warmup import WarmUpPhase
from facetop.profiles import Household, Result, Strictness, export_profile, read_profile
from facetop.profiles.week import week_of
from tests.kit import everything_in
from tests.personal.test_wrong_moves import drawn, lesson
from tests.practice.child import Child

SAMPLES = Path(__file__).parents[1] / "samples"


def do_the_sum(child, off_by=0):
    (dialog,) = (one for one in child.window.findChildren(QInputDialog) if one.isVisible())
    first, second = map(int, re.findall(r"\d+", dialog.labelText()))
    dialog.setTextValue(str(first * second + off_by))
    dialog.accept()


def test_a_child_starts_gently_and_only_a_grown_up_lets_their_face_be_stored(qtbot):
    child = Child(qtbot)
    child.click("practice")
    child.page.name.setText("Zoé")
    child.click("begin-child")
    chosen = child.profile.preferences
    assert (chosen.strictness, chosen.hold_s) == (Strictness.GENTLE, 0.5)
    child.obey(lambda: child.find("learn-yes"))
    assert "Ask a grown-up" in child.heard[-1]
    child.click("learn-yes")
    do_the_sum(child, off_by=1)
    assert not child.profile.has_measurements and not child.profile.may_store_face
    child.click("learn-yes")
    do_the_sum(child)
    assert child.profile.personal and child.screen.guide.page == "play"


def test_at_the_time_limit_the_card_is_finished_and_no_game_starts_until_a_grown_up_lifts_it(qtbot):
    zoe = Household().add("Zoé")
    zoe.prefer(child=True, limit_minutes=5, goal_minutes=5)
    zoe.add_play_time(date.today(), 290)
    zoe.add_play_time(date.today() - timedelta(days=1), 600)
    child = Child(qtbot)
    child.click("practice")
    assert "1 more minute to today’s goal" in child.page.advice.text()
    child.click("routine")
    child.obey()
    assert child.time_s < 30 and "enough for today" in child.page.summary.news
    assert all(one.matched for one in zoe.history())
    child.click("again")
    assert child.screen.guide.page == "journey" and "enough for today" in child.window.notice.text()
    child.click("tab-me", "to-grown-up")
    do_the_sum(child)
    assert child.page.week.text().startswith("15 minutes played.")
    child.choose("limit_minutes", 10)
    child.click("tab-journey", "routine")
    assert child.screen.guide.page == "play"


def test_the_week_names_the_moves_that_improved_and_the_cards_that_are_new():
    zoe, now_s = Household().add("Zoé"), time.time()
    tries = [("kiss", 10, 40, False), ("kiss", 1, 80, True), ("grin", 10, 90, True), ("grin", 1, 92, True)]
    zoe.add(
        [
            Result(
                "standard", card, "practice", now_s - days * 86400, won, score, 2, {f"mouth:{card}": score}
            )
            for card, days, score, won in tries * 3
        ]
    )
    week = week_of(zoe, date.today())
    assert (week.new_cards, week.improved) == (1, [("mouth", "kiss", 40, 80)])


def test_time_played_and_the_limit_open_from_the_samples_and_go_through_an_export(home, tmp_path):
    home.mkdir()
    shutil.copy(SAMPLES / "practice-v4.sqlite", home / "practice.sqlite")
    house = Household()
    export_profile(house.current, tmp_path / "zoé.json")
    files = (SAMPLES / "profile-v4.json", tmp_path / "zoé.json")
    for player in (
        house.current,
        *(house.create(f"Twin {n}", read_profile(one)) for n, one in enumerate(files)),
    ):
        assert player.play_time_s() == {date(2026, 12, 30): 754.5}
        assert (player.preferences.child, player.preferences.limit_minutes, player.stars) == (True, 20, 2)


@pytest.fixture
def taught(qtbot):
    """A child at What I learnt of you, for whom an earlier release learnt a grin as a tongue."""
    zoe = Household().add("Zoé")
    zoe.prefer(learn=True)
    zoe.save_face(personal=lesson(kiss=drawn("kiss"), tongue=drawn("grin"), puff=drawn("puff", 0.5)))
    child = Child(qtbot)
    child.click("teach")
    child.settle()
    return child


def test_a_stored_wrong_move_is_dropped_with_a_word(taught):
    assert taught.window.notice.text().endswith("forgotten them: Tongue out")
    assert moves_of(taught.profile.personal.samples) == ["mouth.kiss", "mouth.puff"]
    taught.wait_for(lambda: taught.find("forget-mouth.kiss") and not taught.find("forget-mouth.tongue"))


def test_one_move_is_redone_and_another_is_erased(taught, home):
    [(stored,)] = taught.profile.store.read("SELECT personal FROM profiles")
    pieces = [stored[start : start + 64] for start in range(len(stored) // 4, len(stored) // 2, 1000)]
    assert any(piece in everything_in(home) for piece in pieces)
    taught.click("forget-mouth.kiss")
    [(kept,)], on_disk = taught.profile.store.read("SELECT personal FROM profiles"), everything_in(home)
    gone = [piece for piece in pieces if piece not in kept]
    assert gone and not any(piece in on_disk for piece in gone)
    taught.click("redo-mouth.tongue")
    warm_up = taught.page.activity
    taught.obey(lambda: warm_up.stage is WarmUpPhase.DONE)
    taught.click("carry-on")
    assert moves_of(taught.profile.personal.samples) == ["mouth.tongue", "mouth.puff"]
    assert taught.screen.guide.page == "teach"


def test_forgetting_a_move_stores_nothing_that_was_learnt_after_a_no(taught):
    taught.click("tab-me", "to-grown-up", "learn", "tab-me", "to-teach")
    assert "Earlier measurements stay" in taught.page.note.text()
    taught.click("redo-mouth.tongue")
    taught.obey(lambda: taught.find("learn-no"))
    taught.click("learn-no")
    taught.wait_for(lambda: taught.find("forget-mouth.tongue"))
    taught.click("forget-mouth.puff")
    assert moves_of(taught.profile.personal.samples) == ["mouth.kiss"]


def test_the_time_limit_ends_a_warm_up_after_the_move_in_play(qtbot):
    zoe = Household().add("Zoé")
    zoe.prefer(limit_minutes=5)
    zoe.add_play_time(date.today(), 290)
    child = Child(qtbot)
    child.click("teach", "start")
    warm_up = child.page.activity
    child.obey(lambda: warm_up.stage is WarmUpPhase.DONE)
    assert child.time_s < 40 and warm_up.taught.personal


def test_the_corner_shows_a_consent_to_remember_only_and_takes_none_from_a_guest(qtbot):
    Household().add("Zoé").prefer(remember_face=True)
    child = Child(qtbot)
    child.click("practice", "tab-me", "to-grown-up")
    tick = child.find("learn")
    assert (tick.text(), tick.isChecked()) == ("Remember this face", True)
    child.screen.guide.choose(child.context.household.guest)
    child.click("tab-me", "to-grown-up")
    assert not tick.isEnabled()


def test_the_french_coach_says_tu():
    folder = Path(facetop.__file__).with_name("locale")
    coach = {
        entry.msgid
        for area in ("practice", "judge")
        for entry in polib.pofile(folder / f"{area}.pot")
        if any(re.match("practice/|judge/hints", file) for file, _ in entry.occurrences)
    }
    french = [
        " ".join([entry.msgstr, *entry.msgstr_plural.values()])
        for area in ("practice", "judge")
        for entry in polib.pofile(folder / "fr" / f"{area}.po")
        if entry.msgid in coach
    ]
    assert len(french) > 200 and coach >= set(TROUBLES.values())
    assert [
        text
        for text in french
        if re.search(r"\b(vous|votre|vos|faites|(?!assez|chez)\w{2,}ez)\b", text, re.I)
    ] == []
