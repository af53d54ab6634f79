"""Reading the user's photos, videos and recordings into a `Dataset`."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.names import caseless
from facetop.training.cache import FaceCache, Measured
from facetop.training.dataset import Dataset, Item
from facetop.training.entry import Entry
from facetop.training.labels import Labels
from facetop.training.listing import entries
from facetop.training.measuring import LONGEST_VIDEO_S, Progress, measure_all
from facetop.training.recording import SUFFIX, Recording
from facetop.vision.photos import no_face


def read_dataset(
    sources: Sequence[Path], labels: Labels, cache: bool = True, progress: Progress = iter
) -> Dataset:
    """Find and measure every face of these sources. A bad file is skipped, with a sentence that says why.

    Args:
        sources: Folders, zips, CSV lists, videos, photos and recordings.
        labels: Maps the labels to the cards of its deck.
        cache: Whether to use and fill the `FaceCache`.
        progress: Wraps a sequence with one element for each photo and video.

    Raises:
        FacetopError: A source itself is missing, or makes no sense.
    """
    listed = [entry for source in sources for entry in entries(source, labels.deck, len(sources) == 1)]
    dataset = Dataset(labels.deck, new_labels=labels.new)
    pictures: list[tuple[Entry, str]] = []
    seen: set[str] = set()

    def skip(error: FacetopError) -> None:
        dataset.skipped.append(str(error))
        dataset.unread += 1

    for entry in listed:
        try:
            if (real := os.path.realpath(entry.path)) in seen:
                raise FacetopError(tr("{path} is listed twice. It counts once.", path=entry.path))
            seen.add(real)
            if entry.path.suffix.lower() == SUFFIX:
                dataset.items += list(_recorded(entry, labels))
            else:
                pictures.append((entry, labels.card(entry.label, entry.path)))
        except FacetopError as error:
            skip(error)
    results = measure_all([entry for entry, _ in pictures], FaceCache() if cache else None, progress)
    for result, (entry, card) in zip(results, pictures, strict=True):
        if isinstance(result, FacetopError):
            skip(result)
        else:
            dataset.items += [_item(entry, card, frame) for frame in result]
            dataset.skipped += _left_unread(entry, result)
    _respell_people(dataset.items)
    return dataset


def _recorded(entry: Entry, labels: Labels) -> Iterator[Item]:
    with entry.as_file() as path:
        recording = Recording.load(path)
    # Its labels were checked as they were recorded, so none is a slip.
    cards = {label: labels.card(label, entry.path, is_meant=True) for label in recording.cards}
    faces = zip(recording.cards, recording.features, recording.landmarks, strict=True)
    for number, (label, features, landmarks) in enumerate(faces, 1):
        name, person = f"{entry.path} #{number}", recording.person
        yield Item(
            name, person, cards[label], features.astype(np.float32), landmarks, label=label, entry=entry
        )


def _item(entry: Entry, card: str, frame: Measured) -> Item:
    name = str(entry.path) if frame.time_s is None else f"{entry.path} {frame.time_s:.2f} s"
    measured = frame.features, frame.landmarks, frame.visibility
    return Item(name, entry.person, card, *measured, label=entry.label, entry=entry, time_s=frame.time_s)


def _left_unread(entry: Entry, frames: Sequence[Measured]) -> Iterator[str]:
    """A sentence on the pictures of a file that show no face, and one if it is too long a video."""
    empty = sum(frame.features is None for frame in frames)
    if empty == len(frames):
        yield no_face(entry.path)
    elif empty:
        yield tr(
            "{path} shows no face in {count} of {total} frames.",
            path=entry.path,
            count=empty,
            total=len(frames),
        )
    if (frames[-1].time_s or 0) > LONGEST_VIDEO_S:
        yield tr("Only the first minute of {path} is read. Cut it into shorter videos.", path=entry.path)


def _respell_people(items: Sequence[Item]) -> None:
    """Zoé and ZOÉ are one person, who keeps the first spelling."""
    spellings: dict[str, str] = {}
    for item in items:
        item.person = spellings.setdefault(caseless(item.person).rstrip("."), item.person.strip())
