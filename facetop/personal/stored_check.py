"""The check of a stored personal model. Earlier releases learnt whatever face a player held."""

from typing import NamedTuple

import numpy as np

from facetop.deck import PARTS, Recipe
from facetop.judge import PersonalModel
from facetop.judge.config import DEFAULT_CONFIG
from facetop.judge.model import shipped_model
from facetop.personal.card_check import takes_a_card
from facetop.personal.label_check import Mismatch, check_label
from facetop.personal.moves import keeping, moves_of, takes_of


class Checked(NamedTuple):
    """A personal model less its wrong takes, and the moves that those were labelled with."""

    personal: PersonalModel
    dropped: list[str]


def without_wrong_moves(personal: PersonalModel) -> Checked:
    """Check each take of a move as a new one is checked, but keep one that is only in doubt.

    The shipped judge decides, so that trying out a poor model of one's own costs no lesson.
    """
    base, samples = shipped_model(), personal.samples
    kept = np.ones(len(samples), bool)
    for rows in takes_of(samples):
        take = samples[rows]
        labels = zip(PARTS.items(), take.labels[0], strict=True)
        if not (moved := {part: values[label] for (part, values), label in labels if label > 0}):
            continue
        frames, recipe = list(take.features.astype(np.float32)), Recipe(**moved)
        if take.has_baseline.all():
            rest = take.rests[0].astype(np.float32)
            kept[rows] = not (
                check_label(base, frames, rest, recipe, samples)
                or takes_a_card(base, frames, rest, recipe, samples, DEFAULT_CONFIG.made)
            )
        else:
            kept[rows] = check_label(base, frames, None, recipe) is not Mismatch.OTHER_MOVE
    return Checked(keeping(personal, kept), moves_of(samples[~kept]))
