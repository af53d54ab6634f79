"""The check that frames show the move that they are labelled with, before a model learns from them.

A model has most to learn from the faces that it misreads, so a face need not be recognised. It must have
moved toward its label, and it must not be another move.
"""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from facetop.deck import PARTS, REST, Recipe
from facetop.judge import Model
from facetop.judge.encoders import ENCODER_SPANS, has_encoders
from facetop.judge.examples import NOISE_FLOOR
from facetop.judge.model import PART_SLICES, WITH_BASELINE
from facetop.judge.movement import PART_DIMENSIONS, STARTS, shipped_subspace
from facetop.judge.priors import asked_values, labels_of
from facetop.judge.samples import Samples
from facetop.personal.part_probs import passing, rivals

# From this probability, the model recognises a move, however faintly.
_RECOGNISED_PROBABILITY = 0.2
# A face has moved toward a value once that value's log odds against rest have risen by the first of these.
# It takes the second when the features have changed no more than noise changes them.
_MOVED_LOG_ODDS, _FAINT_LOG_ODDS = 1.5, 2.0
# From this probability of other moves, the model is sure that the part shows one of them.
_SURE_PROBABILITY = 0.8
# Two moves of one person differ when their log odds against each other are this far apart, and the cosine
# of their movements is under this. A weaker or a stronger take of one move passes only the first test.
_DIFFERENT_LOG_ODDS, _SAME_MOVE_COSINE = 1.0, 0.8
# With no resting face, people's own looks may pass for these moves. Training is there to correct that.
_RESTING_LOOKS = {"brows": ("up", "down"), "mouth": ("sad", "tight", "puff")}
_TINY = 1e-30


class Mismatch(Enum):
    """Why recorded frames were rejected as not showing the grimace that they are labelled with."""

    NOT_MOVED = auto()
    OTHER_MOVE = auto()


def check_label(
    model: Model,
    frames: Sequence[np.ndarray] | np.ndarray,
    rest: np.ndarray | None,
    recipe: Recipe,
    shown: Samples | None = None,
    whole_face: bool = False,
) -> Mismatch | None:
    """Check that the frames of one recorded grimace show the `recipe` that they are labelled with.

    Args:
        model: The model in use, not personalised, so that one wrong label cannot vouch for another.
        frames: The features of each frame.
        rest: The features of the person's resting face, if it is known.
        recipe: The label. It may be `REST`.
        shown: The same person's other labelled faces. A take that the model surely reads as another move
            passes only if that move is among them, and was made differently.
        whole_face: Also refuse a recognised move when another part surely moves along with it. Without
            this, the caller must not learn that part as at rest: see `labels_to_learn`.

    Returns:
        None if the take may be learnt from, or else why not.
    """
    features = np.median(np.asarray(frames, np.float32), axis=0)
    part_probs = model.predict_proba(features, rest)
    moves = asked_values(recipe) or set(recipe.moved().items())
    as_asked = passing(part_probs, recipe)
    recognised = all(as_asked[part] >= _RECOGNISED_PROBABILITY for part, _ in moves)
    # A move that is not recognised may be a wrong move in any part, such as a grin for lowered brows.
    parts = recipe.moved() if moves and recognised and not whole_face else PARTS
    if any(_is_other_move(model, features, rest, part_probs, recipe, part, shown) for part in parts):
        return Mismatch.OTHER_MOVE
    if rest is None:
        return None if recognised else Mismatch.NOT_MOVED
    at_rest = model.predict_proba(rest, rest)
    least_rise = _MOVED_LOG_ODDS if has_moved(features, rest) else _FAINT_LOG_ODDS
    for part, value in moves:
        now, resting = (_log_odds(probs, part, value, PARTS[part][0]) for probs in (part_probs, at_rest))
        if now < resting + least_rise:
            return Mismatch.NOT_MOVED
    return None


def labels_to_learn(
    model: Model, frames: Sequence[np.ndarray] | np.ndarray, rest: np.ndarray | None, recipe: Recipe
) -> list[int]:
    """The training label of each face part for a recorded grimace.

    A part that moved though `recipe` does not ask it to gets -1, and so is not learnt as rest.
    """
    return labels_for(
        model.predict_proba(np.median(np.asarray(frames, np.float32), axis=0), rest), rest, recipe
    )


def labels_for(part_probs: np.ndarray, rest: np.ndarray | None, recipe: Recipe) -> list[int]:
    """`labels_to_learn`, for a face whose part probabilities are known."""
    labels = labels_of(recipe)
    if recipe == REST:
        return labels
    for column, part in enumerate(PARTS):
        if part not in recipe.moved() and sum(_other_moves(part_probs, rest, recipe, part).values()) >= 0.5:
            labels[column] = -1
    return labels


def has_moved(features: np.ndarray, rest: np.ndarray) -> bool:
    """Whether a face differs from its resting face by more than noise. True if an older file cannot tell."""
    movement = _movement(features, rest)
    return movement is None or bool(movement @ movement >= NOISE_FLOOR[WITH_BASELINE])


def _other_moves(
    part_probs: np.ndarray, rest: np.ndarray | None, recipe: Recipe, part: str
) -> dict[str, float]:
    """The probability of each move of the part that would contradict the recipe."""
    excused = _RESTING_LOOKS.get(part, ()) if rest is None and part not in recipe.moved() else ()
    return {
        value: chance for value, chance in rivals(part_probs, recipe, part).items() if value not in excused
    }


def _is_other_move(
    model: Model,
    features: np.ndarray,
    rest: np.ndarray | None,
    part_probs: np.ndarray,
    recipe: Recipe,
    part: str,
    shown: Samples | None,
) -> bool:
    """Whether a part shows another move than the recipe's.

    If the person has shown the move that the model suspects, the two are compared. If not, the model
    is believed when it is sure.
    """
    others = _other_moves(part_probs, rest, recipe, part)
    if sum(others.values()) <= passing(part_probs, recipe)[part]:
        return False
    suspected = max(others, key=others.__getitem__)
    if rest is None or not len(_examples_of(shown, part, suspected)):
        return sum(others.values()) >= _SURE_PROBABILITY
    return not differs_from_shown(model, features, rest, shown, part, recipe.parts()[part], suspected)


def _examples_of(shown: Samples | None, part: str, value: str) -> Samples:
    """The samples that are labelled with this part value, and have a resting face."""
    if shown is None:
        return Samples.join([])
    labels = shown.labels[:, list(PARTS).index(part)]
    return shown[(labels == PARTS[part].index(value)) & shown.has_baseline]


def differs_from_shown(
    model: Model,
    features: np.ndarray,
    rest: np.ndarray,
    shown: Samples | None,
    part: str,
    value: str,
    other: str,
) -> bool:
    """Whether the person has `shown` a part's `other` value, and this face labelled `value` is unlike it."""
    if not len(examples := _examples_of(shown, part, other)):
        return False
    other_faces, other_rests = examples.features.astype(np.float32), examples.rests.astype(np.float32)
    own_odds = _log_odds(model.predict_proba(features, rest), part, value, other)
    other_odds = np.median(_log_odds(model.predict_proba(other_faces, other_rests), part, value, other))
    if own_odds < other_odds + _DIFFERENT_LOG_ODDS:
        return False
    own_movement = _movement(features, rest)
    other_movements = [one for one in map(_movement, other_faces, other_rests) if one is not None]
    if own_movement is None or not other_movements:
        return True
    start = STARTS[list(PARTS).index(part)]
    span = slice(start, start + PART_DIMENSIONS[part])
    own, theirs = own_movement[span], np.median(other_movements, axis=0)[span]
    return bool(own @ theirs < _SAME_MOVE_COSINE * np.linalg.norm(own) * np.linalg.norm(theirs))


def _movement(features: np.ndarray, rest: np.ndarray) -> np.ndarray | None:
    """A face's offset from rest in the expression subspace. None if an older file lacks the features."""
    if not (has_encoders(features, ENCODER_SPANS) and has_encoders(rest, ENCODER_SPANS)):
        return None
    return shipped_subspace().movement(features, rest).with_baseline


def _log_odds(part_probs: np.ndarray, part: str, value: str, against: str) -> np.ndarray:
    """The log odds of one value of a part against another. They keep rising where a probability is flat."""
    logs = np.log(part_probs[..., PART_SLICES[part]] + _TINY)
    return logs[..., PARTS[part].index(value)] - logs[..., PARTS[part].index(against)]
