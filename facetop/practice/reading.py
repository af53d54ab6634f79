"""What the judge's embedding says of a recipe, whether or not the deck has a card for it."""

import numpy as np

from facetop.deck import PARTS, Recipe
from facetop.judge.model import PART_SLICES
from facetop.judge.priors import FORGIVEN_WEIGHT, recipe_embedding

# The coach builds a grimace in this order. The eyes come last, since a player who has shut them sees no more.
_TEACHING_ORDER = ("mouth", "brows", "head", "eyes")
_TINY = 1e-9


def in_order(recipe: Recipe) -> list[tuple[str, str]]:
    """The parts that a recipe moves, with their values, in the order in which they are taught."""
    moved = recipe.moved()
    return [(part, moved[part]) for part in _TEACHING_ORDER if part in moved]


def chance(part_probs: np.ndarray, part: str, value: str) -> float:
    """The probability that the part shows that value."""
    return float(part_probs[PART_SLICES[part]][PARTS[part].index(value)])


def log_odds(part_probs: np.ndarray, part: str, value: str) -> float:
    """Of that value against the part's rest. It goes on rising where the probability is flat, near 0 or 1."""
    return float(
        np.log((chance(part_probs, part, value) + _TINY) / (part_probs[PART_SLICES[part]][0] + _TINY))
    )


def passing(part_probs: np.ndarray, recipe: Recipe) -> dict[str, float]:
    """For each part, the probability that it shows what the recipe asks or forgives."""
    passes = part_probs * (recipe_embedding(recipe) >= FORGIVEN_WEIGHT)
    return {part: float(passes[span].sum()) for part, span in PART_SLICES.items()}


def rival(part_probs: np.ndarray, recipe: Recipe, part: str) -> tuple[str, float]:
    """The likeliest movement of the part that the recipe would not take, and its probability."""
    chances = (part_probs * (recipe_embedding(recipe) < FORGIVEN_WEIGHT))[PART_SLICES[part]]
    index = int(chances[1:].argmax()) + 1
    return PARTS[part][index], float(chances[index])


def needs_ears(recipe: Recipe) -> bool:
    """Whether a player who makes this face cannot see the screen."""
    return recipe.eyes in ("shut", "aside")
