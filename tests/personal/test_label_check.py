"""The warm-up, learning in play and `train` agree on whether frames show their label."""

from types import SimpleNamespace

import numpy as np
import pytest

from facetop.deck import PARTS, REST, standard_deck
from facetop.judge import PersonalModel, RestingFace
from facetop.judge.encoders import encode
from facetop.judge.model import shipped_model
from facetop.judge.priors import labels_of
from facetop.judge.samples import Samples
from facetop.personal.feedback import Feedback, LearnResult, learn
from facetop.personal.label_check import Mismatch, check_label
from facetop.personal.lesson import FIRST_REST, LAST_REST, teach
from facetop.personal.model_check import regressions
from facetop.practice.reading import chance
from facetop.training.dataset import Dataset, Item
from facetop.training.doubts import doubts
from facetop.vision import FaceFinder, read_frames, read_photo
from tests.practice.demo_face import judged

DECK = standard_deck()


def drawn(card, effort=1.0):
    return judged(card, effort).main.features


def shown(rest, **faces):
    return Samples.join(
        [Samples.of([face] * 3, rest, labels_of(DECK[card].recipe)) for card, face in faces.items()]
    )


def step_of(card):
    return ".".join(next(iter(DECK[card].recipe.moved().items())))


def accepted_by(rest, face, card, **others):
    """Which of the three learn `face` as `card`, from a person who has also shown `others`."""
    base, callers = shipped_model(), set()
    takes = {step_of(name): [features] * 3 for name, features in {**others, card: face}.items()}
    if step_of(card) not in teach(base, {FIRST_REST: [rest] * 3, **takes}).refused_moves:
        callers.add("warm-up")
    at_rest, attempt = ([SimpleNamespace(features=features)] * 3 for features in (rest, face))
    personal = PersonalModel(shown(rest, **others))
    result, _ = learn(base, personal, RestingFace(rest), at_rest, [Feedback(attempt, DECK[card])])
    if result is LearnResult.LEARNT:
        callers.add("play")
    items = [
        Item(name, "Ana", name, features) for name, features in {"rest": rest, **others, card: face}.items()
    ]
    if items[-1] not in doubts(Dataset(DECK, items), base):
        callers.add("train")
    return callers


ALL = {"warm-up", "play", "train"}


@pytest.fixture(scope="module")
def smilers(faces):
    """The resting and the grinning face of real people, kept out of fitting, who surely grin."""
    with FaceFinder() as finder:
        people = [
            [encode(finder.find(read_photo(person / name))[0]) for name in ("rest.jpg", "smiling.jpg")]
            for person in sorted((faces / "london").iterdir())[4::5]
        ]
    return [
        (rest, smile)
        for rest, smile in people
        if chance(shipped_model().predict_proba(smile, rest), "mouth", "grin") > 0.8
    ]


def test_real_grins_are_learnt_as_grins(smilers):
    assert len(smilers) >= 5
    assert all(accepted_by(rest, grin, "grin") == ALL for rest, grin in smilers)


@pytest.mark.parametrize("card", ["tongue", "kiss", "sleep"])
def test_a_real_wrong_move_is_learnt_by_none(smilers, card):
    for rest, grin in smilers:
        assert not accepted_by(rest, grin, card)
        assert not accepted_by(rest, rest, card)


def test_a_smaller_real_grin_is_no_tongue_even_after_a_grin_was_shown(smilers):
    for rest, grin in smilers:
        assert not accepted_by(rest, rest + 0.7 * (grin - rest), "tongue", grin=grin)


@pytest.mark.parametrize(
    ("clip", "card"),
    [("lip_pucker", "kiss"), ("eye_closure", "sleep"), ("frown", "sad"), ("mouth_open", "gape")],
)
def test_a_real_move_is_learnt_by_all_even_at_half_strength(faces, clip, card):
    first, *_, last = read_frames(faces / "affectiva" / f"{clip}.mp4")
    with FaceFinder() as finder:
        rest, move = (encode(finder.find(frame.frame_bgr)[0]) for frame in (first, last))
    assert accepted_by(rest, move, card) == accepted_by(rest, (rest + move) / 2, card) == ALL


def test_a_misread_move_passes_only_once_the_other_move_was_shown_differently():
    # This player grins as they stick out their tongue, which is surely read as a grin.
    rest, own_way = drawn("rest"), 0.45 * drawn("grin") + 0.55 * drawn("tongue")

    def check(**others):
        return check_label(shipped_model(), [own_way], rest, DECK["tongue"].recipe, shown(rest, **others))

    assert check() is check(kiss=drawn("kiss")) is check(grin=own_way) is Mismatch.OTHER_MOVE
    assert check(grin=drawn("grin")) is None


def test_a_grin_in_the_last_rest_is_not_learnt_as_rest():
    takes = {FIRST_REST: drawn("rest"), "mouth.puff": drawn("puff", 0.4), LAST_REST: drawn("grin")}
    result = teach(shipped_model(), {step: [face] * 5 for step, face in takes.items()})
    assert result.refused_moves == () and len(result.personal.samples) == 6


def test_train_does_not_learn_a_part_that_moves_along_as_rest():
    dataset = Dataset(
        DECK, [Item("1", "Ana", "rest", drawn("rest")), Item("2", "Ana", "puff", drawn("puff"))]
    )
    dataset.items.append(Item("3", "Ana", "gape", drawn("yawn")))
    eyes = dataset.samples().labels[:, list(PARTS).index("eyes")]
    assert not doubts(dataset, shipped_model()) and eyes.tolist() == [0, 0, -1]


def test_a_model_that_takes_a_known_grin_for_a_tongue_is_worse():
    base, rest, grin = shipped_model(), drawn("rest"), drawn("grin")
    known = Samples.join([Samples.of([rest], rest, labels_of(REST)), shown(rest, grin=grin)[:1]])
    honest, wrong = (PersonalModel(shown(rest, **{card: grin})).model(base) for card in ("grin", "tongue"))
    assert not regressions(base, base, honest, known).any()
    assert np.argwhere(regressions(base, base, wrong, known)).tolist() == [[1, list(PARTS).index("mouth")]]
