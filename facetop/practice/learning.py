"""Learning in play: a player's wins and corrections improve their personal model, if they pass every check.

Children press buttons for fun, so no example is taken on trust. It must be believable, and the model that
comes of it must be as sure as before of the player's resting face and of all that they have shown already.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from statistics import median
from typing import NamedTuple

import numpy as np

from facetop.deck import PARTS, REST, Card
from facetop.judge import Model, PersonalModel, RestingFace, Seen
from facetop.judge.model import PART_SLICES
from facetop.judge.priors import asked_values, labels_of
from facetop.judge.samples import Samples
from facetop.practice.reading import log_odds, rival

# Of each example, and of the resting face. Neighbouring frames teach little more.
_FRAMES = 3
# A part has moved when its value's log odds lie this far above those of the resting frames.
_MOVED = 2.0
# From this probability the judge is sure, and one press of a button does not talk it round.
_SURE = 0.8
# A known face may fall to this probability; one that was already below it may lose only `_SLIP`.
_SAFE, _SAFE_AT_REST, _SLIP = 0.55, 0.8, 0.1
# So many known frames of the other move can vouch that a correction does not take its place.
_WITNESSES = 3
# From this probability of rest, a part that was not asked for is learnt as left alone.
_LEFT_ALONE = 0.8
# From this probability of another move, a match may well have been a mistake.
_MISTAKABLE = 0.3
_AT_REST = Card("rest", {}, "", REST)


class Evidence(NamedTuple):
    """Frames of one attempt, and whether the player made the card in them."""

    faces: Sequence[Seen]
    card: Card
    made: bool = True
    # Whether the player showed it on purpose, as their own way of making the card.
    shown: bool = False


class Answer(Enum):
    LEARNT = auto()
    # It cannot be told from the resting face, or from another grimace.
    LIKE_REST = auto()
    LIKE_ANOTHER = auto()
    # The player said that a match was none, and the judge is sure that it was.
    SURE = auto()
    FAILED = auto()


def learnable(card: Card) -> bool:
    """A personal model learns parts, and a card from a photo may move none that the judge has a name for."""
    return bool(asked_values(card.recipe))


def spread(faces: Sequence[Seen], count: int = _FRAMES) -> list[Seen]:
    """At most `count` of these frames, evenly apart."""
    return [faces[int(n)] for n in np.linspace(0, len(faces) - 1, min(count, len(faces)))]


def learn(
    base: Model,
    personal: PersonalModel,
    resting: RestingFace,
    rest_faces: Sequence[Seen],
    examples: Sequence[Evidence],
) -> tuple[Answer, PersonalModel]:
    """Fit a personal model that also knows `examples`, and check it. This takes too long for a frame.

    Args:
        base: The model in use, without anybody's lessons.
        personal: What the player has taught so far.
        resting, rest_faces: Their resting face today, and frames that show it.
        examples: Those that are not believable are left out.

    Returns:
        LEARNT and the new personal model, fitted; or why not, and `personal` as it was.
    """
    former = personal.model(base)
    at_rest = Samples.of([seen.features for seen in rest_faces], resting.features, labels_of(REST))
    known = Samples.join([at_rest, personal.samples[personal.samples.has_baseline]])
    doubts = [_doubt(base, former, resting, at_rest, known, example) for example in examples]
    believed = [example for example, doubt in zip(examples, doubts, strict=True) if doubt is None]
    if not believed:
        return next(filter(None, doubts), Answer.FAILED), personal
    trial, added = personal, 0
    for example in (Evidence(rest_faces, _AT_REST), *believed):
        for seen in spread(example.faces):
            trial, added = trial.feedback(seen, resting, example.card, example.made), added + 1
            if example.card is not _AT_REST:
                # A card forgives a little movement in its other parts, which must not be learnt as rest.
                face = trial.samples[-1:]
                face.labels[(face.labels == 0) & (_sureness(former, face) < _LEFT_ALONE) & example.made] = -1
    at_rest_rows = (known.labels == 0).all(axis=1, keepdims=True)
    floors = _floors(_sureness(base, known), _sureness(former, known), at_rest_rows)
    upset = _sureness(trial.model(base), known) < floors
    parts = upset.any(axis=0)
    # Each part has a classifier of its own, so a game's wins still teach the parts that they do not upset.
    if len(believed) > 1 and parts.any() and not parts.all():
        labels = trial.samples.labels.copy()
        labels[-added:, parts] = -1
        trial = PersonalModel(replace(trial.samples, labels=labels), trial.taught)
        upset = _sureness(trial.model(base), known) < floors
    if upset.any():
        return Answer.LIKE_REST if (upset & at_rest_rows).any() else Answer.LIKE_ANOTHER, personal
    return Answer.LEARNT, trial


def _floors(plain: np.ndarray, former: np.ndarray, at_rest: np.ndarray) -> np.ndarray:
    """How sure a new model must be of each known part, given how sure the plain and the former model were.

    Slips are measured from the plain model too, so that they cannot add up.
    """
    floors = np.minimum(np.maximum(plain, former) - _SLIP, np.where(at_rest, _SAFE_AT_REST, _SAFE))
    # What was misread already, or was lost before, is not held against the new model.
    return np.where(at_rest | (former >= 0.5), np.minimum(floors, former - 0.01), 0)


def _doubt(
    base: Model, former: Model, resting: RestingFace, at_rest: Samples, known: Samples, example: Evidence
) -> Answer | None:
    """Why an example cannot be believed, if it cannot."""
    recipe = example.card.recipe
    faces = Samples.of([seen.features for seen in spread(example.faces)], resting.features, labels_of(recipe))
    plain, taught = (np.median(_predict_proba(model, faces), axis=0) for model in (base, former))
    rests = _predict_proba(base, at_rest)
    moved = all(
        log_odds(plain, *move) >= median(log_odds(rest, *move) for rest in rests) + _MOVED
        for move in asked_values(recipe)
    )
    if not example.made:
        # A faint grimace is still the card, unless it might be another.
        mistakable = any(rival(plain, recipe, part)[1] >= _MISTAKABLE for part in recipe.moved())
        return Answer.SURE if moved and not mistakable else None
    if not moved:
        return Answer.LIKE_REST
    for column, part in enumerate(PARTS):
        other, sureness = rival(taught, recipe, part)
        # Once the player has shown that other move too, the checks can tell whether the two stay apart.
        witnesses = (known.labels[:, column] == PARTS[part].index(other)).sum()
        comparable = witnesses >= (1 if example.shown else _WITNESSES)
        if sureness >= _SURE and not comparable:
            return Answer.LIKE_ANOTHER
    return None


def _predict_proba(model: Model, samples: Samples) -> np.ndarray:
    return model.predict_proba(samples.features.astype(np.float32), samples.rests.astype(np.float32))


def _sureness(model: Model, samples: Samples) -> np.ndarray:
    """Faces x parts: the probability of the labelled value, or 1 where there is no label."""
    part_probs, rows = _predict_proba(model, samples), np.arange(len(samples))
    columns = []
    for part, labels in zip(PARTS, samples.labels.T, strict=True):
        chances = part_probs[:, PART_SLICES[part]]
        if part == "eyes":
            # No card tells open eyes from wide or narrowed ones.
            alike = [PARTS[part].index(value) for value in ("open", "wide", "squint")]
            chances[:, alike] = chances[:, alike].sum(axis=1, keepdims=True)
        columns.append(np.where(labels >= 0, chances[rows, labels], 1))
    return np.column_stack(columns)
