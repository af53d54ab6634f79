"""Calibrating a model's probabilities, on people that it was not fitted on."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import softmax
from sklearn.metrics import log_loss
from sklearn.model_selection import GroupKFold

from facetop.deck import PARTS
from facetop.judge import Model
from facetop.judge.model import MODES, PART_SLICES, WITH_BASELINE, WITHOUT_BASELINE
from facetop.judge.net import Net
from facetop.lab.fitting.gather import Order
from facetop.lab.fitting.shoots import Shoot

_FOLDS = 3
_CALIBRATED = ("brows", "eyes", "mouth")
Temperatures = dict[tuple[str, str], float]  # by mode and part


def cross_validated_temperatures(
    shoots: Mapping[Order, Shoot], fit: Callable[[Mapping[Order, Shoot]], Model], seed: int
) -> Temperatures:
    """The temperatures that make each part's probabilities truest, with each person held out in turn.

    Args:
        shoots: Those from one photo or one clip are one person's.
        fit: Fits a model on some of them.
        seed: Chooses each face's resting face.
    """
    orders, rng = list(shoots), np.random.default_rng(seed)
    part_probs, labels = defaultdict(list), []
    for fitted, held_out in GroupKFold(_FOLDS).split(orders, groups=[order.source for order in orders]):
        model = fit({orders[place]: shoots[orders[place]] for place in fitted})
        for place in held_out:
            samples = shoots[orders[place]].plain().samples(rng)
            features, rests = samples.features.astype(np.float32), samples.rests.astype(np.float32)
            part_probs[WITH_BASELINE].append(model.predict_proba(features, rests))
            part_probs[WITHOUT_BASELINE].append(model.predict_proba(features))
            labels.append(samples.labels)
    return {
        (mode, part): _temperature(np.concatenate(part_probs[mode])[:, PART_SLICES[part]], truth, PARTS[part])
        for mode in MODES
        for part, truth in zip(_CALIBRATED, np.concatenate(labels).T, strict=False)
    }


def _temperature(probabilities: np.ndarray, labels: np.ndarray, values: Sequence[str]) -> float:
    logits, labels = np.log(probabilities[labels >= 0].astype(float) + 1e-12), labels[labels >= 0]

    def loss(temperature: float) -> float:
        return log_loss(labels, softmax(logits / temperature, axis=1), labels=range(len(values)))

    return float(minimize_scalar(loss, bounds=(0.25, 4), method="bounded").x)


def calibrated(model: Model, temperatures: Temperatures) -> Model:
    """The model with the temperatures folded into its last layers."""

    def scaled(net: Net, temperature: np.float32) -> Net:
        return replace(net, weights=net.weights / temperature, bias=net.bias / temperature)

    changed = {
        key: tuple(scaled(net, np.float32(temperature)) for net in model.nets[key])
        for key, temperature in temperatures.items()
    }
    return Model({**model.nets, **changed}, calibrated=True)
