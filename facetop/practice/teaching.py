"""Teach it my face: from one take of each part value to a personal model, kept only if it checks out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from facetop.deck import PARTS, REST, Recipe
from facetop.judge import Model, PersonalModel, RestingFace
from facetop.judge.model import PART_SLICES
from facetop.judge.personal import mean_label_probability
from facetop.judge.priors import labels_of
from facetop.judge.samples import Samples
from facetop.practice.reading import passing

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
class Taught:
    """What came of a lesson."""

    resting: RestingFace
    personal: PersonalModel | None  # None when the new model checked out no better
    before: float  # agreement with the frames kept back, 0 to 1
    after: float
    unseen: tuple[str, ...]  # steps in which the face did not seem to move; nothing was learnt from them


def recipe_for(step: str) -> Recipe:
    part, _, value = step.partition(".")
    return Recipe(**{part: value}) if value else REST


def teach(
    base: Model, takes: Mapping[str, Sequence[np.ndarray]], former: PersonalModel | None = None
) -> Taught:
    """Fit a personal model on most of each take, and check it on the rest.

    Args:
        base: The model in use, without anybody's lessons.
        takes: Features by step. FIRST_REST is needed; any other step may be missing.
        former: What the player taught before, which the new model must beat.
    """
    rest = np.median(takes[FIRST_REST], axis=0)
    log_chances = {
        step: np.median(np.log(base.predict_proba(np.array(take), rest) + 1e-30), axis=0)
        for step, take in takes.items()
    }
    unseen = _unseen(log_chances)
    fitted, checked = {}, {}
    for step, take in takes.items():
        if step in unseen:
            continue
        samples = Samples.of(take, rest, _labels(recipe_for(step), np.exp(log_chances[step])))
        split = max(round(len(samples) * (1 - _CHECKED)), 1)
        fitted[step], checked[step] = samples[:split], samples[split - (split == len(samples)) :]

    def score(personal: PersonalModel | None, steps: Sequence[str]) -> float:
        model = personal.model(base) if personal else base
        return mean_label_probability(
            model, Samples.join([checked[step] for step in steps if step in checked])
        )

    lesson, rests = Samples.join(list(fitted.values())), (FIRST_REST, LAST_REST)
    trial = PersonalModel(lesson, len(lesson))
    before, after = max(score(None, STEPS), score(former, STEPS)), score(trial, STEPS)
    moved = any(step not in rests for step in fitted)
    if not moved or after < before + _BETTER or score(trial, rests) < score(None, rests) - _REST_SLIP:
        return Taught(RestingFace(rest), None, before, after, tuple(unseen))
    # The model that is kept is the one that was checked.
    return Taught(RestingFace(rest), trial, before, after, tuple(unseen))


def _labels(recipe: Recipe, part_probs: np.ndarray) -> list[int]:
    """A part that was not asked for, and that moved all the same, must not be learnt as at rest."""
    strays = [
        part
        for part, sure in passing(part_probs, recipe).items()
        if sure < 0.5 and part not in recipe.moved()
    ]
    return [
        -1 if part in strays and recipe != REST else label
        for part, label in zip(PARTS, labels_of(recipe), strict=True)
    ]


def _unseen(log_chances: Mapping[str, np.ndarray]) -> list[str]:
    """Steps whose take leans no more to its value than the take of rest, or of another value, does.

    That is a player who sat still, or who was late and still wore the last face.
    """

    def column(step: str, part: str) -> int:
        return PART_SLICES[part].start + PARTS[part].index(getattr(recipe_for(step), part))

    def confused(step: str, other: str) -> bool:
        part = step.partition(".")[0]
        own, its = column(step, part), column(other, part)
        lean = [log_chances[take][own] - log_chances[take][its] for take in (step, other)]
        return (other == FIRST_REST or (other.startswith(part) and lean[0] < 0)) and lean[0] - lean[
            1
        ] < _MOVED

    moves = [step for step in log_chances if recipe_for(step) != REST]
    return [
        step
        for step in moves
        if any(confused(step, other) for other in (FIRST_REST, *moves) if other != step)
    ]
