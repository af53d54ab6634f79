"""Real grimaces: a folder for each person, with `rest.png` and pictures named by their parts."""

import re
from collections.abc import Iterator
from pathlib import Path

from facetop.lab.figures.labelled import person_of


def folders(wild: Path, third: str) -> list[Path]:
    """The people's folders in one `third` of the set: "sealed" (every third by name), "open" or "all"."""
    everybody = sorted(folder for folder in wild.iterdir() if folder.is_dir())
    sealed = sorted({person_of(one.name) for one in everybody})[::3]
    return [
        one for one in everybody if third == "all" or (person_of(one.name) in sealed) == (third == "sealed")
    ]


def grimaces(folder: Path) -> Iterator[tuple[Path, str]]:
    """Yield each grimace picture of a folder, and its label, such as "eyes-wide+mouth-oh"."""
    for path in sorted(folder.glob("*.png")):
        if path.stem != "rest":
            yield path, re.sub(r"_\d+$", "", path.stem)
