"""Finding a round's funniest second. Its pictures stay in memory, and go with the next round."""

from collections import defaultdict, deque
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from facetop.judge import Scene, Seen
from facetop.party.camera.portraits import portrait
from facetop.party.highlights import Picture

REPLAY_S = 1.0
_STEP_S, _PICTURE_PX = 0.095, 240


class Replay(NamedTuple):
    """One second of one player's face."""

    seat: int
    pictures: tuple[Picture, ...]


class _Moment(NamedTuple):
    time_s: float
    picture: Picture
    points: np.ndarray


class ReplayRecorder:
    """Keeps the second in which a face changed most, and got farthest from how it began the round.

    Attributes:
        best: That second, once there has been one.
    """

    def __init__(self) -> None:
        self.best: Replay | None = None
        self._best_score = -1.0
        self._first_points: dict[int, np.ndarray] = {}
        self._recent: dict[int, deque[_Moment]] = defaultdict(deque)

    def watch(self, scene: Scene, faces: Mapping[int, Seen]) -> None:
        """Take one frame, with these players' faces by seat."""
        for seat, seen in faces.items():
            recent = self._recent[seat]
            if seen.verdict.whole_face_trouble or (
                recent and 0 <= scene.time_s - recent[-1].time_s < _STEP_S
            ):
                continue
            points = seen.geometry.points
            first = self._first_points.setdefault(seat, points)
            recent.append(_Moment(scene.time_s, portrait(scene, seen, _PICTURE_PX), points))
            if abs(scene.time_s - recent[0].time_s) < REPLAY_S:
                continue
            score = float(abs(points - recent[0].points).mean() + abs(points - first).mean())
            if score > self._best_score and len(recent) > 2:
                self.best, self._best_score = Replay(seat, tuple(one.picture for one in recent)), score
            while recent and abs(scene.time_s - recent[0].time_s) >= REPLAY_S:
                recent.popleft()
