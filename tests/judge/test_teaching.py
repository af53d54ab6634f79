import numpy as np
import pytest

from facetop.deck import standard_deck
from facetop.judge import Geometry, PersonalModel, Seen
from facetop.judge.encoders import encode
from facetop.lab.render.webcam import Webcam
from facetop.personal.lesson import FIRST_REST, LAST_REST, teach

WEBCAM = Webcam(scale=1, gains_bgr=(1, 1, 1), gamma=1, saturation=1, haze=0, blur_px=0.6, noise=3, quality=80)


@pytest.fixture
def take(finder, drawn):
    rng = np.random.default_rng(0)
    return lambda card, step=3: [
        encode(finder.find(WEBCAM.take(drawn(card, step), rng))[0]) for _ in range(8)
    ]


def test_a_shy_puff_once_taught_counts_and_spoils_nothing_else(judge, take):
    outcome = teach(
        judge.model, {FIRST_REST: take("rest"), "mouth.puff": take("puff", 1), LAST_REST: take("rest")}
    )
    stored = PersonalModel.from_bytes(outcome.personal.to_bytes())

    def card(model, *shown):
        return judge.verdict(model.predict_proba(take(*shown)[0], outcome.resting.features)).card

    assert outcome.after > outcome.before
    assert card(judge.model, "puff", 1) != "puff"
    assert card(stored.model(judge.model), "puff", 1) == "puff"
    others = ["rest", "kiss", "tongue", "hamster", "oh"]
    assert [card(stored.model(judge.model), shown) for shown in others] == others


def test_a_player_who_sits_still_teaches_nothing(judge, take):
    outcome = teach(
        judge.model, {step: take("rest") for step in (FIRST_REST, "mouth.puff", "brows.up", LAST_REST)}
    )
    assert outcome.personal is None
    assert outcome.refused_moves == ("mouth.puff", "brows.up")


def test_a_player_who_swaps_two_moves_does_not_get_them_swapped_for_good(judge, take):
    outcome = teach(
        judge.model, {FIRST_REST: take("rest"), "mouth.grin": take("gape"), "mouth.open": take("grin")}
    )
    model = outcome.personal.model(judge.model) if outcome.personal else judge.model
    assert judge.verdict(model.predict_proba(take("gape")[0], outcome.resting.features)).card == "gape"


@pytest.mark.parametrize(("step", "made"), [(1, True), (2, False)])
def test_feedback_moves_the_score_the_way_it_was_given(judge, finder, drawn, drawn_rest, step, made):
    (face,) = finder.find(drawn("puff", step))
    seen = Seen(face, encode(face), judge.judge(face, drawn_rest), Geometry(face))
    model = PersonalModel().feedback(seen, drawn_rest, standard_deck()["puff"], made).model(judge.model)
    change = (
        judge.verdict(model.predict_proba(seen.features, drawn_rest.features)).target("puff").score
        - seen.verdict.target("puff").score
    )
    assert change > 0 if made else change < 0
