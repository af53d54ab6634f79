"""Fitting a model on the user's own data."""

import hashlib
from collections.abc import Callable
from dataclasses import replace

from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Model
from facetop.judge.adapt import adapt
from facetop.training.dataset import Dataset, Item


def fingerprint(item: Item) -> int:
    """Tells a face that a model was fitted on, without keeping it or its name."""
    shape = b"" if item.landmarks is None else item.landmarks.tobytes()
    return int.from_bytes(hashlib.sha256(shape).digest()[:7])


def train(
    dataset: Dataset,
    base: Model | None,
    seed: int = 0,
    keep: Callable[[Item], bool] = lambda _: True,
    step: Callable[[], object] = lambda: None,
) -> Model:
    """Fit on top of `base`, or from scratch when it is None."""
    items = [item for item in dataset.items if item.features is not None and keep(item)]
    cards = sorted({item.card for item in items})
    if not cards:
        raise FacetopError(tr("No usable face was found. Mend what was skipped, and try again."))
    if len(cards) < 2:
        raise FacetopError(
            tr('Every face is labelled "{card}". Add another card, or resting faces.', card=cards[0])
        )
    if base:
        model = adapt(base, dataset.samples(keep))
    else:
        from facetop.training.fit import fit  # scikit-learn is slow to import

        model = fit(dataset.samples(keep), seed, step)
    return replace(
        model, fitted_on=frozenset(map(fingerprint, items)) | (base.fitted_on if base else frozenset())
    )
