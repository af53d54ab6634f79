"""Fitting the part classifiers from scratch, with scikit-learn."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from facetop.deck import PARTS
from facetop.judge.encoders import SIZE
from facetop.judge.encoders.patches import BLOCKS, LID_GAPS
from facetop.judge.model import MODES, Model
from facetop.judge.net import NEVER, ROLL, Net, inputs
from facetop.judge.samples import Samples


class _View(NamedTuple):
    units: int
    blocks: tuple[str, ...]


# Each part is the mean of a few small classifiers that see different things. One alone comes to lean on
# some quirk of its training faces; their mean carries over better to other people.
_LOWER_SHAPE = ("pose", "nose_shape", "mouth_shape")
_SHAPE = (*_LOWER_SHAPE, "brow_shape", "lid_shape")
_LOWER_PIXELS = ("lower_edges", "lip_tones")
_VIEWS = {
    "brows": (_View(32, (*_SHAPE, "upper_edges")), _View(16, ("pose", "brow_shape"))),
    "eyes": (_View(64, (*_SHAPE, "eyes_edges", "eye_tones")), _View(32, ("lid_shape",))),
    "mouth": (
        _View(96, (*_SHAPE, *_LOWER_PIXELS, "upper_edges")),
        _View(80, (*_LOWER_SHAPE, *_LOWER_PIXELS)),
        _View(48, _SHAPE),
    ),
    "head": (_View(8, ("roll",)),),
}
# How loud each feature is. Pixels differ more than landmarks between one room, or one skin, and the next.
# The gaps of lids and lips say most, and would drown among a thousand others.
_PIXELS = np.isin(
    np.arange(SIZE), np.concatenate([BLOCKS[name] for name in BLOCKS if name.endswith(("edges", "tones"))])
)
_LOUDNESS = np.where(_PIXELS, 0.5, 1.0)
_LOUDNESS[[*LID_GAPS, *(LID_GAPS - 1)]] = 5
_LOUDNESS[BLOCKS["mouth_shape"][:14]] = 3
_NOISE = np.where(_PIXELS, 0.4, 0.8)  # added to every input while fitting
_NOISE[ROLL] = 0.1
_DROPPED = 0.3  # share of faces shown without their pixels, so that shape alone must often do
_STRANGENESS = 1.0  # the most that a face is moved, in differences between two people at rest
_EPOCHS = 10
_LEAST_STEPS = 1500
_BATCH, _ROUND = 128, 4096
_ANCHORS = 30  # of each value
STEPS = len(MODES) * len(PARTS)


def fit(
    samples: Samples, seed: int = 0, step: Callable[[], object] = lambda: None, faint: Samples | None = None
) -> Model:
    """The same samples and seed give the same model. `step` is called STEPS times.

    `faint` grimaces are those that only a resting face can tell from somebody's own looks.
    """
    nets = {}
    with threadpool_limits(1):  # sums then always add up in the same order
        for mode in MODES:
            # With no resting face among the samples, both modes do without.
            rested = mode == "rested" and bool(samples.rested.any())
            shown = Samples.join([samples, faint]) if rested and faint else samples
            for part in PARTS:
                nets[mode, part] = (_fit_part(shown, part, rested, np.random.default_rng(seed)),)
                step()
    return Model(nets)


def _fit_part(samples: Samples, part: str, rested: bool, rng: np.random.Generator) -> Net:
    labels = samples.labels[:, list(PARTS).index(part)]
    rows = np.flatnonzero((labels >= 0) & (samples.rested | (not rested)))
    classes, values = np.unique(labels[rows]), len(PARTS[part])
    if len(classes) < 2:
        return _constant(int(classes[0]) if len(classes) else 0, values)

    def columns_of(blocks: Sequence[str]) -> np.ndarray:
        columns = np.unique(np.concatenate([BLOCKS[name] for name in blocks]))
        return np.concatenate([columns, SIZE + columns]) if rested and part != "head" else columns

    columns = columns_of([name for view in _VIEWS[part] for name in view.blocks])
    x = np.vstack([both[:, columns] for both in _inputs_of_strangers(samples, rows, rested, rng)])
    mean = x.mean(axis=0)
    scale = (_LOUDNESS[columns % SIZE] / (x.std(axis=0) + 1e-3)).astype(np.float32)
    x -= mean
    x *= scale
    seen = [np.isin(columns, columns_of(view.blocks)) for view in _VIEWS[part]]
    classifiers = [
        _trained(x.compress(sees, axis=1), labels[rows], columns[sees] % SIZE, view.units, rng)
        for view, sees in zip(_VIEWS[part], seen, strict=True)
    ]
    net = _side_by_side(classifiers, seen, values)
    typical = np.concatenate([rng.choice(np.flatnonzero(labels[rows] == v), _ANCHORS) for v in classes])
    anchors = np.maximum(x[typical] @ net.hidden_weights + net.hidden_bias, 0)
    return replace(net, columns=columns, mean=mean, scale=scale, anchors=anchors)


def _inputs_of_strangers(
    samples: Samples, rows: np.ndarray, rested: bool, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """Each face and its resting face, given another's looks: a few dozen people so stand for many."""
    people = np.flatnonzero(samples.rested) if samples.rested.any() else rows
    for chunk in np.array_split(rows, len(rows) // 2000 + 1):
        one, other = samples.rests[rng.choice(people, (2, len(chunk)))].astype(np.float32)
        looks = _STRANGENESS * rng.random((len(chunk), 1), np.float32) * (one - other)
        looks[:, ROLL] = 0
        yield inputs(samples.features[chunk] + looks, samples.rests[chunk] + looks if rested else None)


def _trained(
    x: np.ndarray, labels: np.ndarray, features: np.ndarray, units: int, rng: np.random.Generator
) -> MLPClassifier:
    """`features` says which feature each column of `x` comes from."""
    classifier = MLPClassifier(
        (units,), alpha=0.05, batch_size=_BATCH, shuffle=False, random_state=int(rng.integers(2**31))
    )
    noise = rng.standard_normal((_ROUND + 512, len(features)), np.float32)
    noise *= _NOISE[features]
    rounds = max(_EPOCHS * len(x), _LEAST_STEPS * _BATCH // (1 if len(x) > 2000 else 4)) // _ROUND
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        for turn in range(rounds):
            chosen, start = rng.integers(len(x), size=_ROUND), rng.integers(512)
            batch = x[chosen]
            batch[rng.random(_ROUND) < _DROPPED] *= ~_PIXELS[features]
            batch += noise[start : start + _ROUND]
            classifier.partial_fit(batch, labels[chosen], classes=np.unique(labels))
            # MLPClassifier has no schedule for Adam; ending on small steps gives steadier weights.
            classifier._optimizer.learning_rate_init = 2e-3 * (1 - turn / rounds) + 2e-5
    return classifier


def _side_by_side(classifiers: Sequence[MLPClassifier], seen: Sequence[np.ndarray], values: int) -> Net:
    """One net whose logits are the mean of theirs. Each reads only the inputs that it has `seen`."""
    firsts, lasts, bias = [], [], np.full(values, NEVER, np.float32)
    bias[classifiers[0].classes_] = 0
    for classifier, sees in zip(classifiers, seen, strict=True):
        units = len(classifier.intercepts_[0])
        # With two classes, scikit-learn fits the second's logit alone.
        fitted = classifier.classes_[-classifier.n_outputs_ :]
        firsts.append(np.zeros((len(sees), units), np.float32))
        firsts[-1][sees] = classifier.coefs_[0].astype(np.float16)  # as it will be stored
        lasts.append(np.zeros((units, values), np.float32))
        lasts[-1][:, fitted] = classifier.coefs_[1] / len(classifiers)
        bias[fitted] += classifier.intercepts_[1] / len(classifiers)
    return replace(
        _constant(0, values),
        hidden_weights=np.hstack(firsts),
        hidden_bias=np.concatenate([classifier.intercepts_[0] for classifier in classifiers]),
        weights=np.vstack(lasts),
        bias=bias,
    )


def _constant(value: int, values: int) -> Net:
    def zeros(*shape: int) -> np.ndarray:
        return np.zeros(shape, np.float32)

    bias = np.where(np.arange(values) == value, 0, NEVER).astype(np.float32)
    return Net(np.array([0]), zeros(1), zeros(1), zeros(1, 1), zeros(1), zeros(1, values), bias, zeros(1, 1))
