"""A grimace as one value for each part of the face."""

from collections.abc import Sequence
from typing import NamedTuple

from facetop.files import damaged_error, unknown_id_error

# The first value of each part is rest. Either side counts for wink, aside and tilt.
PARTS: dict[str, tuple[str, ...]] = {
    "brows": ("rest", "up", "down"),
    "eyes": ("open", "wide", "squint", "shut", "wink", "aside"),
    "mouth": (
        *("rest", "smile", "grin", "open", "oh", "kiss"),
        *("sad", "aside", "tight", "snarl", "tongue", "puff"),
    ),
    "head": ("straight", "tilt"),
}

# Every value, in the order of an embedding. Stored files name theirs, so a value may be added anywhere.
VALUES = tuple(f"{part}.{value}" for part, values in PARTS.items() for value in values)
# The values of a file that names none.
FIRST_VALUES = (
    *("brows.rest", "brows.up", "brows.down"),
    *("eyes.open", "eyes.wide", "eyes.squint", "eyes.shut", "eyes.wink", "eyes.aside"),
    *("mouth.rest", "mouth.smile", "mouth.grin", "mouth.open", "mouth.oh", "mouth.kiss"),
    *("mouth.sad", "mouth.aside", "mouth.tight", "mouth.snarl", "mouth.tongue", "mouth.puff"),
    *("head.straight", "head.tilt"),
)


def places_of(values: Sequence[str], part: str) -> list[int]:
    """For each of a file's `values` of one part, its place among today's values of that part."""
    return [PARTS[part].index(value.partition(".")[2]) for value in values if value.startswith(f"{part}.")]


def check_values(values: Sequence[str], name: object) -> tuple[str, ...]:
    """The values that the file `name` lists. Raises FacetopError unless facetop knows them all."""
    if unknown := [value for value in values if value not in VALUES]:
        raise unknown_id_error(name, unknown[0])
    if len(set(values)) < len(values) or not all(0 in places_of(values, part) for part in PARTS):
        raise damaged_error(name)
    return tuple(values)


class Recipe(NamedTuple):
    """A grimace, as one of the values in `PARTS` for each part of the face. By default, rest."""

    brows: str = "rest"
    eyes: str = "open"
    mouth: str = "rest"
    head: str = "straight"

    def parts(self) -> dict[str, str]:
        return dict(zip(PARTS, self, strict=True))

    def moved(self) -> dict[str, str]:
        """The parts that are not at rest, with their values: `{"mouth": "grin"}`."""
        return {part: value for part, value in self.parts().items() if value != PARTS[part][0]}


REST = Recipe()
# What users call the resting face, in the names of files and folders.
REST_NAMES = ("rest", "neutral", "repos", "neutre")
