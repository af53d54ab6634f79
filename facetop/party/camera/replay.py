"""Finding a round's funniest second. Its pictures stay in memory, and go with the next round."""

from collections import defaultdict, deque
from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np

from facetop.judge import Scene, Seen
from facetop.party.camera.portraits import Framing
from facetop.party.highlights import Head, Picture
from facetop.party.light import PORTRAIT_HIGHLIGHT, gain_for

REPLAY_S = 1.0
_STEP_S = 0.095


class Replay(NamedTuple):
    """One second of one player's face."""

    seat: int
    pictures: tuple[Picture, ...]


class _Moment(NamedTuple):
    time_s: float
    dim_bgr: np.ndarray
    head: Head
    points: np.ndarray


class ReplayRecorder:
    """Keeps the second in which a face changed most, and got farthest from how it began the round."""

    def __init__(self) -> None:
        self._best: tuple[int, list[_Moment]] | None = None
        self._best_score = -1.0
        self._first_points: dict[int, np.ndarray] = {}
        self._recent: dict[int, deque[_Moment]] = defaultdict(deque)

    def replay(self) -> Replay | None:
        """That second, mirrored and bright; None until there has been one."""
        if not self._best:
            return None
        seat, moments = self._best
        gain = gain_for(moments[0].dim_bgr, PORTRAIT_HIGHLIGHT)
        pictures = (
            Picture(cv2.convertScaleAbs(cv2.flip(one.dim_bgr, 1), alpha=gain), one.head) for one in moments
        )
        return Replay(seat, tuple(pictures))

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
            framing, part = Framing.of(seen.face).on_pixels_of(scene.frame_bgr)
            recent.append(_Moment(scene.time_s, part.copy(), framing.head(seen.face), points))
            if abs(scene.time_s - recent[0].time_s) < REPLAY_S:
                continue
            score = float(abs(points - recent[0].points).mean() + abs(points - first).mean())
            if score > self._best_score and len(recent) > 2:
                self._best, self._best_score = (seat, list(recent)), score
            while recent and abs(scene.time_s - recent[0].time_s) >= REPLAY_S:
                recent.popleft()
