"""Teach it my face: from one take of each part value to a personal model, kept only if it checks out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from facetop.deck import PARTS, REST, Recipe
from facetop.judge import Model, Personal, RestingFace
from facetop.judge.model import SLICES
from facetop.judge.nature import labels_of
from facetop.judge.personal import agreement
from facetop.judge.samples import Samples

FIRST_REST, LAST_REST = "rest", "rest again"
STEPS = (
    FIRST_REST,
    *(f"{part}.{value}" for part, values in PARTS.items() for value in values[1:]),
    LAST_REST,
)
_CHECKED = 0.4  # the last share of each take is kept back to check the model
_BETTER = 0.002  # gain in agreement below which a new model is not worth keeping
_REST_SLIP = 0.03  # how much less sure of the resting face a new model may be
_MOVED = 1.0  # rise in the asked value's log odds, below which the face did not move toward it


@dataclass(frozen=True)
class Outcome:
    resting: RestingFace
    personal: Personal | None  # None when the new model checked out no better
    before: float  # agreement with the frames kept back, 0 to 1
    after: float
    unseen: tuple[str, ...]  # steps in which the face did not seem to move; nothing was learnt from them


def recipe_for(step: str) -> Recipe:
    part, _, value = step.partition(".")
    return Recipe(**{part: value}) if value else REST


def teach(base: Model, takes: Mapping[str, Sequence[np.ndarray]], former: Personal | None = None) -> Outcome:
    """`takes` holds features by step. It needs FIRST_REST; any other step may be missing."""
    rest = np.median(takes[FIRST_REST], axis=0)
    at_rest = base.embed(np.array(takes[FIRST_REST]), rest)
    fitted, checked, unseen = {}, {}, []
    for step, take in takes.items():
        recipe = recipe_for(step)
        if recipe != REST and _odds(base.embed(np.array(take), rest), step) - _odds(at_rest, step) < _MOVED:
            unseen.append(step)
            continue
        samples = Samples.of(take, rest, labels_of(recipe))
        split = max(round(len(samples) * (1 - _CHECKED)), 1)
        fitted[step], checked[step] = samples[:split], samples[split - (split == len(samples)) :]

    def score(personal: Personal | None, steps: Sequence[str]) -> float:
        model = personal.model(base) if personal else base
        return agreement(model, Samples.join([checked[step] for step in steps if step in checked]))

    trial, rests = Personal(Samples.join(list(fitted.values()))), (FIRST_REST, LAST_REST)
    before, after = max(score(None, STEPS), score(former, STEPS)), score(trial, STEPS)
    moved = any(step not in rests for step in fitted)
    if not moved or after < before + _BETTER or score(trial, rests) < score(None, rests) - _REST_SLIP:
        return Outcome(RestingFace(rest), None, before, after, tuple(unseen))
    # The model that is kept is the one that was checked.
    return Outcome(
        RestingFace(rest), Personal(trial.samples, len(trial.samples)), before, after, tuple(unseen)
    )


def _odds(embeddings: np.ndarray, step: str) -> float:
    part, _, value = step.partition(".")
    chances = np.log(embeddings[:, SLICES[part]].astype(np.float64) + 1e-30)
    return float(np.median(chances[:, PARTS[part].index(value)] - chances[:, 0]))
