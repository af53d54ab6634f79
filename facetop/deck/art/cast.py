"""The cartoon characters. A look never depends on the recipe, so any recipe can go on any card."""

import csv
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from facetop.deck.art.pen import mix_colours

# The darkest is still light enough for inked brows and lids to read at 100 px.
SKINS = ("#ffdfc7", "#f9c9a3", "#eab584", "#d39862", "#b57847", "#96603c")
COLOURS = {
    "black": "#33263d",
    "brown": "#6b3d24",
    "ginger": "#e2661f",
    "blond": "#f6cd55",
    "grey": "#bfc0cf",
    "white": "#f6f4fa",
    "pink": "#ff7fb6",
    "teal": "#14b3ae",
    "violet": "#9359e0",
    "navy": "#2d3f8f",
    "orange": "#ff8c2b",
    "red": "#df3345",
    "lime": "#a6d93a",
}


@dataclass(frozen=True)
class Look:
    """A cartoon character's appearance: skin, hair, clothes and proportions."""

    skin: str
    age: str
    hair: str
    hair_colour: str
    hat: str
    top: str
    top_colour: str
    extras: frozenset[str]
    # Proportions that are drawn at random.
    jaw: float
    nose: int
    iris: str
    side: int

    @property
    def shade(self) -> str:
        """The colour of the skin in shadow."""
        return mix_colours(self.skin, "#6e2420", 0.3)

    @property
    def crease(self) -> str:
        """The colour of wrinkles."""
        return mix_colours(self.skin, "#3d1218", 0.62)

    @property
    def lips(self) -> str:
        """The colour of the lips."""
        return mix_colours(self.skin, "#c22f52", 0.68)


@cache
def _rows() -> dict[str, dict[str, str]]:
    with Path(__file__).with_name("cast.csv").open(encoding="utf-8", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def look_for(card_id: str) -> Look:
    """The appearance of a card's cartoon character, from cast.csv.

    A card that is not listed gets a random one, seeded by its id.
    """
    lot = random.Random(card_id)
    row = _rows().get(card_id) or {
        **lot.choice([row for row in _rows().values() if not row["hat"]]),
        "top": lot.choice(["stripes", "collar", "dots", "hoodie"]),
        "top_colour": lot.choice(["pink", "teal", "violet", "navy", "orange"]),
    }
    skin = int(row["skin"])
    return Look(
        skin=SKINS[skin],
        age=row["age"],
        hair=row["hair"],
        hair_colour=COLOURS[row["hair_colour"]],
        hat=row["hat"],
        top=row["top"],
        top_colour=COLOURS[row["top_colour"]],
        extras=frozenset(row["extras"].split()),
        jaw=lot.uniform(70, 130),
        nose=0 if row["age"] == "child" else lot.randrange(3),
        iris=lot.choice(["#6b3d1e", "#8a5a22", "#2f86c9", "#3c9459"][: 4 if skin < 2 else 2]),
        side=lot.choice([-1, 1]),
    )
