"""How a face has moved from rest, in a few numbers for each part, whatever the grimace.

The numbers are the directions in which grimaces move the features most, and light, pose and webcams least.
They know no part values, and they keep left and right apart.
"""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from facetop import paths
from facetop.deck import PARTS
from facetop.judge import arrays
from facetop.judge.legend import Legend
from facetop.judge.model import MODES
from facetop.judge.net import ROLL, Net

FILE = paths.MODELS / "movement.npz"
SIZES = {"brows": 8, "eyes": 16, "mouth": 32, "head": 1}
STARTS = np.cumsum([0, *SIZES.values()])[:-1]
MAPPED = tuple(SIZES)[:-1]  # the head is measured, not mapped
WAYS = 2  # typical movements that are kept for each part value, such as a wink of either eye
_KIND, _VERSION = "facetop movement", 1
_UPRIGHT_DEG, _DEG_PER_UNIT = (
    9.0,
    2.5,
)  # a head leans this much unasked; then each unit is as telling as others
_TILT_DEG = 22.0


class Movement(NamedTuple):
    """In units of noise, so that a face at rest is near zero."""

    rested: np.ndarray | None  # from the person's own resting face, if that is known
    alone: np.ndarray  # from the average resting face

    def toward(self, other: "Movement", share: float) -> "Movement":
        rested = self.rested
        if rested is not None and other.rested is not None:
            rested = rested + share * (other.rested - rested)
        return Movement(rested, self.alone + share * (other.alone - self.alone))


@dataclass(frozen=True, eq=False)
class Atlas:
    """For each mode and part, a net whose first layer is the map, and whose anchors are typical movements."""

    nets: Mapping[tuple[str, str], Net]

    def movement(self, features: np.ndarray, rest: np.ndarray | None) -> Movement:
        def place(mode: str, face: np.ndarray, roll_rad: float) -> np.ndarray:
            return np.concatenate(
                [*(self.nets[mode, part].first_layer(face) for part in MAPPED), [_lean(roll_rad)]]
            )

        alone = place("alone", features, features[ROLL])
        if rest is None:
            return Movement(None, alone)
        roll_rad = min(features[ROLL], features[ROLL] - rest[ROLL], key=abs)
        return Movement(place("rested", features, roll_rad) - place("rested", rest, 0), alone)

    def typical(self, mode: str, part: str) -> np.ndarray:
        """values x WAYS x the part's numbers."""
        if part in MAPPED:
            return self.nets[mode, part].anchors.reshape(len(PARTS[part]), WAYS, -1)
        return np.array([[[0], [0]], [[_lean(math.radians(side * _TILT_DEG))] for side in (1, -1)]])

    def save(self, path: Path) -> None:
        stored = Legend().to_arrays()
        for (mode, part), net in self.nets.items():
            stored |= net.to_arrays(f"{mode}.{part}.")
        arrays.save(path, _KIND, _VERSION, stored)

    @classmethod
    def load(cls, path: Path) -> "Atlas":
        stored = arrays.unpack(path, _KIND, _VERSION, path)
        legend, nets = Legend.read(stored, path), {}
        for mode, part in itertools.product(MODES, MAPPED):
            net = nets[mode, part] = Net.from_arrays(stored, f"{mode}.{part}.", legend, 1, path)
            typical = np.zeros((len(PARTS[part]), WAYS, SIZES[part]), np.float32)
            typical[legend.places(part)] = net.anchors.reshape(-1, WAYS, SIZES[part])
            nets[mode, part] = replace(net, anchors=typical.reshape(-1, SIZES[part]))
        return cls(nets)


def _lean(roll_rad: float) -> float:
    return math.copysign(max(abs(math.degrees(roll_rad)) - _UPRIGHT_DEG, 0) / _DEG_PER_UNIT, roll_rad)


def by_part(squares: np.ndarray) -> np.ndarray:
    """Sums over each part's numbers, along the last axis."""
    return np.add.reduceat(squares, STARTS, axis=-1)


@cache
def shipped_atlas() -> Atlas:
    return Atlas.load(FILE)
