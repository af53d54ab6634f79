"""Which faces may be scored: those that nothing was made from."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from facetop.deckmaker.takes import KnownPictures
from facetop.i18n import tr, trn
from facetop.judge import Judge, library
from facetop.judge.card_classifier import CardClassifier
from facetop.training.dataset import Dataset, Item
from facetop.training.entry import TEST

_SHARE = 0.35  # that is held out: of the people, or of one person's files or faces of each card


def hold_out(dataset: Dataset) -> tuple[str, set[Item]]:
    """Choose the test faces, by names and order alone: never by what is read on them.

    Returns:
        How they were chosen, and the items. That is "split" for the user's own; else "people" if there are
        several; else "takes", the last of each card; or "nothing" if there are too few.
    """
    if test := dataset.test_split():
        return "split", test
    if len(people := sorted({item.person for item in dataset.items})) > 1:
        kept = people[-max(round(_SHARE * len(people)), 1) :]
        return "people", {item for item in dataset.items if item.person in kept}
    cards: dict[str, dict[str, list[Item]]] = defaultdict(lambda: defaultdict(list))
    for item in dataset.items:
        cards[item.card][item.file].append(item)
    last: set[Item] = set()
    for files in cards.values():
        # Frames of one video are much alike, so they are parted only when there is no other.
        units = (
            list(files.values())
            if len(files) > 1
            else [[item] for frames in files.values() for item in frames]
        )
        last.update(*units[len(units) - round(_SHARE * len(units)) :])
    return ("takes" if last else "nothing"), last


def seen_by(judge: Judge, dataset: Dataset) -> set[Item]:
    """The faces of a dataset that a judge's model or deck was made from."""
    fingerprints = set(judge.model.fitted_on)
    if own_model := library.model_of(judge.deck):
        fingerprints |= library.find(own_model).fitted_on
    for card in judge.deck:
        if card.classifier:
            fingerprints.update(CardClassifier.from_bytes(card.classifier).fitted_on.tolist())
    takes = KnownPictures(take for card in judge.deck for take in card.examples + card.counter_examples)
    return {
        item
        for item in dataset.items
        if item.features is not None and (item.fingerprint in fingerprints or item.features in takes)
    }


def without_seen(dataset: Dataset, seen: Collection[Item], whole_people: bool = True) -> Dataset:
    """The dataset without the faces that were `seen`, and with a sentence on them in `skipped`.

    With `whole_people`, a named person goes whole, unless the user has set their faces aside for testing.
    """
    people = {item.person for item in seen if whole_people and item.person and item.split != TEST}
    notes = [
        tr("{person} is left out: the model or the deck was made from their faces.", person=name)
        for name in sorted(people)
    ]
    if lone := [item for item in dataset.items if item in seen and item.person not in people]:
        notes.append(_lone_note(lone))
    unseen = {item for item in dataset.items if item not in seen and item.person not in people}
    return replace(dataset.scoring(unseen), skipped=dataset.skipped + notes)


def _lone_note(items: list[Item]) -> str:
    return trn(
        "{name} is left out: the model or the deck was made from it.",
        "{n} faces are left out, such as {name}: the model or the deck was made from them.",
        len(items),
        name=items[0].name,
    )
