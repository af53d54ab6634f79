"""A grimace counts once it is held still (rule F7). Time comes from the frames, so any frame rate does."""

import math

import numpy as np

from facetop.judge.features import LIP_GAP, MOUTH_WIDTH, PITCH, ROLL, YAW
from facetop.judge.scene import Seen
from facetop.judge.verdict import AT_REST, UNSURE

HOLD_S = 1.0
_SLIP_S = 0.3  # a blink or a lost frame pauses the hold; a longer slip ends it
_RELEASE_S = 0.25  # how long the last grimace must be off before it can count again
_SETTLE_S = 0.8  # time constant of the pose that a face is held to: slow drift is no movement
_WATCHED = [ROLL, YAW, PITCH, LIP_GAP, MOUTH_WIDTH]
# How far a held face may stray: three angles (radians), the lips' gap and width,
# then the face's place (face widths).
_STILL = np.array([0.1, 0.12, 0.12, 0.05, 0.05, 0.2, 0.2])


class Hold:
    """Fills while one face holds `card_id`, or any one card when that is None.

    With `fresh`, a face that already shows the card must first let it go.
    """

    def __init__(self, card_id: str | None = None, hold_s: float = HOLD_S, fresh: bool = False) -> None:
        self.card = card_id
        self.progress = 0.0
        self.moved = False  # whether the grimace was right but had to start again because the face moved
        self._any = card_id is None
        self._hold_s = hold_s
        self._release_s = _RELEASE_S if fresh else 0.0
        self._held_s = self._slipped_s = self._scored = 0.0
        self._last_s: float | None = None
        self._pose: np.ndarray | None = None
        self._face_id = -1

    @property
    def done(self) -> bool:
        return self.progress >= 1

    @property
    def waiting(self) -> bool:
        """Whether a `fresh` hold has yet to see the face off its card."""
        return self._release_s > 0

    @property
    def score(self) -> int:
        """The mean likeness over the hold."""
        return round(self._scored / self._held_s) if self._held_s else 0

    def update(self, seen: Seen | None, time_s: float) -> float:
        """Returns the progress, 0 to 1. It stays at 1."""
        step_s = 0.0 if self._last_s is None else max(time_s - self._last_s, 0)
        self._last_s = time_s
        if self.done:
            return 1.0
        if step_s > self._hold_s:  # nobody saw what the face did meanwhile
            self._restart()
        step_s = min(step_s, _SLIP_S)
        if self._any and seen and self._pose is None:
            self.card = None if seen.verdict.card in (AT_REST, UNSURE) else seen.verdict.card
        target = seen.verdict.target(self.card) if seen and self.card else None
        if seen is None or target is None or not target.match:
            if seen and not seen.verdict.trouble:
                self._release_s -= step_s
            self._slipped_s += step_s
            if self._slipped_s > _SLIP_S:
                self._restart()
        elif not self.waiting:
            # Slips are forgiven slowly, so that flickering in and out of a card never adds up to a hold.
            self._slipped_s = max(self._slipped_s - step_s / 4, 0)
            if self._still(seen, step_s):
                self._held_s += step_s
                self._scored += step_s * target.score
        self.progress = min(self._held_s / self._hold_s + 1e-9, 1.0) if self._held_s else 0.0
        return self.progress

    def _still(self, seen: Seen, step_s: float) -> bool:
        x, y, width, _ = seen.face.box_xywh
        pose = np.append(seen.features[_WATCHED], (x + width / 2, y))
        limits = _STILL * (1, 1, 1, 1, 1, width, width)
        if self._pose is None or seen.face.id != self._face_id or (abs(pose - self._pose) > limits).any():
            self.moved = self.moved or self._held_s > _SLIP_S
            self._restart()
            self._pose, self._face_id = pose, seen.face.id
            return False
        self._pose += (pose - self._pose) * (1 - math.exp(-step_s / _SETTLE_S))
        return True

    def _restart(self) -> None:
        self._held_s = self._slipped_s = self._scored = 0.0
        self._pose = None
