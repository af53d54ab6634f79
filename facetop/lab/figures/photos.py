"""Lists of real people's photos for `facetop evaluate`. These sets may be measured on, never fitted on."""

import csv
from collections.abc import Iterator, Sequence
from itertools import permutations
from pathlib import Path

import cv2
import numpy as np

from facetop.judge import Judge, RestingFace
from facetop.training.measure import Rate
from facetop.vision import Face, FaceFinder, read_photo

# What each photo was asked to show. Many show something else, so the judge is not scored against these.
_IMPA = {
    0: "rest",
    1: "grin",
    7: "gape",
    9: "kiss",
    8: "sleep",
    3: "surprise",
    4: "angry",
    2: "sad",
    5: "disgust",
}
_YALE = {
    "normal": "rest",
    "noglasses": "rest",
    "happy": "grin",
    "sleepy": "sleep",
    "surprised": "surprise",
    "wink": "wink",
    "sad": "sad",
}
_YALE_CHANGES = {"other light": ("centerlight", "leftlight", "rightlight"), "glasses": ("glasses",)}
# Model-labelled from contact sheets.
_BEARDED = {"subject03", "subject07", "subject09", "subject13"}
_WITH_GLASSES = {"subject13"}
_CHEEKS = (50, 280)
Row = tuple[Path, str, str]


def nearest_face(finder: FaceFinder, path: Path) -> Face | None:
    """The widest face in a photo, or None."""
    return max(finder.find(read_photo(path)), key=lambda face: face.box_xywh[2], default=None)


def impa(facesdb: Path, third: str = "all") -> Iterator[Row]:
    """Yield (photo, card, person) from IMPA-FACE3D's odd-numbered people. The others are kept unseen.

    `third` is "sealed" (every third person, from the first), "open" or "all".
    """
    for folder in sorted(facesdb.glob("s??[13579]")):
        if third != "all" and (int(folder.name[1:]) % 6 == 1) != (third == "sealed"):
            continue
        for number, card in _IMPA.items():
            yield folder / "bmp" / f"{folder.name}-0{number}_img.bmp", card, folder.name


def yale(folder: Path) -> Iterator[Row]:
    """Yield (photo, card, person) from the Yale faces' odd-numbered people. A repeated photo counts once."""
    seen = set()
    for path in sorted(folder.glob("subject?[13579].*")):
        person, label = path.name.split(".")[:2]
        if label in _YALE and (photo := path.read_bytes()) not in seen:
            seen.add(photo)
            yield path, _YALE[label], person


def yale_changes(folder: Path, judge: Judge) -> dict[str, Rate]:
    """How often a resting face is given a card when something has changed since, either way round."""
    with FaceFinder(1) as finder:

        def given(path: Path) -> Iterator[bool]:
            pair = [finder.find(read_photo(one))[0] for one in (path, path.with_suffix(".normal"))]
            for now, before in (pair, pair[::-1]):
                yield judge.judge(now, RestingFace.of(before)).card in judge.deck

        return {
            change: Rate.of(
                [one for end in ends for path in folder.glob(f"subject?[13579].{end}") for one in given(path)]
            )
            for change, ends in _YALE_CHANGES.items()
        }


def cards_at_rest(photos: Sequence[Path], judge: Judge, paired: bool) -> Rate:
    """How often a resting photo is given a card: alone, or if `paired`, against each of the others."""
    with FaceFinder(1) as finder:
        faces = [face for path in photos if (face := nearest_face(finder, path))]
    if paired:
        return Rate.of(
            [judge.judge(a, RestingFace.of(b)).card in judge.deck for a, b in permutations(faces, 2)]
        )
    return Rate.of([judge.judge(face).card in judge.deck for face in faces])


def write_list(rows: list[Row], out: Path) -> None:
    """Write the rows as a CSV list for `facetop evaluate`, with columns for skin, beard and glasses.

    Skin is each person's third of the set, by the cheeks' lightness.
    """
    with FaceFinder(1) as finder:
        lightness = {person: _lightness(finder, path) for path, card, person in rows if card == "rest"}
    ranks = {person: rank for rank, person in enumerate(sorted(lightness, key=lightness.__getitem__))}
    with out.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("file", "card", "person", "skin", "beard", "glasses"))
        for path, card, person in rows:
            skin = ("darker", "middle", "lighter")[3 * ranks[person] // len(ranks)]
            writer.writerow((path.resolve(), card, person, skin, person in _BEARDED, person in _WITH_GLASSES))


def _lightness(finder: FaceFinder, path: Path) -> float:
    photo = read_photo(path)
    x, y = finder.find(photo)[0].landmarks[list(_CHEEKS), :2].astype(int).T
    return float(np.mean(cv2.blur(cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY), (9, 9))[y, x]))
