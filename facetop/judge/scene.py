"""One frame, judged."""

from dataclasses import dataclass, field

import numpy as np

from facetop.judge.geometry import Geometry
from facetop.judge.verdict import Verdict
from facetop.vision import Face


@dataclass(frozen=True, eq=False)
class Seen:
    """One `face` of a frame, and the judge's `verdict` on it."""

    face: Face
    features: np.ndarray = field(repr=False)
    verdict: Verdict
    geometry: Geometry = field(repr=False)
    # The part probabilities with no resting face, at most a moment old. They reveal a wrong resting face.
    probs_without_baseline: np.ndarray | None = field(default=None, repr=False)


@dataclass(frozen=True, eq=False)
class Scene:
    """One frame: its `time_s`, and a `Seen` for each of its `faces`."""

    frame_bgr: np.ndarray = field(repr=False)
    time_s: float
    faces: list[Seen]  # left to right in the frame, so right to left in the mirror
    dim: bool = False  # the players should be asked for light
    turns: int = 0  # quarter turns, anticlockwise, by which the frame was set upright

    @property
    def main(self) -> Seen | None:
        """The nearest face, or None when there is no face."""
        return max(self.faces, key=lambda seen: seen.face.box_xywh[2], default=None)
