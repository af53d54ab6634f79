"""Labelled faces as they were read, and the resting face that each is measured from."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from facetop.deck import PARTS, REST, Deck, Recipe
from facetop.judge.identity_embedding import SURELY_SAME_PERSON_SIMILARITY, identity_embedding_of
from facetop.judge.judge import Judge
from facetop.judge.model import Model, shipped_model
from facetop.judge.net import BATCH
from facetop.judge.priors import asked_values, labels_of, recipe_of
from facetop.judge.samples import Samples
from facetop.judge.verdict import AT_REST, Verdict
from facetop.judge.visibility import CLEAR, Visibility
from facetop.personal.label_check import labels_for
from facetop.training.entry import TEST, Entry

_MOST_RESTS = 25  # of one person's resting faces, so many give the median


@dataclass(eq=False)
class Item:
    """One labelled face of a dataset. A picture with no face found has no features, and counts as a miss."""

    name: str
    person: str
    card: str  # an id, or "rest"
    features: np.ndarray | None = field(repr=False)
    landmarks: np.ndarray | None = field(default=None, repr=False)
    visibility: Visibility = CLEAR
    label: str = ""  # as it was written
    entry: Entry | None = field(default=None, repr=False)
    time_s: float | None = None  # in a video
    blendshapes: np.ndarray | None = field(default=None, repr=False)
    trials: dict[str, "Item"] = field(default_factory=dict)  # the same picture, after each corruption

    @property
    def file(self) -> str:
        """The photo, video or recording that it comes from."""
        return str(self.entry.path) if self.entry else self.name

    @property
    def split(self) -> str:
        """Its side of the user's own split, if any: TRAIN or TEST."""
        return self.entry.split if self.entry else ""

    @cached_property
    def fingerprint(self) -> int:
        """A hash of its landmarks. It tells that something was fitted on this face, without keeping it."""
        shape = self.name.encode(errors="replace") if self.landmarks is None else self.landmarks.tobytes()
        return int.from_bytes(hashlib.sha256(shape).digest()[:7])


@dataclass(frozen=True, eq=False)
class Reading:
    """A face of a dataset, with its resting face and what a model reads on it."""

    item: Item
    features: np.ndarray = field(repr=False)
    rest: np.ndarray | None = field(repr=False)
    part_probs: np.ndarray = field(repr=False)

    @property
    def moves(self) -> set[tuple[str, str]]:
        """The (part, value) pairs that are read on it; none for a face at rest."""
        return asked_values(recipe_of(self.part_probs))


def by_file(faces: Iterable[Reading]) -> dict[str, list[Reading]]:
    """These faces by the photo, video or recording that they come from, in their order."""
    files = defaultdict(list)
    for one in faces:
        files[one.item.file].append(one)
    return dict(files)


@dataclass
class Dataset:
    """The labelled faces that were read for training or evaluation, and what was skipped."""

    deck: Deck
    items: list[Item] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # a sentence for each
    unread: int = 0  # how many of them were bad input; a photo with no face is a result
    new_labels: dict[str, str] = field(default_factory=dict)  # by the ids of the cards that they will be
    # Faces that are not scored. They give the resting face of a person who has none among the items.
    spare: list[Item] = field(default_factory=list)

    def is_own(self, item: Item) -> bool:
        """Whether an item shows a user-made card, which is matched by examples, not by the classifier."""
        return item.card in self.new_labels or (
            item.card in self.deck and bool(self.deck[item.card].examples)
        )

    def recipe(self, item: Item) -> Recipe:
        """The recipe that an item's label asks for. Rest asks for nothing, and so does a new label."""
        return self.deck[item.card].recipe if item.card in self.deck else REST

    def without(self, unwanted: Collection[Item]) -> "Dataset":
        """The dataset with no trace of these faces."""
        return replace(self, items=[item for item in self.items if item not in unwanted])

    def training_side(self, test: Collection[Item]) -> "Dataset":
        """The dataset without these test faces, and without any copy of one."""
        copies = {item.fingerprint for item in test if item.features is not None}
        return self.without({item for item in self.items if item in test or item.fingerprint in copies})

    def scoring(self, wanted: Collection[Item]) -> "Dataset":
        """The dataset of these faces alone. The others may still give them a resting face."""
        others = self.without(wanted).items
        return replace(self, items=[item for item in self.items if item in wanted], spare=self.spare + others)

    def test_split(self) -> set[Item]:
        """The faces that the user has set aside for testing. There are none unless some others are left."""
        test = {item for item in self.items if item.split == TEST}
        return test if len(test) < len(self.items) else set()

    def rests(self) -> list[np.ndarray | None]:
        """For each item, its person's resting features or None. They never come from that same picture."""
        resting = _resting_by_person(self.spare) | _resting_by_person(self.items)
        unnamed = _RestByLooks(resting.pop("", {}))
        medians = {
            person: np.median(list(faces.values())[:: len(faces) // _MOST_RESTS + 1], axis=0)
            for person, faces in resting.items()
        }
        # Half a turn away, since the next frame of a video is almost the same picture.
        opposite = {
            item: other
            for faces in resting.values()
            if len(rows := list(faces.values())) > 1
            for item, other in zip(faces, rows[len(rows) // 2 :] + rows[: len(rows) // 2], strict=True)
        }

        def rest_for(item: Item) -> np.ndarray | None:
            if not item.person:
                return unnamed.rest_for(item)
            return opposite.get(item) if item in resting.get(item.person, ()) else medians.get(item.person)

        return [rest_for(item) for item in self.items]

    def readings(self, model: Model, with_rests: bool = True) -> list[Reading]:
        """What a model reads on each item that shows a face, in the items' order."""
        rests = self.rests() if with_rests else [None] * len(self.items)
        faces = [
            (item, item.features, rest)
            for item, rest in zip(self.items, rests, strict=True)
            if item.features is not None
        ]
        part_probs: dict[Item, np.ndarray] = {}
        for has_rest in (True, False):
            alike = [face for face in faces if (face[2] is not None) == has_rest]
            for start in range(0, len(alike), BATCH):
                items, features, baselines = zip(*alike[start : start + BATCH], strict=True)
                read = model.predict_proba(np.array(features), np.array(baselines) if has_rest else None)
                part_probs.update(zip(items, read, strict=True))
        return [Reading(*face, part_probs[face[0]]) for face in faces]

    def verdicts(self, judge: Judge, with_rests: bool = True) -> list[Verdict | None]:
        """A judge's verdict on each item. It is None where no face was found."""
        verdicts = {
            one.item: judge.verdict(
                one.part_probs, one.item.visibility, judge.movement(one.features, one.rest)
            )
            for one in self.readings(judge.model, with_rests)
        }
        return [verdicts.get(item) for item in self.items]

    def samples(self, believed: Collection[Item] = ()) -> Samples:
        """Build a training set from the faces of rest and of the standard cards.

        A face part that is hidden gets no label. Nor does one that the shipped model sees moving, though the
        card does not ask it to, unless the face's label is `believed`. A tilted head is never overruled.
        """
        rows = []
        for one in self.readings(shipped_model()):
            if not self.is_own(item := one.item):
                # A person's only resting picture is its own resting face: it still teaches what rest is.
                own = one.features if one.rest is None and item.person and item.card == AT_REST else one.rest
                labels = labels_for(one.part_probs, one.rest, self.recipe(item))
                if item in believed:
                    labels[:-1] = labels_of(self.recipe(item))[:-1]
                labels = [
                    -1 if part in item.visibility.hidden else label
                    for part, label in zip(PARTS, labels, strict=True)
                ]
                rows.append(Samples.of([one.features], own, labels))
        return Samples.join(rows)


def _resting_by_person(items: Sequence[Item]) -> dict[str, dict[Item, np.ndarray]]:
    resting: dict[str, dict[Item, np.ndarray]] = defaultdict(dict)
    for item in items:
        if item.card == AT_REST and item.features is not None:
            resting[item.person][item] = item.features
    return dict(resting)


class _RestByLooks:
    """Finds a resting face for a face whose person is not named, by the identity embedding."""

    def __init__(self, resting: dict[Item, np.ndarray]) -> None:
        self._places = {item: place for place, item in enumerate(resting)}
        self._rests = list(resting.values())
        self._looks = np.array([identity_embedding_of(rest) for rest in self._rests])

    def rest_for(self, item: Item) -> np.ndarray | None:
        """A resting face that is surely the same person's, and middling in likeness; or None."""
        if not self._rests or item.features is None:
            return None
        likeness = self._looks @ identity_embedding_of(item.features)
        if item in self._places:
            likeness[self._places[item]] = 0
        same = np.flatnonzero(likeness >= SURELY_SAME_PERSON_SIMILARITY)
        return self._rests[same[likeness[same].argsort()[len(same) // 2]]] if len(same) else None
