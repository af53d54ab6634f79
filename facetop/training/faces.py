"""The user's data as scikit-learn takes it: arrays with one row for each face."""

import logging
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from sklearn.utils import Bunch
from tqdm import tqdm

from facetop.deck import standard_deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.encoders import ENCODER_SPANS, has_encoders
from facetop.judge.face_rows import COLUMN_NAMES, face_row
from facetop.judge.model import shipped_model
from facetop.training.dataset import Dataset
from facetop.training.labels import Labels, folded
from facetop.training.layout_check import folders_of_people, people_refusal
from facetop.training.reading import read_dataset

Source = str | os.PathLike
_log = logging.getLogger(__name__)


def load_faces(source: Source | Iterable[Source], *, new: Sequence[str] = (), cache: bool = True) -> Bunch:
    """Measure labelled faces, for scikit-learn. It takes all that `facetop train` takes.

    Args:
        source: A folder, a zip, a CSV list, a video or a recording; or several of them.
        new: Labels that name grimaces, though their folders seem to be named after people.
        cache: Whether to keep the measurements in the data folder, so that the next call is quick.

    Returns:
        A Bunch, whose arrays have a row for each face.

        - data: (n_faces, n_features), each face measured from its person's resting face.
        - target: The labels as written. Of several ways to write one, the first stands for all.
        - groups: The people. A name is empty where the data gives none.
        - filenames: The files, with a frame's time or number.
        - is_test: Whether the face is on the test side of the data's own split.
        - feature_names: (n_features,). target_names: The distinct labels, sorted.
        - skipped: A sentence for each file that gave no face. Each is also logged as a warning.
        - sources: Where each row came from, for `make_deck`.

    Raises:
        FacetopError: A source is missing or ambiguous, or no face was found.
    """
    sources = [source] if isinstance(source, str | os.PathLike) else list(source)

    def progress(files: Sequence) -> Iterable:
        return tqdm(files, desc=tr("Reading faces"), disable=None, leave=False)

    paths = [Path(one).expanduser() for one in sources]
    dataset = read_dataset(paths, Labels(standard_deck(), is_new=lambda *_: True), cache, progress)
    meant = {folded(label) for label in ([new] if isinstance(new, str) else new)}
    if people := [label for label in folders_of_people(dataset) if folded(label) not in meant]:
        raise people_refusal(people)
    for reason in dataset.skipped:
        _log.warning(tr("Skipped: {reason}", reason=reason))
    return as_bunch(dataset)


def as_bunch(dataset: Dataset) -> Bunch:
    """The table of a dataset's faces, as `load_faces` gives it. Raises FacetopError if there is none."""
    test = dataset.test_split()
    # No training row may be measured from a resting face of the test side.
    sides = dataset.without(test), dataset.scoring(test)
    read = {one.item: one for side in sides for one in side.readings(shipped_model())}
    readings = [read[item] for item in dataset.items if item in read]
    if old := next((one for one in readings if not has_encoders(one.features, ENCODER_SPANS)), None):
        raise FacetopError(
            tr(
                "{path} is from an older facetop, and lacks some measurements. Record it again.",
                path=old.item.file,
            )
        )
    if not readings:
        raise FacetopError(tr("No usable face was found. Mend what was skipped, and try again."))
    spellings: dict[str, str] = {}
    target = np.array([spellings.setdefault(one.item.card, one.item.label) for one in readings])
    return Bunch(
        data=np.array([face_row(one.features, one.rest, one.part_probs) for one in readings]),
        target=target,
        groups=np.array([one.item.person for one in readings]),
        filenames=np.array([one.item.name for one in readings]),
        is_test=np.array([one.item in test for one in readings]),
        feature_names=np.array(COLUMN_NAMES),
        target_names=np.unique(target),
        skipped=dataset.skipped,
        sources=np.array(readings, object),
    )
