"""Before and after: whether training helped the user's people, and what it cost everybody else."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from facetop import paths
from facetop.i18n import tr
from facetop.judge import Judge, Model, arrays
from facetop.judge.adapt import blend_models
from facetop.judge.model import PART_SLICES
from facetop.judge.rest import neutral_probability
from facetop.judge.samples import Samples
from facetop.training.measure import Rate
from facetop.training.predictions import Prediction, rate_right

FILE = paths.MODELS / "strangers.npz"
_KIND, _VERSION = "facetop strangers", 1
# How much a model may lose on the regression set: of its mean neutral probability, and of parts read right.
_NEUTRAL_SLIP, _PARTS_SLIP = 0.04, 0.05
_VALUE_SLIP = 0.15  # and of the mean probability that it gives any one part value, on the faces that show it
# The (share, caution) to try when a model harms the regression set, the boldest first: see `blend_models`.
TEMPERS = ((1.0, 0.0), (1.0, 0.5), (0.5, 0.4), (0.3, 0.4))


@dataclass(frozen=True)
class Figures:
    """A model's scores on the user's held-out faces, and on the regression set of other people.

    The field names are the keys of `facetop train --json`.
    """

    own: Rate  # held-out faces that are `right`: see `Prediction`
    strangers_given_a_card: Rate  # at rest, with and without their resting face
    strangers_parts_read: Rate
    strangers_calm: float

    @classmethod
    def of(cls, model: Model, predictions: Sequence[Prediction] = ()) -> "Figures":
        """Score a model on the regression set, beside the predictions for the held-out faces."""
        return cls(rate_right(predictions), *_on_regression_set(model))


@dataclass(frozen=True)
class BeforeAfter:
    """The evaluation scores of a model before and after training."""

    held_out: str  # how the faces were chosen: see `hold_out`
    before: Figures
    after: Figures

    def faults(self) -> list[str]:
        """A message for each way in which the trained model is worse than the one before; empty if none."""
        before, after = self.before, self.after
        read = before.strangers_parts_read
        faults = {
            tr("it reads your own faces worse"): after.own.hits < before.own.hits,
            tr("it sees grimaces on other people at rest"): (
                after.strangers_given_a_card.hits > before.strangers_given_a_card.hits
                or after.strangers_calm < before.strangers_calm - _NEUTRAL_SLIP
            ),
            tr("it reads other people's grimaces worse"): (
                after.strangers_parts_read.hits < read.hits - _PARTS_SLIP * read.total
            ),
        }
        return [fault for fault, found in faults.items() if found]


def save_regression_set(samples: Samples, path: Path) -> None:
    """Write the regression set: other people's faces, on which no trained model may get worse."""
    arrays.save(path, _KIND, _VERSION, samples.to_arrays())


@cache
def _regression_set() -> Samples:
    return Samples.from_arrays(arrays.unpack(FILE, _KIND, _VERSION, FILE), FILE)


def choose_blend(base: Model, adapted: Model) -> tuple[float, float]:
    """Choose how much of a fine-tuning to keep: the most that does not hurt the regression set.

    Returns one of `TEMPERS`, as the last two arguments of `blend_models`; the first if they all hurt.
    """
    before, values_before = Figures.of(base), _value_probabilities(base)
    for temper in TEMPERS:
        blended = adapted if temper == TEMPERS[0] else blend_models(base, adapted, *temper)
        keeps_values = (values_before - _value_probabilities(blended)).max() <= _VALUE_SLIP
        if keeps_values and not BeforeAfter("nothing", before, Figures.of(blended)).faults():
            return temper
    return TEMPERS[0]


@lru_cache(maxsize=2 * len(TEMPERS))
def _read_regression_set(model: Model) -> tuple[np.ndarray, np.ndarray]:
    """The part probabilities and the labels of its faces, with their resting faces and then without."""
    others = _regression_set()
    features, rests = others.features.astype(np.float32), others.rests.astype(np.float32)
    part_probs = np.concatenate([model.predict_proba(features, rests), model.predict_proba(features)])
    return part_probs, np.concatenate([others.labels] * 2)


def _value_probabilities(model: Model) -> np.ndarray:
    part_probs, labels = _read_regression_set(model)
    return np.array(
        [
            part_probs[column == value, span.start + value].mean()
            for column, span in zip(labels.T, PART_SLICES.values(), strict=True)
            for value in np.unique(column[column > 0])
        ]
    )


def _on_regression_set(model: Model) -> tuple[Rate, Rate, float]:
    standard, (part_probs, labels) = Judge(model=model), _read_regression_set(model)
    resting = part_probs[(labels <= 0).all(axis=1)]
    read = np.column_stack([part_probs[:, span].argmax(axis=1) for span in PART_SLICES.values()])
    return (
        Rate.of([standard.verdict(row).card in standard.deck for row in resting]),
        Rate.of((read == labels)[labels > 0].tolist()),
        round(float(np.mean([neutral_probability(row) for row in resting])), 3),
    )
