"""Fitting a model, and a deck of any new grimaces, on the user's own data."""

import hashlib
from collections.abc import Callable
from dataclasses import replace

from facetop.deck import Deck
from facetop.deckmaker.draft import Draft, Showing
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Model
from facetop.judge.adapt import adapt
from facetop.judge.encoders import ENCODER_SPANS, has_encoders
from facetop.judge.verdict import AT_REST
from facetop.training.dataset import Dataset, Item


def fingerprint(item: Item) -> int:
    """A hash of a face's landmarks. It tells that a model was fitted on that face, without keeping it."""
    shape = b"" if item.landmarks is None else item.landmarks.tobytes()
    return int.from_bytes(hashlib.sha256(shape).digest()[:7])


def require_labels(dataset: Dataset, alone: bool) -> None:
    """Raise FacetopError unless the dataset has two labels to tell apart, or a user-made card to add.

    With `alone`, for a fit from scratch, own cards do not count.
    """
    items = [item for item in dataset.items if item.features is not None]
    if not items:
        raise FacetopError(tr("No usable face was found. Mend what was skipped, and try again."))
    cards = sorted({item.card for item in items if not (alone and dataset.is_own(item))})
    if len(cards) < 2 and (alone or not any(map(dataset.is_own, items))):
        raise FacetopError(
            tr('Every face is labelled "{card}". Add another card, or resting faces.', card=items[0].card)
        )


def train(
    dataset: Dataset,
    base: Model | None,
    seed: int = 0,
    step: Callable[[], object] = lambda: None,
) -> Model:
    """Fit or fine-tune a model on a dataset. User-made cards are left to `with_own_cards`.

    Args:
        dataset: The labelled faces.
        base: The model to fine-tune, or None to fit from scratch.
        seed: For a fit from scratch.
        step: Called as a fit from scratch advances.
    """
    items = [item for item in dataset.items if item.features is not None]
    samples = dataset.samples(lambda item: not dataset.is_own(item))
    if base is None:
        from facetop.training.fit import fit  # scikit-learn is slow to import

        model = fit(samples, seed, step)
    elif any(item.card != AT_REST and not dataset.is_own(item) for item in items):
        model = adapt(base, samples)
    else:  # resting faces alone would only teach it that nothing moves
        model = base
    return replace(
        model, fitted_on=frozenset(map(fingerprint, items)) | (base.fitted_on if base else frozenset())
    )


def with_own_cards(dataset: Dataset, model: Model, name: str) -> tuple[Deck | None, list[str]]:
    """Build a deck from the dataset's: add a card for each new label, and examples to user-made cards.

    Returns the deck, or None if nothing changed; and a message for each face that could not be used.
    """
    draft, left_out = Draft.of(dataset.deck), []
    for item, rest in zip(dataset.items, dataset.rests(), strict=True):
        if (
            item.features is None
            or not dataset.is_own(item)
            or not has_encoders(item.features, ENCODER_SPANS)
        ):
            continue
        showing = Showing(item.portrait_bgr, item.features, rest, model.predict_proba(item.features, rest))
        try:
            if any(card.id == item.card for card in draft.cards):
                draft.add_example(item.card, showing)
            else:
                draft.add(dataset.new_labels[item.card], showing, id=item.card)
        except FacetopError as error:
            left_out.append(f"{item.name}: {error}")
    changed = list(map(id, draft.cards)) != list(map(id, dataset.deck))
    return (draft.deck(name) if changed else None), left_out
