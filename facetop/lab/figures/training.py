"""Training, on real people: the estimator, decks that follow a classifier, and misfiled photos."""

import contextlib
import io
import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.svm import SVC
from sklearn.utils import Bunch

from facetop.cli import main
from facetop.csv_files import write_csv
from facetop.judge import Judge
from facetop.lab.figures import photos
from facetop.training import GrimaceClassifier, load_faces, make_deck
from facetop.training.measure import Rate
from facetop.training.pictures import add_trials
from facetop.vision.mesh import Landmarker

# Names that no card has.
_NEW_NAMES = {"rest": "rest", "grin": "teeth", "gape": "hippo", "kiss": "trumpet", "sleep": "snooze"}
_TEACHERS, _DRAWS = (1, 3, 10), 20
_MISFILED, _MISFILINGS = 0.2, 10
Row = tuple[Path, str, str, str]  # photo, label, person, and side of the split


def impa_rows(facesdb: Path) -> list[Row]:
    """Five photos of each IMPA person, as asked for. The open people train, the sealed ones test."""
    sides = {"open": "train", "sealed": "test"}
    return [
        (*row, side)
        for third, side in sides.items()
        for row in photos.impa(facesdb, third)
        if row[1] in _NEW_NAMES
    ]


@contextlib.contextmanager
def as_list(rows: Iterable[Row]) -> Iterator[Path]:
    """A context that gives a CSV list of these rows."""
    with tempfile.TemporaryDirectory() as folder:
        write_csv(
            path := Path(folder) / "list.csv",
            ("file", "card", "person", "split"),
            ((row[0].resolve(), *row[1:]) for row in rows),
        )
        yield path


def renamed_faces(rows: Sequence[Row], rest: str = "rest") -> Bunch:
    """The faces under new names. With another name for `rest`, no resting face is known."""
    names = {**_NEW_NAMES, "rest": rest}
    with as_list((path, names[card], person, side) for path, card, person, side in rows) as listed:
        return load_faces(listed)


def learning_curves(faces: Bunch, task_file: Path) -> dict[str, dict[str, str]]:
    """How often each method reads the test people, after learning from 1, 3 and 10 of the others.

    The last figure holds out each person of both sides in turn.
    """
    items = [source.item for source in faces.sources]
    with contextlib.closing(Landmarker(task_file)) as landmarker:
        add_trials(items, False, landmarker.blendshapes)
    shapes = np.array([item.blendshapes for item in items])
    methods = {
        "GrimaceClassifier": (GrimaceClassifier(), faces.data),
        "logistic regression, the same features": (LogisticRegression(), faces.data),
        "logistic regression, blendshapes": (LogisticRegression(), shapes),
        "the same, with C=100": (LogisticRegression(C=100, max_iter=1000), shapes),
    }
    target, test, people = faces.target, faces.is_test, np.unique(faces.groups[~faces.is_test])
    curves: dict[str, dict[str, str]] = {}
    for name, (method, data) in methods.items():
        curves[name], rng = {}, np.random.default_rng(0)
        for count in _TEACHERS:
            draws = (np.isin(faces.groups, rng.choice(people, count, replace=False)) for _ in range(_DRAWS))
            scores = [
                clone(method).fit(data[rows], target[rows]).score(data[test], target[test]) for rows in draws
            ]
            curves[name][f"from {count}"] = f"{np.mean(scores):.1%}"
        predicted = cross_val_predict(method, data, target, groups=faces.groups, cv=LeaveOneGroupOut())
        curves[name]["from all the others"] = str(Rate.of((predicted == target).tolist()))
    return curves


def deck_agreement(faces: Bunch) -> dict[str, dict[str, str]]:
    """On the test people, how often a deck accepts just its classifier's class, and just the label."""
    results, test = {}, faces.is_test
    for classifier in (
        GrimaceClassifier(),
        LogisticRegression(),
        SVC(),
        RandomForestClassifier(random_state=0),
    ):
        judge = Judge(make_deck(classifier.fit(faces.data[~test], faces.target[~test]), faces))
        accepted = [
            judge.verdict(one.part_probs, movement=judge.movement(one.features, one.rest)).own_cards_accepted
            or {"rest"}
            for one in faces.sources[test]
        ]
        answers = {
            "as the classifier": classifier.predict(faces.data[test]),
            "as labelled": faces.target[test],
        }
        results[type(classifier).__name__] = {
            name: str(Rate.of([cards == {label} for cards, label in zip(accepted, labels, strict=True)]))
            for name, labels in answers.items()
        }
    return results


def run_train(rows: Iterable[Row]) -> dict[str, Any]:
    """What `facetop train --json` prints for these rows. The model is not kept."""
    with (
        as_list(rows) as listed,
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()),
    ):
        main(["train", str(listed), "--out", str(listed.with_suffix(".npz")), "--json"])
    return json.loads(out.getvalue() or "{}")


def misfiled(rows: Sequence[Row]) -> list[str]:
    """The test faces that are right, in several runs with a fifth of the training photos misfiled."""
    outcomes = []
    for seed in range(_MISFILINGS):
        rng = np.random.default_rng(seed)
        spoilt = [
            (path, str(rng.choice([other for other in _NEW_NAMES if other != card])), person, side)
            if side == "train" and rng.random() < _MISFILED
            else (path, card, person, side)
            for path, card, person, side in rows
        ]
        ran = run_train(spoilt)
        before, after = (Rate(**ran["check"][when]["own"]) for when in ("before", "after"))
        outcomes.append(
            f"{before.hits} -> {after.hits} of {after.total}" + ("" if ran["model"] else ", not saved")
        )
    return outcomes
