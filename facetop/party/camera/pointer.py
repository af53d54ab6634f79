"""A pointer that a player steers by turning their head, and clicks by opening their mouth wide."""

import math
from collections import deque

import numpy as np

from facetop.judge import Hold, Seen
from facetop.judge.clock import FrameClock

CLICK_S = 0.5
# The gap between the lips, in face widths, that clicks. People talk as they race, and talk stays under it.
_CLICK_GAP = 0.17
# Face Mesh's points along the nose and before the ears. No grimace moves these much.
_NOSE, _EARS = [168, 6, 197, 195, 5, 4], [127, 234, 356, 454]
# The pointer follows with this time constant while it trembles, and with a shorter one once the head has
# turned this much farther.
_STEADY_S, _QUICK_DEG = 0.3, 2.5
# A head moves as its mouth opens, so the pointer goes back to where it was this long before.
_LATCH_S = 0.25
_AHEAD_STEP_S, _AHEAD_SAMPLES = 0.19, 60


def head_direction_deg(seen: Seen) -> np.ndarray:
    """Where a head points, as (right, down) in degrees, in the mirrored picture."""
    landmarks = seen.face.landmarks
    x, y, z = (landmarks[_NOSE].mean(axis=0) - landmarks[_EARS].mean(axis=0)).tolist()
    return np.degrees([math.atan2(-x, -z), math.atan2(y, math.hypot(x, z))])


class HeadPointer:
    """One player's pointer. Somebody at the end of the sofa faces the screen askew, so it first learns that.

    Attributes:
        offset_deg: How far the head is turned (right, down) from the screen, smoothed.
    """

    def __init__(self) -> None:
        self._ahead: deque[np.ndarray] = deque(maxlen=_AHEAD_SAMPLES)
        self._settled_s = -math.inf
        self.restart()

    def restart(self) -> None:
        """Go back to the middle. A mouth that is wide already must close before it can click."""
        self.offset_deg = np.zeros(2)
        self._ahead_deg: np.ndarray | None = None
        self._clock, self._click = FrameClock(), Hold(hold_s=CLICK_S, fresh=True)
        self._trail: deque[tuple[float, np.ndarray]] = deque()

    @property
    def progress(self) -> float:
        """How much of a click is done, from 0 to 1."""
        return self._click.progress

    def settle(self, seen: Seen, time_s: float) -> None:
        """Take a frame in which the player is likely to be facing the screen."""
        if abs(time_s - self._settled_s) >= _AHEAD_STEP_S and seen.geometry.lip_gap < _CLICK_GAP:
            self._settled_s = time_s
            self._ahead.append(head_direction_deg(seen))

    def steer(self, seen: Seen | None, time_s: float) -> bool:
        """Follow the head through one frame. Returns whether that frame has completed a click."""
        step_s, gaping = self._clock.tick(time_s), seen is not None and seen.geometry.lip_gap >= _CLICK_GAP
        if seen and not gaping:
            self._follow(head_direction_deg(seen), step_s)
        elif gaping and self._trail:
            self.offset_deg = self._trail[0][1]
            self._trail.clear()
        if self._click.update(seen, time_s, shows=gaping) < 1:
            return False
        self._click = Hold(hold_s=CLICK_S, fresh=True)
        return True

    def _follow(self, direction_deg: np.ndarray, step_s: float) -> None:
        if self._ahead_deg is None:
            self._ahead_deg = np.median(self._ahead, axis=0) if self._ahead else direction_deg
        lag_deg = direction_deg - self._ahead_deg - self.offset_deg
        quickness = 1 + (math.hypot(*lag_deg) / _QUICK_DEG) ** 2
        self.offset_deg = self.offset_deg + lag_deg * (1 - math.exp(-step_s * quickness / _STEADY_S))
        self._trail.append((self._clock.now_s, self.offset_deg))
        while self._trail[0][0] < self._clock.now_s - _LATCH_S:
            self._trail.popleft()
