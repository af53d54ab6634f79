"""What people wear, and parts that cannot be seen."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from facetop import cli
from facetop.deck import Recipe, standard_deck
from facetop.judge import Hold, Judge, Model, RestingFace, Watcher
from facetop.judge.prompter import Prompter
from facetop.judge.visibility import Visibility
from facetop.lab.figures import looks
from facetop.tracking import SoloTracker
from facetop.training.dataset import Dataset, Item
from facetop.training.doubts import doubts
from facetop.training.record import Recorder
from facetop.training.recording import Recording
from facetop.vision import read_photo
from tests.judge.test_solo_tracking import filmed
from tests.judge.test_verdicts import surely


@pytest.fixture
def case(faces, finder):
    return lambda name: finder.find(read_photo(faces.parent / "cases" / f"{name}.jpg"))[0]


@pytest.mark.parametrize("name", ["fringe", "dark-lipstick", "face-paint", "purple-light", "moustache-rest"])
def test_a_look_is_no_grimace_and_no_cover(judge, case, name):
    verdict = judge.judge(case(name))
    assert (verdict.card, verdict.trouble) == ("rest", None)


@pytest.mark.xfail(reason="a faint kiss under a full moustache is read as unsure", strict=True)
def test_a_kiss_under_a_moustache_is_a_kiss(judge, case):
    assert judge.judge(case("moustache-kiss"), RestingFace.of(case("moustache-rest"))).card == "kiss"


def test_a_blurred_nod_is_no_card(judge, case):
    assert judge.judge(case("nod-blur"), RestingFace.of(case("rest-139"))).card in ("rest", "unsure")


def test_a_fringe_is_named_when_the_brows_are_asked_for(faces, capsys):
    cli.main(["judge", str(faces.parent / "cases" / "fringe.jpg"), "--card", "angry", "--json"])
    (face,) = json.loads(capsys.readouterr().out)["faces"]
    assert face["hidden"] == {"brows": "covered_brows"} and "trouble" not in face
    assert not face["target"]["match"] and "hides your brows" in face["target"]["hint"]


@pytest.mark.parametrize(
    ("part", "cause"), [("brows", "covered_brows"), ("eyes", "outside"), ("mouth", "covered_mouth")]
)
def test_a_hidden_part_wins_nothing_and_blocks_nothing(judge, part, cause):
    for card in standard_deck():
        verdict = judge.verdict(surely(card.recipe), Visibility(hidden={part: cause}))
        needed = card.recipe.moved().get(part) not in (None, "wide", "squint")
        assert verdict.target(card.id).match != needed, card.id


def test_what_a_hidden_part_seems_to_do_is_ignored(judge):
    seems = surely(Recipe(brows="up", mouth="tongue"))
    assert judge.verdict(seems, Visibility(hidden={"brows": "covered_brows"})).card == "tongue"


@pytest.fixture
def with_and_without_hair(finder, unseen):
    """Each unseen person's resting photo under a drawn fringe, and as it is."""
    pairs = []
    for number, folder in enumerate(unseen[:6]):
        photo = cv2.resize(read_photo(folder / "rest.jpg"), (400, 400), interpolation=cv2.INTER_AREA)
        portrait = looks.Portrait(photo, finder.find(photo)[0].landmarks[:, :2], False)
        looks.fringe(portrait, np.random.default_rng(number))
        pairs.append((portrait.picture.clip(0, 255).astype(np.uint8), photo))
    return pairs


def test_pushing_back_a_fringe_wins_no_card_and_loses_no_player(judge, with_and_without_hair):
    with Watcher(judge) as watcher:
        for fringed, bare in with_and_without_hair:
            watcher.forget()
            tracker, hold = SoloTracker(watcher.players), Hold()
            for frame in filmed((fringed, 3), (bare, 3)):
                hold.update(tracker.see(watcher.watch(frame)), frame.time_s)
            assert not hold.done and tracker.seen and tracker.seen.verdict.card == "rest"


def test_a_hidden_part_is_neither_recorded_nor_trained_on(judge, faces):
    recorder = Recorder(Recording("Ana"), Prompter(["angry"], 0, 0.2))
    with Watcher(judge) as watcher:
        frames = filmed((read_photo(faces.parent / "cases" / "fringe.jpg"), 1))
        scenes = [watcher.watch(frame) for frame in frames]
    assert not any(map(recorder.see, scenes)) and "hides your brows" in recorder.state(scenes[-1])
    seen = scenes[-1].main
    item = Item("a.jpg", "Ana", "angry", seen.features, visibility=seen.verdict.visibility)
    dataset = Dataset(items=[item], deck=judge.deck)
    assert "hides your brows" in doubts(dataset, judge.model)[item].reason
    assert dataset.samples().labels[0, 0] == -1


def test_a_model_of_an_earlier_release_is_judged_with_no_discount(judge, tmp_path):
    faint = 0.6 * surely(Recipe()) + 0.4 * surely(Recipe(mouth="kiss"))
    replace(judge.model, calibrated=False).save(tmp_path / "earlier.npz")
    earlier = Judge(model=Model.load(tmp_path / "earlier.npz"))
    assert [one.verdict(faint).parts["mouth"] for one in (judge, earlier)] == ["kiss", "rest"]
