"""The warm-up's lesson: from one take of each move to a personal model, kept only if it checks out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from facetop.deck import PARTS, REST, Recipe
from facetop.judge import Model, PersonalModel, RestingFace
from facetop.judge.model import PART_SLICES
from facetop.judge.samples import Samples
from facetop.personal.label_check import check_label, labels_to_learn
from facetop.personal.model_check import regressions

FIRST_REST, LAST_REST = "rest", "rest again"
# The steps of the longest lesson. A move is named "part.value".
STEPS = (
    FIRST_REST,
    *(f"{part}.{value}" for part, values in PARTS.items() for value in values[1:]),
    LAST_REST,
)
_HELD_OUT_SHARE = 0.4  # the end of each take is kept back to check the model
_MIN_GAIN = 0.002  # in the labels' mean probability; a model that gains less is not worth keeping


@dataclass(frozen=True)
class LessonResult:
    """The result of fitting a personal model on a player's prompted grimaces: the model and its scores.

    Attributes:
        resting: The resting face of the lesson's first step.
        personal: None when the new model checked out no better.
        before: The labels' mean probability on the frames kept back, by the best model so far.
        after: The same, by the new model.
        refused_moves: The steps whose take did not show its move. Nothing was learnt from them.
    """

    resting: RestingFace
    personal: PersonalModel | None
    before: float
    after: float
    refused_moves: tuple[str, ...]


def recipe_for(step: str) -> Recipe:
    """The grimace that one step of the calibration (one of `STEPS`) asks for."""
    part, _, value = step.partition(".")
    return Recipe(**{part: value}) if value else REST


def teach(
    base: Model, takes: Mapping[str, Sequence[np.ndarray]], former: PersonalModel | None = None
) -> LessonResult:
    """Fit a personal model on most frames of each prompted grimace, and validate it on the others.

    Args:
        base: The model in use, before any personal fine-tuning.
        takes: Features by step. FIRST_REST is needed; any other step may be missing.
        former: What the player taught before, which the new model must beat.
    """
    rest = np.median(takes[FIRST_REST], axis=0)
    labelled = {
        step: Samples.of(take, rest, labels_to_learn(base, take, rest, recipe_for(step)))
        for step, take in takes.items()
    }
    shown = Samples.join(list(labelled.values()))
    # The first rest is what the others are measured from.
    refused = [
        step
        for step, take in takes.items()
        if step != FIRST_REST and check_label(base, take, rest, recipe_for(step), shown)
    ]
    accepted = {step: samples for step, samples in labelled.items() if step not in refused}
    to_fit, to_check = zip(*map(_split, accepted.values()), strict=True)
    lesson, held_out = Samples.join(to_fit), Samples.join(to_check)
    personal = PersonalModel(lesson, len(lesson))
    adapted, former_model = personal.model(base), former.model(base) if former else base
    before = max(_mean_label_probability(model, held_out) for model in (base, former_model))
    after = _mean_label_probability(adapted, held_out)
    # Each take counts as its median frame, so that a blink does not cost the lesson.
    known = Samples.join(
        [Samples.of([np.median(one.features, axis=0)], rest, one.labels[0]) for one in to_check]
    )
    keep = (
        any(recipe_for(step) != REST for step in accepted)
        and after >= before + _MIN_GAIN
        and not regressions(base, former_model, adapted, known).any()
    )
    refused_moves = tuple(step for step in refused if step != LAST_REST)
    return LessonResult(RestingFace(rest), personal if keep else None, before, after, refused_moves)


def _split(take: Samples) -> tuple[Samples, Samples]:
    """The frames of a take to fit on, and those to check on. A lone frame serves for both."""
    count = max(round(len(take) * (1 - _HELD_OUT_SHARE)), 1)
    return take[:count], take[min(count, len(take) - 1) :]


def _mean_label_probability(model: Model, samples: Samples) -> float:
    """The mean probability that a model gives to the labelled values, each value counting once."""
    part_probs = model.predict_proba(samples.features.astype(np.float32), samples.rests.astype(np.float32))
    means = []
    for part, labels in zip(PARTS, samples.labels.T, strict=True):
        probabilities = part_probs[:, PART_SLICES[part]]
        means += [probabilities[labels == value, value].mean() for value in np.unique(labels[labels >= 0])]
    return float(np.mean(means))
