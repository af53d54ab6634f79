"""Comparing a face's part probabilities with a recipe, whether or not the deck has a card for it."""

import numpy as np

from facetop.deck import PARTS, Recipe
from facetop.judge.model import PART_SLICES
from facetop.judge.priors import FORGIVEN_WEIGHT, recipe_embedding


def passing(part_probs: np.ndarray, recipe: Recipe) -> dict[str, float]:
    """For each part, the probability that it shows what the recipe asks or forgives."""
    passes = part_probs * (recipe_embedding(recipe) >= FORGIVEN_WEIGHT)
    return {part: float(passes[span].sum()) for part, span in PART_SLICES.items()}


def rivals(part_probs: np.ndarray, recipe: Recipe, part: str) -> dict[str, float]:
    """The probability of each move of the part that the recipe neither asks for nor forgives."""
    span = PART_SLICES[part]
    moves = zip(PARTS[part][1:], part_probs[span][1:], recipe_embedding(recipe)[span][1:], strict=True)
    return {value: float(probability) for value, probability, weight in moves if weight < FORGIVEN_WEIGHT}


def rival_probability(part_probs: np.ndarray, recipe: Recipe, part: str) -> float:
    """The probability of the likeliest of the part's `rivals`, or 0 if it has none."""
    return max(rivals(part_probs, recipe, part).values(), default=0.0)
