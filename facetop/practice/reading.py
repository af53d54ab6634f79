"""What the coach reads from a recipe and from part probabilities."""

import numpy as np

from facetop.deck import PARTS, Recipe
from facetop.judge.model import PART_SLICES

# The coach builds a grimace in this order. The eyes come last, since a player who has shut them sees no more.
_TEACHING_ORDER = ("mouth", "brows", "head", "eyes")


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
