"""What a few lines of code would do instead: learn the labels from the other people of the same data."""

import numpy as np
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from facetop.deckmaker.estimator import GrimaceClassifier
from facetop.judge.encoders import ENCODER_SPANS, has_encoders
from facetop.judge.face_rows import face_row
from facetop.judge.model import shipped_model
from facetop.judge.verdict import UNSURE
from facetop.training.dataset import Dataset, Item

_MOST_FOLDS = 20  # with more people, several are held out at a time


def guesses(dataset: Dataset) -> dict[str, list[str]]:
    """Each baseline's card for each item, by the baseline's name. One needs the faces of two people."""
    items, nearest = dataset.items, KNeighborsClassifier(1)
    landmarks = {item: _centred(item.landmarks) for item in items if item.landmarks is not None}
    blendshapes = {item: item.blendshapes for item in items if item.blendshapes is not None}
    rows = {
        one.item: face_row(one.features, one.rest, one.part_probs)
        for one in dataset.readings(shipped_model())
        if has_encoders(one.features, ENCODER_SPANS)
    }
    methods = {
        "landmarks": (nearest, landmarks),
        "blendshapes": (nearest, blendshapes),
        "GrimaceClassifier": (GrimaceClassifier(), rows),
    }
    found = {}
    for name, (classifier, table) in methods.items():
        if (count := len(set(people := [item.person for item in table]))) > 1:
            labels, folds = [item.card for item in table], GroupKFold(min(count, _MOST_FOLDS))
            cards = cross_val_predict(
                classifier, np.array(list(table.values())), labels, groups=people, cv=folds
            )
            by_item: dict[Item, str] = dict(zip(table, cards.tolist(), strict=True))
            found[name] = [by_item.get(item, UNSURE) for item in items]
    return found


def _centred(landmarks: np.ndarray) -> np.ndarray:
    points = landmarks.astype(np.float32)
    return (points - points.mean(axis=0)).ravel()
