"""Before and after: whether training helped the user's people, and what it cost everybody else."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from facetop import paths
from facetop.i18n import tr
from facetop.judge import Judge, Model, arrays
from facetop.judge.adapt import blend_models
from facetop.judge.model import PART_SLICES
from facetop.judge.rest import neutral_probability
from facetop.judge.samples import Samples
from facetop.judge.verdict import AT_REST
from facetop.training.dataset import Dataset, Item
from facetop.training.measure import Rate

FILE = paths.MODELS / "strangers.npz"
_KIND, _VERSION = "facetop strangers", 1
_HELD_OUT = 0.35  # of the people, or of one person's faces of each card
# How much a model may lose on the regression set: of its mean neutral probability, and of parts read right.
_NEUTRAL_SLIP, _PARTS_SLIP = 0.04, 0.05
# The (share, caution) to try when a model harms the regression set, the boldest first: see `blend_models`.
TEMPERS = ((1.0, 0.0), (1.0, 0.5), (0.5, 0.4), (0.3, 0.4))


@dataclass(frozen=True)
class Figures:
    """A model's scores on the user's held-out faces, and on the regression set of other people.

    The field names are the keys of `facetop train --json`.
    """

    own: Rate  # faces kept back that win their card, or none if at rest
    strangers_given_a_card: Rate  # at rest, with and without their resting face
    strangers_parts_read: Rate
    strangers_calm: float


@dataclass(frozen=True)
class BeforeAfter:
    """The evaluation scores of a model before and after training."""

    held_out: str  # "people", "takes", or "nothing" when there were too few faces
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
    judge = Judge(model=base)
    before = _figures(judge, [], base)
    return next(
        (
            temper
            for temper in TEMPERS
            if not BeforeAfter(
                "nothing", before, _figures(judge, [], blend_models(base, adapted, *temper))
            ).faults()
        ),
        TEMPERS[0],
    )


def held_out(dataset: Dataset) -> tuple[str, set[Item]]:
    """Choose the test faces: whole people if there are several, else the last faces of each card.

    Returns:
        How they were chosen ("people", "takes" or "nothing"), and the items.
    """
    items = [item for item in dataset.items if item.features is not None]
    if len(people := sorted({item.person for item in items})) > 1:
        kept = people[-max(round(_HELD_OUT * len(people)), 1) :]
        return "people", {item for item in items if item.person in kept}
    cards = defaultdict(list)
    for item in items:
        cards[item.card].append(item)
    last = {item for faces in cards.values() for item in faces[len(faces) - round(_HELD_OUT * len(faces)) :]}
    return ("takes" if last else "nothing"), last


def check(dataset: Dataset, base: Judge, model: Model, train: Callable[[Dataset], Judge]) -> BeforeAfter:
    """Compare a trained model with the one before it, on held-out faces and on the regression set.

    Args:
        dataset: All the user's faces.
        base: The judge before training.
        model: Fitted on all of `dataset`. It is scored on the regression set.
        train: Fits another judge, without the held-out faces, which is scored on those.
    """
    how, kept = held_out(dataset)
    others = replace(dataset, items=[item for item in dataset.items if item not in kept])
    trial = train(others) if kept else base
    faces = [(item, rest) for item, rest in zip(dataset.items, dataset.rests(), strict=True) if item in kept]
    return BeforeAfter(how, _figures(base, faces, base.model), _figures(trial, faces, model))


def _figures(judge: Judge, faces: list[tuple[Item, np.ndarray | None]], model: Model) -> Figures:
    def wins(item: Item, rest: np.ndarray | None) -> bool:
        verdict = item.verdict(judge, rest)
        if verdict is None or item.card == AT_REST:
            return verdict is not None and verdict.card not in judge.deck
        return item.card in judge.deck and verdict.target(item.card).match

    others, standard = _regression_set(), Judge(model=model)
    features, rests = others.features.astype(np.float32), others.rests.astype(np.float32)
    part_probs = np.concatenate([model.predict_proba(features, rests), model.predict_proba(features)])
    labels = np.concatenate([others.labels] * 2)
    resting = part_probs[(labels <= 0).all(axis=1)]
    read = np.column_stack([part_probs[:, span].argmax(axis=1) for span in PART_SLICES.values()])
    return Figures(
        Rate.of([wins(*face) for face in faces]),
        Rate.of([standard.verdict(row).card in standard.deck for row in resting]),
        Rate.of((read == labels)[labels > 0].tolist()),
        round(float(np.mean([neutral_probability(row) for row in resting])), 3),
    )
