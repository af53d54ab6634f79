"""A personal model, move by move. A move is a part value other than rest, named as in "mouth.kiss"."""

from collections.abc import Collection, Iterator

import numpy as np

from facetop.deck import PARTS
from facetop.judge import Model, PersonalModel
from facetop.judge.samples import Samples
from facetop.personal.model_check import is_at_rest

MOVES = tuple(f"{part}.{value}" for part, values in PARTS.items() for value in values[1:])
# Each lesson adds resting faces. Only this many of the newest stay.
_MOST_AT_REST = 36


def rows_of(samples: Samples, move: str) -> np.ndarray:
    """For each face, whether it is labelled with that move."""
    part, value = move.split(".")
    return np.asarray(samples.labels[:, list(PARTS).index(part)] == PARTS[part].index(value))


def moves_of(samples: Samples) -> list[str]:
    """The moves that some of these faces are labelled with."""
    return [move for move in MOVES if rows_of(samples, move).any()]


def takes_of(samples: Samples) -> Iterator[slice]:
    """Each run of faces that share their labels and their resting face, and so were recorded together."""
    changed = (samples.labels[1:] != samples.labels[:-1]).any(axis=1)
    changed |= (samples.rests[1:] != samples.rests[:-1]).any(axis=1)
    starts = [0, *(np.flatnonzero(changed) + 1).tolist()] if len(samples) else []
    return map(slice, starts, [*starts[1:], len(samples)])


def keeping(personal: PersonalModel, kept: np.ndarray) -> PersonalModel:
    """The model with only the faces that `kept` marks; the same model if that is all of them."""
    return (
        personal if kept.all() else PersonalModel(personal.samples[kept], int(kept[: personal.taught].sum()))
    )


def without_moves(personal: PersonalModel, moves: Collection[str]) -> PersonalModel:
    """The model less every face of these moves. With no move left, nothing is."""
    kept = np.ones(len(personal.samples), bool)
    for move in set(moves) & set(MOVES):
        kept &= ~rows_of(personal.samples, move)
    return keeping(personal, kept & (kept.all() or bool(moves_of(personal.samples[kept]))))


def with_lesson(personal: PersonalModel, lesson: Samples) -> PersonalModel:
    """The model with a warm-up's faces added to those of earlier ones."""
    taught = Samples.join([personal.samples[: personal.taught], lesson])
    kept = np.ones(len(taught), bool)
    kept[np.flatnonzero(is_at_rest(taught))[:-_MOST_AT_REST]] = False
    return PersonalModel(Samples.join([taught[kept], personal.samples[personal.taught :]]), int(kept.sum()))


def as_seen(base: Model, personal: PersonalModel) -> dict[str, np.ndarray]:
    """For each move that has been learnt, the part probabilities of its first take before any lesson."""
    seen = {}
    for move in moves_of(personal.samples):
        faces = personal.samples[rows_of(personal.samples, move)]
        take = faces[next(takes_of(faces))]
        rest = take.rests[0].astype(np.float32) if take.has_baseline.all() else None
        seen[move] = base.predict_proba(np.median(take.features.astype(np.float32), axis=0), rest)
    return seen
