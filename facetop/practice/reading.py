"""What the coach reads from a recipe and from part probabilities."""

import numpy as np

from facetop.deck import PARTS, Recipe
from facetop.judge.model import PART_SLICES

# The coach builds a grimace in this order. The eyes come last, since a player who has shut them sees no more.
_TEACHING_ORDER = ("mouth", "brows", "head", "eyes")


def in_order(recipe: Recipe) -> list[tuple[str, str]]:
    """The parts that a recipe moves, with their values, in the order in which they are taught."""
    moved = recipe.moved()
    return [(part, moved[part]) for part in _TEACHING_ORDER if part in moved]


def chance(part_probs: np.ndarray, part: str, value: str) -> float:
    """The probability that the part shows that value."""
    return float(part_probs[PART_SLICES[part]][PARTS[part].index(value)])


def needs_ears(recipe: Recipe) -> bool:
    """Whether a player who makes this face cannot see the screen."""
    return recipe.eyes in ("shut", "aside")
