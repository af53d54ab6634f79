"""The check that a newly adapted model reads a person's known faces no worse than the model before it."""

import numpy as np

from facetop.deck import PARTS
from facetop.judge import Model
from facetop.judge.model import PART_SLICES
from facetop.judge.samples import Samples

# The probability of a known move, and of a resting face, may fall this low.
_SAFE_PROBABILITY, _SAFE_AT_REST = 0.55, 0.8
# One that was near or under that limit already may fall by this much.
_ALLOWED_DROP = 0.1


def regressions(base: Model, former: Model, adapted: Model, known: Samples) -> np.ndarray:
    """Find the labelled parts that an adapted model reads worse than before.

    Args:
        base: The model before personal fine-tuning. Drops count from it too, so they cannot add up.
        former: The model that the person has now, which may be `base`.
        adapted: The model that would replace it.
        known: The person's labelled faces, each with its resting face.

    Returns:
        (faces, parts), True where `adapted` is worse.
    """
    by_base, by_former = label_probabilities(base, known), label_probabilities(former, known)
    at_rest = is_at_rest(known)[:, None]
    safe = np.where(at_rest, _SAFE_AT_REST, _SAFE_PROBABILITY)
    floors = np.minimum(np.maximum(by_base, by_former) - _ALLOWED_DROP, safe)
    # What was misread already, or was lost before, is not held against the new model.
    floors = np.where(at_rest | (by_former >= 0.5), np.minimum(floors, by_former - 0.01), 0)
    return label_probabilities(adapted, known) < floors


def is_at_rest(samples: Samples) -> np.ndarray:
    """For each face, whether every part is labelled as at rest."""
    return np.asarray((samples.labels == 0).all(axis=1))


def predicted(model: Model, samples: Samples) -> np.ndarray:
    """The part probabilities of each face, against its own resting face."""
    return model.predict_proba(samples.features.astype(np.float32), samples.rests.astype(np.float32))


def label_probabilities(model: Model, samples: Samples) -> np.ndarray:
    """The probability of each labelled value, as (faces, parts). It is 1 where there is no label."""
    part_probs = predicted(model, samples)
    rows, columns = np.arange(len(samples)), []
    for part, labels in zip(PARTS, samples.labels.T, strict=True):
        probabilities = part_probs[:, PART_SLICES[part]]
        if part == "eyes":
            # No card tells open eyes from wide or narrowed ones.
            alike = [PARTS[part].index(value) for value in ("open", "wide", "squint")]
            probabilities[:, alike] = probabilities[:, alike].sum(axis=1, keepdims=True)
        columns.append(np.where(labels >= 0, probabilities[rows, labels], 1))
    return np.column_stack(columns)
