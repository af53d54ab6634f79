"""Own cards, which are matched by their examples and so need be no recipe."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from facetop.deck import PARTS, REST, Card
from facetop.deck.cards import EXAMPLE_LIMIT, Example
from facetop.i18n import tr
from facetop.judge import arrays
from facetop.judge.card_classifier import CardClassifier
from facetop.judge.encoders import ENCODER_SPANS, FEATURE_COUNT, FIRST_ENCODER
from facetop.judge.model import MODES, PART_SLICES, WITH_BASELINE, WITHOUT_BASELINE, shipped_model
from facetop.judge.movement import PART_DIMENSIONS, STARTS, Movement, shipped_subspace, sum_by_part
from facetop.judge.priors import asked_values, card_embedding, recipe_embedding, recipe_of
from facetop.judge.schema import FeatureSchema

_KIND, _VERSION = "facetop example", 2
MOST_SAMPLES = 5  # of one take
STRENGTH = (0.55, 1.5)  # a copy may be this much fainter or bolder than the example, part by part
_READING = 2.0  # how much it counts that the model reads other values than it did on the card
_LEAST_READING = 0.01
_EXPLAINED = 0.35  # share of the face's movement that a card must account for
_TIE = 1.08  # a card whose misfit is within this factor of the best is accepted too
# A standard card is compared by a typical movement, which fits nobody as well as their own example. So
# its misfit counts for less, until an own card has enough examples to stand for many people too.
_TYPICAL, _SURER = 0.6, 0.38  # the second is the power of the number of examples that makes up for the first
_FADE = 0.25  # share of the movement by which a worse misfit loses most of its likeness
_VETOED = 0.1  # share of its likeness that a card keeps when a counter-example fits better
# A movement of less than this, squared and summed, is noise, or with no resting face, a person's looks.
NOISE_FLOOR = {WITH_BASELINE: 2.0, WITHOUT_BASELINE: 9.0}


def example_of(features: np.ndarray, rest: np.ndarray | None, thumbnail: bytes = b"") -> Example:
    """Pack one take of an own card.

    Args:
        features: One face, or a row for each of up to `MOST_SAMPLES`, the most typical first.
        rest: The features of the person's resting face, if it is known.
        thumbnail: A JPEG.
    """
    schema, samples = FeatureSchema.of(features), np.atleast_2d(features)
    faces = {
        "features": samples[0],
        "more": samples[1:],
        "rest": np.zeros(FEATURE_COUNT) if rest is None else rest,
    }
    stored = {name: face[..., schema.columns].astype(np.float16) for name, face in faces.items()}
    return Example(arrays.pack(_KIND, _VERSION, schema.to_arrays() | stored, EXAMPLE_LIMIT), thumbnail)


def faces_in(example: Example) -> tuple[np.ndarray, np.ndarray | None]:
    """A take's samples, one a row, and its resting face. Raises FacetopError if it is damaged or newer."""
    name = tr("An example of this deck")
    stored = arrays.unpack(example.face, _KIND, _VERSION, name, EXAMPLE_LIMIT)
    schema = FeatureSchema.read(stored, name)
    features, rest = (schema.features(stored, key, name).astype(np.float32) for key in ("features", "rest"))
    more = (
        schema.features(stored, "more", name, *stored["more"].shape[:1]) if "more" in stored else features[:0]
    )
    samples = np.vstack([features, more.reshape(-1, FEATURE_COUNT)], dtype=np.float32)
    return samples, rest if rest[ENCODER_SPANS[FIRST_ENCODER]].any() else None


@lru_cache(maxsize=4096)
def movements_in(example: Example) -> tuple[Movement, ...]:
    """How each sample of a take has moved. Raises FacetopError if it is damaged, or from a newer facetop."""
    samples, rest = faces_in(example)
    return tuple(shipped_subspace().movement(features, rest) for features in samples)


@lru_cache(maxsize=4096)
def reading_of(example: Example) -> np.ndarray:
    """The part probabilities that the shipped model reads on a take's most typical sample."""
    samples, rest = faces_in(example)
    return shipped_model().predict_proba(samples[0], rest)


def shows_grimace(features: np.ndarray, rest: np.ndarray | None, part_probs: np.ndarray) -> bool:
    """Whether a face differs from rest by more than noise; or, with no resting face, is read as a grimace."""
    mode = WITHOUT_BASELINE if rest is None else WITH_BASELINE
    movement = shipped_subspace().movement(features, rest).in_mode(mode)
    return bool(
        movement @ movement >= NOISE_FLOOR[mode] or (rest is None and asked_values(recipe_of(part_probs)))
    )


def misfits(shown: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The squared distance of the movement `shown` from each row of `wanted`, part by part.

    Each part of `wanted` is first scaled, within limits, to the strength that fits best.
    """
    along, size = sum_by_part(wanted * shown), sum_by_part(wanted * wanted)
    strength = np.clip(along / np.maximum(size, 1e-6), *STRENGTH)
    return np.maximum(sum_by_part(shown * shown) - 2 * strength * along + strength**2 * size, 0)


def explained(shown: np.ndarray, wanted: np.ndarray) -> float:
    """The share of the movement `shown` that the rows of `wanted` account for. It may be negative."""
    return float(1 - misfits(shown, wanted).min(axis=0).sum() / (shown @ shown + 1e-6))


class Comparison(NamedTuple):
    """How one face compares with each own card. Rows are in the order of `Examples.rows`."""

    likeness: np.ndarray  # 0 to 1
    accepted: np.ndarray
    parts: np.ndarray  # for each part, 0 to 1
    misfits: np.ndarray  # for each part


class Examples:
    """The matcher for a deck's own cards.

    One is accepted if it fits better than rest, the other cards and its own counter-examples do. For a card
    with a classifier, that decides in place of the other cards.
    """

    def __init__(self, cards: Sequence[Card]) -> None:
        self.rows = [row for row, card in enumerate(cards) if card.examples]
        own, others = [cards[row] for row in self.rows], [card for card in cards if not card.examples]
        movements = [_movements(card.examples) for card in own]
        self._wanted = {mode: _stacked(movements, mode) for mode in MODES}
        # A resting face on one side only is no help, so each card is compared in the mode that it has.
        self._rested = np.array([any(one.with_baseline is not None for one in card) for card in movements])
        # By the card's place among the own ones.
        self._unwanted = {
            place: {mode: _rows(_movements(card.counter_examples), mode) for mode in MODES}
            for place, card in enumerate(own)
            if card.counter_examples
        }
        self.classifiers = {
            place: CardClassifier.from_bytes(card.classifier)
            for place, card in enumerate(own)
            if card.classifier
        }
        self._surety = np.array([len(card.examples) ** _SURER for card in own])
        recipes = [*(card.recipe for card in others), REST]
        self._values = np.array(
            [[PARTS[part].index(value) for part, value in r.parts().items()] for r in recipes]
        )
        self._typical = {mode: _typical(mode) for mode in MODES}
        self._readings = np.array([*map(card_embedding, (*own, *others)), recipe_embedding(REST)])

    def movement(self, features: np.ndarray, rest: np.ndarray | None) -> Movement:
        """Measure what `compare` needs of one face."""
        projected = tuple(classifier.project(features, rest) for classifier in self.classifiers.values())
        return shipped_subspace().movement(features, rest)._replace(projected=projected)

    def compare(self, movement: Movement, part_probs: np.ndarray) -> Comparison:
        """Compare one face, by its movement and its part probabilities, with every own card."""
        starts = [span.start for span in PART_SLICES.values()]
        agreement = np.add.reduceat(self._readings * part_probs, starts, axis=1)
        readings = -_READING * np.log(np.clip(agreement, _LEAST_READING, 1))
        count = len(self.rows)
        own, (rival, at_rest, moved, still) = np.zeros((count, len(PARTS))), np.zeros((4, count))
        vetoed = np.zeros(count, bool)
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
            for place, unwanted in self._unwanted.items():
                if cards[place]:
                    vetoed[place] = misfits(shown, unwanted[mode]).min(axis=0).sum() < own[place].sum()
        accounted = 1 - own.sum(axis=1) / (moved + 1e-6)
        own += readings[:count]
        # As shares of the misfit of rest, so that cards of both modes compare.
        shares, bar = own.sum(axis=1) / at_rest, np.minimum(_TYPICAL * self._surety * rival / at_rest, 1)
        # A faint grimace with no resting face counts if the model sees one too.
        shows = (moved >= still) | (
            (readings[-1].sum() >= _READING) & (moved >= 2 * NOISE_FLOOR[WITH_BASELINE])
        )
        possible = shows & ~vetoed & (accounted >= _EXPLAINED / self._surety)
        best = shares.min(where=~vetoed, initial=np.inf)
        accepted = possible & (shares < bar) & (shares <= _TIE * best)
        fit = np.clip(0.25 + accounted, 0.002, 1)
        likeness = fit * np.exp(np.minimum(np.minimum(bar, best) - shares, 0) / _FADE)
        for (place, classifier), projected in zip(self.classifiers.items(), movement.projected, strict=True):
            probability = classifier.probability(projected, part_probs)
            accepted[place], likeness[place] = (
                possible[place] and probability >= 0.5,
                fit[place] * probability,
            )
        likeness[vetoed] *= _VETOED
        return Comparison(likeness, accepted, np.exp(-own / (moved / 2 + still)[:, None]), own)


def _movements(takes: Sequence[Example]) -> list[Movement]:
    return [movement for take in takes for movement in movements_in(take)]


def _rows(movements: Sequence[Movement], mode: str) -> np.ndarray:
    """The movements that are known in this mode, one a row; or else one row of no movement."""
    known = [row for movement in movements if (row := movement.in_mode(mode)) is not None]
    return np.array(known or [np.zeros(sum(PART_DIMENSIONS.values()))])


def _stacked(cards: Sequence[Sequence[Movement]], mode: str) -> tuple[np.ndarray, np.ndarray]:
    """Each card's samples and their mean, which suits a stranger best; and where each card starts."""
    rows = [np.vstack([samples, samples.mean(axis=0)]) for samples in (_rows(card, mode) for card in cards)]
    return np.concatenate(rows), np.cumsum([0, *map(len, rows)])


def _typical(mode: str) -> np.ndarray:
    """values x ways x all parts' numbers. A part with fewer values is padded with rest."""
    parts = [shipped_subspace().typical(mode, part) for part in PARTS]
    typical = np.zeros((max(map(len, parts)), parts[0].shape[1], sum(PART_DIMENSIONS.values())))
    for start, part in zip(STARTS, parts, strict=True):
        typical[: len(part), :, start : start + part.shape[2]] = part
    return typical
