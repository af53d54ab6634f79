"""From many samples of a grimace to the few that a card keeps, and whether a take belongs with a card."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from facetop.deck import Card
from facetop.deck.cards import Example
from facetop.i18n import tr
from facetop.judge.examples import MOST_SAMPLES, explained, faces_in, movements_in
from facetop.judge.movement import Movement, shipped_subspace
from facetop.judge.priors import asked_values, recipe_of

# Shares of a face's movement. Other examples account for less than the first of another grimace, and for
# more than the second of the very same one.
RELATED, SAME = 0.2, 0.9
_SAME_GRIMACE = 0.4  # a clip's main frame accounts for this much of the others that show its grimace
# The squared distance of two movements under which they come from one picture, though it was saved again.
_SAME_PICTURE = 0.05
_WEAKEST = 0.4  # of a clip's median squared movement: a weaker frame is on its way in or out


class Condensed(NamedTuple):
    """A few samples that stand for many frames of one grimace."""

    samples: np.ndarray  # samples x FEATURE_COUNT, the most typical first
    typical: int  # the index of the most typical frame


def most_typical(movements: np.ndarray, count: int) -> np.ndarray:
    """The indices of up to `count` rows that stand for them all, the most typical first."""
    from facetop.deckmaker.estimator import GrimaceClassifier  # scikit-learn is slow to import

    return GrimaceClassifier(count).fit(movements, np.zeros(len(movements))).prototype_indices_[0]


def condense(frames: Sequence[np.ndarray], rest: np.ndarray | None, mixed: bool = False) -> Condensed:
    """Group the features of a clip's frames by likeness, and average each group into one sample.

    Unless the clip is meant to be `mixed`, frames of another grimace than the main one are dropped: somebody
    may laugh before they stop recording.
    """
    if len(frames) == 1:
        return Condensed(np.array(frames), 0)
    movements = np.array([shipped_subspace().offset(features, rest) for features in frames])
    strengths = (movements**2).sum(axis=1)
    held = np.flatnonzero(strengths >= _WEAKEST * np.median(strengths))
    if not mixed:
        main = movements[held[most_typical(movements[held], 1)]]
        held = held[[explained(movement, main) >= _SAME_GRIMACE for movement in movements[held]]]
    centres = held[most_typical(movements[held], MOST_SAMPLES)]
    groups = np.linalg.norm(movements[held, None] - movements[centres], axis=2).argmin(axis=1)
    samples = [
        np.mean([frames[index] for index in held[groups == group]], axis=0) for group in np.unique(groups)
    ]
    return Condensed(np.array(samples), int(centres[0]))


class KnownPictures:
    """A set of faces, which tells whether another face is from the same picture as one of them."""

    def __init__(self, takes: Iterable[Example]) -> None:
        self._places = [
            shipped_subspace().offset(sample, None) for take in takes for sample in faces_in(take)[0]
        ]

    def add(self, features: np.ndarray) -> None:
        """Add one face."""
        self._places.append(shipped_subspace().offset(features, None))

    def __contains__(self, features: np.ndarray) -> bool:
        if not self._places:
            return False
        distances = ((self._places - shipped_subspace().offset(features, None)) ** 2).sum(axis=1)
        return bool(distances.min() < _SAME_PICTURE)


def share_explained(movement: Movement, card: Card) -> float:
    """The share of a face's movement that an own card's takes account for."""
    takes = [one for example in card.examples for one in movements_in(example)]
    rested = [one.with_baseline for one in takes if one.with_baseline is not None]
    if rested and movement.with_baseline is not None:
        return explained(movement.with_baseline, np.array(rested))
    return explained(movement.without_baseline, np.array([one.without_baseline for one in takes]))


def is_unlike(movement: Movement, part_probs: np.ndarray, card: Card) -> bool:
    """Whether a face seems to show another grimace than a card's takes: it moves and reads otherwise."""
    read = asked_values(recipe_of(part_probs))
    reads_alike = bool(read) and read == asked_values(card.recipe)
    return bool(card.examples) and not reads_alike and share_explained(movement, card) < RELATED


def doubt_about(movement: Movement, part_probs: np.ndarray, card: Card, counter_example: bool) -> str:
    """The question to ask before a face is added to a card, as a take or a counter-example; or nothing."""
    if counter_example and share_explained(movement, card) > SAME:
        return tr(
            'That looks just like "{name}" itself, which could then be hard to win. Keep it anyway?',
            name=card.name,
        )
    if not counter_example and is_unlike(movement, part_probs, card):
        return tr(
            'That is unlike the other takes of "{name}". Both grimaces would win the card. Keep it anyway?',
            name=card.name,
        )
    return ""
