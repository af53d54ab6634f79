"""The lists of real people's pictures and clips, and which of those people are sealed.

All labels are model-labelled. `more_faces.tsv` adds pictures to `wild/list.tsv`, in the same columns.
`holds.tsv` restates, as spans of time, the grimaces that `clips.tsv` describes in words.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

MORE_FACES = Path(__file__).with_name("more_faces.tsv")
HOLDS = Path(__file__).with_name("holds.tsv")
PICTURE_SETS = ("wild", "impa", "more")
# People whom the lists give under several names.
_SAME_PERSON = {
    "advliveportrait-d1": "d1",
    "liveportrait-page-d1": "d1",
    "flexavatar-ners240": "ners240",
    "nersemble-figure-ners240": "ners240",
    "liveportrait-d18": "ners240",
    "skyreels-6": "liveportrait-d10",
}


class Grimace(NamedTuple):
    """A picture, and the parts that plainly moved in it, such as `{"mouth": "kiss"}`."""

    path: Path
    parts: dict[str, str]


class Sitting(NamedTuple):
    """One person's grimaces in one set, and their resting picture if there is one."""

    set_name: str
    name: str
    rest: Path | None
    grimaces: list[Grimace]


class Span(NamedTuple):
    """A stretch of a clip in which one part keeps one value."""

    part: str
    value: str
    start_s: float
    end_s: float


class Clip(NamedTuple):
    """A video of one person."""

    name: str
    kind: str  # "grimace", "talk", "hand" or "object"
    path: Path
    holds: list[Span]
    rest_s: float | None  # a moment at which the face rests, if one is labelled


def read_rows(path: Path) -> list[dict[str, str]]:
    """The rows of a tab-separated list, by its headings."""
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def parts_of(label: str) -> dict[str, str]:
    """The parts that a label such as "eyes-wide+mouth-oh_2" names, with their values."""
    return dict(one.split("-") for one in re.sub(r"_\d+$", "", label).split("+"))


def person_of(name: str) -> str:
    """The person whom a name in the lists stands for."""
    return _SAME_PERSON.get(name, name)


def _people(rows: Iterable[dict[str, str]]) -> list[str]:
    return list(dict.fromkeys(person_of(row["person"]) for row in rows))


@dataclass(frozen=True)
class LabelledSets:
    """The labelled pictures and clips, and where they lie.

    Args:
        faces: The folder of the lists `wild/list.tsv`, `impa.tsv` and `clips.tsv`.
        data: The folder into which `cutting.cut_out` writes the pictures and clips.
    """

    faces: Path
    data: Path

    def rows(self, set_name: str) -> list[dict[str, str]]:
        """The list of "wild", "impa", "more" or "clips"."""
        others = {"wild": self.faces / "wild" / "list.tsv", "more": MORE_FACES}
        return read_rows(others.get(set_name, self.faces / f"{set_name}.tsv"))

    def path(self, set_name: str, row: dict[str, str]) -> Path:
        """Where the picture or clip of a list's row lies."""
        folder = self.data / set_name / row["person"]
        if set_name == "impa":
            return folder / "bmp" / f"{row['person']}-{row['photo']}_img.bmp"
        return folder / (Path(row["path"]).name if set_name == "clips" else f"{row['label']}.png")

    @cached_property
    def sealed(self) -> frozenset[str]:
        """Every third person of each list. Somebody in several lists is decided by the first."""
        wild = sorted(_people(self.rows("wild")))
        impa = [one for one in _people(self.rows("impa")) if int(one[1:]) % 6 == 1]
        clips = sorted(one for one in _people(self.rows("clips")) if one not in wild)
        # In the list's own order, so that rows can be added at its end.
        more = [one for one in _people(self.rows("more")) if one not in (*wild, *clips)]
        # Counting the clips from the second leaves open the people on whom faults were found.
        return frozenset((*wild[::3], *impa, *clips[1::3], *more[::3]))

    def rows_of(self, set_name: str, third: str) -> list[dict[str, str]]:
        """The rows of a list that show the "open" or the "sealed" people."""
        rows = self.rows(set_name)
        return [row for row in rows if (person_of(row["person"]) in self.sealed) == (third == "sealed")]

    def sittings(self, third: str, set_names: Sequence[str] = PICTURE_SETS) -> Iterator[Sitting]:
        """Yield each person's labelled pictures. `third` is "open" (to tune on) or "sealed" (held out)."""
        for set_name in set_names:
            rows = self.rows_of(set_name, third)
            for name in dict.fromkeys(row["person"] for row in rows):
                grimaces = [
                    Grimace(self.path(set_name, row), parts_of(row["label"]))
                    for row in rows
                    if row["person"] == name and row["label"] != "rest"
                ]
                yield Sitting(set_name, name, self._rest(set_name, name), grimaces)

    def _rest(self, set_name: str, name: str) -> Path | None:
        if set_name == "impa":
            return self.path("impa", {"person": name, "photo": "00"})
        rests = (
            self.path(listed_in, row)
            for listed_in in (set_name, "wild")
            for row in self.rows(listed_in)
            if (row["person"], row["label"]) == (name, "rest")
        )
        return next(rests, None)

    def clips(self, third: str) -> Iterator[Clip]:
        """Yield the clips of the "open" or the "sealed" people."""
        labels = read_rows(HOLDS)
        for row in self.rows_of("clips", third):
            path = self.path("clips", row)
            name = f"{row['person']}/{path.stem}"
            own = [label for label in labels if label["clip"] == name]
            holds = [
                Span(part, value, float(label["start_s"]), float(label["end_s"]))
                for label in own
                if label["label"] != "rest"
                for part, value in parts_of(label["label"]).items()
            ]
            rest_s = next((float(label["start_s"]) for label in own if label["label"] == "rest"), None)
            yield Clip(name, row["kind"], path, holds, rest_s)
