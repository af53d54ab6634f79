"""Dimensionality reduction: nets are fitted on fewer, evenly scaled numbers, then mapped back.

The reduction is linear, so faces may be mixed and scaled after it just as before.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from sklearn.decomposition import PCA

from facetop.judge.encoders import ENCODER_SPANS, FEATURE_COUNT, has_encoders, mesh, patches
from facetop.judge.net import Net
from facetop.judge.samples import Samples

_ROWS = 6000  # faces enough to find the main directions


class Group(NamedTuple):
    """A set of one encoder's feature blocks that share one standardisation and PCA."""

    encoder: str
    blocks: tuple[str, ...]
    kept: int | None = None  # how many of its main directions; None keeps the columns as they are
    evened: bool = False  # whether the weaker directions are raised toward the strongest

    @property
    def columns(self) -> np.ndarray:
        """The indices of the group's features."""
        blocks = {"patches": patches.BLOCKS, "mesh": mesh.BLOCKS}[self.encoder]
        return ENCODER_SPANS[self.encoder].start + np.concatenate([blocks[name] for name in self.blocks])


GROUPS = {
    **{name: Group("patches", (name,)) for name in ("roll", "pose")},
    **{name: Group("patches", (f"{name}_shape",)) for name in ("brow", "lid", "nose", "mouth")},
    # Face Mesh plays down a lopsided mouth or a wink, so those are weak directions of the shape.
    "mouth_modes": Group("patches", ("mouth_shape", "nose_shape"), 40, evened=True),
    "lid_modes": Group("patches", ("lid_shape", "brow_shape"), 32, evened=True),
    "upper_pixels": Group("patches", ("upper_edges",), 128),
    "eye_pixels": Group("patches", ("eyes_edges", "eye_tones"), 128),
    "lower_pixels": Group("patches", ("lower_edges", "lip_tones"), 192),
    "trunk": Group("mesh", ("trunk",), 160),
    "lips": Group("mesh", ("lips",), 320),
    "eyes": Group("mesh", ("left_eye", "right_eye"), 256),
}
# The gaps of lids and lips say most, and would drown among hundreds of other numbers.
_LOUDNESS = np.ones(FEATURE_COUNT, np.float32)
_LOUDNESS[ENCODER_SPANS["patches"].start + np.concatenate([patches.LID_GAPS, patches.LID_GAPS - 1])] = 5
_LOUDNESS[ENCODER_SPANS["patches"].start + patches.BLOCKS["mouth_shape"][:14]] = 3


@dataclass(frozen=True)
class _Reduction:
    columns: np.ndarray
    mean: np.ndarray
    scale: np.ndarray
    directions: np.ndarray  # columns x kept
    span: slice  # its place among the reduced numbers


def _directions(group: Group, standardised: np.ndarray) -> np.ndarray:
    """Columns x kept."""
    if not group.kept:
        return np.eye(standardised.shape[1], dtype=np.float32)
    pca = PCA(min(group.kept, len(standardised)), svd_solver="randomized", iterated_power=2, random_state=0)
    main = pca.fit(standardised).components_
    return main.T * 2 / ((standardised @ main.T).std(axis=0) + 0.05) if group.evened else main.T


class Basis:
    """Standardisation and PCA for each group of features, fitted on some faces.

    A group whose encoder none of the faces has is left out.
    """

    def __init__(self, features: np.ndarray) -> None:
        self._reductions: dict[str, _Reduction] = {}
        self.size, features = 0, features[:: len(features) // _ROWS + 1]
        for name, group in GROUPS.items():
            rows = features[:, group.columns][has_encoders(features, [group.encoder])].astype(np.float32)
            if not len(rows):
                continue
            mean, spread = rows.mean(axis=0), rows.std(axis=0)
            # A number that hardly ever changes here may do so on other faces, and must not be blown up.
            floor = 1e-3 + (0.3 * np.median(spread) if group.encoder == "mesh" else 0)
            scale = (_LOUDNESS[group.columns] / (spread + floor)).astype(np.float32)
            directions = _directions(group, (rows - mean) * scale)
            span = slice(self.size, self.size + directions.shape[1])
            self._reductions[name] = _Reduction(group.columns, mean, scale, directions, span)
            self.size = span.stop

    def __contains__(self, group: str) -> bool:
        return group in self._reductions

    def places(self, groups: Sequence[str]) -> np.ndarray:
        """The column indices of these feature groups in a reduced vector."""
        return np.concatenate([np.arange(self.size)[self._reductions[name].span] for name in groups])

    def reduce(self, features: np.ndarray) -> np.ndarray:
        """Project (faces, FEATURE_COUNT) to (faces, size).

        A group whose encoder a face lacks stays all zeros.
        """
        reduced = np.empty((len(features), self.size), np.float32)
        for start in range(0, len(features), _ROWS):
            rows = features[start : start + _ROWS].astype(np.float32)
            held = {encoder: has_encoders(rows, [encoder])[:, None] for encoder in ENCODER_SPANS}
            for name, one in self._reductions.items():
                values = ((rows[:, one.columns] - one.mean) * one.scale) @ one.directions
                reduced[start : start + _ROWS, one.span] = values * held[GROUPS[name].encoder]
        return reduced

    def reduced(self, samples: Samples) -> Samples:
        """The samples, with their features and resting faces reduced."""
        return Samples(self.reduce(samples.features), self.reduce(samples.rests), samples.labels)

    def roll(self, reduced: np.ndarray) -> np.ndarray:
        """The head's lean in radians, (faces, 1), recovered from reduced features."""
        one = self._reductions["roll"]
        return reduced[:, one.span] / one.scale + one.mean

    def unfolded(self, net: Net, groups: Sequence[str]) -> Net:
        """Fold the standardisation and PCA into a net's first layer, so that it reads raw features.

        Args:
            net: It reads `groups` of a face, and perhaps then the same less the resting face.
            groups: Keys of `GROUPS`, in the net's order.
        """
        reductions = [self._reductions[name] for name in groups]
        weights, columns, means, start = [], [], [], 0
        halves = len(net.hidden_weights) // len(self.places(groups))
        for half in range(halves):
            for one in reductions:
                end = start + one.directions.shape[1]
                weights.append(one.directions @ net.hidden_weights[start:end])
                start = end
                columns.append(half * FEATURE_COUNT + one.columns)
                # A difference from the resting face is centred already.
                means.append(one.mean if half == 0 else np.zeros_like(one.mean))
        return replace(
            net,
            columns=np.concatenate(columns),
            mean=np.concatenate(means),
            scale=np.concatenate([one.scale for one in reductions] * halves),
            hidden_weights=np.vstack(weights).astype(np.float16).astype(np.float32),  # as it will be stored
        )
