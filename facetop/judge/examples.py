"""Own cards, which are matched by their examples and so need be no recipe."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from facetop.deck import PARTS, REST, Card
from facetop.deck.cards import EXAMPLE_LIMIT, Example
from facetop.i18n import tr
from facetop.judge import arrays
from facetop.judge.encoders import ENCODER_SPANS, FEATURE_COUNT, FIRST_ENCODER
from facetop.judge.model import MODES, PART_SLICES, WITH_BASELINE, WITHOUT_BASELINE, shipped_model
from facetop.judge.movement import PART_DIMENSIONS, STARTS, Movement, shipped_subspace, sum_by_part
from facetop.judge.priors import card_embedding, recipe_embedding
from facetop.judge.schema import FeatureSchema

_KIND, _VERSION = "facetop example", 1
_STRENGTH = (0.55, 1.5)  # a copy may be this much fainter or bolder than the example, part by part
_READING = 2.0  # how much it counts that the model reads other values than it did on the card
_LEAST_READING = 0.01
_EXPLAINED = 0.35  # share of the face's movement that a card must account for
_TIE = 1.08  # a card whose misfit is within this factor of the best is accepted too
# A standard card is compared by a typical movement, which fits nobody as well as their own example. So
# its misfit counts for less, until an own card has enough examples to stand for many people too.
_TYPICAL, _SURER = 0.6, 0.38  # the second is the power of the number of examples that makes up for the first
_FADE = 0.25  # share of the movement by which a worse misfit loses most of its likeness
# A movement of less than this, squared and summed, is noise, or with no resting face, a person's looks.
NOISE_FLOOR = {WITH_BASELINE: 2.0, WITHOUT_BASELINE: 9.0}


def example_of(features: np.ndarray, rest: np.ndarray | None, thumbnail: bytes = b"") -> Example:
    """Pack a face's features, its resting face's and a JPEG thumbnail as one example of an own card."""
    schema = FeatureSchema.of(features)
    faces = {"features": features, "rest": np.zeros(FEATURE_COUNT) if rest is None else rest}
    stored = {name: face[schema.columns].astype(np.float16) for name, face in faces.items()}
    return Example(arrays.pack(_KIND, _VERSION, schema.to_arrays() | stored, EXAMPLE_LIMIT), thumbnail)


def _face_in(example: Example) -> tuple[np.ndarray, np.ndarray | None]:
    """A take's features and resting face. Raises FacetopError if it is damaged, or from a newer facetop."""
    name = tr("An example of this deck")
    stored = arrays.unpack(example.face, _KIND, _VERSION, name, EXAMPLE_LIMIT)
    schema = FeatureSchema.read(stored, name)
    features, rest = (schema.features(stored, key, name).astype(np.float32) for key in ("features", "rest"))
    return features, rest if rest[ENCODER_SPANS[FIRST_ENCODER]].any() else None


@lru_cache(maxsize=4096)
def movement_in(example: Example) -> Movement:
    """How the face of a take has moved. Raises FacetopError if it is damaged, or from a newer facetop."""
    return shipped_subspace().movement(*_face_in(example))


def reading_of(example: Example) -> np.ndarray:
    """The part probabilities that the shipped model reads on a take."""
    return shipped_model().predict_proba(*_face_in(example))


def shows_movement(example: Example) -> bool:
    """Whether an example differs from rest by more than noise."""
    with_baseline, without_baseline = movement_in(example)
    return bool(
        without_baseline @ without_baseline >= NOISE_FLOOR[WITHOUT_BASELINE]
        if with_baseline is None
        else with_baseline @ with_baseline >= NOISE_FLOOR[WITH_BASELINE]
    )


def misfits(shown: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The squared distance of the movement `shown` from each row of `wanted`, part by part.

    Each part of `wanted` is first scaled, within limits, to the strength that fits best.
    """
    along, size = sum_by_part(wanted * shown), sum_by_part(wanted * wanted)
    strength = np.clip(along / np.maximum(size, 1e-6), *_STRENGTH)
    return np.maximum(sum_by_part(shown * shown) - 2 * strength * along + strength**2 * size, 0)


class Comparison(NamedTuple):
    """How one face compares with each own card. Rows are in the order of `Examples.rows`."""

    likeness: np.ndarray  # 0 to 1
    accepted: np.ndarray
    parts: np.ndarray  # for each part, 0 to 1
    misfits: np.ndarray  # for each part


class Examples:
    """The matcher for a deck's own cards.

    One is accepted if it fits better than rest and the other cards do.
    """

    def __init__(self, cards: Sequence[Card]) -> None:
        self.rows = [row for row, card in enumerate(cards) if card.examples]
        own, others = [cards[row] for row in self.rows], [card for card in cards if not card.examples]
        self._movements = [[movement_in(example) for example in card.examples] for card in own]
        self._wanted = {mode: self._stacked(mode) for mode in MODES}
        # A resting face on one side only is no help, so each card is compared in the mode that it has.
        self._rested = np.array(
            [any(one.with_baseline is not None for one in card) for card in self._movements]
        )
        self._surety = np.array([len(card.examples) ** _SURER for card in own])
        recipes = [*(card.recipe for card in others), REST]
        self._values = np.array(
            [[PARTS[part].index(value) for part, value in r.parts().items()] for r in recipes]
        )
        self._typical = {mode: _typical(mode) for mode in MODES}
        self._readings = np.array([*map(card_embedding, (*own, *others)), recipe_embedding(REST)])

    def _stacked(self, mode: str) -> tuple[np.ndarray, np.ndarray]:
        """Each card's examples and their mean, which suits a stranger best; and where each card starts."""
        cards = [
            [one.in_mode(mode) for one in card if one.in_mode(mode) is not None]
            or [np.zeros(sum(PART_DIMENSIONS.values()))]
            for card in self._movements
        ]
        rows = [[*card, np.mean(card, axis=0)] for card in cards]
        return np.concatenate(rows), np.cumsum([0, *map(len, rows)])

    def compare(self, movement: Movement, part_probs: np.ndarray) -> Comparison:
        """Compare one face, by its movement and its part probabilities, with every own card."""
        starts = [span.start for span in PART_SLICES.values()]
        agreement = np.add.reduceat(self._readings * part_probs, starts, axis=1)
        readings = -_READING * np.log(np.clip(agreement, _LEAST_READING, 1))
        count = len(self.rows)
        own, (rival, at_rest, moved, still) = np.zeros((count, len(PARTS))), np.zeros((4, count))
        with_baseline = self._rested & (movement.with_baseline is not None)
        for mode, cards in zip(MODES, (with_baseline, ~with_baseline), strict=True):
            if not cards.any():
                continue
            shown, (wanted, firsts) = movement.in_mode(mode), self._wanted[mode]
            # Each part may follow another example: people who agree on the mouth differ in their brows.
            own[cards] = np.minimum.reduceat(misfits(shown, wanted), firsts[:-1])[cards]
            typical = misfits(shown, self._typical[mode]).min(axis=1)
            others = (typical[self._values, range(len(PARTS))] + readings[count:]).sum(axis=1)
            rival[cards], at_rest[cards] = others[:-1].min(initial=np.inf), others[-1] + 1e-6
            moved[cards], still[cards] = shown @ shown, NOISE_FLOOR[mode]
        explained = 1 - own.sum(axis=1) / (moved + 1e-6)
        own += readings[:count]
        # As shares of the misfit of rest, so that cards of both modes compare.
        shares, bar = own.sum(axis=1) / at_rest, np.minimum(_TYPICAL * self._surety * rival / at_rest, 1)
        # A faint grimace with no resting face counts if the model sees one too.
        shows = (moved >= still) | (
            (readings[-1].sum() >= _READING) & (moved >= 2 * NOISE_FLOOR[WITH_BASELINE])
        )
        accepted = (
            shows
            & (shares < bar)
            & (shares <= _TIE * shares.min())
            & (explained >= _EXPLAINED / self._surety)
        )
        likeness = np.clip(0.25 + explained, 0.002, 1) * np.exp(
            (np.minimum(bar, shares.min()) - shares) / _FADE
        )
        return Comparison(likeness, accepted, np.exp(-own / (moved / 2 + still)[:, None]), own)


def _typical(mode: str) -> np.ndarray:
    """values x ways x all parts' numbers. A part with fewer values is padded with rest."""
    parts = [shipped_subspace().typical(mode, part) for part in PARTS]
    typical = np.zeros((max(map(len, parts)), parts[0].shape[1], sum(PART_DIMENSIONS.values())))
    for start, part in zip(STARTS, parts, strict=True):
        typical[: len(part), :, start : start + part.shape[2]] = part
    return typical
