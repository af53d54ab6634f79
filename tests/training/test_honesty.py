"""`train` learns what it is told, and its figures can be trusted."""

import csv
import shutil

import pytest
from sklearn.metrics import confusion_matrix

from facetop.deck.files import deck_keys, open_deck
from facetop.judge import library
from tests.kit import User, bgr, face, film, lopsided, save
from tests.training.people import lay_out, shot

PLAIN = {card: card for card in ("rest", "grin", "kiss")}


def own(ran):
    return [tuple(ran.json["check"][when]["own"].values()) for when in ("before", "after")]


def test_held_out_faces_are_never_filtered_and_evaluate_agrees(cli, tmp_path):
    data = lay_out(tmp_path / "data", PLAIN)
    save(data / "Zoé/kiss/misfiled.jpg", shot("sleep", 0))
    save(data / "Zoé/kiss/room.jpg", face(None))
    ran = cli("train", data, "--json")
    assert own(ran)[1] == (6, 8) and "misfiled.jpg" in ran.json["doubted"][0]
    assert (
        cli(
            "train", shutil.copytree(data, "others", ignore=shutil.ignore_patterns("Zoé")), "--out", "m.npz"
        ).status
        == 0
    )
    scored = cli("evaluate", data, "--model", "m.npz", "--json").json
    assert (scored["right"], scored["predictions"]) == (
        ran.json["check"]["after"]["own"],
        ran.json["predictions"],
    )


def test_train_and_test_folders_are_a_split(cli, tmp_path):
    grimaces = {**PLAIN, "lopsided": lopsided("puff")}
    lay_out(tmp_path / "data/train", grimaces, ["Ana"], 3)
    lay_out(tmp_path / "data/test", grimaces, ["Ana"], 2, first=4)
    save(tmp_path / "data/test/Ana/grin/misfiled.jpg", shot("gape", 0))
    shutil.copy(tmp_path / "data/test/Ana/kiss/4.jpg", tmp_path / "data/train/Ana/kiss/copy.jpg")
    ran = cli("train", "data/train", "data/test", "--json")
    assert (ran.json["check"]["held_out"], ran.json["faces"], own(ran)) == ("split", 12, [(6, 9), (8, 9)])
    assert "1 training face is among the test faces too" in ran.err
    for source in ("data", "data/test"):
        scored = cli("evaluate", source, "--deck", "data", "--json").json
        assert (scored["right"], scored["confusion"]) == ({"hits": 8, "total": 9}, ran.json["confusion"])


def test_a_repeated_label_is_believed_and_still_named(cli, tmp_path):
    """This person's grin looks like disgust."""
    lay_out(tmp_path / "data", {"rest": "rest", "grin": "disgust"}, ["Ana"], 4)
    ran = cli("train", "data", "--json")
    assert (
        ran.status == 0
        and len(ran.json["believed"]) == 4
        and 'looks like "disgust"' in ran.json["doubted"][0]
    )
    other = save(tmp_path / "other.jpg", shot("disgust", 7).resize((260, 260)))
    judged = cli(
        "judge", other, "--neutral", "data/Ana/rest/0.jpg", "--model", "data", "--card", "grin", "--json"
    )
    assert judged.json["faces"][0]["target"]["match"]


@pytest.mark.parametrize(
    "misfiled",
    [
        {"kiss": ["sleep"]},  # once
        {"kiss": ["grin", "grin"]},  # twice, but they are like another label
        {"sad": ["rest"] * 3},  # nothing has moved
        {"gape": ["sleep"] * 3, "sleep": ["gape"] * 3},  # two folders are swapped
    ],
    ids=str,
)
def test_misfiled_photos_are_not_believed(cli, tmp_path, misfiled):
    data = lay_out(tmp_path / "data", PLAIN, ["Ana"], 3)
    for label, shown in misfiled.items():
        for number, card in enumerate(shown):
            save(data / f"Ana/{label}/wrong{number}.jpg", shot(card, 4 + number))
    ran = cli("train", data, "--json")
    count = sum(map(len, misfiled.values()))
    assert (len(ran.json["doubted"]), ran.json["believed"], ran.json["faces"]) == (count, [], 9)
    assert ran.json["model"] and not ran.json["worse"]


def test_a_repeated_label_is_not_believed_against_other_people_or_on_a_copy(cli, tmp_path):
    data = lay_out(tmp_path / "data", PLAIN, ["Bo", "Cy"])
    lay_out(data, {"rest": "rest", "kiss": "gape"}, ["Ana"], first=4)
    save(data / "Ana/tongue/1.jpg", shot("sleep", 0))
    shutil.copy(data / "Ana/tongue/1.jpg", data / "Ana/tongue/1 copy.jpg")
    ran = cli("train", data, "--json")
    assert (len(ran.json["doubted"]), ran.json["believed"]) == (4, [])


def test_a_person_who_makes_a_new_grimace_in_their_own_way_is_named_and_learnt(cli, tmp_path):
    data = lay_out(tmp_path / "data", {"rest": "rest", "silly": "tongue"}, copies=1)
    lay_out(data, {"rest": "rest", "silly": "sleep"}, ["Al"], 1, first=5)
    ran = cli("train", data, "--json")
    assert len(ran.json["believed"]) == 1 and len(open_deck("data")["silly"].examples) == 4


def test_training_again_adds_no_take_twice(cli, tmp_path):
    lay_out(tmp_path / "data", {"rest": "rest", "silly": "tongue"}, ["Ana"])
    cli("train", "data")
    assert "nothing new to learn" in cli("train", "data", "--deck", "data").err
    save(tmp_path / "data/Ana/silly/new.jpg", shot("tongue", 6))
    cli("train", "data", "--deck", "data")
    assert len(open_deck("data-2")["silly"].examples) == 3


def test_rest_under_another_name_makes_no_card(cli, tmp_path):
    lay_out(tmp_path / "data", {"Class 1": "rest", "Class 2": "tongue"}, ["Ana"])
    ran = cli("train", "data")
    assert '"Class 1" mostly shows a face at rest' in ran.err and open_deck("data").ids[62:] == ("class-2",)


def test_new_labels_are_cross_validated(cli, tmp_path):
    data = lay_out(tmp_path / "data", {"rest": "rest", "silly": "tongue"}, copies=1)
    save(data / "Bo/unique/1.jpg", shot("sleep", 0, 1))
    cards = cli("evaluate", data, "--fit", "on-top", "--json").json["cards"]
    assert [tuple(rates["accepted"].values()) for rates in cards.values()] == [(3, 3), (0, 1)]


def test_a_test_side_needs_no_mark_on_the_other_faces(cli, tmp_path):
    lay_out(tmp_path / "ours", PLAIN, ["Ana"], 1)
    lay_out(tmp_path / "test", PLAIN, ["Ana"], 1, first=4)
    ran = cli("train", "ours", "test", "--json")
    assert (ran.json["check"]["held_out"], ran.json["faces"]) == ("split", 3)


def test_a_stray_photo_is_no_take_of_a_new_card(cli, tmp_path):
    data = lay_out(tmp_path / "data", {"rest": "rest", "lopsided": lopsided("puff")}, ["Ana"], 3)
    save(data / "Ana/lopsided/stray.jpg", shot("gape", 0))
    ran = cli("train", data)
    assert "stray.jpg" in ran.err and len(open_deck("data")["lopsided"].examples) == 3


def test_a_new_card_takes_no_standard_one_away(cli, tmp_path):
    ran = cli("train", lay_out(tmp_path / "data", {"rest": "rest", "happy": "grin"}), "--json")
    assert ran.json["warnings"][0].startswith('"happy" is much like the standard card "Say Cheese')
    photo, rest = save(tmp_path / "a.jpg", shot("grin", 5)), ("--neutral", "data/Ana/rest/0.jpg")

    def target(card, deck):
        return cli("judge", photo, *rest, "--deck", deck, "--card", card, "--json").json["faces"][0]["target"]

    assert target("grin", "data") == target("grin", "standard")
    assert target("grin", "data")["match"] and target("happy", "data")["match"]


def test_evaluate_leaves_out_a_decks_own_takes(cli, tmp_path):
    for card in ("gape", "grin", "kiss", "sleep"):
        save(tmp_path / f"family/my {card}/1.jpg", shot(card, 0))
    cli("deck", "import", "family")
    assert "made from all" in cli("evaluate", "family", "--deck", "family").err
    save(tmp_path / "family/my kiss/2.jpg", shot("kiss", 5).resize((280, 280)))
    ran = cli("evaluate", "family", "--deck", "family", "--json")
    assert ran.json["right"] == {"hits": 1, "total": 1} and "4 faces are left out" in ran.err


def test_one_persons_videos_are_held_out_whole(cli, tmp_path):
    for card in PLAIN:
        (tmp_path / "data" / card).mkdir(parents=True)
        for number in range(2):
            film(tmp_path / f"data/{card}/{number}.avi", (bgr(shot(card, 3 * number)), 0.6))
    ran = cli("train", "data", "--json")
    assert own(ran)[1] == (9, 9) and all("1.avi" in one["file"] for one in ran.json["predictions"])


def test_predictions_and_features_come_out_as_tables(cli, tmp_path):
    data = lay_out(tmp_path / "data", PLAIN, ["=Ana", "Zoé"], 1)
    save(data / "Zoé/kiss/misfiled.jpg", shot("sleep", 0))
    scored = cli("evaluate", data, "--json", "--predictions", "each.csv").json
    with (tmp_path / "each.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["person"], row["predicted"]) for row in rows if row["right"] == "False"] == [
        ("Zoé", "sleep")
    ]
    assert rows[0]["person"] == "'=Ana"
    labels, predicted = ([row[column] for row in rows] for column in ("label", "predicted"))
    assert scored["confusion"] == {
        "labels": ["grin", "kiss", "rest", "sleep"],
        "matrix": confusion_matrix(labels, predicted).tolist(),
    }
    assert cli("features", data, "--out", "each.csv").status == 2
    assert [cli("features", data).status for _ in range(2)] == [0, 0]
    with (tmp_path / "faces.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["label"] for row in rows if float(row["mouth.grin"]) > 0.5] == ["grin", "grin"]
    assert (len(rows), len(rows[0])) == (7, 84)


def test_one_run_has_one_name_and_is_one_choice(cli, qtbot, tmp_path):
    lay_out(tmp_path / "ours", PLAIN, ["Ana"])
    cli("train", "ours")
    lay_out(tmp_path / "ours", {"lopsided": lopsided("puff")}, ["Ana"])
    cli("train", "ours")
    assert (library.names(), deck_keys()) == (["ours-2.npz", "ours.npz"], ["ours-2"])
    user = User(qtbot)

    def chosen():
        return user.context.deck.key, user.context.settings.get("model", "")

    user.click("decks")
    for box, value, wanted in (
        ("deck", "ours-2", ("ours-2", "ours-2.npz")),
        ("deck", "standard", ("standard", "")),
        ("model", "ours.npz", ("standard", "ours.npz")),
        ("model", "ours-2.npz", ("ours-2", "ours-2.npz")),
        ("model", "", ("ours-2", "")),
    ):
        user.choose(box, value)
        assert chosen() == wanted


def test_out_replaces_the_model_and_its_deck_together(cli, tmp_path):
    lay_out(tmp_path / "ours", {**PLAIN, "lopsided": lopsided("puff")}, ["Ana"])
    for _ in range(2):
        assert cli("train", "ours", "--out", "mine.npz", "--json").json["deck"] == "mine.facedeck"
    assert library.find_both("mine.facedeck", None)[1].fitted_on
    assert "--out names the model" in cli("train", "ours", "--out", "mine.facedeck").err
