"""An own card is matched by its examples, so it may be any grimace."""

import zipfile

import pytest
from PIL import Image

from facetop.deck.files import open_deck, read_deck, write_deck
from facetop.deckmaker.confusions import confusions
from facetop.deckmaker.sources import draft_from
from facetop.errors import FacetopError
from facetop.judge import Judge, RestingFace
from facetop.vision import FaceFinder
from tests.kit import bgr, face, lopsided, save


def mirrored(image):
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)


GRIMACES = {
    "wink-a": face("wink"),
    "wink-b": mirrored(face("wink")),
    "cheek-a": lopsided("puff"),
    "cheek-b": mirrored(lopsided("puff")),
    "brow-a": lopsided("owl"),
    "brow-b": lopsided("owl", right=True),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sides")
    for name, image in {"rest": face("rest"), **GRIMACES}.items():
        save(folder / f"{name}.jpg", image)
    return folder


@pytest.fixture(scope="module")
def verdict_on():
    with FaceFinder(1) as finder:
        resting = RestingFace.of(finder.find(bgr(face("rest")))[0])

        def judged(deck, image):
            other = image.rotate(4, fillcolor="#e6d9ff").resize((270, 270)).point(lambda level: 0.7 * level)
            return Judge(deck).judge(finder.find(bgr(other))[0], resting)

        yield judged


def accepted(deck, verdict):
    return [id for id in deck.ids if verdict.target(id).match]


def test_left_and_right_are_two_cards_from_one_photo_each(folder, verdict_on):
    draft = draft_from(folder)
    deck = draft.deck("sides")
    assert (draft.left_out, confusions(draft.cards)) == ([], [])
    shown = {**GRIMACES, "rest": face("rest"), "other": face("tongue")}
    won = {name: accepted(deck, verdict_on(deck, image)) for name, image in shown.items()}
    assert won == {**{name: [name] for name in GRIMACES}, "rest": [], "other": []}


def test_a_hint_names_the_part_that_is_off(folder, verdict_on):
    deck = draft_from(folder).deck("sides")
    verdict = verdict_on(deck, face("rest"))
    targets = [verdict.target(card) for card in ("wink-a", "cheek-a")]
    assert [target.hint_part for target in targets] == ["eyes", "mouth"]
    assert "cheeks" in targets[1].hint and targets[1].score < 60


def test_own_and_standard_cards_mix_and_travel(cli, folder, verdict_on):
    assert cli("deck", "import", folder, "--with-standard", "--name", "both").status == 0
    deck = open_deck("both")
    assert len(deck) == 68 and deck["kiss"].names["fr"] == "Gros bisou"
    for name, image in {"cheek-a": GRIMACES["cheek-a"], "kiss": face("kiss"), "puff": face("puff")}.items():
        verdict = verdict_on(deck, image)
        won = [name, "puff"] if name == "cheek-a" else [name]  # one cheek passes for the standard card too
        assert (verdict.card, verdict.ranking[0].card, accepted(deck, verdict)) == (name, name, won)


def test_a_damaged_example_is_refused_in_words(folder, tmp_path):
    write_deck(draft_from(folder).deck("sides"), tmp_path / "good.facedeck")
    with (
        zipfile.ZipFile(tmp_path / "good.facedeck") as good,
        zipfile.ZipFile(tmp_path / "bad.facedeck", "w") as bad,
    ):
        for name in good.namelist():
            bad.writestr(name, good.read(name)[: 99 if name == "1-0.npz" else None])
    assert len(read_deck(tmp_path / "good.facedeck")) == 6
    with pytest.raises(FacetopError, match="damaged"):
        draft_from(tmp_path / "bad.facedeck")
