"""Finding the faces that contradict their label, before they teach a model something false."""

from dataclasses import replace

import numpy as np

from facetop.deck import Card
from facetop.i18n import tr
from facetop.judge import Judge, Model
from facetop.judge.encoders import ENCODER_SPANS, has_encoders
from facetop.judge.examples import NOISE_FLOOR
from facetop.judge.model import PART_SLICES, WITH_BASELINE
from facetop.judge.movement import shipped_subspace
from facetop.judge.priors import asked_values, recipe_embedding, recipe_of
from facetop.judge.rest import neutral_probability
from facetop.judge.verdict import AT_REST
from facetop.training.dataset import Dataset, Item

_SHOWS = 0.2  # chance of an asked value from which a face shows it, however faintly
_LEANS = 1.5  # rise in its log odds from rest, with which a face that has moved shows it too
_SURELY = 0.9  # chance of another value from which the face shows that instead
_RESTLESS = 0.15  # neutral probability under which a face is no resting face
# People's own looks may pass for these, and teaching a model so is what training is for.
_LOOKS = {("brows", "up"), ("brows", "down"), ("mouth", "sad"), ("mouth", "tight"), ("mouth", "puff")}


def has_moved(features: np.ndarray, rest: np.ndarray) -> bool:
    """Whether a face differs from its resting face by more than noise. True if an older file cannot tell."""
    if not (has_encoders(features, ENCODER_SPANS) and has_encoders(rest, ENCODER_SPANS)):
        return True
    moved = shipped_subspace().movement(features, rest).with_baseline
    return moved is not None and bool(moved @ moved >= NOISE_FLOOR[WITH_BASELINE])


def _shows(card: Card, features: np.ndarray, rest: np.ndarray | None, model: Model) -> bool:
    near, read = recipe_embedding(card.recipe) >= 0.1, model.predict_proba(features, rest)
    at_rest = model.predict_proba(rest, rest) if rest is not None and has_moved(features, rest) else None
    for part, _ in asked_values(card.recipe):
        span = PART_SLICES[part]
        chance, others = read[span][near[span]].sum(), (read[span] * ~near[span])[1:]
        leans = at_rest is not None and chance > np.exp(_LEANS) * at_rest[span][near[span]].sum()
        if chance < _SHOWS and not (leans and others.max(initial=0) < _SURELY):
            return False
    return True


def doubts(dataset: Dataset, model: Model) -> dict[Item, str]:
    """Find the faces that do not show their label, each with a sentence. Own cards are checked elsewhere."""
    judge, found = Judge(model=model), {}

    def doubt(item: Item, part_probs: np.ndarray) -> None:
        label, card = item.card, judge.verdict(part_probs).ranking[0].card
        found[item] = (
            tr(
                '{name} is labelled "{label}", but looks like "{card}".',
                name=item.name,
                label=label,
                card=card,
            )
            if asked_values(recipe_of(part_probs))
            else tr('{name} is labelled "{label}", but nothing has moved.', name=item.name, label=label)
        )

    for item in dataset.items:
        if item.card == AT_REST and item.features is not None:
            alone = model.predict_proba(item.features)
            if neutral_probability(alone) < _RESTLESS and asked_values(recipe_of(alone)) - _LOOKS:
                doubt(item, alone)
    trusted = replace(dataset, items=[item for item in dataset.items if item not in found])
    for item, rest in zip(trusted.items, trusted.rests(), strict=True):
        by_recipe = item.card != AT_REST and not dataset.is_own(item)
        if (
            by_recipe
            and item.features is not None
            and not _shows(dataset.deck[item.card], item.features, rest, model)
        ):
            doubt(item, model.predict_proba(item.features, rest))
    return found
