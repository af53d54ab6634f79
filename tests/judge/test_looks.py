"""What people wear, and parts that cannot be seen."""

import json

import pytest

from facetop import cli
from facetop.deck import Recipe, standard_deck
from facetop.judge import RestingFace
from facetop.judge.visibility import Visibility
from facetop.vision import read_photo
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
