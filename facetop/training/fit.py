"""Fitting the part classifiers from scratch, with scikit-learn."""

import warnings
from collections.abc import Callable

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from facetop.deck import PARTS
from facetop.judge.features import BLOCKS, SIZE
from facetop.judge.model import MODES, Model, Net, inputs
from facetop.judge.samples import Samples

# Each part sees the whole shape, since a feeling moves the whole face, but only the pixels near it.
_SHAPE = ("pose", "brow_shape", "lid_shape", "nose_shape", "mouth_shape")
_SEES = {
    "brows": (*_SHAPE, "upper_edges"),
    "eyes": (*_SHAPE, "eyes_edges", "eye_tones"),
    "mouth": (*_SHAPE, "upper_edges", "lower_edges", "lip_tones"),
    "head": ("roll",),
}
_UNITS = {"brows": 48, "eyes": 96, "mouth": 192, "head": 8}
_PIXEL_WEIGHT = 0.5  # beside landmarks' 1: renders and real skin differ more in pixels than in shape
_NOISE = 0.8  # added to every input while fitting, in its standard deviations
_DROPPED = 0.2  # share of faces shown without their pixels, so that shape alone must often do
_EPOCHS = 12
_LEAST_STEPS = 1500
_BATCH = 128
_ANCHORS = 30  # of each value
_NEVER = -20.0  # the logit of a value that no sample shows
STEPS = len(MODES) * len(PARTS)


def fit(samples: Samples, seed: int = 0, step: Callable[[], object] = lambda: None) -> Model:
    """The same samples and seed give the same model. `step` is called STEPS times."""
    nets = {}
    with threadpool_limits(1):  # sums then always add up in the same order
        for mode in MODES:
            # With no resting face among the samples, both modes do without.
            rested = mode == "rested" and bool(samples.rested.any())
            for index, part in enumerate(PARTS):
                rows = np.flatnonzero((samples.labels[:, index] >= 0) & (samples.rested | (not rested)))
                nets[mode, part] = _fit_net(samples, rows, part, rested, seed)
                step()
    return Model(nets)


def _fit_net(samples: Samples, rows: np.ndarray, part: str, rested: bool, seed: int) -> Net:
    rng = np.random.default_rng(seed)
    columns = np.concatenate([BLOCKS[name] for name in _SEES[part]])
    pixels = np.concatenate(
        [np.full(len(BLOCKS[name]), name.endswith(("edges", "tones"))) for name in _SEES[part]]
    )
    if rested and part != "head":
        columns, pixels = np.concatenate([columns, SIZE + columns]), np.tile(pixels, 2)
    labels, values = samples.labels[rows, list(PARTS).index(part)], len(PARTS[part])
    classes = np.unique(labels)
    if len(classes) < 2:
        return _constant(int(classes[0]) if len(classes) else 0, values)
    chunks = (samples[chunk] for chunk in np.array_split(rows, len(rows) // 2000 + 1))
    x = np.vstack(
        [
            inputs(c.features.astype(np.float32), c.rests.astype(np.float32) if rested else None)[:, columns]
            for c in chunks
        ]
    )
    mean = x.mean(axis=0)
    scale = (np.where(pixels, _PIXEL_WEIGHT, 1) / (x.std(axis=0) + 1e-3)).astype(np.float32)
    x -= mean
    x *= scale

    classifier = MLPClassifier(
        (_UNITS[part],), alpha=0.05, batch_size=_BATCH, shuffle=False, random_state=seed
    )
    noise = rng.standard_normal((4096 + 512, len(columns)), np.float32)
    noise *= np.where(pixels, _PIXEL_WEIGHT, 1) * (0.1 if part == "head" else _NOISE)
    rounds = max(_EPOCHS * len(x), _LEAST_STEPS * _BATCH // (1 if len(x) > 2000 else 4)) // 4096
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        for turn in range(rounds):
            chosen, start = rng.integers(len(x), size=4096), rng.integers(512)
            batch = x[chosen]
            batch[np.ix_(rng.random(4096) < _DROPPED, pixels)] = 0
            batch += noise[start : start + 4096]
            classifier.partial_fit(batch, labels[chosen], classes=classes)
            # MLPClassifier has no schedule for Adam; ending on small steps gives steadier weights.
            classifier._optimizer.learning_rate_init = 2e-3 * (1 - turn / rounds) + 2e-5

    weights, bias = np.zeros((_UNITS[part], values), np.float32), np.full(values, _NEVER, np.float32)
    bias[classes] = 0
    fitted = classes[-classifier.n_outputs_ :]  # with two classes, scikit-learn fits the second's logit alone
    weights[:, fitted], bias[fitted] = classifier.coefs_[1], classifier.intercepts_[1]
    first, first_bias = classifier.coefs_[0].astype(np.float16).astype(np.float32), classifier.intercepts_[0]
    typical = np.concatenate([rng.choice(np.flatnonzero(labels == value), _ANCHORS) for value in classes])
    return Net(
        columns, mean, scale, first, first_bias, weights, bias, np.maximum(x[typical] @ first + first_bias, 0)
    )


def _constant(value: int, values: int) -> Net:
    def zeros(*shape: int) -> np.ndarray:
        return np.zeros(shape, np.float32)

    bias = np.where(np.arange(values) == value, 0, _NEVER).astype(np.float32)
    return Net(np.array([0]), zeros(1), zeros(1), zeros(1, 1), zeros(1), zeros(1, values), bias, zeros(1, 1))
