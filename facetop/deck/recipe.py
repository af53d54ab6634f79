"""A grimace as one value for each part of the face.

Each value that is not rest has its nearest codes in the Facial Action Coding System: AU is an action unit,
and AD an action descriptor. They say what is meant; the model is not fitted on FACS-coded faces.

    brows.up       AU1 + AU2: inner and outer brow raisers
    brows.down     AU4: brow lowerer
    eyes.wide      AU5: upper lid raiser
    eyes.squint    AU7: lid tightener, often with AU6, the cheek raiser
    eyes.shut      AU43: eyes closed
    eyes.wink      AU46: wink
    eyes.aside     AD61 or AD62: eyes turned left or right
    mouth.smile    AU12: lip corner puller
    mouth.grin     AU12 + AU25: the same, with the lips parted
    mouth.open     AU25 + AU26 or AU27: jaw drop, or mouth stretch
    mouth.oh       AU18 or AU22, + AU25 + AU26: lips puckered or funnelled, with the jaw dropped
    mouth.kiss     AU18: lip puckerer
    mouth.sad      AU15 + AU17: lip corner depressor and chin raiser
    mouth.aside    AU12 or AU14 (dimpler) on one side, or AD30: jaw sideways
    mouth.tight    AU28: lip suck, often with AU24, the lip pressor
    mouth.snarl    AU9 + AU10: nose wrinkler and upper lip raiser
    mouth.tongue   AD19: tongue show
    mouth.puff     AD34: cheek puff
    head.tilt      AD55 or AD56: head tilted left or right
"""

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

# Every value, in the order of part probabilities. Files name theirs, so a value may be added anywhere.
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
    """Map the values that a stored file lists for one face part to their indices in `PARTS[part]`."""
    return [PARTS[part].index(value.partition(".")[2]) for value in values if value.startswith(f"{part}.")]


def check_values(values: Sequence[str], name: object) -> tuple[str, ...]:
    """Validate the facial movements, such as "mouth.kiss", that the file `name` lists, and return them.

    Raises FacetopError unless facetop knows them all.
    """
    if unknown := [value for value in values if value not in VALUES]:
        raise unknown_id_error(name, unknown[0])
    if len(set(values)) < len(values) or not all(0 in places_of(values, part) for part in PARTS):
        raise damaged_error(name)
    return tuple(values)


class Recipe(NamedTuple):
    """A grimace, as one movement from `PARTS` for each of brows, eyes, mouth and head. By default, rest."""

    brows: str = "rest"
    eyes: str = "open"
    mouth: str = "rest"
    head: str = "straight"

    def parts(self) -> dict[str, str]:
        """Each face part's movement, with those at rest too: `{"brows": "rest", "mouth": "grin", ...}`."""
        return dict(zip(PARTS, self, strict=True))

    def moved(self) -> dict[str, str]:
        """The parts that are not at rest, with their values: `{"mouth": "grin"}`."""
        return {part: value for part, value in self.parts().items() if value != PARTS[part][0]}


REST = Recipe()
# What users call the resting face, in the names of files and folders.
REST_NAMES = ("rest", "neutral", "repos", "neutre")
