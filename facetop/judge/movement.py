"""The expression subspace: how a face has moved from rest, in a few numbers for each part.

The numbers are the directions in which grimaces move the features most, and light, pose and webcams least.
They know no part values, and they keep left and right apart.
"""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from facetop import paths
from facetop.deck import PARTS
from facetop.judge import arrays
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

    def in_mode(self, mode: str) -> Any:
        """The vector for one of `MODES`. It is None with a baseline if no resting face is known."""
        return self.with_baseline if mode == WITH_BASELINE else self.without_baseline

    def toward(self, other: "Movement", share: float) -> "Movement":
        """This movement, moved a `share` of the way to `other`. It smooths a video's frames."""
        with_baseline = self.with_baseline
        if with_baseline is not None and other.with_baseline is not None:
            with_baseline = with_baseline + share * (other.with_baseline - with_baseline)
        return Movement(
            with_baseline, self.without_baseline + share * (other.without_baseline - self.without_baseline)
        )


@dataclass(frozen=True, eq=False)
class ExpressionSubspace:
    """Linear projections of the features that keep expression, and drop light and pose.

    Each mode and part has a net, whose first layer is the projection and whose anchors are typical movements.
    """

    nets: Mapping[tuple[str, str], Net]

    def movement(self, features: np.ndarray, rest: np.ndarray | None) -> Movement:
        """Project one face's features, against its resting face if that is given."""

        def place(mode: str, face: np.ndarray, roll_rad: float) -> np.ndarray:
            return np.concatenate(
                [*(self.nets[mode, part].first_layer(face) for part in PROJECTED_PARTS), [_lean(roll_rad)]]
            )

        without_baseline = place(WITHOUT_BASELINE, features, features[ROLL])
        if rest is None:
            return Movement(None, without_baseline)
        roll_rad = min(features[ROLL], features[ROLL] - rest[ROLL], key=abs)
        with_baseline = place(WITH_BASELINE, features, roll_rad) - place(WITH_BASELINE, rest, 0)
        return Movement(with_baseline, without_baseline)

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


def _lean(roll_rad: float) -> float:
    return math.copysign(max(abs(math.degrees(roll_rad)) - _UPRIGHT_DEG, 0) / _DEG_PER_UNIT, roll_rad)


def sum_by_part(squares: np.ndarray) -> np.ndarray:
    """Sum the subspace's dimensions within each part of the face, along the last axis."""
    return np.add.reduceat(squares, STARTS, axis=-1)


@cache
def shipped_subspace() -> ExpressionSubspace:
    """The expression subspace that ships with facetop, loaded once."""
    return ExpressionSubspace.load(FILE)
