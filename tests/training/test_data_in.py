"""Data as people have it: layouts, zips, videos and recordings; and the cache."""

import io
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from facetop import paths, privacy
from facetop.deck.files import open_deck
from facetop.errors import FacetopError
from facetop.judge import library
from facetop.training import load_faces, measuring
from facetop.training.listing import entries
from tests.kit import bgr, everything_in, face, film, lopsided, save
from tests.training.people import lay_out, shot

LAYOUTS = {
    "card/person": {"kiss/Ana/1.jpg": "Ana kiss", "rest/Ana/1.jpg": "Ana rest", "fish/Bo/1.jpg": "Bo fish"},
    "person/card.jpg": {
        "Ana/rest.jpg": "Ana rest",
        "Ana/kiss 2.jpg": "Ana kiss",
        "Ana/face1.jpg": "Ana face1",
        "Ana/fishlips_3.jpg": "Ana fishlips",
        "Ana/IMG_2024.jpg": "Ana ",
    },
    "card/name.jpg": {
        "happy/smile_01.jpg": " happy",
        "happy/smile_02.jpg": " happy",
        "kiss/rest.jpg": " kiss",
    },
    "videos": {"kiss.mp4": " kiss", "fish (2).MOV": " fish", "VID_20261231.mp4": " ", "holiday.jpg": " "},
    "split": {
        "Train/kiss/1.jpg": " kiss train",
        "val/kiss/1.jpg": " kiss test",
        "test/Bo/kiss/1.jpg": "Bo kiss test",
    },
    "split in each": {
        "kiss/train/1.jpg": " kiss train",
        "grin/train/1.jpg": " grin train",
        "grin/test/1.jpg": " grin test",
        "kiss/test/1.jpg": " kiss test",
    },
    "Val is a name": {"Val/kiss/1.jpg": "Val kiss", "Ana/train/1.jpg": "Ana train"},
    "wrapped": {"all/photos/Ana/kiss/1.jpg": "Ana kiss", "all/photos/Bo/kiss/1.jpg": "Bo kiss"},
    "Teachable Machine": {"Class 1-!-0.jpg": " Class 1", "Zoé-!-12.jpg": " Zoé"},
    "unpacked samples": {"Class 1-samples/0.jpg": " Class 1", "kiss-samples (1)/0.jpg": " kiss"},
}


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def jpeg(image):
    image.save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def described(source, root):
    return {
        one.path.relative_to(root).as_posix(): f"{one.person} {one.label}" + f" {one.split}" * bool(one.split)
        for one in entries(source)
    }


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_means_the_same_in_a_folder_and_in_a_zip(tmp_path, layout):
    files = LAYOUTS[layout]
    for name in (*files, "manifest.json"):
        (tmp_path / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "data" / name).touch()
    assert described(tmp_path / "data", tmp_path / "data") == files
    for outer in ("", "data/"):
        members = dict.fromkeys(
            [*(outer + name for name in files), "__MACOSX/a/._1.jpg", "manifest.json"], ""
        )
        assert described(zipped(tmp_path / "data.zip", members), tmp_path / "data.zip" / outer) == files


def test_a_zip_among_folders_counts_as_one_and_folders_given_together_are_labels(tmp_path):
    for person in ("Ana", "Bo"):
        zipped(tmp_path / f"{person}.zip", {f"{person}/happy/1.jpg": ""})
    assert [(one.person, one.label) for one in entries(tmp_path)] == [("Ana", "happy"), ("Bo", "happy")]
    zipped(tmp_path / "day 1.zip", {"Cy/kiss/1.jpg": ""})
    assert ("Cy", "kiss") in [(one.person, one.label) for one in entries(tmp_path)]
    photo = save(tmp_path / "hippo/1.jpg", face(None))
    assert [entries(photo.parent, alone=alone)[0].label for alone in (True, False)] == ["", "hippo"]


def test_a_macs_zip_keeps_its_accents(tmp_path):
    data = zipped(tmp_path / "a.zip", {"ZoXX/kiss/1.jpg": "", "Bo/kiss/1.jpg": ""}).read_bytes()
    (tmp_path / "a.zip").write_bytes(data.replace(b"ZoXX", "Zoé".encode()))
    assert [entry.person for entry in entries(tmp_path / "a.zip")] == ["Bo", "Zoé"]


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"model.json": "", "weights.bin": ""}, "holds a trained model"),
        ({"notes.txt": ""}, "holds no photos"),
        ({"a/b/c/1.jpg": "", "d/e/f/1.jpg": ""}, "too many folders deep"),
        (None, "is damaged"),
    ],
)
def test_a_zip_that_cannot_be_used_says_why(tmp_path, members, message):
    path = zipped(tmp_path / "a.zip", members or {"kiss/1.jpg": ""})
    if members is None:
        path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(FacetopError, match=message):
        entries(path)


def test_teachable_machines_zips_make_cards(cli, tmp_path):
    (tmp_path / "downloads").mkdir()
    for label, shown in {"Neutral": "rest", "Class 2": lopsided("puff"), "cheese": "grin"}.items():
        pictures = {f"{number}.jpg": jpeg(shot(shown, number).resize((224, 224))) for number in range(3)}
        zipped(
            tmp_path / f"downloads/{label}-samples.zip",
            pictures | {"9.jpg": "oops"} if label == "cheese" else pictures,
        )
    ran = cli("train", "downloads", "--json")
    assert ran.json["faces"] == 9 and str(Path("cheese-samples.zip/9.jpg")) in ran.json["skipped"][0]
    assert [(card.name, len(card.examples)) for card in open_deck("downloads")][62:] == [
        ("cheese", 3),
        ("Class 2", 3),
    ]
    assert list(load_faces(tmp_path / "downloads/Class 2-samples.zip").target) == ["Class 2"] * 3


def test_videos_and_recordings_make_new_cards(cli, tmp_path, monkeypatch):
    (tmp_path / "data/Ana").mkdir(parents=True)
    cheek, brow = bgr(lopsided("puff")), bgr(lopsided("owl"))
    film(tmp_path / "data/Ana/rest.avi", ("rest", 0.6))
    film(tmp_path / "data/Ana/lopsided.avi", ("rest", 0.2), (cheek, 0.6), (None, 0.2), (cheek, 2))
    film(tmp_path / "v.avi", ("rest", 1.1), (brow, 1.2))
    ran = cli(
        "record", "data/Bo", "--source", "v.avi", "--cards", "Un sourcil", "--ready", 0.5, "--take", 0.5
    )
    assert "Un sourcil: pull your own grimace" in ran.err
    assert 'Did you mean "kiss"?' in cli("record", "a", "--source", "v.avi", "--cards", "kis").err
    monkeypatch.setattr(measuring, "LONGEST_VIDEO_S", 1.5)
    monkeypatch.setattr("facetop.training.reading.LONGEST_VIDEO_S", 1.5)
    ran = cli("train", "data")
    assert ran.status == 0 and "no face in 1 of 9 frames" in ran.err and "Only the first minute" in ran.err
    assert [card.name for card in open_deck("data")][62:] == ["Un sourcil", "lopsided"]
    for image, card in ((lopsided("puff"), "lopsided"), (lopsided("owl"), "un-sourcil")):
        photo, rest = save(tmp_path / "a.jpg", shot(image, 5)), save(tmp_path / "r.jpg", face("rest"))
        assert cli("judge", photo, "--neutral", rest, "--deck", "data").out.startswith(f"{photo}: {card} ")


@pytest.mark.parametrize(("parent", "shown"), [("people", "grin"), ("holiday", "rest")])
def test_folders_named_after_people_are_asked_about(cli, tmp_path, monkeypatch, parent, shown):
    save(tmp_path / parent / "ana/1.jpg", shot(shown, 0))
    save(tmp_path / parent / "ana/2.jpg", shot("grin", 1))
    ran = cli("train", parent)
    assert (ran.status, library.names()) == (2, []) and "named after people" in ran.err
    with pytest.raises(FacetopError, match="named after people"):
        load_faces(parent)
    assert list(load_faces(parent, new=["ana"]).target) == ["ana"] * 2
    (keyboard := io.StringIO("y\n")).isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    assert cli("train", parent).status == 0 and "ana" in open_deck(parent)


def test_real_folders_of_one_person_each_are_not_grimaces(cli, faces, tmp_path):
    people = sorted((faces / "london").iterdir())[:3]
    for person in people:
        (tmp_path / "cousins" / person.name).mkdir(parents=True)
        shutil.copy(person / "smiling.jpg", tmp_path / "cousins" / person.name / "1.jpg")
    assert "named after people" in cli("train", "cousins").err
    for person in people:
        for label, photo in (("glum", "rest.jpg"), ("merry", "smiling.jpg")):
            for folder in (f"inside out/{label}/{person.name}", f"right/{person.name}/{label}"):
                (tmp_path / folder).mkdir(parents=True)
                shutil.copy(person / photo, tmp_path / folder / "1.jpg")
    assert "named after people" in cli("train", "inside out").err
    assert list(load_faces("right").target_names) == ["glum", "merry"]


def test_folders_of_one_real_persons_several_grimaces_are_not_grimaces(faces, tmp_path):
    for person, photos in (("ana", ("lip_press", "nose_wrinkle")), ("bob", ("brow_raise", "sadness"))):
        (tmp_path / person).mkdir()
        for number, photo in enumerate(photos):
            shutil.copy(faces / f"affectiva/{photo}.jpg", tmp_path / person / f"{number}.jpg")
    with pytest.raises(FacetopError, match="named after people") as refusal:
        load_faces([tmp_path / "ana", tmp_path / "bob"])
    assert '--new "ana"' in str(refusal.value) and '--new "bob"' in str(refusal.value)


def test_folders_that_each_hold_one_grimace_are_grimaces_whoever_pulls_it(faces, tmp_path):
    for label, photo in (("hippo", "mouth_open"), ("merry", "smile")):
        (tmp_path / "moods" / label).mkdir(parents=True)
        shutil.copy(faces / f"affectiva/{photo}.jpg", tmp_path / "moods" / label / "1.jpg")
    assert list(load_faces(tmp_path / "moods").target_names) == ["hippo", "merry"]


def test_a_video_of_a_new_grimace_may_start_at_rest(tmp_path):
    (tmp_path / "clips/hippo").mkdir(parents=True)
    film(tmp_path / "clips/hippo/1.avi", ("rest", 2), ("gape", 2))
    assert list(load_faces(tmp_path / "clips").target_names) == ["hippo"]


def test_a_lone_folder_of_several_grimaces_is_not_a_grimace(tmp_path):
    for number, card in enumerate(("gape", "grin", "sleep", "kiss")):
        save(tmp_path / f"family/ana/{number}.jpg", face(card))
    with pytest.raises(FacetopError, match="named after people"):
        load_faces(tmp_path / "family")


@pytest.mark.parametrize("filmed", [False, True])
def test_grimaces_of_two_real_people_each_are_not_taken_for_people(faces, tmp_path, filmed):
    for label, photo, people in (("glum", "rest", ("001", "002")), ("merry", "smiling", ("004", "007"))):
        (tmp_path / "moods" / label).mkdir(parents=True)
        for person in people:
            source, folder = faces / f"london/{person}/{photo}.jpg", tmp_path / "moods" / label
            if filmed:
                film(folder / f"{person}.avi", (bgr(Image.open(source)), 3))
            else:
                shutil.copy(source, folder / f"{person}.jpg")
    assert list(load_faces(tmp_path / "moods").target_names) == ["glum", "merry"]


def test_a_second_reading_comes_from_the_cache_which_holds_no_picture(tmp_path, monkeypatch):
    data = lay_out(tmp_path / "data", {"rest": "rest", "kiss": "kiss"}, ["Ana"])
    load_faces(data, cache=False)
    assert not list(paths.home().glob("cache/*"))
    first, measured, measure = load_faces(data), [], measuring._measure_file
    monkeypatch.setattr(
        measuring, "_measure_file", lambda path, finder: measured.append(path.name) or measure(path, finder)
    )
    moved = data.rename(tmp_path / "moved")
    assert (load_faces(moved).data == first.data).all() and measured == []
    kept = everything_in(paths.home() / "cache").replace(bytes(paths.home()), b"")
    assert b"JFIF" not in kept and b"Ana/" not in kept
    save(moved / "Ana/kiss/1.jpg", shot("gape", 0))
    assert (load_faces(moved).data != first.data).any() and measured == ["1.jpg"]
    cut, old, *_ = files = sorted(paths.home().glob("cache/*"), key=os.path.getmtime, reverse=True)
    cut.write_bytes(cut.read_bytes()[:999])
    os.utime(old, (0, 0))
    assert len(load_faces(moved).data) == 4 and len(measured) == 3 and len(files) == 5
    privacy.delete_deck(open_deck("standard").renamed("gone"), None)
    assert not list(paths.home().glob("cache/*"))
