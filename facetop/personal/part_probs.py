"""Comparing a face's part probabilities with a recipe, whether or not the deck has a card for it."""

import numpy as np

from facetop.deck import PARTS, Recipe
from facetop.judge.model import PART_SLICES
from facetop.judge.priors import FORGIVEN_WEIGHT, recipe_embedding


def passing(part_probs: np.ndarray, recipe: Recipe) -> dict[str, float]:
    """For each face part, the total probability of the movements that the recipe asks for or tolerates."""
    passes = part_probs * (recipe_embedding(recipe) >= FORGIVEN_WEIGHT)
    return {part: float(passes[span].sum()) for part, span in PART_SLICES.items()}


def rivals(part_probs: np.ndarray, recipe: Recipe, part: str) -> dict[str, float]:
    """The probability of each wrong movement of one face part: those that the recipe does not tolerate."""
    span = PART_SLICES[part]
    moves = zip(PARTS[part][1:], part_probs[span][1:], recipe_embedding(recipe)[span][1:], strict=True)
    return {value: float(probability) for value, probability, weight in moves if weight < FORGIVEN_WEIGHT}


def rival_probability(part_probs: np.ndarray, recipe: Recipe, part: str) -> float:
    """The highest probability of any movement of `part` that the recipe does not tolerate, or 0."""
    return max(rivals(part_probs, recipe, part).values(), default=0.0)
