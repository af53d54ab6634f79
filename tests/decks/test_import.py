import json
import shutil
import subprocess
import zipfile

import pytest
from PIL import Image, ImageChops

from facetop.deck import COLOURS
from facetop.deck.files import deck_keys, deck_path, open_deck, read_deck, safe_name
from facetop.deck.frames import background
from facetop.deckmaker.sources import draft_from
from facetop.errors import FacetopError
from tests.kit import CLEAR, face, need, photos, save, table

MOVES = [{"mouth": "open"}, {"mouth": "grin"}, {"mouth": "kiss"}, {"eyes": "shut"}]


def assert_clear(cards):
    assert [
        {part: card.recipe.parts()[part] for part in move} for card, move in zip(cards, MOVES, strict=True)
    ] == MOVES


@pytest.fixture
def family(tmp_path):
    """The names say nothing of the grimaces, so the judge must have looked."""
    folder = photos(tmp_path / "Chez Zoé", ["rest"])
    for name, card in zip(("1 Papa.JPG", "2_Mamie.png", "3 R&D/a.jpg", "10 Léo.webp"), CLEAR, strict=True):
        save(folder / name, face(card))
    (folder / ".DS_Store").write_text("clutter")
    return folder


def test_a_folder_becomes_a_deck_that_judges_and_travels(cli, family, tmp_path, monkeypatch):
    ran = cli("deck", "import", family, "--json")
    assert (ran.status, ran.err, ran.json["deck"]) == (0, "", "Chez Zoé")
    deck = open_deck("Chez Zoé")
    assert [(card.name, card.colour) for card in deck] == list(
        zip(("1 Papa", "2 Mamie", "3 R&D", "10 Léo"), COLOURS, strict=True)
    )
    assert_clear(deck)
    save(tmp_path / "me.jpg", face("kiss").transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    assert cli("judge", "me.jpg", "--deck", "Chez Zoé", "--json").json["faces"][0]["card"] == "3-r-d"

    shutil.copy(ran.json["file"], tmp_path / "standard.zip")
    monkeypatch.setenv("FACETOP_HOME", str(tmp_path / "cousins"))
    for _ in range(2):
        assert cli("deck", "import", "standard.zip").status == 0
    assert deck_keys() == ["standard 1", "standard 1-2"]
    assert [(card, card.name, card.embedding) for card in open_deck("standard 1")] == [
        (c, c.name, c.embedding) for c in deck
    ]


def test_warnings(cli, family):
    save(family / "room.jpg", face(None))
    save(family / "blank.jpg", face("rest"))
    for name, card in (("twin", "kiss"), ("x", "gape"), ("y", "gape")):
        save(family / f"{name}.jpg", face(card).rotate(2))
    ran = cli("deck", "import", family, "--json")
    assert (ran.status, len(ran.json["cards"])) == (0, 7)
    assert ran.err.splitlines() == ran.json["warnings"] == [
        '"blank" shows a face at rest. Try a bolder grimace.',
        "room.jpg shows no face. Use a photo taken from the front.",
        "These are too alike to judge, so keep one: 1 Papa, x, y.",
        '"3 R&D" and "twin" are too alike to judge. Change or remove one.',
    ]  # fmt: skip


def test_a_broken_photo_is_bad_input_and_too_few_or_too_many_cards_make_no_deck(cli, family):
    (family / "broken.jpg").write_text("oops")
    ran = cli("deck", "import", family, "--out", "a.facedeck")
    assert ran.status == 2 and "broken.jpg is not a photo" in ran.err and "has 4 cards" in ran.out
    (family / "1 Papa.JPG").unlink()
    assert "needs 4 cards with a grimace, and this has 3" in cli("deck", "import", family).err
    for number in range(200):
        (family / f"{number}.jpg").touch()
    assert "200 cards at most" in cli("deck", "import", family).err
    assert "Too few cards were found" in cli("deck", "import", family / "rest.jpg").err
    assert deck_keys() == []


@pytest.mark.parametrize(
    ("seed", "wood", "border"),
    [(0, (70, 110, 160), "white"), (1, (200, 215, 225), "white"), (2, (40, 50, 70), "#6d28c9")],
    ids=["oak", "white on birch", "purple on walnut"],
)
def test_cards_on_a_table_any_way_up(tmp_path, seed, wood, border):
    pictures = [*map(face, CLEAR), face(None), face("smile"), face("star"), *map(face, CLEAR[:2])]
    draft = draft_from(save(tmp_path / "table.jpg", table(pictures, seed, wood, border)))
    assert [card.name for card in draft.cards] == [f"Card {number}" for number in (1, 2, 3, 4, 6, 7, 8, 9)]
    assert draft.left_out == ["Card 5 shows no face. Use a photo taken from the front."]
    assert_clear(draft.cards[:4])
    assert {card.recipe.mouth for card in draft.cards[4:6]} <= {"grin", "smile"}
    assert {card.recipe.head for card in draft.cards} == {"straight"}


def test_a_boxed_card_keeps_its_colour(tmp_path):
    colours = ["red", "blue", "blue", "yellow", "green"]
    pictures = [background(colour).resize((320, 320)) for colour in colours]
    for picture, card in zip(pictures, (*CLEAR, "gape"), strict=True):
        picture.paste(face(card).crop((80, 30, 240, 290)).resize((136, 221)), (92, 60))
    assert [card.colour for card in draft_from(save(tmp_path / "t.jpg", table(pictures))).cards] == colours


def test_a_photo_deck_prints_both_sets(cli, qapp, family, tmp_path):
    need("pdftoppm", "pdftotext")
    cli("deck", "import", family)
    assert cli("deck", "print", "cartes é.pdf", "--deck", "Chez Zoé", "--paper", "Letter").status == 0
    text = subprocess.check_output(["pdftotext", "cartes é.pdf", "-"], text=True)
    assert [text.count(name) for name in ("Mamie", "R&D", "Léo", "\f")] == [2, 2, 2, 2]
    subprocess.run(["pdftoppm", "-r", "20", "cartes é.pdf", "page"], check=True)
    white, purple = map(Image.open, sorted(tmp_path.glob("page*")))
    assert white.size == (170, 220) and ImageChops.difference(white, purple).getbbox()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda index: index.update(version=9), "format 9, from a newer facetop"),
        (lambda index: index["cards"][0].update(id="../x"), "damaged"),
        (lambda index: index["cards"][0].update(id=index["cards"][1]["id"]), "damaged"),
        (lambda index: index["cards"][0].update(embedding=[0] * 23), "damaged"),
        (lambda index: index["cards"][0].update(parts={}), "damaged"),
    ],
)
def test_a_deck_file_that_could_not_be_played_is_refused(tmp_path, request, change, message):
    with (
        zipfile.ZipFile(request.config.rootpath / "tests/samples/deck-v1.facedeck") as good,
        zipfile.ZipFile(tmp_path / "a.facedeck", "w") as bad,
    ):
        index = json.loads(good.read("deck.json"))
        change(index)
        for name in good.namelist():
            bad.writestr(name, json.dumps(index) if name == "deck.json" else good.read(name))
    with pytest.raises(FacetopError, match=message):
        read_deck(tmp_path / "a.facedeck")


def test_names_are_safe_on_every_system():
    assert [safe_name(name) for name in ("../a:b*", "CON", "", "Zoe\u0301.")] == [
        "a b",
        "CON_",
        "deck",
        "Zoé",
    ]


def test_a_deck_keeps_its_identity_and_another_of_that_name_has_its_own(cli, tmp_path):
    identities = []
    for _ in range(2):
        cli("deck", "import", photos(tmp_path / "ours"))
        identities += [open_deck("ours").identity, open_deck("ours").identity]
        deck_path("ours").unlink()
    assert identities[0] == identities[1] != identities[2] == identities[3]
