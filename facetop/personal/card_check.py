"""The checks that learning loses a player no card that the referee gives them now."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from facetop.deck import PARTS, Recipe, standard_deck
from facetop.judge import Judge, Model
from facetop.judge.priors import asked_values
from facetop.judge.samples import Samples
from facetop.personal.label_check import differs_from_shown
from facetop.personal.model_check import predicted
from facetop.personal.moves import moves_of
from facetop.personal.part_probs import passing, rivals

# From this probability, the gentle referee accepts a move.
_WINNABLE_PROBABILITY = 0.35


@cache
def _referee() -> Judge:
    return Judge(standard_deck())


def moves_won(part_probs: np.ndarray) -> set[tuple[str, str]]:
    """The (part, value) pairs of all the standard cards that a face matches."""
    verdict = _referee().verdict(part_probs)
    return {
        move
        for card in standard_deck()
        if verdict.target(card.id).match
        for move in asked_values(card.recipe)
    }


def parts_lost(before: Model, after: Model, known: Samples) -> set[str]:
    """The parts in which a new model would cost a person a card, or give one to their resting face.

    Args:
        before, after: The model that they have, and the one that would replace it.
        known: Their faces, each with its resting face. A face must keep the moves that it is labelled with.
    """
    lost = set()
    for labels, *readings in zip(
        known.labels, predicted(before, known), predicted(after, known), strict=True
    ):
        label_of = {part: PARTS[part][label] for part, label in zip(PARTS, labels, strict=True) if label >= 0}
        won_before, won_after = map(moves_won, readings)
        lost |= {part for part, value in won_before - won_after if label_of.get(part) == value}
        if not labels.any():
            lost |= {part for part, _ in won_after - won_before}
    return lost


def takes_a_card(
    model: Model,
    frames: Sequence[np.ndarray],
    rest: np.ndarray,
    recipe: Recipe,
    shown: Samples,
    winnable: float = _WINNABLE_PROBABILITY,
) -> bool:
    """Whether learning these frames as `recipe` could take a card from the person who made them.

    They must be unlike the person's own take of a likelier move whose probability is `winnable`.
    If the model does not recognise them, they must be unlike all the person's other moves of that part.
    The other arguments are those of `check_label`.
    """
    features = np.median(np.asarray(frames, np.float32), axis=0)
    part_probs, known = model.predict_proba(features, rest), moves_of(shown)
    for part in recipe.moved() or PARTS:
        as_labelled = passing(part_probs, recipe)[part]
        unrecognised = as_labelled < _WINNABLE_PROBABILITY
        for value, probability in rivals(part_probs, recipe, part).items():
            at_risk = probability >= max(winnable, as_labelled) or (
                unrecognised and f"{part}.{value}" in known
            )
            if at_risk and not differs_from_shown(
                model, features, rest, shown, part, recipe.parts()[part], value
            ):
                return True
    return False


def wins_with_other_parts(
    model: Model, frames: Sequence[np.ndarray], rest: np.ndarray, recipe: Recipe, shown: Samples
) -> bool:
    """Whether new frames win a card with parts that `recipe` leaves alone, by a move not yet `shown`.

    Once they were learnt as `recipe`, that face would no longer win it.
    """
    won = moves_won(model.predict_proba(np.median(np.asarray(frames, np.float32), axis=0), rest))
    if not recipe.moved() or any(part in recipe.moved() for part, _ in won):
        return False
    return not {f"{part}.{value}" for part, value in won} <= set(moves_of(shown))
