"""Turning the classes of any fitted scikit-learn classifier into cards that play.

A classifier can be stored only as a pickle, which runs code when it is opened. So each card gets a small
network instead, which is fitted to answer as the classifier does: knowledge distillation.
"""

import logging
import os
import warnings
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.utils import Bunch

from facetop.deck import Deck, standard_deck
from facetop.deck.files import FEWEST_CARDS, card_id, deck_path, keep_deck, read_deck, write_deck
from facetop.deck.recipe import REST_NAMES
from facetop.deckmaker.confusions import likenesses
from facetop.deckmaker.draft import Draft
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.card_classifier import CardClassifier
from facetop.judge.face_rows import COLUMN_NAMES, MOVEMENT_COLUMNS, PROBABILITY_COLUMNS
from facetop.judge.verdict import AT_REST
from facetop.outputs import check_output
from facetop.training.labels import folded
from facetop.training.own_cards import add_card

_UNITS, _EPOCHS = 16, 40
_QUERIES = 8000  # made-up faces on which the classifier is asked
_STRENGTHS = (0.5, 1.5)
_log = logging.getLogger(__name__)


def make_deck(classifier: Any, faces: Bunch, name: str = "classes", *, with_standard: bool = False) -> Deck:
    """Make a deck with a card for each class of a fitted classifier, which the judge then follows.

    The class of the resting faces makes no card. Warnings, such as for a class that no face shows, are
    logged.

    Args:
        classifier: Anything whose `predict` takes rows like those of `faces.data`, such as a Pipeline.
        faces: From `load_faces`. The faces that are predicted as a class give its card's pictures.
            Those of a test split are not used.
        name: The deck's.
        with_standard: Whether to add the standard cards, less any whose id a class has. They are always
            added to fewer than four classes, which would make no deck.

    Raises:
        FacetopError: No class shows a grimace, or the classifier gives several labels for a face.
    """
    rows, sources = faces.data[~faces.is_test], faces.sources[~faces.is_test]
    predicted = _predict(classifier, rows)
    queries = np.vstack([rows, _made_up(rows, predicted)])
    answers, draft = _predict(classifier, queries), Draft()
    labelled = np.array([source.item.card for source in sources])
    resting = labelled == AT_REST
    fitted_on = [source.item.fingerprint for source in sources]
    for label in np.union1d(predicted, np.asarray(getattr(classifier, "classes_", []), str)).tolist():
        members = predicted == label
        grimaces = [card for card in np.unique(labelled[~resting]) if members[labelled == card].mean() > 0.5]
        # The class of the resting faces stands for "no card", unless it is that of one grimace too.
        if folded(label) in REST_NAMES or (2 * members[resting].sum() > resting.sum() and len(grimaces) != 1):
            continue
        id = card_id(label, {card.id for card in draft.cards})
        unused = add_card(draft, id, label.replace("_", " "), sources[members & ~resting])
        if not any(card.id == id for card in draft.cards):
            _log.warning(tr('The class "{label}" gets no card: no grimace is predicted as it.', label=label))
            continue
        for message in unused:
            _log.warning(message)
        draft.set_classifier(id, _imitation(queries, answers == label, fitted_on))
    if not draft.cards:
        raise FacetopError(tr("No class of this classifier shows a grimace. Add photos of grimaces."))
    if with_standard or len(draft.cards) < FEWEST_CARDS:
        draft.mix_in(list(standard_deck()))
    for likeness in likenesses(draft.cards):
        _log.warning(likeness.text(draft.cards))
    return draft.deck(name)


def save_deck(deck: Deck, path: str | os.PathLike | None = None) -> Path:
    """Write a deck's file, and return its path.

    Args:
        deck: From `make_deck`.
        path: By default, it goes among the app's decks, under its name; numbered if that is taken.

    Raises:
        FacetopError: It cannot be written, or a file that is no deck is in its way.
    """
    if path is None:
        return deck_path(keep_deck(deck).key)
    check_output(Path(path), read_deck)
    write_deck(deck, Path(path))
    return Path(path)


def _predict(classifier: Any, rows: np.ndarray) -> np.ndarray:
    """The classes as text. A classifier that was fitted on a DataFrame gets one."""
    if hasattr(classifier, "feature_names_in_"):
        rows = import_module("pandas").DataFrame(rows, columns=COLUMN_NAMES)[classifier.feature_names_in_]
    classes = np.asarray(classifier.predict(rows))
    if classes.shape != (len(rows),):
        raise FacetopError(
            tr("This classifier gives several labels for each face. Fit it on one, such as target.")
        )
    return classes.astype(str)


def _made_up(rows: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Faces round the real ones: blends of two, fainter or bolder, and differing as two of one class do."""
    rng = np.random.default_rng(0)
    _, places, counts = np.unique(classes, return_inverse=True, return_counts=True)
    chances = 1 / counts[places] / len(counts)  # each class weighs the same
    first, second, third = rng.choice(len(rows), (3, _QUERIES), p=chances)
    made_up = rows[first] + 0.6 * rng.random((_QUERIES, 1)) ** 2 * (rows[second] - rows[first])
    means = np.array([rows[places == place].mean(axis=0) for place in range(len(counts))])
    made_up += rng.normal(0, 0.7, (_QUERIES, 1)) * (rows - means[places])[third]
    movements = made_up[:, MOVEMENT_COLUMNS]
    movements *= rng.uniform(*_STRENGTHS, (_QUERIES, 1))
    movements += rng.random((_QUERIES, 1)) * rng.normal(0, 0.5, movements.shape)
    made_up[:, PROBABILITY_COLUMNS] = made_up[:, PROBABILITY_COLUMNS].clip(0, 1)
    return made_up


def _imitation(queries: np.ndarray, is_class: np.ndarray, fitted_on: list[int]) -> CardClassifier:
    mean, spread = queries.mean(axis=0), queries.std(axis=0) + 0.05
    mlp = MLPClassifier((_UNITS,), alpha=0.01, learning_rate_init=0.005, max_iter=_EPOCHS, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        # One face at rest that is not of the class, so that there are two answers even with a single class.
        mlp.fit((np.vstack([queries, 0 * mean]) - mean) / spread, np.append(is_class, False))
    first = mlp.coefs_[0] / spread[:, None]
    return CardClassifier.of(
        [first, mlp.coefs_[1]], [mlp.intercepts_[0] - mean @ first, mlp.intercepts_[1]], fitted_on
    )
