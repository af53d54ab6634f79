"""Finding the faces that contradict their label, before they teach a model something false.

The judge is wrong about the very faces that it most needs to learn. So it only raises a doubt, and a label
that the data itself bears out is believed.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from facetop.deck import REST, Deck
from facetop.deckmaker.takes import RELATED
from facetop.i18n import tr
from facetop.judge import Judge, Model
from facetop.judge.encoders import ENCODER_SPANS, has_encoders
from facetop.judge.examples import explained
from facetop.judge.hints import TROUBLES
from facetop.judge.movement import shipped_subspace
from facetop.judge.priors import labels_of
from facetop.judge.samples import Samples
from facetop.judge.verdict import AT_REST
from facetop.personal.label_check import check_label, has_moved, labels_for
from facetop.personal.part_probs import passing
from facetop.training.dataset import Dataset, Item, Reading

_PLAIN = 0.8  # a face whose labelled parts are this probable needs no further check
_REPEATED = 0.5  # share of a face's movement that the others of its label must account for, to bear it out
_MARGIN = 0.15  # and by how much more than those of any other label do
_FEWEST_OTHERS = 2  # it takes so many faces of other people to bear a label out, or to contradict it
_MOST_SHOWN = 8  # of one person's faces of one label, so many are compared with a doubtful face


class Doubt(NamedTuple):
    """Why a face seems mislabelled, and whether it is learnt all the same."""

    reason: str
    believed: bool = False


def doubts(dataset: Dataset, model: Model) -> dict[Item, Doubt]:
    """Find the faces that seem mislabelled."""
    judge = Judge(Deck([card for card in dataset.deck if not card.examples], "recipes"), model)
    # Resting faces come first, and each is read alone: the grimaces are then measured from those that pass.
    found = _doubted_rests(dataset, judge)
    trusted = dataset.without({item for item, doubt in found.items() if not doubt.believed})
    grimaces = [one for one in trusted.readings(model) if one.item.card != AT_REST]
    groups = _Groups(grimaces)
    suspects = []
    for one in grimaces:
        item = one.item
        if dataset.is_own(item):
            if groups.is_unlike_its_label(one):
                text = tr(
                    '{name} is labelled "{label}", but is unlike the others of that label.',
                    name=item.name,
                    label=item.card,
                )
                found[item] = Doubt(text, believed=not groups.is_misfiled(one))
        elif cause := item.visibility.hiding(dataset.recipe(item).moved()):
            found[item] = Doubt(f"{item.name}: {tr(TROUBLES[cause])}.")
        elif not _is_plain(one, dataset) and check_label(
            model, [one.features], one.rest, dataset.recipe(item), groups.shown_by(item.person, dataset)
        ):
            suspects.append(one)
        elif _loses_by_another_part(one, dataset, judge) and groups.is_repeated(one) and groups.bear_out(one):
            found[item] = Doubt(_reason(one, judge), believed=True)
    looks_like = {one.item: judge.verdict(one.part_probs).ranking[0].card for one in suspects}
    mistaken = {(item.person, item.card, card) for item, card in looks_like.items()}
    for one in suspects:
        item = one.item
        swapped = looks_like[item] != item.card and (item.person, looks_like[item], item.card) in mistaken
        believed = not swapped and _has_moved(one) and groups.bear_out(one) and not groups.contradict(one)
        found[item] = Doubt(_reason(one, judge), believed)
    return found


def _doubted_rests(dataset: Dataset, judge: Judge) -> dict[Item, Doubt]:
    """A resting face may look like a grimace. It is believed if it is repeated, and no other is calmer."""
    resting = dataset.scoring({item for item in dataset.items if item.card == AT_REST})
    by_person = defaultdict(list)
    for one in resting.readings(judge.model, with_rests=False):
        wrong = not _is_plain(one, dataset) and check_label(judge.model, [one.features], None, REST)
        by_person[one.item.person].append((one, bool(wrong)))
    found: dict[Item, Doubt] = {}
    for person, faces in by_person.items():
        believed = bool(person) and len(faces) > 1 and all(wrong for _, wrong in faces)
        if believed:  # unless the folders were swapped, and a "grimace" is the face at rest
            grimaces = dataset.scoring({item for item in resting.spare if item.person == person})
            believed = all(one.moves for one in grimaces.readings(judge.model, with_rests=False))
        found |= {one.item: Doubt(_reason(one, judge), believed) for one, wrong in faces if wrong}
    return found


def _is_plain(one: Reading, dataset: Dataset) -> bool:
    recipe = dataset.recipe(one.item)
    as_asked = passing(one.part_probs, recipe)
    if recipe == REST:
        return min(as_asked.values()) >= _PLAIN
    return all(as_asked[part] >= _PLAIN for part in recipe.moved()) and _has_moved(one)


def _loses_by_another_part(one: Reading, dataset: Dataset, judge: Judge) -> bool:
    """Whether a part that the label leaves at rest is read as moving, and so costs the face its card."""
    recipe = dataset.recipe(one.item)
    moves_more = labels_for(one.part_probs, one.rest, recipe)[:-1] != labels_of(recipe)[:-1]  # less the head
    return moves_more and not judge.verdict(one.part_probs).target(one.item.card).match


def _has_moved(one: Reading) -> bool:
    return bool(one.moves) if one.rest is None else has_moved(one.features, one.rest)


def _reason(one: Reading, judge: Judge) -> str:
    name, label = one.item.name, one.item.card
    if not one.moves:
        return tr('{name} is labelled "{label}", but nothing has moved.', name=name, label=label)
    if (card := judge.verdict(one.part_probs).ranking[0].card) == label:
        return tr('{name} is labelled "{label}", but seems to move more than that.', name=name, label=label)
    return tr('{name} is labelled "{label}", but looks like "{card}".', name=name, label=label, card=card)


class _Groups:
    """The grimaces by label and person, to hold one face against the others."""

    def __init__(self, grimaces: Sequence[Reading]) -> None:
        self._faces: dict[tuple[str, str], list[Reading]] = defaultdict(list)
        # A copy of a photo is no second opinion.
        for one in {(one.item.card, one.item.person, one.item.fingerprint): one for one in grimaces}.values():
            self._faces[one.item.card, one.item.person].append(one)
        self._shown: dict[str, Samples] = {}
        self._movements: dict[Reading, np.ndarray] = {}

    def shown_by(self, person: str, dataset: Dataset) -> Samples:
        """A few of one person's faces of each standard card, with their labels."""
        if person not in self._shown:
            faces = (one for (_, who), group in self._faces.items() if who == person for one in _few(group))
            self._shown[person] = Samples.join(
                [
                    Samples.of([one.features], one.rest, labels_of(dataset.recipe(one.item)))
                    for one in faces
                    if not dataset.is_own(one.item)
                ]
            )
        return self._shown[person]

    def _movement(self, one: Reading) -> np.ndarray | None:
        """None for the face of an older recording, which lacks an encoder."""
        if one not in self._movements and has_encoders(one.features, ENCODER_SPANS):
            self._movements[one] = shipped_subspace().offset(one.features, one.rest)
        return self._movements.get(one)

    def _others(self, one: Reading, card: str, same_person: bool) -> np.ndarray:
        """The movements of a few faces of a label, less `one`: its own person's, or everybody else's."""
        groups = [
            group
            for (label, who), group in self._faces.items()
            if label == card and (who == one.item.person) == same_person
        ]
        faces = (face for group in _few(groups) for face in _few(group))
        movements = (self._movement(face) for face in faces if face.item.fingerprint != one.item.fingerprint)
        return np.array([movement for movement in movements if movement is not None])

    def _fit(self, one: Reading, card: str, same_person: bool, typical: bool = True) -> float | None:
        """The share of a face's movement that a label's faces account for. None if too few show the label.

        Args:
            one: The face.
            card: The label.
            same_person: Whether to compare with its own person's faces, or with everybody else's.
            typical: Whether to compare with their median, or with the nearest.
        """
        movement, others = self._movement(one), self._others(one, card, same_person)
        if movement is None or len(others) < (1 if same_person else _FEWEST_OTHERS):
            return None
        return explained(movement, np.median(others, axis=0, keepdims=True) if typical else others)

    def _best_rival(self, one: Reading, same_person: bool) -> float:
        rivals = {card for card, _ in self._faces} - {one.item.card}
        return max((self._fit(one, card, same_person) or 0.0 for card in rivals), default=0.0)

    def is_repeated(self, one: Reading) -> bool:
        """Whether a face's person has other faces of its label."""
        return len(self._faces[one.item.card, one.item.person]) > 1

    def bear_out(self, one: Reading) -> bool:
        """Whether the label's other faces are like this one, and those of no other label are as much so.

        The person's own faces decide. If they show the label only once, other people's do.
        """
        same_person = self.is_repeated(one)
        fit = self._fit(one, one.item.card, same_person) or 0.0
        return fit >= max(_REPEATED, self._best_rival(one, same_person) + _MARGIN)

    def contradict(self, one: Reading) -> bool:
        """Whether other people show this face's label, and none of them as it does."""
        fit = self._fit(one, one.item.card, same_person=False, typical=False)
        return fit is not None and fit < RELATED

    def is_unlike_its_label(self, one: Reading) -> bool:
        """Whether a face of an own card is unlike the card's other faces."""
        return self.is_misfiled(one) or (not self.is_repeated(one) and self.contradict(one))

    def is_misfiled(self, one: Reading) -> bool:
        """Whether a face of an own card is more like another label's, or unlike its person's others of it.

        Merely to differ from other people is no such sign: people make one grimace in many ways.
        """
        card = one.item.card
        for same_person in (True, False):
            fit = self._fit(one, card, same_person)
            if fit is not None and fit < RELATED and self._best_rival(one, same_person) >= _REPEATED:
                return True
        nearest = self._fit(one, card, same_person=True, typical=False)
        outvoted = len(self._faces[card, one.item.person]) > 2 or self.contradict(one)
        return nearest is not None and nearest < RELATED and outvoted


def _few(many: list) -> list:
    return many[:: len(many) // _MOST_SHOWN + 1]
