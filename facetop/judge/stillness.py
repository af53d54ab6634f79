"""The one meaning of "held still". Time comes from the frames, so any frame rate does."""

import math

import numpy as np

from facetop.judge.scene import Seen

_SETTLE_S = 0.8  # time constant of the pose that a face is held to: slow drift is no movement
# How far a held face may stray: three angles (radians), the lips' gap and width,
# then the face's place (face widths).
_STRAY = np.array([0.1, 0.12, 0.12, 0.05, 0.05, 0.2, 0.2])
_DRIFT = 1.0  # summed over the embedding, where one part that changes outright makes 2
_LONGEST_STEP_S = 0.3  # nobody saw what the face did during a longer gap, so no more than this counts


class Stillness:
    """Counts how long one face has kept its place, its pose and its mouth, whatever it shows.

    Args:
        same_reading: Whether the judge must also go on reading the same parts. A `Hold` leaves that to its
            card, which forgives some changes.
    """

    def __init__(self, same_reading: bool = True) -> None:
        self._same_reading = same_reading
        self._last_s: float | None = None
        self.restart()

    def restart(self) -> None:
        self.still_s = 0.0
        self._first: Seen | None = None
        self._pose = np.zeros(len(_STRAY))

    @property
    def watching(self) -> bool:
        """Whether it has a pose to hold the face to."""
        return self._first is not None

    def update(self, seen: Seen | None, time_s: float) -> float:
        """Returns the seconds held so far: 0 when the face moved, is gone or cannot be judged."""
        step_s = 0.0 if self._last_s is None else min(max(time_s - self._last_s, 0), _LONGEST_STEP_S)
        self._last_s = time_s
        if seen is None or seen.verdict.trouble:
            self.restart()
        else:
            self.step(seen, step_s)
        return self.still_s

    def step(self, seen: Seen, step_s: float) -> bool:
        """For a caller that keeps its own clock. Returns whether the face kept still."""
        (x, y, width, _), shape, first = seen.face.box_xywh, seen.geometry, self._first
        pose = np.array(
            (shape.roll_rad, shape.yaw, shape.pitch, shape.lip_gap, shape.mouth_width, x + width / 2, y)
        )
        if (
            first is None
            or seen.face.id != first.face.id
            or (abs(pose - self._pose) > _STRAY * (1, 1, 1, 1, 1, width, width)).any()
            or (self._same_reading and abs(seen.verdict.part_probs - first.verdict.part_probs).sum() > _DRIFT)
        ):
            self.still_s, self._first, self._pose = 0.0, seen, pose
            return False
        self._pose += (pose - self._pose) * (1 - math.exp(-step_s / _SETTLE_S))
        self.still_s += step_s
        return True
