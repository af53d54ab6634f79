"""The first two minutes, and the warm-up, from an empty data folder."""

from dataclasses import replace

import pytest

from facetop import i18n
from facetop.deck import standard_deck
from facetop.practice.phases import Phase
from facetop.practice.warmup import ALL_MOVES, FIRST_MOVES, RoomCheck, WarmUpPhase
from facetop.profiles import Household
from facetop.ui.camera import DEMO
from tests.practice.child import Child
from tests.practice.demo_face import judged


@pytest.fixture
def child(qtbot):
    return Child(qtbot)


def give_name(child, name="Zoé"):
    child.click("practice")
    child.page.name.setText(name)
    child.click("begin-adult")
    return child.page.activity


@pytest.mark.parametrize("language", ["en", "fr"])
def test_first_run_goes_from_an_empty_folder_to_a_stored_win_in_three_presses(qtbot, home, language):
    i18n.set_language(language)
    assert not home.exists()
    child = Child(qtbot)
    give_name(child, "<b>Zoé")
    child.obey(lambda: child.find("learn-yes"))
    child.click("learn-yes")
    child.obey()
    zoe = Household().current
    [win] = zoe.history()
    assert (zoe.name, win.matched, child.presses) == ("<b>Zoé", True, 3) and child.time_s < 60
    assert zoe.rest is not None and zoe.preferences.learn and zoe.preferences.hat == "puff"
    assert child.sounds.count("right") == len(FIRST_MOVES) + 1
    [pair] = child.page.summary.pairs
    assert (pair.card.id, pair.face.isNull(), zoe.has_album) == (win.card, False, False)
    child.click("next-lesson")
    assert child.page.session.attempt.card.id == "grin"
    child.window.go("home")
    assert "<b>Zoé" in child.screen.greeting.text() and "1" in child.screen.today.text()


def test_first_run_asks_for_a_name_until_it_has_one_and_a_guest_is_asked_once(child):
    child.click("practice", "begin-child")
    assert "Type a name" in child.page.problem.text()
    child.click("guest", "back", "practice")
    assert (child.screen.guide.page, Household().profiles()) == ("journey", [])


def test_first_run_looks_at_light_and_distance_and_makes_do_in_the_end(child):
    warm_up, well = give_name(child), judged("rest", rested=False)
    far = replace(well.main, face=replace(well.main.face, box_xywh=(100, 100, 70, 70)))
    for scene, wrong, words in (
        (replace(well, faces=[]), set(RoomCheck), "Sit in front"),
        (replace(well, dim=True), {RoomCheck.LIGHT}, "turn on a lamp"),
        (replace(well, faces=[far]), {RoomCheck.DISTANCE}, "closer"),
    ):
        child.show(scene, 3)
        assert (warm_up.stage, {check for check, tick in child.page.ticks.items() if not tick.value}) == (
            WarmUpPhase.LOOK,
            wrong,
        )
        assert words in child.page.words.text
    child.show(replace(well, dim=True), 2.5)
    assert warm_up.stage is WarmUpPhase.REST


def test_first_run_waits_for_each_move_however_long_and_tries_other_words(child):
    warm_up = give_name(child)
    child.pull("rest", 40)
    assert (warm_up.stage, warm_up.move, warm_up.progress) == (WarmUpPhase.MOVE, "mouth.grin", 0)
    assert "Say “cheese”!" in child.heard
    child.pull("kiss", 0.1)
    child.pull("grin", 1.1)
    assert (warm_up.stage, child.heard[-1], child.sounds[-1]) == (WarmUpPhase.CHEER, "Yes!", "right")
    child.pull("grin", 3)
    assert (warm_up.move, child.page.words.text) == ("mouth.grin", "And relax")


def test_a_player_who_insists_without_moving_teaches_nothing(child):
    warm_up = give_name(child)
    while warm_up.stage is not WarmUpPhase.DONE:
        child.pull("rest", 0.5)
        child.press("Space")
        child.settle()
    assert (len(warm_up.taught.refused_moves), Household().current.personal) == (len(FIRST_MOVES), None)
    assert "could not make these out" in child.page.notes.text() and child.find("learn-yes")
    assert not Household().current.preferences.learn


def test_a_shy_player_is_learnt_and_spared_what_they_cannot_do_until_forgotten(qtbot):
    Household().add("Zoé")
    child = Child(qtbot)
    child.effort = 0.6
    child.click("teach", "start")
    warm_up, skipped = child.page.activity, ("eyes.wink", "mouth.tongue", "eyes.squint")
    while warm_up.stage is not WarmUpPhase.DONE:
        child.obey(
            lambda: (
                warm_up.stage is WarmUpPhase.DONE
                or (warm_up.stage is WarmUpPhase.MOVE and (warm_up.move in skipped or warm_up.stage_s > 3))
            )
        )
        if warm_up.stage is WarmUpPhase.MOVE:
            child.click("cannot" if warm_up.move in skipped else "insist")
            warm_up.stage_s = 0
    assert warm_up.marks.count(True) == len(ALL_MOVES) - 3 and warm_up.taught.after > warm_up.taught.before
    zoe = Household().current
    assert zoe.personal is None
    taught = child.context.camera.players.personal(0)
    child.click("learn-yes")
    assert len(zoe.personal.samples) == len(taught.samples) > 50
    assert {card.id for card in zoe.playable(standard_deck())} == {
        card.id for card in standard_deck() if card.recipe.eyes != "wink" and card.recipe.mouth != "tongue"
    }
    child.one_card("puff")
    child.obey_until(Phase.REVIEW)
    assert child.page.session.attempt.matched
    child.click("back", "tab-me", "to-teach", "forget", "yes")
    assert (zoe.personal, zoe.rest, zoe.skipped) == (None, None, frozenset())


def test_going_back_halfway_keeps_no_lesson_and_the_demo_teaches_for_nobody(child):
    warm_up = give_name(child)
    child.obey(lambda: warm_up.index == 2)
    child.click("cannot", "back", "tab-me", "to-teach", "start")
    child.context.camera.set_source(DEMO)
    warm_up = child.page.activity
    child.obey(lambda: warm_up.stage is WarmUpPhase.MOVE)
    for _ in ALL_MOVES:
        child.click("cannot")
    child.obey(lambda: warm_up.stage is WarmUpPhase.DONE)
    assert (child.profile.name, child.profile.personal, child.profile.skipped) == ("Zoé", None, frozenset())
