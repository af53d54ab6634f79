"""The drills' measures on the demo's face, and their rules on a scripted one."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import ImageOps

from facetop.judge import Geometry, Watcher, demo
from facetop.lab.practice.coaching import one_part_figures
from facetop.lab.room.actors import load_actors
from facetop.practice import measures
from facetop.practice.coaching import Event, Mood
from facetop.practice.drills import BeatDrill, OnePartDrill, SidesDrill, Step, StrengthDrill
from facetop.practice.measures import Side
from facetop.vision import FaceFinder, read_photo
from tests.kit import bgr, face
from tests.practice.child import Child
from tests.practice.demo_face import judged
from tests.practice.scripted import Player


@pytest.fixture(scope="module")
def points_in():
    with FaceFinder() as finder:
        yield lambda picture: Geometry(finder.find(picture)[0]).points


def points(card, share=1.0):
    rest = judged("rest").main.geometry.points
    return rest + share * (judged(card).main.geometry.points - rest)


def drilling(kind):
    player = Player(None, fps=10)
    player.game = drill = kind(player.player_session, player.house)
    while drill.step is Step.INTRO:
        player.frame(None)
    return player, drill


def hold(player, recipe, landmarks):
    """Hold a position until the drill has measured it, and relax until it asks for the next."""
    player.show(recipe, 1.3, points=landmarks)
    while player.game.step is Step.TOLD:
        player.frame(None)


@pytest.mark.parametrize(("card", "measure"), [("wink", measures.wink), ("hmm", measures.pull)])
def test_a_mirrored_move_is_on_the_other_side_and_an_even_one_on_neither(points_in, card, measure):
    def side(shown, flip=lambda picture: picture):
        return measures.side_of(measure(*(points_in(bgr(flip(face(one)))) for one in (shown, "rest"))))

    assert {side(card), side(card, ImageOps.mirror)} == set(Side)
    assert [side(even) for even in ("grin", "sleep", "gape")] == [None] * 3


def test_the_players_right_is_the_left_of_the_cameras_picture():
    shut = points("rest").copy()
    left_of_picture = shut[:, 0] < 0
    shut[left_of_picture] = points("sleep")[left_of_picture]
    slid = points("rest") - np.array([0.05, 0]) * (points("rest")[:, 1:] > 0.35)
    assert [measures.side_of(measures.wink(shut)), measures.side_of(measures.pull(slid))] == [Side.RIGHT] * 2


@pytest.mark.parametrize(("card", "part"), [("gape", "mouth"), ("grin", "mouth"), ("owl", "brows")])
def test_strength_rises_as_a_grimace_grows(points_in, card, part):
    rest = points_in(read_photo(demo.demo_picture("rest")))
    far = [
        measures.displacement(points_in(read_photo(demo.demo_picture(card, step))), rest, part)
        for step in (1, 2, 3)
    ]
    assert 0.1 < far[0] < far[1] < far[2] and far[2] > 0.7


def test_the_side_drill_names_a_wrong_side_and_waits_for_the_right_one():
    player, drill = drilling(SidesDrill)
    right = np.where(points("rest")[:, :1] < 0, points("sleep"), points("rest"))
    left = np.where(points("rest")[:, :1] > 0, points("sleep"), points("rest"))
    player.show("wink", 5, points=right)
    assert (drill.figures, player.heard[-1]) == ([], "That is your right. The other side!")
    player.show("sleep", 3, points=points("sleep"))
    hold(player, "wink", left)
    hold(player, "wink", (right + points("rest")) / 2)
    drill.skip()
    drill.skip()
    assert drill.figures[0] > 75 and drill.figures[1] == pytest.approx(drill.figures[0] / 2, abs=8)
    assert [(one.drill, one.figure) for one in player.house.guest.drills()] == [("sides", drill.figure)]
    assert {still.exercise for still in drill.film} == {0, 1}


def test_half_is_half_of_the_players_own_full():
    player, drill = drilling(StrengthDrill)
    for card, full, half in (("gape", 1, 0.5), ("owl", 0.8, 0.6)):
        player.show(None, 5)
        hold(player, drill.asked, points(card, full))
        hold(player, drill.asked, points(card, half))
    drill.skip()
    assert [figure for _, figure in drill.results()] == pytest.approx([0, 25], abs=0.1)
    assert (drill.step, drill.figure) == (Step.OVER, pytest.approx(12.5, abs=0.1))


def test_a_half_that_is_far_off_is_plainly_a_miss():
    player, drill = drilling(StrengthDrill)
    hold(player, drill.asked, points("gape"))
    drill.events.clear()
    player.show(drill.asked, 1.3, points=points("gape"))
    assert (drill.line.mood, drill.events) == (Mood.BAD, [Event.MISSED])
    assert drill.line.text.startswith("Missed! 50% away") and [drill.stars(one) for one in (50, 15, 0)] == [
        0,
        1,
        3,
    ]


def test_one_part_alone_moves_only_with_the_other_parts_pixels(faces):
    with Watcher() as watcher:
        actors = load_actors(faces / "london", watcher.finder, 15)[4::5]
        figures = [figure for actor in actors for figure in one_part_figures(actor, watcher)]
    assert min(one for kind, one in figures if kind == "still") >= 90
    assert max(one for kind, one in figures if kind == "moved") < 60


def test_one_part_alone_scores_the_picture():
    figures = []
    for card in ("owl", "surprise"):
        player, drill = drilling(OnePartDrill)
        for _ in range(15):
            player.time_s += 0.1
            drill.see(replace(judged(card), time_s=player.time_s))
        figures += drill.figures
    assert figures[0] > 75 and figures[1] < 20


def test_the_beats_ticks_are_even_however_the_frames_come(qtbot):
    child, ticked_s = Child(qtbot), []
    child.click("practice", "guest", "tab-studio", "beat")
    drill = child.page.activity
    child.obey(lambda: drill.step is Step.TRY)
    child.context.show.played.connect(lambda _: ticked_s.append(child.time_s))
    for hundredth in range(1, 520):
        child.time_s += 0.01
        child.context.show.stepped.emit()
        if hundredth % 13 == 0:
            child.context.camera.seen.emit(replace(judged("rest"), time_s=child.time_s))
    assert np.diff(ticked_s) == pytest.approx([BeatDrill.TICK_S] * 9, abs=0.015)


@pytest.mark.parametrize(("late_s", "figure_ms"), [(0.05, 0), (0.35, 300), (-0.25, 300), (None, 1000)])
def test_the_beat_measures_how_early_or_late_each_change_comes(late_s, figure_ms):
    player, drill = drilling(BeatDrill)
    start_s = player.time_s
    while drill.step is Step.TRY:
        bar = 1 if late_s is None else int((player.time_s + 0.1 - start_s - late_s) / BeatDrill.BAR_S)
        player.frame(BeatDrill.exercises[min(bar, len(BeatDrill.exercises)) - 1].recipe if bar else None)
    assert drill.figure == pytest.approx(figure_ms, abs=60) and len(drill.results()) == 3
