"""Reading labelled photos and recordings into faces."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from facetop.deck import PARTS, REST, Deck, Recipe
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.config import DEFAULT_CONFIG
from facetop.judge.encoders import encode
from facetop.judge.geometry import Geometry
from facetop.judge.judge import Judge
from facetop.judge.model import shipped_model
from facetop.judge.occlusion import shipped_occlusion_detector
from facetop.judge.samples import Samples
from facetop.judge.verdict import AT_REST, Verdict
from facetop.judge.visibility import CLEAR, Visibility, visibility_of
from facetop.names import caseless
from facetop.personal.label_check import labels_to_learn
from facetop.training.corruptions import CORRUPTIONS
from facetop.training.labels import Labels
from facetop.training.listing import Entry
from facetop.training.recording import SUFFIX, Recording
from facetop.vision import Face, FaceFinder, read_photo
from facetop.vision.crop import crop_region, portrait, region_of
from facetop.vision.photos import no_face

_THUMB_PX = 150


@dataclass(eq=False)
class Item:
    """One labelled face of a dataset. A photo with no face found has no features, and counts as a miss."""

    name: str
    person: str
    card: str  # an id, or "rest"
    features: np.ndarray | None
    landmarks: np.ndarray | None = None
    visibility: Visibility = CLEAR
    tags: dict[str, str] = field(default_factory=dict)
    thumb: bytes = b""
    blendshapes: np.ndarray | None = None
    trials: dict[str, "Item"] = field(default_factory=dict)  # the same photo, after each corruption
    portrait_bgr: np.ndarray | None = None  # kept only for an own card

    def verdict(self, judge: Judge, rest: np.ndarray | None) -> Verdict | None:
        """Judge this face against a resting face's features. None if no face was found."""
        if self.features is None:
            return None
        part_probs = judge.model.predict_proba(self.features, rest)
        return judge.verdict(part_probs, self.visibility, judge.movement(self.features, rest))


@dataclass
class Dataset:
    """The labelled faces that were read for training or evaluation, and what was skipped."""

    deck: Deck
    items: list[Item] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # a sentence for each
    unread: int = 0  # how many of them were bad input; a photo with no face is a result
    new_labels: dict[str, str] = field(default_factory=dict)  # by the ids of the cards that they will be

    def is_own(self, item: Item) -> bool:
        """Whether an item shows a user-made card, which is matched by examples, not by the classifier."""
        return item.card in self.new_labels or (
            item.card in self.deck and bool(self.deck[item.card].examples)
        )

    def recipe(self, item: Item) -> Recipe:
        """The recipe that an item's label asks for."""
        return REST if item.card == AT_REST else self.deck[item.card].recipe

    def rests(self, trial: str = "") -> list[np.ndarray | None]:
        """For each item, its person's resting features or None. They never come from that same picture."""
        resting: dict[str, list[tuple[Item, np.ndarray]]] = defaultdict(list)
        for item in self.items:
            features = item.trials.get(trial, item).features
            if item.person and item.card == AT_REST and features is not None:
                resting[item.person].append((item, features))
        first = {person: np.median([row for _, row in rows], axis=0) for person, rows in resting.items()}

        def rest_for(item: Item) -> np.ndarray | None:
            if item.card != AT_REST:
                return first.get(item.person)
            return next((row for other, row in resting.get(item.person, ()) if other is not item), None)

        return [rest_for(item) for item in self.items]

    def samples(self, keep: Callable[[Item], bool] = lambda _: True) -> Samples:
        """Build a training set from the items that pass `keep`.

        A face part that the shipped model sees moving, though the card does not ask it to, gets no label.
        Nor does one that is hidden.
        """
        rows = []
        for item, rest in zip(self.items, self.rests(), strict=True):
            if item.features is not None and keep(item):
                # A person's only resting picture is its own resting face: it still teaches what rest is.
                own = item.features if rest is None and item.person and item.card == AT_REST else rest
                labels = labels_to_learn(shipped_model(), [item.features], rest, self.recipe(item))
                labels = [
                    -1 if part in item.visibility.hidden else one
                    for part, one in zip(PARTS, labels, strict=True)
                ]
                rows.append(Samples.of([item.features], own, labels))
        return Samples.join(rows)


def _plain(text: str) -> str:
    return caseless(text).rstrip(".")


class Reader:
    """Reads labelled photos and recordings into a `Dataset`.

    Args:
        deck: The cards that labels may name.
        for_report: Also keep a thumbnail of each face.
        blendshapes: Measures a picture for `evaluate`'s baseline.
        stress: Also read each photo after every one of `CORRUPTIONS`.
        is_new: With it, unknown labels name new cards: see `Labels`.
    """

    def __init__(
        self,
        deck: Deck,
        for_report: bool = False,
        blendshapes: Callable[[np.ndarray], np.ndarray] | None = None,
        stress: bool = False,
        is_new: Callable[[str, str], bool] | None = None,
    ) -> None:
        self._deck, self._for_report, self._blendshapes, self._stress = deck, for_report, blendshapes, stress
        self._people: dict[str, str] = {}
        self._labels = Labels(deck, is_new)

    def read(self, entries: Iterable[Entry]) -> Dataset:
        """Find and measure the face of each entry. A bad entry is skipped, with a sentence that says why."""
        dataset = Dataset(self._deck, new_labels=self._labels.new)
        seen: set[str] = set()
        with FaceFinder(max_faces=2) as finder:
            for entry in entries:
                try:
                    if (real := os.path.realpath(entry.path)) in seen:
                        raise FacetopError(tr("{path} is listed twice. It counts once.", path=entry.path))
                    seen.add(real)
                    if entry.path.suffix.lower() == SUFFIX:
                        dataset.items += list(self._recorded(entry))
                        continue
                    dataset.items.append(item := self._photo(entry, finder))
                    if item.features is None:
                        dataset.skipped.append(no_face(entry.path))
                except FacetopError as error:
                    dataset.skipped.append(str(error))
                    dataset.unread += 1
        return dataset

    def _person(self, name: str) -> str:
        """Zoé and ZOÉ are one person, who keeps the first spelling."""
        return self._people.setdefault(_plain(name), name.strip())

    def _recorded(self, entry: Entry) -> Iterator[Item]:
        recording = Recording.load(entry.path)
        for number, (card, features, landmarks) in enumerate(
            zip(recording.cards, recording.features, recording.landmarks, strict=True)
        ):
            name = f"{entry.path} #{number + 1}"
            yield Item(
                name,
                self._person(recording.person),
                self._labels.card(card, entry.path, may_be_new=False),
                features.astype(np.float32),
                landmarks,
            )

    def _photo(self, entry: Entry, finder: FaceFinder) -> Item:
        card, photo = self._labels.card(entry.label, entry.path), read_photo(entry.path)

        def item_of(face: Face | None) -> Item:
            item = Item(str(entry.path), self._person(entry.person), card, None, tags=entry.tags)
            if face:
                geometry = Geometry(face)
                item.features, item.landmarks = encode(face, geometry), face.crop_landmarks.astype(np.float16)
                occlusion_probs = shipped_occlusion_detector().predict_proba(item.features)
                item.visibility = visibility_of(face, geometry, occlusion_probs, DEFAULT_CONFIG)
            return item

        faces = sorted(finder.find(photo), key=lambda face: -face.box_xywh[2])
        if len(faces) > 1 and faces[1].box_xywh[2] > 0.7 * faces[0].box_xywh[2]:
            raise FacetopError(
                tr("{path} shows several faces. Crop it to the one that is meant.", path=entry.path)
            )
        item = item_of(faces[0] if faces else None)
        if faces and card != AT_REST and (card not in self._deck or self._deck[card].examples):
            item.portrait_bgr = portrait(photo, faces[0])
        if faces and self._for_report:
            item.thumb = cv2.imencode(".jpg", portrait(photo, faces[0], _THUMB_PX))[1].tobytes()
        if faces and self._blendshapes:
            region = region_of(faces[0].landmarks)
            close_up = crop_region(photo, region._replace(side=1.4 * region.side), 512)
            item.blendshapes = next(iter(self._blendshapes(close_up[..., ::-1])), None)
        if faces and self._stress:
            for name, corrupt in CORRUPTIONS.items():
                corrupted = finder.find(corrupt(photo, faces[0].box_xywh[2]))
                item.trials[name] = item_of(max(corrupted, key=lambda face: face.box_xywh[2], default=None))
        return item
