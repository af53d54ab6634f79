"""The contract of `facetop judge` and `facetop deck list`."""

import os
import sys

import pytest
from PIL import Image, ImageOps

from facetop.deck import COLOURS, PARTS
from tests.kit import CLEAR, face, film, photos, python, save


def side_by_side(*cards):
    picture = Image.new("RGB", (320 * len(cards), 320))
    for place, card in enumerate(cards):
        picture.paste(face(card), (320 * place, 0))
    return picture


def test_each_photo_gives_one_line_of_the_agreed_shape(cli, tmp_path):
    photos(tmp_path)
    ran = cli(
        "judge", *(f"{c}.jpg" for c in (*CLEAR, "rest")), "--neutral", "rest.jpg", "--card", "sleep", "--json"
    )
    assert (ran.status, ran.err) == (0, "")
    assert [(line["file"], line["faces"][0]["card"]) for line in ran.lines] == [
        (f"{c}.jpg", c) for c in (*CLEAR, "rest")
    ]
    assert [line["faces"][0]["target"]["match"] for line in ran.lines] == [False, False, False, True, False]
    assert list(ran.lines[2]) == ["file", "faces"]
    (kiss,) = ran.lines[2]["faces"]
    assert list(kiss) == ["id", "box", "card", "parts", "top", "target"]
    assert kiss["parts"] == {"brows": "rest", "eyes": "open", "mouth": "kiss", "head": "straight"}
    scores = [rank["score"] for rank in kiss["top"]]
    assert (len(scores), kiss["top"][0]["card"]) == (5, "kiss")
    assert scores == sorted(scores, reverse=True) and 0 <= scores[-1] < scores[0] <= 100
    assert (kiss["target"]["card"], kiss["target"]["hint"]) == ("sleep", "Close both eyes")
    x, y, width, height = kiss["box"]
    assert x + width / 2 == pytest.approx(160, abs=10) and y < 160 < y + height and 100 < width < 200


def test_faces_come_left_to_right(cli, tmp_path):
    save(tmp_path / "a.jpg", side_by_side("kiss", "gape", "grin"))
    faces = cli("judge", "a.jpg", "--json").json["faces"]
    assert [(one["id"], one["box"][0] // 320, one["card"]) for one in faces] == [
        (0, 0, "kiss"),
        (1, 1, "gape"),
        (2, 2, "grin"),
    ]
    assert "target" not in faces[0]


def test_either_eye_may_wink(cli, tmp_path):
    save(tmp_path / "a.jpg", face("wink"))
    save(tmp_path / "b.jpg", ImageOps.mirror(face("wink")))
    ran = cli("judge", "a.jpg", "b.jpg", "--card", "wink", "--json")
    assert [line["faces"][0]["target"]["match"] for line in ran.lines] == [True, True]


def test_a_video_gives_a_line_a_frame_and_its_text_only_the_changes(cli, tmp_path):
    film(tmp_path / "v.avi", ("rest", 0.5), ("gape", 1), (None, 0.5))
    lines = cli("judge", "v.avi", "--json").lines
    assert [line["time_s"] for line in lines] == [frame / 10 for frame in range(20)]
    assert [[one["card"] for one in lines[at]["faces"]] for at in (3, 13, 18)] == [["rest"], ["gape"], []]
    text = cli("judge", "v.avi").out.splitlines()
    assert (text[0], text[-1]) == ("v.avi 0.00 s: rest", "v.avi 1.50 s: no face") and len(text) < 7


def test_bad_files_are_named_and_the_rest_are_judged(cli, tmp_path):
    photos(tmp_path, ("grin", "kiss"))
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "grin.jpg").read_bytes()[:3000])
    (tmp_path / "words.jpg").write_text("hello")
    (tmp_path / "folder").mkdir()
    ran = cli(
        "judge", "grin.jpg", "gone.jpg", "empty.jpg", "cut.jpg", "words.jpg", "folder", "kiss.jpg", "--json"
    )
    assert ran.status == 2
    assert [line["faces"][0]["card"] for line in ran.lines] == ["grin", "kiss"]
    assert [line.split(". ")[0] for line in ran.err.splitlines()] == [
        "gone.jpg does not exist",
        "empty.jpg is empty",
        "cut.jpg is damaged or cut off",
        "words.jpg is not a photo or a video that I can read",
        "folder is a folder",
    ]


def test_no_face_is_a_result_but_no_resting_face(cli, tmp_path):
    save(tmp_path / "room.png", face(None))
    ran = cli("judge", "room.png", "--json")
    assert (ran.status, ran.json) == (0, {"file": "room.png", "faces": []})
    assert "No face was found in room.png" in ran.err
    ran = cli("judge", "room.png", "--neutral", "room.png", "--json")
    assert (ran.status, ran.out) == (2, "") and "room.png shows no face" in ran.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["judge", "a.jpg", "--card", "kis"], 'Did you mean "kiss"?'),
        (["judge", "a.jpg", "--card", ""], 'There is no card ""'),
        (["judge", "a.jpg", "--deck", "nope"], 'There is no deck "nope"'),
        (["judge", "a.jpg", "--model", "nope.npz"], "nope.npz does not exist"),
        (["judge", "a" * 300], "File name too long" if sys.platform != "win32" else "does not exist"),
        (["judge"], "required: FILE"),
        (["--source", "nope.mp4"], "nope.mp4 does not exist"),
        (["deck", "print", "nowhere/cards.pdf"], "nowhere does not exist"),
        (["deck", "print", "."], "is a folder or a device"),
        (["record", "--take", "nan"], "give a number from"),
    ],
)
def test_bad_input_exits_with_2(cli, qapp, arguments, message):
    ran = cli(*arguments)
    assert (ran.status, ran.out) == (2, "") and message in ran.err


def test_french_by_flag_on_either_side_or_by_the_system(cli, tmp_path, monkeypatch):
    photos(tmp_path, ["kiss"])
    target = cli("--lang", "fr", "judge", "kiss.jpg", "--card", "sleep", "--json").json["faces"][0]["target"]
    assert (target["card"], target["hint"]) == ("sleep", "Ferme les deux yeux")
    assert "Gros bisou" in cli("deck", "list", "--lang", "fr").out
    monkeypatch.setenv("LC_ALL", "fr_CA.UTF-8")
    assert "Gros bisou" in cli("deck", "list").out
    assert "Big Kiss" in cli("--lang", "en", "deck", "list").out


def test_deck_list(cli):
    cards = cli("deck", "list", "--json").json
    assert len({card["id"] for card in cards}) == 62
    assert {card["colour"] for card in cards} == set(COLOURS)
    assert all(
        list(card) == ["id", "name", "colour", "parts"] and list(card["parts"]) == list(PARTS)
        for card in cards
    )


def test_a_fresh_process_prints_no_native_chatter_whatever_the_names(tmp_path):
    photo = save(tmp_path / "été 表情" / "-bisou à 100%d.JPG", face("kiss"))
    # Not UTF-8, as on an old memory stick. Handed to OpenCV as it is, this name crashes the process.
    name = os.fsdecode(b"\xe9t\xe9.avi") if sys.platform == "linux" else "été 表情.avi"
    video = film(tmp_path / "v.avi", ("gape", 0.1)).rename(tmp_path / name)
    ran = python("-m", "facetop", "judge", photo, video, "--json")
    assert (ran.status, ran.err) == (0, "")
    assert [(line["file"], line["faces"][0]["card"]) for line in ran.lines] == [
        (str(photo), "kiss"),
        (str(video), "gape"),
    ]


def test_holds_names_each_card_that_practice_would_award(cli, tmp_path):
    film(tmp_path / "a.avi", ("rest", 2.5), ("kiss", 3), ("rest", 1), ("kiss", 1.5), ("grin", 0.6))
    lines = cli("judge", "a.avi", "--holds", "--json").lines
    assert [(line["file"], line["card"], round(line["time_s"])) for line in lines] == [
        ("a.avi", "kiss", 4),
        ("a.avi", "kiss", 8),
    ]
    assert all(set(line) == {"file", "time_s", "card", "score"} and line["score"] > 70 for line in lines)
    ran = cli("judge", "a.avi", "--holds", "--card", "grin")
    assert (ran.status, ran.out) == (0, "") and "No card was held" in ran.err


def test_holds_refuses_a_photo(cli, tmp_path):
    ran = cli("judge", photos(tmp_path) / "kiss.jpg", "--holds")
    assert ran.status == 2 and "Give a video" in ran.err
