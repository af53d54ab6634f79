"""The simple way to read a face, to compare with: logistic regression on Face Landmarker's blendshapes."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from sklearn.linear_model import LogisticRegression

from facetop.deck import PARTS, REST
from facetop.lab.figures.labelled import LabelledSets
from facetop.lab.figures.scores import Figure
from facetop.lab.figures.stills import CLOSE, Stills
from facetop.training.pictures import blendshapes_of
from facetop.vision import Face, read_photo
from facetop.vision.mesh import Landmarker

_BLENDSHAPES = 52
_STRENGTHS = (1, 10, 100)  # values of C. The best on the scored people counts, which favours the baseline.


class _Labelled(NamedTuple):
    rows: np.ndarray  # as taken, and mirrored: the blendshapes, then their change from rest
    parts: dict[str, str]


def parts_read(sets: LabelledSets, task_file: Path) -> dict[str, Figure]:
    """How many parts of the sealed people's grimaces are read up close, after fitting on the open people."""
    with closing(Landmarker(task_file)) as landmarker:
        fitted, scored = (list(_pictures(Stills(sets, third), landmarker)) for third in ("open", "sealed"))
    hits, total = np.zeros(len(_STRENGTHS), int), 0
    for part in PARTS:
        known = [one for one in fitted if part in one.parts]
        rows, labels = (
            np.vstack([one.rows for one in known]),
            np.repeat([one.parts[part] for one in known], 2),
        )
        asked = [one for one in scored if part in one.parts and one.parts != REST.parts()]
        total += len(asked)
        for place, strength in enumerate(_STRENGTHS):
            model = LogisticRegression(C=strength, class_weight="balanced", max_iter=2000).fit(rows, labels)
            hits[place] += sum(model.predict(one.rows[:1])[0] == one.parts[part] for one in asked)
    return {"up close": Figure(int(hits.max()), total)}


def _pictures(stills: Stills, landmarker: Landmarker) -> Iterator[_Labelled]:
    def both_ways(path: Path, face: Face | None) -> np.ndarray:
        def measure(rgb: np.ndarray) -> np.ndarray:
            ways = (landmarker.blendshapes(way) for way in (rgb, cv2.flip(rgb, 1)))
            return np.array([[next(iter(found), np.zeros(_BLENDSHAPES)) for found in ways]])

        found = blendshapes_of(read_photo(path), face, measure) if face else None
        return np.zeros((2, _BLENDSHAPES)) if found is None else found

    for sitting, resting, _, faces in stills.under(CLOSE):
        rest = both_ways(sitting.rest, resting) if sitting.rest else None
        if rest is not None:
            yield _Labelled(np.hstack([rest, 0 * rest]), REST.parts())
        for (path, parts), face in zip(sitting.grimaces, faces, strict=True):
            shapes = both_ways(path, face)
            yield _Labelled(np.hstack([shapes, shapes if rest is None else shapes - rest]), parts)
