"""Learning in play: a player's wins and corrections improve their personal model, if they pass the checks.

Children press buttons for fun, so no feedback is taken on trust. Its frames must show what the player says,
and the new model must be as sure as before of their resting face and of all that they have shown already.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from facetop.deck import REST, Card
from facetop.judge import Model, PersonalModel, RestingFace, Seen
from facetop.judge.priors import asked_values, labels_of
from facetop.judge.samples import Samples
from facetop.personal.card_check import takes_a_card, wins_with_other_parts
from facetop.personal.label_check import Mismatch, check_label
from facetop.personal.model_check import is_at_rest, label_probabilities, regressions
from facetop.personal.part_probs import rival_probability

# Frames learnt of each attempt, and of the resting face. Neighbouring frames teach little more.
_FRAMES = 3
# From this probability of rest, a part that was not asked for is learnt as at rest.
_AT_REST_PROBABILITY = 0.8
# From this probability of another move, a match may well have been a mistake.
_MISTAKABLE_PROBABILITY = 0.3
_REST_CARD = Card("rest", {}, "", REST)


class Feedback(NamedTuple):
    """The frames of one attempt at a card, and whether the player made the card in them."""

    faces: Sequence[Seen]
    card: Card
    made: bool = True


class LearnResult(Enum):
    """Whether feedback was learnt from, or why not."""

    LEARNT = auto()
    # It cannot be told from the resting face, or from another grimace.
    LIKE_REST = auto()
    LIKE_ANOTHER = auto()
    # The player said that a match was none, and the judge is sure that it was.
    SURE = auto()
    FAILED = auto()


_REFUSALS = {Mismatch.NOT_MOVED: LearnResult.LIKE_REST, Mismatch.OTHER_MOVE: LearnResult.LIKE_ANOTHER}


def learnable(card: Card) -> bool:
    """Whether attempts at a card can train the personal model: it must ask for some known movement.

    A card made from a photo may ask for none.
    """
    return bool(asked_values(card.recipe))


def sample_evenly(faces: Sequence[Seen], count: int = _FRAMES) -> list[Seen]:
    """At most `count` of these frames, evenly apart."""
    return [faces[int(n)] for n in np.linspace(0, len(faces) - 1, min(count, len(faces)))]


def learn(
    base: Model,
    personal: PersonalModel,
    resting: RestingFace,
    rest_faces: Sequence[Seen],
    examples: Sequence[Feedback],
) -> tuple[LearnResult, PersonalModel]:
    """Refit a player's personal model with new `examples`, and check that it is no worse.

    It is slow: keep it off the threads that handle frames.

    Args:
        base: The model in use, before any personal fine-tuning.
        personal: What the player has taught so far.
        resting, rest_faces: Their resting face today, and frames that show it.
        examples: Those whose frames do not show what the player says are left out.

    Returns:
        LEARNT and the new personal model, fitted; or why not, and `personal` as it was.
    """
    former = personal.model(base)
    at_rest = Samples.of([seen.features for seen in rest_faces], resting.features, labels_of(REST))
    known = Samples.join([at_rest, personal.samples[personal.samples.has_baseline]])
    refusals = [_refusal(base, resting, known, example) for example in examples]
    accepted = [example for example, refusal in zip(examples, refusals, strict=True) if refusal is None]
    if not accepted:
        return next(filter(None, refusals), LearnResult.FAILED), personal
    trial, added = personal, 0
    for example in (Feedback(rest_faces, _REST_CARD), *accepted):
        for seen in sample_evenly(example.faces):
            trial, added = trial.feedback(seen, resting, example.card, example.made), added + 1
            if example.made and example.card is not _REST_CARD:
                # A card forgives a little movement in its other parts, which must not be learnt as rest.
                face = trial.samples[-1:]
                moved_along = label_probabilities(former, face) < _AT_REST_PROBABILITY
                face.labels[(face.labels == 0) & moved_along] = -1
    worse = regressions(base, former, trial.model(base), known)
    worse_parts = worse.any(axis=0)
    # Each part has a classifier of its own, so a game's wins still teach the parts that they do not harm.
    if len(accepted) > 1 and worse_parts.any() and not worse_parts.all():
        labels = trial.samples.labels.copy()
        labels[-added:, worse_parts] = -1
        trial = PersonalModel(replace(trial.samples, labels=labels), trial.taught)
        worse = regressions(base, former, trial.model(base), known)
    if worse[is_at_rest(known)].any():
        return LearnResult.LIKE_REST, personal
    if worse.any():
        return LearnResult.LIKE_ANOTHER, personal
    return LearnResult.LEARNT, trial


def _refusal(base: Model, resting: RestingFace, known: Samples, example: Feedback) -> LearnResult | None:
    """Why this feedback must not be learnt from, or None if it may be."""
    recipe, frames = example.card.recipe, np.array([seen.features for seen in sample_evenly(example.faces)])
    if example.made:
        mismatch = check_label(base, frames, resting.features, recipe, known, whole_face=True)
        take = base, list(frames), resting.features, recipe, known
        if takes_a_card(*take) or wins_with_other_parts(*take):
            return LearnResult.LIKE_ANOTHER
        return _REFUSALS[mismatch] if mismatch else None
    # The player denies the card. A faint grimace is still that card, unless it might be another.
    if check_label(base, frames, resting.features, recipe):
        return None
    part_probs = np.median(base.predict_proba(frames, resting.features), axis=0)
    mistakable = any(
        rival_probability(part_probs, recipe, part) >= _MISTAKABLE_PROBABILITY for part in recipe.moved()
    )
    return None if mistakable else LearnResult.SURE
