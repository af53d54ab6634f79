"""The warm-up's lesson: from one take of each move to a personal model, of the takes that check out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from facetop.deck import PARTS, REST, Recipe
from facetop.judge import Model, PersonalModel, RestingFace
from facetop.judge.model import PART_SLICES
from facetop.judge.samples import Samples
from facetop.personal.card_check import moves_won, parts_lost, takes_a_card, wins_with_other_parts
from facetop.personal.label_check import check_label, labels_to_learn
from facetop.personal.model_check import predicted, regressions
from facetop.personal.moves import MOVES, rows_of, with_lesson, without_moves

FIRST_REST, LAST_REST = "rest", "rest again"
# The steps of the longest lesson. A move is named "part.value".
STEPS = (FIRST_REST, *MOVES, LAST_REST)
_HELD_OUT_SHARE = 0.4  # the end of each take is kept back to check the model


@dataclass(frozen=True)
class LessonResult:
    """The result of fitting a personal model on a player's prompted grimaces: the model and its scores.

    Attributes:
        resting: The resting face of the lesson's first step.
        personal: None when no move was learnt.
        before: The labels' mean probability on the frames kept back, by the model that the player had.
        after: The same, by the new model.
        refused_moves: The steps whose take did not show its move, or did harm. Nothing was learnt from them.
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

    A take replaces all that the player has taught of its move. Their other moves stay.

    Args:
        base: The model in use, before any personal fine-tuning.
        takes: Features by step. FIRST_REST is needed; any other step may be missing.
        former: What the player has taught before.
    """
    former, rest = former or PersonalModel(), np.median(takes[FIRST_REST], axis=0)
    labelled = {
        step: Samples.of(take, rest, labels_to_learn(base, take, rest, recipe_for(step)))
        for step, take in takes.items()
    }
    shown = Samples.join([*labelled.values(), without_moves(former, takes).samples])
    # The first rest is what the others are measured from.
    accepted = {
        step: _split(labelled[step])
        for step, take in takes.items()
        if step == FIRST_REST or not _is_wrong_move(base, take, rest, recipe_for(step), shown)
    }
    # A take that is refused still shows what the player can do, and must go on winning it.
    others = [_as_read(base, take) for step, take in labelled.items() if step not in accepted]
    personal = _harmless(base, former, accepted, others)
    held_out, former_model = Samples.join([check for _, check in accepted.values()]), former.model(base)
    before, after = (
        _mean_label_probability(model, held_out)
        for model in (former_model, personal.model(base) if personal else former_model)
    )
    refused = tuple(step for step in takes if step in MOVES and step not in accepted)
    return LessonResult(RestingFace(rest), personal, before, after, refused)


def _is_wrong_move(
    base: Model, frames: Sequence[np.ndarray], rest: np.ndarray, recipe: Recipe, shown: Samples
) -> bool:
    """Whether a take fails `check_label`, or wins another card, which the player would then lose."""
    checks = check_label, takes_a_card, wins_with_other_parts
    return any(check(base, frames, rest, recipe, shown) for check in checks)


def _harmless(
    base: Model,
    former: PersonalModel,
    accepted: dict[str, tuple[Samples, Samples]],
    others: Sequence[Samples],
) -> PersonalModel | None:
    """The former model with these takes in it. Those that do harm are first deleted from `accepted`.

    `others` are more of the player's faces, which are checked and not learnt.
    """
    others = list(others)
    while moves := [step for step in accepted if step in MOVES]:
        kept = without_moves(former, moves)
        personal = with_lesson(kept, Samples.join([fit for fit, _ in accepted.values()]))
        # Each take counts as its median frame, so that a blink does not cost the lesson.
        checks = [check for _, check in accepted.values()]
        checks += [kept.samples[rows] for move in MOVES if (rows := rows_of(kept.samples, move)).any()]
        known = Samples.join([*(_median_of(one) for one in checks if one.has_baseline.all()), *others])
        before, after = former.model(base), personal.model(base)
        worse = regressions(base, before, after, known).any(axis=0)
        harmed_parts = parts_lost(before, after, known) | set(compress(PARTS, worse))
        if not harmed_parts:
            return personal
        suspects = [move for move in moves if move.partition(".")[0] in harmed_parts] or moves
        # The move that the judge sees least of pulls the model farthest.
        worst = min(suspects, key=lambda move: _least_label_probability(base, accepted[move][1], move))
        others.append(_as_read(base, accepted.pop(worst)[1]))
    return None


def _as_read(base: Model, take: Samples) -> Samples:
    """A take's typical face, labelled with the moves that it wins, and with nothing else."""
    face = _median_of(take)
    won = dict(moves_won(predicted(base, face)[0]))
    return replace(
        face,
        labels=np.array([[PARTS[part].index(won[part]) if part in won else -1 for part in PARTS]], np.int8),
    )


def _median_of(take: Samples) -> Samples:
    """One typical face of a take, or of the first take among several."""
    same = take[(take.rests == take.rests[0]).all(axis=1) & (take.labels == take.labels[0]).all(axis=1)]
    return Samples.of([np.median(same.features, axis=0)], same.rests[0], same.labels[0])


def _split(take: Samples) -> tuple[Samples, Samples]:
    """The frames of a take to fit on, and those to check on. A lone frame serves for both."""
    count = max(round(len(take) * (1 - _HELD_OUT_SHARE)), 1)
    return take[:count], take[min(count, len(take) - 1) :]


def _least_label_probability(model: Model, take: Samples, move: str) -> float:
    part, value = move.split(".")
    return float(predicted(model, take)[:, PART_SLICES[part]][:, PARTS[part].index(value)].min())


def _mean_label_probability(model: Model, samples: Samples) -> float:
    """The mean probability that a model gives to the labelled values, each value counting once."""
    part_probs, means = predicted(model, samples), []
    for part, labels in zip(PARTS, samples.labels.T, strict=True):
        probabilities = part_probs[:, PART_SLICES[part]]
        means += [probabilities[labels == value, value].mean() for value in np.unique(labels[labels >= 0])]
    return float(np.mean(means))
