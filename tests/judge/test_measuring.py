"""`measure-parts`, on a tiny labelled set that is made of London faces."""

import json
import shutil
import subprocess

import cv2
import pytest

from facetop.lab.__main__ import main
from facetop.lab.figures import footage, labelled, stills
from facetop.lab.figures.labelled import LabelledSets, person_of
from tests.kit import film

COLUMNS = ("person", "label", "repo", "commit", "path", "frame", "crop")


def write_list(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.fixture
def sets(faces, tmp_path, monkeypatch):
    """Sealed "a" and open "b" in pictures, and open "c" in two clips. One picture's label is wrong."""
    lists, data = tmp_path / "lists", tmp_path / "data"
    rest, smile = (cv2.imread(str(faces / "london" / "001" / f"{name}.jpg")) for name in ("rest", "smiling"))
    pictures = {"a/rest": rest, "b/rest": rest, "b/mouth-smile": smile, "b/eyes-shut": smile}
    for name, picture in pictures.items():
        (data / "wild" / name).parent.mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(data / "wild" / f"{name}.png"), picture)
    (data / "clips" / "c").mkdir(parents=True)
    for name in ("held", "talk"):
        film(data / "clips" / "c" / f"{name}.avi", (rest, 2.5), (smile, 2.5))
    write_list(lists / "wild" / "list.tsv", COLUMNS, *(name.split("/") for name in pictures))
    write_list(lists / "impa.tsv", ("person", "photo", "label"))
    clips = ("c", "grimace", "held.avi"), ("c", "talk", "talk.avi")
    write_list(lists / "clips.tsv", ("person", "kind", "path"), *clips)
    holds = ("c/held", "rest", "1", "1"), ("c/held", "mouth-smile", "2.5", "5")
    monkeypatch.setattr(
        labelled, "HOLDS", write_list(lists / "holds.tsv", ("clip", "label", "start_s", "end_s"), *holds)
    )
    monkeypatch.setattr(labelled, "MORE_FACES", write_list(lists / "more.tsv", COLUMNS))
    return LabelledSets(lists, data)


def measure(sets, capsys, *flags):
    main(["measure-parts", str(sets.faces), str(sets.data), *flags])
    return capsys.readouterr().out


def test_every_section_is_scored_and_a_second_run_finds_no_face_again(sets, capsys, monkeypatch):
    first = measure(sets, capsys, "--json", "--misses", "--by-value")
    figures = json.loads(first)
    assert figures["parts"]["up close"]["share"] == 0.5
    assert figures["parts"]["up close"]["misses"][0].startswith("b/eyes-shut: eyes.shut gave")
    assert figures["parts"]["from the sofa: mouth.smile"]["share"] == 1
    assert figures["looks"]["fringe: rest disturbed, own baseline"]["total"] == 1
    assert figures["covered"]["given a card"]["total"] == 10
    assert figures["talk"]["false awards: talk, from cold"]["value"] >= 1
    assert figures["holds"]["read"]["share"] == figures["holds"]["awarded"]["share"] == 1
    for module in (stills, footage):
        monkeypatch.setattr(module, "FaceFinder", None)
    assert measure(sets, capsys, "--json", "--misses", "--by-value") == first
    assert "50.0% (1/2" in measure(sets, capsys, "--sections", "parts")


def test_the_sofa_has_a_dim_75_px_face(sets):
    close, far = (next(stills.Stills(sets).under(name)).baseline for name in (stills.CLOSE, stills.SOFA))
    assert far.box_xywh[2] == pytest.approx(75, abs=4) and far.light < 0.75 * close.light


def test_the_sealed_peoples_misses_are_not_listed(sets, capsys):
    with pytest.raises(SystemExit):
        measure(sets, capsys, "--third", "sealed", "--misses")
    assert "totals only" in capsys.readouterr().err


@pytest.mark.skipif(not (shutil.which("git") and shutil.which("ffmpeg")), reason="needs git and ffmpeg")
def test_a_listed_frame_is_cut_from_a_clone(sets, tmp_path, capsys):
    git = ["git", "-C", str(sets.data / "clips" / "c"), "-c", "user.name=t", "-c", "user.email=t@example.org"]
    for command in (["init"], ["add", "held.avi"], ["commit", "-m", "Add a clip"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    write_list(labelled.MORE_FACES, COLUMNS, ("b", "mouth-smile", "clips/c", "HEAD", "held.avi", "40", ""))
    flags = "--sections", "parts", "--sets", "more", "--clones"
    with pytest.raises(SystemExit):
        measure(sets, capsys, *flags, str(tmp_path / "nowhere"))
    assert "not a clone of clips/c" in capsys.readouterr().err
    assert "100.0% (1/1" in measure(sets, capsys, *flags, f"{sets.data}/{{owner}}/{{name}}")


def test_nobody_in_the_real_lists_is_both_open_and_sealed(faces, tmp_path):
    real = LabelledSets(faces, tmp_path)
    opened, sealed = (
        {person_of(one.name.split("/")[0]) for one in (*real.sittings(third), *real.clips(third))}
        for third in ("open", "sealed")
    )
    assert not opened & sealed and 0.3 < len(sealed) / len(opened | sealed) < 0.37
    assert {"liveportrait-d10", "s001"} <= sealed and {"amit-woman", "metrical-3", "ners240"} <= opened


def test_a_rule_that_is_switched_off_shows_what_it_is_worth(sets, capsys):
    main(["measure-rules", str(sets.faces), str(sets.data), "--rules", "covered", "place_stray"])
    covered, place = capsys.readouterr().out.split("Without place_stray")
    assert "covered, given a card: 0 -> " in covered and "no figure changes" in place
