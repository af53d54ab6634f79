"""The expression subspace: how a face has moved from rest, in a few numbers for each part.

The numbers are the directions in which grimaces move the features most, and light, pose and webcams least.
They know no part values, and they keep left and right apart.
"""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from facetop import paths
from facetop.deck import PARTS
from facetop.judge import arrays
from facetop.judge.encoders import FEATURE_COUNT
from facetop.judge.model import MODES, WITH_BASELINE, WITHOUT_BASELINE
from facetop.judge.net import ROLL, Net
from facetop.judge.schema import FeatureSchema

FILE = paths.MODELS / "movement.npz"
PART_DIMENSIONS = {"brows": 8, "eyes": 16, "mouth": 32, "head": 1}
STARTS = np.cumsum([0, *PART_DIMENSIONS.values()])[:-1]
PROJECTED_PARTS = tuple(PART_DIMENSIONS)[:-1]  # the head is measured, not mapped
TYPICALS_PER_VALUE = 2  # typical movements that are kept for each part value, such as a wink of either eye
_KIND, _VERSION = "facetop movement", 1
_UPRIGHT_DEG = 9.0  # a head leans this much unasked
_DEG_PER_UNIT = 2.5  # past that, this makes a unit of lean as telling as the other dimensions' units
_TILT_DEG = 22.0


class Movement(NamedTuple):
    """A face's offset from rest in the expression subspace, in units of noise.

    A resting face is near zero.
    """

    with_baseline: np.ndarray | None  # from the person's own resting face, if that is known
    without_baseline: np.ndarray  # from the average resting face
    # `CardClassifier.project`, for each card of the deck that has a classifier.
    projected: tuple[np.ndarray, ...] = ()

    def in_mode(self, mode: str) -> Any:
        """The vector for one of `MODES`. It is None with a baseline if no resting face is known."""
        return self.with_baseline if mode == WITH_BASELINE else self.without_baseline

    def toward(self, other: "Movement", share: float) -> "Movement":
        """This movement, moved a `share` of the way to `other`. It smooths a video's frames."""

        def between(own: Any, others: Any) -> Any:
            return own if own is None or others is None else own + share * (others - own)

        return Movement(
            between(self.with_baseline, other.with_baseline),
            between(self.without_baseline, other.without_baseline),
            tuple(between(*pair) for pair in zip(self.projected, other.projected, strict=True)),
        )


@dataclass(frozen=True, eq=False)
class ExpressionSubspace:
    """Linear projections of the features that keep expression, and drop light and pose.

    Each mode and part has a net, whose first layer is the projection and whose anchors are typical movements.
    """

    nets: Mapping[tuple[str, str], Net]

    def movement(self, features: np.ndarray, rest: np.ndarray | None) -> Movement:
        """Project one face's features, against its resting face if that is given."""
        without_baseline = np.append(self._project(WITHOUT_BASELINE, features), lean(features, None))
        return Movement(None if rest is None else self.offset(features, rest), without_baseline)

    def offset(self, features: np.ndarray, rest: np.ndarray | None) -> np.ndarray:
        """A face's movement along the directions for a baseline; with none, from the average resting face."""
        at_rest = 0 if rest is None else self._project(WITH_BASELINE, rest)
        return np.append(self._project(WITH_BASELINE, features) - at_rest, lean(features, rest))

    def _project(self, mode: str, features: np.ndarray) -> np.ndarray:
        return np.concatenate([self.nets[mode, part].first_layer(features) for part in PROJECTED_PARTS])

    @cached_property
    def offset_matrix(self) -> tuple[np.ndarray, np.ndarray]:
        """`offset`, less the head's lean, as a matrix; and that matrix's product with the average face."""
        blocks = []
        for part in PROJECTED_PARTS:
            net = self.nets[WITH_BASELINE, part]
            blocks.append(np.zeros((FEATURE_COUNT, PART_DIMENSIONS[part])))
            np.add.at(blocks[-1], net.columns, net.scale[:, None] * net.hidden_weights)
        return np.hstack(blocks), -self._project(WITH_BASELINE, np.zeros(FEATURE_COUNT))

    def typical(self, mode: str, part: str) -> np.ndarray:
        """The typical movements of a part's values: (values, TYPICALS_PER_VALUE, the part's dimensions)."""
        if part in PROJECTED_PARTS:
            return self.nets[mode, part].anchors.reshape(len(PARTS[part]), TYPICALS_PER_VALUE, -1)
        return np.array([[[0], [0]], [[_lean(math.radians(side * _TILT_DEG))] for side in (1, -1)]])

    def save(self, path: Path) -> None:
        """Write the subspace to an .npz file."""
        stored = FeatureSchema().to_arrays()
        for (mode, part), net in self.nets.items():
            stored |= net.to_arrays(f"{mode}.{part}.")
        arrays.save(path, _KIND, _VERSION, stored)

    @classmethod
    def load(cls, path: Path) -> "ExpressionSubspace":
        """Read what `save` wrote. Raises FacetopError if the file is damaged."""
        stored = arrays.unpack(path, _KIND, _VERSION, path)
        schema, nets = FeatureSchema.read(stored, path), {}
        for mode, part in itertools.product(MODES, PROJECTED_PARTS):
            net = nets[mode, part] = Net.from_arrays(stored, f"{mode}.{part}.", schema, 1, path)
            typical = np.zeros((len(PARTS[part]), TYPICALS_PER_VALUE, PART_DIMENSIONS[part]), np.float32)
            typical[schema.places(part)] = net.anchors.reshape(-1, TYPICALS_PER_VALUE, PART_DIMENSIONS[part])
            nets[mode, part] = replace(net, anchors=typical.reshape(-1, PART_DIMENSIONS[part]))
        return cls(nets)


def lean(features: np.ndarray, rest: np.ndarray | None) -> float:
    """The head's signed lean, from upright or from its lean at rest, whichever is less."""
    roll_rad = features[ROLL]
    return _lean(roll_rad if rest is None else min(roll_rad, roll_rad - rest[ROLL], key=abs))


def _lean(roll_rad: float) -> float:
    return math.copysign(max(abs(math.degrees(roll_rad)) - _UPRIGHT_DEG, 0) / _DEG_PER_UNIT, roll_rad)


def sum_by_part(squares: np.ndarray) -> np.ndarray:
    """Sum the subspace's dimensions within each part of the face, along the last axis."""
    return np.add.reduceat(squares, STARTS, axis=-1)


@cache
def shipped_subspace() -> ExpressionSubspace:
    """The expression subspace that ships with facetop, loaded once."""
    return ExpressionSubspace.load(FILE)
