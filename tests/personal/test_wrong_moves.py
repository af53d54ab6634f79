"""Nothing wrong is learnt, or stays learnt. The people are real, and their open mouth is drawn."""

import numpy as np
import pytest

from facetop.deck import REST, standard_deck
from facetop.judge import PersonalModel, Watcher
from facetop.judge.model import shipped_model
from facetop.judge.priors import labels_of
from facetop.judge.samples import Samples
from facetop.lab.practice.coaching import Pupil, harm_done, own_cards_won
from facetop.lab.room.actors import load_actors
from facetop.personal.card_check import wins_with_other_parts
from facetop.personal.lesson import FIRST_REST, LAST_REST, recipe_for, teach
from facetop.personal.moves import moves_of, rows_of, without_moves
from facetop.personal.stored_check import without_wrong_moves
from facetop.practice.warmup import ALL_MOVES
from tests.practice.demo_face import judged


@pytest.fixture(scope="module")
def actors(faces):
    with Watcher() as watcher:
        yield watcher, load_actors(faces / "london", watcher.finder, 15)[4::5]  # kept out of fitting


@pytest.fixture(scope="module")
def pupils(actors):
    watcher, people = actors
    return [Pupil(actor, watcher) for actor in people]


@pytest.mark.parametrize("move", ALL_MOVES)
def test_a_wrong_move_at_any_step_of_the_warm_up_loses_no_card_and_gives_rest_none(pupils, move):
    for number, pupil in enumerate(pupils):
        wrong = ("rest", "gape" if move in ("mouth.grin", "mouth.smile") else "grin", "gape")[number]
        wrong = "grin" if (wrong, move) == ("gape", "mouth.open") else wrong
        for insisting in (False, True):
            assert harm_done(pupil, move, wrong, insisting, after_honest_ones=number == 1) == []


@pytest.mark.parametrize("step", [FIRST_REST, LAST_REST])
def test_a_wrong_move_in_place_of_rest_loses_no_card(pupils, step):
    assert harm_done(pupils[0], step, "grin", False, after_honest_ones=True) == []


def test_the_measure_of_a_wrong_move_notices_one_that_was_learnt(pupils, monkeypatch):
    pupil = pupils[0]
    rest, gape = (pupil.faces[face][0].faces[0].features for face in ("rest", "gape"))
    spoilt = PersonalModel(Samples.of([gape] * 6, rest, labels_of(recipe_for("mouth.tongue"))))
    monkeypatch.setattr(pupil, "warm_up", lambda *_: spoilt)
    assert "gape no longer wins gape" in harm_done(pupil, "mouth.tongue", "gape", True, False)


def test_an_honest_warm_up_helps_on_other_frames(actors):
    watcher, people = actors
    shy = [Pupil(actor, watcher, 0.4) for actor in people]
    taught = [one.warm_up({"mouth.grin": "grin", "mouth.open": "gape"}, insisting=True) for one in shy]
    assert sum(map(own_cards_won, shy, taught)) > sum(own_cards_won(one, None) for one in shy)


def drawn(card, effort=1.0):
    return judged(card, effort).main.features


def lesson(**faces):
    """As an earlier release stored it, unchecked. Each card's label is given to that face."""
    rest = drawn("rest")
    takes = [Samples.of([rest] * 4, rest, labels_of(REST))]
    takes += [
        Samples.of([face] * 4, rest, labels_of(standard_deck()[card].recipe)) for card, face in faces.items()
    ]
    return PersonalModel(Samples.join(takes), 4 * len(takes))


@pytest.mark.parametrize("wrong", ["grin", "rest"])
def test_a_stored_wrong_move_is_dropped_and_the_others_stay(wrong):
    stored = lesson(kiss=drawn("kiss"), tongue=drawn(wrong), puff=drawn("puff", 0.5))
    personal, dropped = without_wrong_moves(stored)
    assert (dropped, moves_of(personal.samples)) == (["mouth.tongue"], ["mouth.kiss", "mouth.puff"])
    assert personal.taught == 12 and without_wrong_moves(personal) == (personal, [])


def test_a_new_take_replaces_its_move_and_keeps_the_others():
    former = lesson(kiss=drawn("kiss"), tongue=drawn("grin"))
    takes = {FIRST_REST: [drawn("rest")] * 5, "mouth.tongue": [drawn("tongue")] * 5}
    personal = teach(shipped_model(), takes, former).personal
    tongues = personal.samples[rows_of(personal.samples, "mouth.tongue")]
    assert (tongues.features == drawn("tongue").astype(np.float16)).all()
    assert moves_of(personal.samples) == ["mouth.kiss", "mouth.tongue"]
    assert not len(without_moves(personal, ["mouth.kiss", "mouth.tongue"]).samples)


def test_a_move_that_is_read_surely_already_drags_no_other_along():
    base, rest = shipped_model(), drawn("rest")
    others = np.array([drawn(card, 0.5) for card in ("kiss", "gape", "puff")])
    taught = lesson(puff=drawn("puff", 0.7)).model(base)
    before, after = (model.predict_proba(others, np.tile(rest, (3, 1))) for model in (base, taught))
    assert after == pytest.approx(before, abs=0.02)


def test_a_wrong_move_that_wins_a_card_with_other_parts_is_learnt_only_beside_that_move():
    face, rest, asked = drawn("sleep"), drawn("rest"), recipe_for("mouth.snarl")
    assert wins_with_other_parts(shipped_model(), [face], rest, asked, lesson().samples)
    assert not wins_with_other_parts(shipped_model(), [face], rest, asked, lesson(sleep=face).samples)


def test_a_stored_faint_move_stays_though_another_part_moves_along():
    assert without_wrong_moves(lesson(yuck=drawn("yuck", 0.5))).dropped == []
