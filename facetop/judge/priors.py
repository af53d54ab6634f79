"""Co-activation priors: what people move unasked along with a grimace, and the card embeddings built on them.

A card's embedding gives each part value a weight from 0 to 1: 1 for what it asks, less for what it forgives.
"""

import numpy as np

from facetop.deck import PARTS, Card, Recipe
from facetop.judge.config import DEFAULT_CONFIG, JudgeConfig
from facetop.judge.model import PART_SLICES, VALUE_COUNT

FORGIVEN_WEIGHT = 0.2  # from this weight up, the referee lets a value pass
_MISSING = 0.001  # a part that was asked for and not made
_EXTRA = 0.03  # a part that moved unasked
_NEAR_MISS = 0.1  # a value that does not pass, but scores more than any other

# The values that are near one that was asked for.
_NEAR_VALUES: dict[str, dict[str, float]] = {
    "eyes.open": {"wide": 0.7, "squint": 0.7},
    "eyes.wide": {"open": 0.9},
    "eyes.squint": {"open": 0.9},
    "mouth.grin": {"smile": _NEAR_MISS},
    "mouth.smile": {"grin": _NEAR_MISS},
    "mouth.open": {"oh": _NEAR_MISS},
    "mouth.oh": {"open": _NEAR_MISS},
}
# What people move without meaning to, in the parts that a card leaves at rest.
_CO_ACTIVATIONS: dict[str, dict[str, float]] = {
    "brows.up": {"eyes.wide": 1},
    "brows.down": {"eyes.squint": 1, "mouth.tight": 0.6, "mouth.sad": 0.3, "mouth.snarl": 0.2},
    "eyes.shut": {
        "brows.down": 0.7,
        "mouth.snarl": 0.4,
        "mouth.tight": 0.6,
        "mouth.sad": 0.2,
        "mouth.smile": 0.2,
    },
    "eyes.wink": {
        "brows.down": 0.7,
        "brows.up": 0.4,
        "mouth.smile": 0.7,
        "mouth.aside": 0.7,
        "mouth.snarl": 0.4,
        "mouth.tight": 0.4,
    },
    "mouth.smile": {"eyes.squint": 1},
    "mouth.grin": {"eyes.squint": 1, "brows.up": 0.3},
    "mouth.open": {"brows.up": 0.4, "eyes.wide": 0.9},
    "mouth.oh": {"brows.up": 0.4, "eyes.wide": 0.9},
    "mouth.kiss": {"brows.up": 0.4, "brows.down": 0.3},
    "mouth.sad": {"brows.down": 1, "brows.up": 1},
    "mouth.aside": {"brows.down": 0.5},
    "mouth.tight": {"brows.down": 0.3},
    "mouth.snarl": {"brows.down": 1, "eyes.squint": 1, "eyes.shut": 0.2, "eyes.wink": 0.2},
    "mouth.tongue": {"brows.up": 0.4},
    "mouth.puff": {"brows.up": 0.4},
}
_INDEX = {
    f"{part}.{value}": PART_SLICES[part].start + i
    for part, values in PARTS.items()
    for i, value in enumerate(values)
}


def asked_values(recipe: Recipe) -> set[tuple[str, str]]:
    """The (part, value) pairs that define a recipe.

    Wide or narrowed eyes are left out: they only come along.
    """
    return {(part, value) for part, value in recipe.moved().items() if value not in ("wide", "squint")}


def recipe_embedding(recipe: Recipe, config: JudgeConfig = DEFAULT_CONFIG) -> np.ndarray:
    """A recipe's weight for each part value: 1 for what it asks, and less for what it forgives."""
    row = np.empty(VALUE_COUNT, np.float32)
    moved = recipe.moved()
    for part, value in recipe.parts().items():
        row[PART_SLICES[part]] = _MISSING if part in moved else _EXTRA
        near = _NEAR_VALUES.get(f"{part}.{value}", {}) if config.near_values else {}
        for other, weight in {**near, value: 1.0}.items():
            row[_INDEX[f"{part}.{other}"]] = weight
    for part, value in moved.items() if config.co_activations else ():
        for other, weight in _CO_ACTIVATIONS.get(f"{part}.{value}", {}).items():
            if other.split(".")[0] not in moved:
                row[_INDEX[other]] = max(row[_INDEX[other]], weight)
    return row


def card_embedding(card: Card, config: JudgeConfig = DEFAULT_CONFIG) -> np.ndarray:
    """A card's `recipe_embedding`, widened to take what the judge read on the card's own photo."""
    row = recipe_embedding(card.recipe, config)
    if card.embedding is not None:
        # Where the judge hesitated over the card's own photo, it takes either reading.
        seen = np.array(card.embedding, np.float32)
        for span in PART_SLICES.values():
            row[span] = np.maximum(row[span], seen[span] / seen[span].max())
    return row


def recipe_of(part_probs: np.ndarray) -> Recipe:
    """The recipe made of each part's likeliest value."""
    return Recipe(*(PARTS[part][int(part_probs[span].argmax())] for part, span in PART_SLICES.items()))


def labels_of(recipe: Recipe) -> list[int]:
    """The training labels for a recipe: each part's value index, or -1 where people may vary."""
    row, moved = recipe_embedding(recipe), recipe.moved()
    labels = []
    for part, value in recipe.parts().items():
        likely_values = (row[PART_SLICES[part]] > 0.35).sum()
        values_at_rest = 3 if part == "eyes" else 1  # wide and narrowed eyes pass for open ones
        is_known = part in moved or not moved or likely_values <= values_at_rest
        labels.append(PARTS[part].index(value) if is_known else -1)
    return labels
