"""Telling folders that are named after people from folders that are named after grimaces."""

from collections import Counter, defaultdict
from itertools import combinations

import numpy as np

from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.identity_embedding import (
    SAME_PERSON_SIMILARITY,
    SURELY_SAME_PERSON_SIMILARITY,
    identity_embedding_of,
)
from facetop.judge.model import shipped_model
from facetop.judge.priors import asked_values, recipe_of
from facetop.training.dataset import Dataset, Reading
from facetop.training.labels import folded

_PEOPLE = ("people", "persons", "subjects", "players", "personnes", "gens", "joueurs")
_COMPARED, _MOST_FOLDERS = 5, 40  # so many faces of each of so many folders are compared
_AT_REST = 1 / 3  # a folder of one grimace has a smaller share of resting faces


def folders_of_people(dataset: Dataset) -> list[str]:
    """The new labels that seem to be people's names, as in people/ana/1.jpg.

    Only folders with no known label beside them are suspected. They are taken for people if their parent is
    called so, if each holds another person, or if each holds many resting faces. Folders inside a
    person's are taken for people if each label's faces are more alike than each person's.
    """
    siblings = defaultdict(set)
    for item in dataset.items:
        if item.entry and not item.person and item.entry.path.parent.name == item.label:
            siblings[item.entry.path.parent.parent.resolve()].add(item)
    found: list[str] = []
    for parent, items in siblings.items():
        if any(item.card not in dataset.new_labels for item in items):
            continue
        folders = defaultdict(list)
        for one in dataset.scoring(items).readings(shipped_model(), with_rests=False):
            folders[one.item.label].append(one)
        faces = list(folders.values())
        if folded(parent.name) in _PEOPLE or _one_person_each(faces) or all(map(_often_at_rest, faces)):
            found += folders
    return found + _inside_out(dataset)


def _inside_out(dataset: Dataset) -> list[str]:
    """The labels of a layout such as hippo/ana/1.jpg, in which no name is known."""
    named = [
        item
        for item in dataset.items
        if item.person and item.entry and item.entry.path.parent.name == item.label
    ]
    if any(item.card not in dataset.new_labels for item in named):
        return []
    cells = defaultdict(list)
    for one in dataset.scoring(set(named)).readings(shipped_model(), with_rests=False):
        cells[one.item.person, one.item.label].append(one)
    pairs = list(combinations(list(cells)[:_MOST_FOLDERS], 2))
    of_person, of_label = (
        [_likeness(cells[a], cells[b]) for a, b in pairs if a[side] == b[side]] for side in (0, 1)
    )
    if of_person and of_label and np.median(of_label) > np.median(of_person):
        return list(dict.fromkeys(label for _, label in cells))
    return []


def people_refusal(labels: list[str]) -> FacetopError:
    """The error for folders that seem to be named after people."""
    return FacetopError(
        tr(
            "These folders seem to be named after people, so their photos have no label: {names}. "
            'Lay them out as person/card/photo.jpg. If they are grimaces, name each as new: --new "{label}".',
            names=", ".join(labels),
            label=labels[0],
        )
    )


def _one_person_each(folders: list[list[Reading]]) -> bool:
    return (
        len(folders) > 1
        and all(map(_is_one_person, folders))
        and float(np.mean([_are_two_people(*pair) for pair in combinations(folders, 2)])) > 0.5
    )


def _is_one_person(folder: list[Reading]) -> bool:
    """Faces of one grimace are alike even between people, so they must be more alike than mixed ones."""
    if len(folder) == 1:
        return True
    mixed = max(Counter(recipe_of(one.part_probs) for one in folder).values()) <= len(folder) / 2
    likeness = np.median([_likeness([one], [other]) for one, other in combinations(folder[:_COMPARED], 2)])
    return bool(likeness >= (SAME_PERSON_SIMILARITY if mixed else SURELY_SAME_PERSON_SIMILARITY))


def _are_two_people(one: list[Reading], other: list[Reading]) -> bool:
    """One person looks less like themselves when they pull another face."""
    read = [
        asked_values(recipe_of(np.mean([face.part_probs for face in folder], axis=0)))
        for folder in (one, other)
    ]
    return _likeness(one, other) < (
        SURELY_SAME_PERSON_SIMILARITY if read[0] == read[1] else SAME_PERSON_SIMILARITY
    )


def _likeness(one: list[Reading], other: list[Reading]) -> float:
    first, second = (
        np.array([identity_embedding_of(face.features) for face in folder[:_COMPARED]])
        for folder in (one, other)
    )
    return float(np.median(first @ second.T))


def _often_at_rest(folder: list[Reading]) -> bool:
    return sum(not asked_values(recipe_of(one.part_probs)) for one in folder) >= _AT_REST * len(folder)
