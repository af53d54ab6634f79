"""Fine-tuning a model on a few faces.

Only the last layer changes, and it is pulled toward its old weights.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from facetop.deck import PARTS
from facetop.judge.model import MODES, WITH_BASELINE, Model
from facetop.judge.net import BATCH, Net, inputs, softmax
from facetop.judge.samples import Samples

_ITERATIONS = 150
_PULL = 0.02  # toward the old weights; chosen on rendered people who underplay
_CERTAIN = 0.97  # no label is trusted further, since a player may have missed a prompt
# A face that is read this surely is held where it is. Pulling it further would only drag other moves along.
_SURE = 0.8


def adapt(model: Model, samples: Samples) -> Model:
    """Return a copy of `model` whose last layers are fine-tuned on `samples`."""
    nets = dict(model.nets)
    for mode in MODES:
        usable = samples[samples.has_baseline] if mode == WITH_BASELINE else samples
        if not len(usable):
            continue
        read = _activations([net for part in PARTS for net in nets[mode, part]], usable, mode)
        for part, labels in zip(PARTS, usable.labels.T, strict=True):
            taught = {net: read[net].reads & (labels >= 0) for net in nets[mode, part]}
            # Faces from an older file reach only some of the nets, which then move for all.
            gain = len(taught) / max(sum(rows.any() for rows in taught.values()), 1)
            nets[mode, part] = tuple(
                _adapt_net(net, read[net].hidden[rows], labels[rows], gain) if rows.any() else net
                for net, rows in taught.items()
            )
    return Model(nets, calibrated=model.calibrated)


class _Activations(NamedTuple):
    hidden: np.ndarray  # faces x units
    reads: np.ndarray  # for each face, whether it has the encoders that the net needs


def _activations(nets: list[Net], samples: Samples, mode: str) -> dict[Net, _Activations]:
    """Each net's hidden layer on all the samples. They go through in batches, to bound the memory."""
    batches: dict[Net, list[_Activations]] = {net: [] for net in nets}
    for start in range(0, len(samples), BATCH):
        batch = samples[start : start + BATCH]
        features = batch.features.astype(np.float32)
        rests = batch.rests.astype(np.float32) if mode == WITH_BASELINE else None
        both = inputs(features, rests)
        for net, done in batches.items():
            done.append(_Activations(net.hidden(both), net.reads(features, rests)))
    return {net: _Activations(*map(np.concatenate, zip(*done, strict=True))) for net, done in batches.items()}


def _adapt_net(net: Net, hidden: np.ndarray, labels: np.ndarray, gain: float) -> Net:
    """Logistic regression pulled toward the old weights, which scikit-learn's cannot be."""
    values = len(net.bias)
    hidden = np.vstack([hidden, net.anchors])
    old_logits = hidden @ net.weights + net.bias
    wanted = softmax(old_logits)
    unsure = np.flatnonzero(wanted[np.arange(len(labels)), labels] < _SURE)
    wanted[unsure] = np.where(
        np.eye(values, dtype=bool)[labels[unsure]], _CERTAIN, (1 - _CERTAIN) / (values - 1)
    )
    # Each taught value weighs the same, however many frames show it; a lone frame weighs less.
    counts = np.bincount(labels)
    shares = np.concatenate(
        [1 / (counts[labels] + 3), np.full(len(net.anchors), 0.5 * values / max(len(net.anchors), 1))]
    )
    shares = (shares / values).astype(np.float32)[:, None]
    mean = hidden.mean(axis=0)
    spread = np.sqrt(((hidden - mean) ** 2).sum(axis=1).mean()) + 1e-6
    rows = np.column_stack([(hidden - mean) / spread, np.full(len(hidden), 0.5, np.float32)])
    change = np.zeros((rows.shape[1], values), np.float32)
    speed = np.zeros_like(change)
    for _ in range(_ITERATIONS):
        slope = rows.T @ (shares * (softmax(old_logits + rows @ change) - wanted)) + _PULL / 100 * change
        speed = 0.9 * speed - 4 * slope
        change += speed
    change *= gain
    weights = change[:-1] / spread
    return replace(net, weights=net.weights + weights, bias=net.bias + 0.5 * change[-1] - mean @ weights)


def blend_models(base: Model, adapted: Model, share: float, caution: float) -> Model:
    """Interpolate between a model and its fine-tuned copy.

    Args:
        base: The model before fine-tuning.
        adapted: What `adapt` made of it.
        share: How much of the change to keep, from 0 to 1.
        caution: Added to the log odds of rest, in each net that changed.
    """

    def between(old: Net, new: Net) -> Net:
        if new is old:
            return old
        bias = old.bias + share * (new.bias - old.bias)
        bias[0] += caution
        return replace(old, weights=old.weights + share * (new.weights - old.weights), bias=bias)

    return replace(
        adapted, nets={key: tuple(map(between, base.nets[key], nets)) for key, nets in adapted.nets.items()}
    )
