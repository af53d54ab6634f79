"""What the coach reads from a recipe and from part probabilities."""

import numpy as np

from facetop.deck import PARTS, Recipe
from facetop.i18n import gettext_noop, tr
from facetop.judge.model import PART_SLICES

# The coach builds a grimace in this order. The eyes come last, since a player who has shut them sees no more.
_TEACHING_ORDER = ("mouth", "brows", "head", "eyes")

_VALUES = {
    ("brows", "up"): gettext_noop("Raised brows"),
    ("brows", "down"): gettext_noop("Frowning brows"),
    ("eyes", "wide"): gettext_noop("Wide eyes"),
    ("eyes", "squint"): gettext_noop("Narrowed eyes"),
    ("eyes", "shut"): gettext_noop("Shut eyes"),
    ("eyes", "wink"): gettext_noop("A wink"),
    ("eyes", "aside"): gettext_noop("A sideways look"),
    ("mouth", "smile"): gettext_noop("A closed smile"),
    ("mouth", "grin"): gettext_noop("A toothy grin"),
    ("mouth", "open"): gettext_noop("A dropped jaw"),
    ("mouth", "oh"): gettext_noop("A round mouth"),
    ("mouth", "kiss"): gettext_noop("Puckered lips"),
    ("mouth", "sad"): gettext_noop("A sad mouth"),
    ("mouth", "aside"): gettext_noop("A sideways mouth"),
    ("mouth", "tight"): gettext_noop("Pressed lips"),
    ("mouth", "snarl"): gettext_noop("A wrinkled nose"),
    ("mouth", "tongue"): gettext_noop("Tongue out"),
    ("mouth", "puff"): gettext_noop("Puffed cheeks"),
    ("head", "tilt"): gettext_noop("A tilted head"),
}


def value_name(part: str, value: str) -> str:
    """A part value's name in the user's language, such as "Raised brows"."""
    return tr(_VALUES[part, value]) if (part, value) in _VALUES else f"{part} {value}"


def in_order(recipe: Recipe) -> list[tuple[str, str]]:
    """A recipe's movements as (part, value) pairs, in the order in which the coach teaches them."""
    moved = recipe.moved()
    return [(part, moved[part]) for part in _TEACHING_ORDER if part in moved]


def chance(part_probs: np.ndarray, part: str, value: str) -> float:
    """Look up in `part_probs` the probability that a face part shows a value, such as "mouth" and "kiss"."""
    return float(part_probs[PART_SLICES[part]][PARTS[part].index(value)])


def needs_ears(recipe: Recipe) -> bool:
    """Whether this grimace shuts or averts the eyes, so that the player needs spoken feedback."""
    return recipe.eyes in ("shut", "aside")
