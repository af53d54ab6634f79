"""Training never runs blind: bad faces are named, and a worse model is not saved unasked."""

import io
import shutil

import pytest

from facetop.deck.files import open_deck
from facetop.judge import library
from facetop.training import check
from tests.kit import face, lopsided, save


def lay_out(folder, **labels):
    """For each label, what its photos show."""
    for label, shown in labels.items():
        for number, card in enumerate(shown):
            save(folder / label / f"{number}.jpg", face(card).rotate(number))
    return folder


def copy(people, photo, folder):
    folder.mkdir(parents=True)
    for person in people:
        shutil.copy(person / photo, folder / f"{person.name}.jpg")


def strangers_given_a_card(ran):
    return [ran.json["check"][when]["strangers_given_a_card"]["hits"] for when in ("before", "after")]


def test_real_resting_photos_under_sad_are_named_and_teach_nothing(cli, faces, tmp_path):
    people = sorted((faces / "london").iterdir())
    copy(people[:3], "rest.jpg", tmp_path / "data/sad")
    copy(people[3:7], "rest.jpg", tmp_path / "data/rest")
    copy(people[3:7], "smiling.jpg", tmp_path / "data/grin")
    ran = cli("train", "data", "--json")
    assert sum('"sad", but nothing has moved' in line for line in ran.json["doubted"]) == 3
    before, after = strangers_given_a_card(ran)
    assert ran.json["model"] and after <= before


def test_real_swapped_folders_are_named_and_give_no_model(cli, faces, tmp_path):
    people = sorted((faces / "london").iterdir())[:4]
    copy(people, "rest.jpg", tmp_path / "data/smile")
    copy(people, "smiling.jpg", tmp_path / "data/rest")
    ran = cli("train", "data")
    assert (ran.status, ran.err.count("is labelled"), library.names()) == (2, 8, [])


def test_what_would_harm_strangers_is_learnt_less_boldly(cli, tmp_path):
    ran = cli("train", lay_out(tmp_path / "data", sad=["rest"] * 3, kiss=["kiss"] * 3), "--insist", "--json")
    before, after = strangers_given_a_card(ran)
    assert ran.status == 0 and after <= before and "learnt less than it could" in ran.err


def test_a_worse_model_is_saved_only_when_asked_for(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(check, "TEMPERS", check.TEMPERS[:1])  # as when no milder form helps
    lay_out(tmp_path / "data", sad=["rest"] * 3, kiss=["kiss"] * 3)
    ran = cli("train", "data", "--insist")
    assert (ran.status, library.names()) == (2, [])
    assert "other people at rest" in ran.err and "--keep-worse" in ran.err
    ran = cli("train", "data", "--insist", "--keep-worse", "--json")
    before, after = strangers_given_a_card(ran)
    assert (ran.status, library.names()) == (0, ["data.npz"]) and after > before and ran.json["worse"]


def test_people_are_kept_back_whole_and_a_model_is_found_by_name(cli, tmp_path):
    for person in ("Ana", "Zoé"):
        lay_out(tmp_path / "zoe" / person, rest=["rest"] * 2, kiss=["kiss"], grin=["grin"])
    ran = cli("train", "zoe", "--json")
    assert (ran.json["check"]["held_out"], ran.json["check"]["after"]["own"]) == (
        "people",
        {"hits": 4, "total": 4},
    )
    save(tmp_path / "new/tongue/a.jpg", face("tongue"))
    assert cli("evaluate", "new", "--model", "zoe").status == 0
    ran = cli("evaluate", "new", "--model", "zoo")
    assert ran.status == 2 and "one of: zoe" in ran.err


def test_alone_says_how_many_cards_are_lost(cli, tmp_path):
    ran = cli("train", lay_out(tmp_path / "data", rest=["rest"], kiss=["kiss"]), "--alone")
    assert ran.status == 0 and "61 of the 62 cards can never be won" in ran.err


def test_labels_are_taken_as_people_type_them(cli, tmp_path):
    labels = {
        "Clin d'oeil": ["wink"],
        "Pas possible!": ["surprise"],
        "tete d orage": ["angry"],
        "Repos": ["rest"],
    }
    ran = cli("evaluate", lay_out(tmp_path / "data", **labels), "--json")
    assert (ran.status, sorted(ran.json["cards"])) == (0, ["angry", "surprise", "wink"])


@pytest.mark.parametrize(
    ("flags", "typed", "new"),
    [((), None, False), ((), "n\n", False), ((), "y\n", True), (("--new", "Puf"), None, True)],
)
def test_a_label_close_to_a_known_one_is_asked_about(cli, tmp_path, monkeypatch, flags, typed, new):
    data = lay_out(tmp_path / "data" / "Ana", rest=["rest"], kiss=["kiss"]).parent
    for number in range(2):
        save(data / f"Ana/puf/{number}.jpg", lopsided("puff").rotate(number))
    if typed:
        keyboard = io.StringIO(typed)
        keyboard.isatty = lambda: True
        monkeypatch.setattr("sys.stdin", keyboard)
    ran = cli("train", data, *flags, "--json")
    assert (ran.status, bool(ran.json["deck"])) == (0 if new else 2, new)
    assert ran.err.count("Is it a new grimace?") == bool(typed)
    assert len(open_deck("data")["puf"].examples) == 2 if new else 'Did you mean "puff"?' in ran.err
