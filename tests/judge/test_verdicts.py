from collections import Counter

import cv2
import numpy as np
import pytest

from facetop.deck import PARTS, REST, Recipe, standard_deck
from facetop.judge import RestingFace
from facetop.judge.encoders import encode
from facetop.judge.model import PART_SLICES
from facetop.judge.priors import asked_values
from facetop.training.corruptions import CORRUPTIONS
from facetop.training.measure import not_made, read_right
from facetop.vision import read_photo

DECK = standard_deck()


def surely(recipe):
    return np.concatenate([np.array(PARTS[part]) == value for part, value in recipe.parts().items()]).astype(
        np.float32
    )


def test_the_deck_is_as_designed():
    assert len({frozenset(asked_values(card.recipe)) for card in DECK}) == len(DECK) == 62
    assert sorted(Counter(card.colour for card in DECK).values()) == [15, 15, 16, 16]
    assert sum(card.recipe.head == "tilt" for card in DECK) <= 10
    assert all(len({card.names[code] for card in DECK}) == 62 for code in ("en", "fr"))


def test_each_recipe_wins_its_own_card_and_rest_wins_none(judge):
    for card in DECK:
        verdict = judge.verdict(surely(card.recipe))
        assert (verdict.card, verdict.top[0], verdict.target(card.id).match) == (
            card.id,
            (card.id, 100),
            True,
        )
    at_rest = judge.verdict(surely(REST))
    assert at_rest.card == "rest"
    assert not any(at_rest.target(card.id).match for card in DECK)


@pytest.mark.parametrize(
    ("made", "card", "hint"),
    [
        (Recipe("up", "wide", "open"), "gape", ""),
        (Recipe("down", "shut"), "sleep", ""),
        (Recipe(eyes="squint", mouth="grin"), "grin", ""),
        (Recipe(mouth="open"), "surprise", "Raise your brows"),
        (Recipe(mouth="grin"), "wink", "Close one eye"),
        (Recipe(eyes="shut", mouth="kiss"), "kiss", "Open both eyes and look ahead"),
        (Recipe(mouth="kiss", head="tilt"), "kiss", "Hold your head straight"),
    ],
)
def test_the_referee_forgives_nature_and_hints_at_the_rest(judge, made, card, hint):
    target = judge.verdict(surely(made)).target(card)
    assert (target.match, target.hint) == (not hint, hint)


def test_a_mouth_that_could_be_anything_is_unsure(judge):
    part_probs = surely(REST)
    part_probs[PART_SLICES["mouth"]] = [0, 0, 0, 0, 0, 0.35, 0, 0, 0, 0, 0.35, 0.3]
    assert judge.verdict(part_probs).card == "unsure"


def test_the_measure_fixes_only_the_part_that_was_asked_for():
    kiss, surprise = DECK["kiss"].recipe, DECK["surprise"].recipe
    assert [read_right(kiss, winner, DECK) for winner in ("kiss", "smooch", "puff", "rest", "unsure")] == [
        1,
        1,
        0,
        0,
        0,
    ]
    assert [read_right(surprise, winner, DECK) for winner in ("owl", "oh", "grin")] == [1, 1, 0]
    assert [not_made(kiss, DECK[card].recipe) for card in ("kiss", "duck", "smooch", "puff")] == [0, 0, 1, 1]


@pytest.mark.parametrize("rested", [True, False])
def test_the_watchers_quick_way_gives_the_models_embedding(judge, finder, drawn, drawn_rest, rested):
    rest = drawn_rest.features if rested else None
    for card in ("lovebird", "wink", "angry"):
        features = encode(finder.find(drawn(card, 1))[0])
        assert judge.model.for_baseline(rest)(features) == pytest.approx(
            judge.model.predict_proba(features, rest), abs=1e-4
        )


def test_the_rendered_player_wins_every_card(judge, finder, drawn, drawn_rest):
    won = {card: judge.judge(finder.find(drawn(card))[0], drawn_rest).card for card in DECK.ids}
    assert {card: winner for card, winner in won.items() if winner != card} == {}


@pytest.mark.parametrize("card", ["grin", "kiss", "sleep", "angry", "puff", "nap"])
def test_the_score_rises_as_the_imitation_gets_closer(judge, finder, drawn, drawn_rest, card):
    pictures = [drawn("rest"), *(drawn(card, step) for step in (1, 2, 3))]
    scores = [judge.judge(finder.find(picture)[0], drawn_rest).target(card).score for picture in pictures]
    assert scores == sorted(scores)
    assert scores[0] < 40
    assert scores[-1] > 85


def test_unseen_people_rest_and_smile_in_any_picture(judge, finder, unseen):
    smiles, awarded = [], []
    for folder in unseen:
        rest, smiling = read_photo(folder / "rest.jpg"), read_photo(folder / "smiling.jpg")
        (face,) = finder.find(rest)
        resting = RestingFace.of(face)
        smiles.append(judge.judge(finder.find(smiling)[0], resting).parts["mouth"] in ("smile", "grin"))
        for corrupt in CORRUPTIONS.values():
            awarded.append(judge.judge(finder.find(corrupt(rest, face.box_xywh[2]))[0], resting).card in DECK)
    assert np.mean(smiles) >= 0.8
    assert np.mean(awarded) <= 0.03


def test_a_room_too_dark_gets_no_verdict_but_a_request_for_light(judge, finder, drawn, drawn_rest):
    (face,) = finder.find(cv2.convertScaleAbs(drawn("grin"), alpha=0.08))
    verdict = judge.judge(face, drawn_rest)
    assert verdict.card == "unsure"
    assert not verdict.target("grin").match
    assert "light" in verdict.target("grin").hint


def test_a_face_against_a_window_is_still_read(judge, finder, drawn, drawn_rest):
    frame = np.full((720, 1280, 3), 255, np.uint8)
    frame[240:, 500:780] = cv2.convertScaleAbs(drawn("gape"), alpha=0.2)[:, 100:380]
    assert judge.judge(finder.find(frame)[0], drawn_rest).card == "gape"


def test_no_decision_depends_on_a_text(judge, monkeypatch):
    monkeypatch.setattr("facetop.judge.verdict.hint_for", lambda *_: "")
    assert not judge.verdict(surely(REST)).target("kiss").match
