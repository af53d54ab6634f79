"""Reading the labelled faces that a command line names, with the questions and notes that go with it."""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from facetop.cli.output import note, progress
from facetop.i18n import tr
from facetop.training.dataset import Dataset
from facetop.training.labels import Labels, folded
from facetop.training.layout_check import folders_of_people, people_refusal
from facetop.training.reading import read_dataset


def _agrees(question: str) -> bool:
    """Ask a question in the terminal. Where there is none, the answer is no."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    note(question)
    return sys.stdin.readline().strip().lower()[:1] in ("y", tr("yes")[0])


def _is_named_new(arguments: Namespace, label: str) -> bool:
    return folded(label) in map(folded, arguments.new)


def is_new_by(arguments: Namespace) -> Callable[[str, str], bool]:
    """The `is_new` of `Labels`, which goes by --new or else asks."""

    def is_new(label: str, close: str) -> bool:
        question = tr('"{label}" is close to "{card}". Is it a new grimace? [y/N]', label=label, card=close)
        return _is_named_new(arguments, label) or _agrees(question)

    return is_new


def read_data(arguments: Namespace, labels: Labels) -> Dataset:
    """Read the command line's data, and tell the user what was skipped.

    Raises:
        FacetopError: A source cannot be read, or its folders are named after people.
    """
    dataset = read_dataset(
        arguments.data, labels, not arguments.no_cache, partial(progress, title=tr("Reading faces"))
    )
    for reason in dataset.skipped:
        note(tr("Skipped: {reason}", reason=reason))
    if people := [label for label in folders_of_people(dataset) if not _is_named_new(arguments, label)]:
        question = tr(
            "These folders seem to be named after people: {names}. Are they grimaces? [y/N]",
            names=", ".join(people),
        )
        if not _agrees(question):
            raise people_refusal(people)
    return dataset
