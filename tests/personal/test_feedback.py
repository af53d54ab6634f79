"""What learning in play accepts and refuses, with the real model on the demo's face."""

import numpy as np
import pytest

from facetop.deck import PARTS, standard_deck
from facetop.judge import PersonalModel, RestingFace
from facetop.judge.model import shipped_model
from facetop.personal.feedback import Feedback, LearnResult, learn
from facetop.personal.lesson import FIRST_REST, teach
from facetop.practice.reading import chance
from tests.practice.demo_face import judged

DECK = standard_deck()


def offer(shown, card, effort=1.0, made=True, personal=None):
    rest = judged("rest").main
    example = Feedback([judged(shown, effort).main] * 3, DECK[card], made)
    return learn(
        shipped_model(), personal or PersonalModel(), RestingFace(rest.features), [rest] * 3, [example]
    )


def shy(card):
    """The greatest effort at which the shipped model still misses the card."""
    return next(e / 20 for e in range(16, 0, -1) if not judged(card, e / 20).main.verdict.target(card).match)


def test_a_shy_grimace_that_was_missed_is_learnt_and_spoils_no_other():
    effort = shy("puff")
    answer, personal = offer("puff", "puff", effort)
    assert answer is LearnResult.LEARNT
    assert judged("puff", effort, personal=personal).main.verdict.target("puff").match
    others = ["rest", "kiss", "grin", "oh", "tongue"]
    assert [judged(card, personal=personal).main.verdict.card for card in others] == others


@pytest.mark.parametrize(
    ("shown", "card", "made", "expected"),
    [
        ("rest", "sad", True, LearnResult.LIKE_REST),
        ("grin", "kiss", True, {LearnResult.LIKE_REST, LearnResult.LIKE_ANOTHER}),
        ("grin", "smile", True, LearnResult.LIKE_ANOTHER),
        ("yawn", "sleep", True, LearnResult.LIKE_ANOTHER),
        ("kiss", "kiss", False, LearnResult.SURE),
    ],
)
def test_a_correction_made_for_fun_is_refused(shown, card, made, expected):
    before = PersonalModel()
    answer, after = offer(shown, card, made=made, personal=before)
    assert answer in (expected if isinstance(expected, set) else {expected}) and after is before


def test_a_part_that_moves_along_in_the_lesson_is_not_learnt_as_rest():
    takes = {FIRST_REST: "rest", "brows.up": "surprise", "mouth.puff": "puff"}
    efforts = {"puff": shy("puff")}
    features = {
        step: [judged(card, efforts.get(card, 1.0)).main.features] * 5 for step, card in takes.items()
    }
    personal = teach(shipped_model(), features).personal
    brows_up = personal.samples.labels[:, 0] == PARTS["brows"].index("up")
    assert np.unique(personal.samples.labels[brows_up, 2]).tolist() == [-1]
    assert chance(judged("surprise", personal=personal).main.verdict.part_probs, "mouth", "open") > 0.8


def test_a_known_grimace_cannot_be_given_to_another_card_even_on_purpose():
    _, personal = offer("gape", "gape")
    rest = judged("rest").main
    claim = Feedback([judged("gape").main] * 3, DECK["oh"])
    answer, after = learn(shipped_model(), personal, RestingFace(rest.features), [rest] * 3, [claim])
    assert (answer, after) == (LearnResult.LIKE_ANOTHER, personal) and len(personal.samples) == 6
