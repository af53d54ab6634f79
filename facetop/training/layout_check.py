"""Telling folders that are named after people from folders that are named after grimaces."""

from collections import defaultdict
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.identity_embedding import (
    SAME_PERSON_SIMILARITY,
    SURELY_SAME_PERSON_SIMILARITY,
    identity_embedding_of,
)
from facetop.judge.model import shipped_model
from facetop.training.dataset import Dataset, Reading, by_file
from facetop.training.labels import folded

_PEOPLE = ("people", "persons", "subjects", "players", "personnes", "gens", "joueurs")
_COMPARED, _MOST_FOLDERS = 5, 40  # so many faces of each of so many folders are compared
_AT_REST = 1 / 3  # a folder of one grimace has a smaller share of resting files
_MOVING = 1 / 4  # a video of a grimace may start at rest, but shows it in this share of its frames
_SELDOM = 1 / 3  # the least share of alike pairs that faces of only two grimaces can have


class _Face(NamedTuple):
    """A face's identity embedding, and the (part, value) pairs that are read on it."""

    identity: np.ndarray
    moves: set[tuple[str, str]]

    def grimaces_like(self, other: "_Face") -> bool:
        """Whether the two share a movement, or are both at rest."""
        return self.moves == other.moves or bool(self.moves & other.moves)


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
        compared = [_compared(folder) for folder in faces[:_MOST_FOLDERS]]
        if folded(parent.name) in _PEOPLE or _one_person_each(compared) or all(map(_often_at_rest, faces)):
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
    compared = {cell: _compared(cells[cell]) for cell in list(cells)[:_MOST_FOLDERS]}
    pairs = list(combinations(compared, 2))
    of_person, of_label = (
        [_likeness(compared[a], compared[b]) for a, b in pairs if a[side] == b[side]] for side in (0, 1)
    )
    if of_person and of_label and np.median(of_label) > np.median(of_person):
        return list(dict.fromkeys(label for _, label in cells))
    return []


def people_refusal(labels: list[str]) -> FacetopError:
    """The error for folders that seem to be named after people."""
    return FacetopError(
        tr(
            "These folders seem to be named after people, so their photos have no label: {names}. "
            "Lay them out as person/card/photo.jpg. If they are grimaces, name each as new: {flags}.",
            names=", ".join(labels),
            flags=" ".join(f'--new "{label}"' for label in labels),
        )
    )


def _compared(folder: list[Reading]) -> list[_Face]:
    """A few faces of a folder, each from another file: the frames of one video say nothing new."""
    middles = (frames[len(frames) // 2] for frames in list(by_file(folder).values())[:_COMPARED])
    return [_Face(identity_embedding_of(one.features), one.moves) for one in middles]


def _one_person_each(folders: list[list[_Face]]) -> bool:
    """Whether the faces within a folder are one person's, and those of different folders are not.

    Folders that each hold a grimace of their own do not count, whoever pulls it. A folder that stands
    alone must hold three different grimaces or more.
    """
    within = [pair for folder in folders for pair in combinations(folder, 2)]
    between = [pair for one, other in combinations(folders, 2) for pair in product(one, other)]
    if within and not _same_person(within):
        return False
    if not between:
        return len(within) > 1 and _share_alike(within) < _SELDOM
    sorted_by_grimace = _share_alike(within) > 0.5 and _share_alike(between) < _SELDOM
    return not sorted_by_grimace and not _same_person(between)


def _share_alike(pairs: list[tuple[_Face, _Face]]) -> float:
    """The share of these pairs that show much the same grimace; 1 if there are none."""
    return sum(one.grimaces_like(other) for one, other in pairs) / len(pairs) if pairs else 1.0


def _same_person(pairs: list[tuple[_Face, _Face]]) -> bool:
    """Whether these pairs are, on average, each of one person. Any two look more alike in one grimace."""
    margins = (
        one.identity @ other.identity
        - (SURELY_SAME_PERSON_SIMILARITY if one.grimaces_like(other) else SAME_PERSON_SIMILARITY)
        for one, other in pairs
    )
    return bool(sum(margins) >= 0)


def _likeness(one: list[_Face], other: list[_Face]) -> float:
    return float(np.median([first.identity @ second.identity for first, second in product(one, other)]))


def _often_at_rest(folder: list[Reading]) -> bool:
    moving = np.array([np.mean([bool(one.moves) for one in frames]) for frames in by_file(folder).values()])
    return bool(np.mean(moving < _MOVING) >= _AT_REST)
