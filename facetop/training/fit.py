"""Fitting the part classifiers from scratch, with scikit-learn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from facetop.deck import PARTS
from facetop.judge.model import MODES, WITH_BASELINE, Model
from facetop.judge.net import ROLL, UNSEEN_LOGIT, Net
from facetop.judge.samples import Samples
from facetop.training.basis import GROUPS, Basis
from facetop.training.noisy_mlp import ROUND, NoisyMLPClassifier


class View(NamedTuple):
    """The specification of one small MLP: its hidden units, and the feature groups that it reads."""

    units: int
    groups: tuple[str, ...]


# Each part has a net for the first encoder, which alone can read older files, and more for the second. A net
# is the mean of a few views. One alone comes to lean on some quirk of its training faces; their mean carries
# over better to other people.
_LOWER_SHAPE = ("pose", "nose", "mouth")
_SHAPE = (*_LOWER_SHAPE, "brow", "lid")
VIEWS = {
    "brows": ((View(32, (*_SHAPE, "upper_pixels")),), (View(32, ("brow", "trunk", "eyes")),)),
    # The second encoder read real eyes no better.
    "eyes": ((View(48, (*_SHAPE, "lid_modes", "eye_pixels")), View(32, ("lid", "lid_modes", "eye_pixels"))),),
    "mouth": (
        (View(64, (*_SHAPE, "mouth_modes", "lower_pixels", "upper_pixels")),),
        (View(64, ("mouth", "mouth_modes", "trunk", "lips")), View(64, ("lower_pixels", "lips"))),
        (View(64, (*_SHAPE, "mouth_modes", "lower_pixels", "trunk", "lips")),),
    ),
}
_LOUD_PIXELS = 0.5  # pixels differ more than landmarks between one room, or one skin, and the next
_NOISE = 0.8  # added to every input while fitting, in its own spreads
_ANCHORS = 30  # of each value
PROGRESS_STEPS = len(MODES) * len(PARTS)


def fit(samples: Samples, seed: int = 0, step: Callable[[], object] = lambda: None) -> Model:
    """Fit a whole model from scratch. The same samples and seed give the same model.

    `step` is called PROGRESS_STEPS times, for a progress bar.
    """
    with threadpool_limits(1):  # sums then always add up in the same order
        basis = Basis(samples.features)
        reduced = basis.reduced(samples)
        nets = {}
        for mode in MODES:
            for part in PARTS:
                nets[mode, part] = fit_part(basis, reduced, mode, part, np.random.default_rng(seed))
                step()
    return Model(nets)


def fit_part(
    basis: Basis, samples: Samples, mode: str, part: str, rng: np.random.Generator
) -> tuple[Net, ...]:
    """Fit the classifiers of one face part, either with or without a resting face as `mode` says.

    Args:
        basis: What reduced the samples.
        samples: Already reduced. With no resting face among them, both modes do without.
        mode: One of `MODES`.
        part: A key of `PARTS`.
        rng: The source of all randomness.
    """
    labels, values = samples.labels[:, list(PARTS).index(part)], len(PARTS[part])
    has_baseline = mode == WITH_BASELINE and bool(samples.has_baseline.any())
    usable = (labels >= 0) & (samples.has_baseline | (not has_baseline))
    if len(shown := np.unique(labels[usable])) < 2:
        return (constant_net(int(shown[0]) if len(shown) else 0, values),)
    if part not in VIEWS:
        return (_head(basis, samples[usable], labels[usable], has_baseline),)
    nets = []
    for views in VIEWS[part]:
        groups = list(dict.fromkeys(name for view in views for name in view.groups))
        if all(name in basis for name in groups):
            last = basis.places(groups[-1:])[:8]  # an older file's faces lack the later groups
            rows = (
                usable
                & samples.features[:, last].any(axis=1)
                & (samples.rests[:, last].any(axis=1) | (not has_baseline))
            )
            if np.array_equal(np.unique(labels[rows]), shown):
                rests = samples.rests if has_baseline else None
                nets.append(
                    fit_net(
                        basis,
                        views,
                        samples.features,
                        rests,
                        np.where(rows, labels, -1),
                        values,
                        rng,
                        samples.rests,
                    )
                )
    return tuple(nets)


def fit_net(
    basis: Basis,
    views: Sequence[View],
    features: np.ndarray,
    rests: np.ndarray | None,
    labels: np.ndarray,
    values: int,
    rng: np.random.Generator,
    other_people: np.ndarray | None = None,
) -> Net:
    """Fit an MLP for each view, and merge them into one net whose logits are their mean.

    Args:
        basis: What reduced the faces.
        views: The classifiers to fit.
        features: Reduced faces.
        rests: Their reduced resting faces, or None to fit without a baseline.
        labels: For each face, its value's index; -1 leaves it out.
        values: How many outputs the net has.
        rng: The source of all randomness.
        other_people: Reduced resting faces. Their differences are added to each face and its resting face, so
            that a few people stand for many.
    """
    rows = np.flatnonzero(labels >= 0)
    groups = list(dict.fromkeys(name for view in views for name in view.groups))
    places, halves = basis.places(groups), 1 if rests is None else 2
    group_of = np.tile(np.concatenate([[name] * len(basis.places([name])) for name in groups]), halves)
    x = features[np.ix_(rows, places)]
    if rests is not None:
        x = np.hstack([x, x - rests[np.ix_(rows, places)]])
    gain = np.where(np.char.endswith(group_of, "pixels"), _LOUD_PIXELS, 1).astype(np.float32)
    noise = gain * np.float32(_NOISE)
    if rests is not None:
        for name in groups:  # a change from rest is as loud as the face itself
            own, change = np.flatnonzero(group_of == name).reshape(2, -1)
            gain[change] *= min(x[: ROUND * 4, own].std() / (x[: ROUND * 4, change].std() + 1e-6), 3)
    x *= gain
    identities = None
    if other_people is not None:
        people = other_people[np.ix_(rng.choice(rows, ROUND), places)]
        identities = np.pad(people * gain[: len(places)], ((0, 0), (0, x.shape[1] - len(places))))
    firsts, biases, lasts, bias = [], [], [], np.full(values, UNSEEN_LOGIT, np.float32)
    bias[np.unique(labels[rows])] = 0
    for view in views:
        sees = np.isin(group_of, view.groups)
        classifier = NoisyMLPClassifier(
            view.units,
            noise[sees],
            None if identities is None else identities[:, sees],
            [group_of[sees] == name for name in view.groups if GROUPS[name].kept],
            random_state=rng,
        ).fit(x.compress(sees, axis=1), labels[rows])
        (first, last), (first_bias, last_bias) = classifier.mlp_.coefs_, classifier.mlp_.intercepts_
        # With two classes, scikit-learn fits the second's logit alone.
        fitted = classifier.classes_[-last.shape[1] :]
        firsts.append(np.zeros((len(sees), view.units), np.float32))
        lasts.append(np.zeros((view.units, values), np.float32))
        firsts[-1][sees], lasts[-1][:, fitted] = first, last / len(views)
        biases.append(first_bias)
        bias[fitted] += last_bias / len(views)
    typical = np.concatenate(
        [rng.choice(np.flatnonzero(labels[rows] == v), _ANCHORS) for v in np.unique(labels[rows])]
    )
    net = replace(
        constant_net(0, values),
        hidden_weights=gain[:, None] * np.hstack(firsts),
        hidden_bias=np.concatenate(biases),
        weights=np.vstack(lasts),
        bias=bias,
        anchors=np.maximum(x[typical] @ np.hstack(firsts) + np.concatenate(biases), 0),
    )
    return basis.unfolded(net, groups)


def _head(basis: Basis, samples: Samples, labels: np.ndarray, has_baseline: bool) -> Net:
    """One number tells a tilted head: its lean, as `net.inputs` gives it."""
    roll = basis.roll(samples.features)
    lean_deg = np.degrees(
        np.minimum(abs(roll), abs(roll - basis.roll(samples.rests))) if has_baseline else abs(roll)
    )
    line = LogisticRegression(class_weight="balanced").fit(lean_deg, labels)
    # However well the samples part, the change from straight to tilted takes a few degrees.
    slope = float(line.coef_[0, 0])
    soften = min(1.5 / max(abs(slope), 1e-6), 1)
    return replace(
        constant_net(0, 2),
        columns=np.array([ROLL]),
        scale=np.degrees(np.ones(1, np.float32)),
        hidden_weights=np.ones((1, 1), np.float32),
        weights=np.array([[0, slope * soften]], np.float32),
        bias=np.array([0, line.intercept_[0] * soften], np.float32),
        anchors=np.array([[0], [2], [5], [20], [25], [30]], np.float32),
    )


def constant_net(value: int, values: int) -> Net:
    """A net of `values` outputs that always answers `value`."""

    def zeros(*shape: int) -> np.ndarray:
        return np.zeros(shape, np.float32)

    bias = np.where(np.arange(values) == value, 0, UNSEEN_LOGIT).astype(np.float32)
    return Net(
        np.array([ROLL]), zeros(1), zeros(1), zeros(1, 1), zeros(1), zeros(1, values), bias, zeros(1, 1)
    )
