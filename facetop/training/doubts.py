"""Finding the faces that contradict their label, before they teach a model something false."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from facetop.deck import REST
from facetop.i18n import tr
from facetop.judge import Judge, Model
from facetop.judge.hints import TROUBLES
from facetop.judge.priors import asked_values, labels_of, recipe_of
from facetop.judge.samples import Samples
from facetop.judge.verdict import AT_REST
from facetop.personal.label_check import check_label
from facetop.training.dataset import Dataset, Item


def doubts(dataset: Dataset, model: Model) -> dict[Item, str]:
    """Find the faces that seem mislabelled, each with the reason. User-made cards are checked elsewhere."""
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

    # Resting faces come first, and each is read alone: the grimaces are then measured from those that pass.
    for item in dataset.items:
        if (
            item.card == AT_REST
            and item.features is not None
            and check_label(model, [item.features], None, REST)
        ):
            doubt(item, model.predict_proba(item.features))
    trusted = replace(dataset, items=[item for item in dataset.items if item not in found])
    grimaces = [
        (item, item.features, rest)
        for item, rest in zip(trusted.items, trusted.rests(), strict=True)
        if item.features is not None and item.card != AT_REST and not dataset.is_own(item)
    ]
    by_person = defaultdict(list)
    for item, features, rest in grimaces:
        by_person[item.person].append(Samples.of([features], rest, labels_of(dataset.recipe(item))))
    shown = {person: Samples.join(faces) for person, faces in by_person.items()}
    for item, features, rest in grimaces:
        if cause := item.visibility.hiding(dataset.recipe(item).moved()):
            found[item] = f"{item.name}: {tr(TROUBLES[cause])}."
        elif check_label(model, [features], rest, dataset.recipe(item), shown[item.person]):
            doubt(item, model.predict_proba(features, rest))
    return found
