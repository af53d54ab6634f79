"""Real grimaces: a folder for each person, with `rest.png` and pictures named by their parts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from facetop.judge import Judge, RestingFace
from facetop.lab.figures.photos import nearest_face
from facetop.training.measure import Rate
from facetop.vision import FaceFinder

HARD = ("mouth-tongue", "mouth-puff", "mouth-aside")


def person_of(folder: Path) -> str:
    """The person whom a folder shows. Two people each have several folders."""
    return next((one for one in ("d1", "ners240") if folder.name.endswith(f"-{one}")), folder.name)


def folders(wild: Path, third: str) -> list[Path]:
    """The people's folders in one `third` of the set: "sealed" (every third by name), "open" or "all"."""
    everybody = sorted(folder for folder in wild.iterdir() if folder.is_dir())
    sealed = sorted(set(map(person_of, everybody)))[::3]
    return [one for one in everybody if third == "all" or (person_of(one) in sealed) == (third == "sealed")]


def grimaces(folder: Path) -> Iterator[tuple[Path, str]]:
    """Yield each grimace picture of a folder, and its label, such as "eyes-wide+mouth-oh"."""
    for path in sorted(folder.glob("*.png")):
        if path.stem != "rest":
            yield path, re.sub(r"_\d+$", "", path.stem)


def parts_read(people: list[Path], judge: Judge) -> dict[str, Rate]:
    """How often `parts` gives the labelled value: in all, for the HARD ones together, and for each value."""
    outcomes: dict[str, list[bool]] = defaultdict(list)
    with FaceFinder(1) as finder:
        for folder in people:
            resting = nearest_face(finder, folder / "rest.png") if (folder / "rest.png").exists() else None
            for path, label in grimaces(folder):
                face = nearest_face(finder, path)
                parts = judge.judge(face, RestingFace.of(resting) if resting else None).parts if face else {}
                for labelled in label.split("+"):
                    part, value = labelled.split("-")
                    for key in ("all", labelled, *(["hard"] if labelled in HARD else [])):
                        outcomes[key].append(parts.get(part) == value)
    return {key: Rate.of(outcomes[key]) for key in sorted(outcomes)}
