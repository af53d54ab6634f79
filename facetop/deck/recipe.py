"""A grimace as one value for each part of the face."""

from typing import NamedTuple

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


class Recipe(NamedTuple):
    brows: str = "rest"
    eyes: str = "open"
    mouth: str = "rest"
    head: str = "straight"

    def parts(self) -> dict[str, str]:
        return dict(zip(PARTS, self, strict=True))

    def moved(self) -> dict[str, str]:
        """The parts that are not at rest."""
        return {part: value for part, value in self.parts().items() if value != PARTS[part][0]}


REST = Recipe()
# What users call the resting face, in the names of files and folders.
REST_NAMES = ("rest", "neutral", "repos", "neutre")
