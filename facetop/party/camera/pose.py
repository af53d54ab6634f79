"""One player's go at a grimace, and the picture that is kept of it."""

from collections import Counter, deque
from typing import NamedTuple

import cv2

from facetop.deck import Card
from facetop.judge import HOLD_S, Scene, Seen, Stillness
from facetop.judge.verdict import AT_REST, UNSURE
from facetop.party.camera.likeness import at_rest, likeness
from facetop.party.highlights import Picture, Snapshot
from facetop.party.light import brightened
from facetop.vision import crop

PORTRAIT_PX = 480
# So that a face fills its picture as a character fills its card.
_CLOSER = 1.14


def portrait(scene: Scene, seen: Seen) -> Picture:
    """A copy of the frame round one face, mirrored as the live picture is."""
    whole = crop.portrait(scene.frame_bgr, seen.face, round(PORTRAIT_PX * _CLOSER))
    top, left = (len(whole) - PORTRAIT_PX) * 2 // 3, (whole.shape[1] - PORTRAIT_PX * 4 // 5) // 2
    return Picture(cv2.flip(brightened(whole[top : top + PORTRAIT_PX, left : whole.shape[1] - left]), 1))


class Take(NamedTuple):
    """One face in one frame."""

    scene: Scene
    seen: Seen

    def snapshot(self, name: str, card: Card, score: int | None = None, held: bool = True) -> Snapshot:
        """Cut the face out, and rate it against `card`. `score` stands in for this one frame's likeness."""
        verdict, target = self.seen.verdict, self.seen.verdict.target(card.id)
        return Snapshot(
            name,
            card,
            portrait(self.scene, self.seen),
            likeness(verdict, card) if score is None else score,
            target.parts,
            target.match,
            None if verdict.card in (AT_REST, UNSURE) else verdict.card,
            target.hint_part,
            at_rest(verdict, card),
            held,
            tuple(ranked.card for ranked in verdict.ranking),
            (self.scene.time_s, self.seen.face.box_xywh),
        )


class Posing:
    """Follows a face until it has kept any grimace still for `HOLD_S`. It knows nothing of the card.

    Attributes:
        latest: The last frame that had the face in it.
        frozen: A typical frame of the hold, once there has been one. It is never of a face at rest.
        broke: Whether a grimace that was more than half held has moved.
        resting_s: For how long the face has now been at rest.
    """

    def __init__(self) -> None:
        self.latest: Take | None = None
        self.frozen: Take | None = None
        self.broke = False
        self.resting_s = 0.0
        self._stillness = Stillness(same_reading=False)
        # The last frame of each way in which the held face was read, and how often it was read so.
        self._takes: dict[tuple[str, ...], Take] = {}
        self._readings: Counter[tuple[str, ...]] = Counter()

    @property
    def progress(self) -> float:
        return min(1.0, self._stillness.still_s / HOLD_S + 1e-9) if self._stillness.still_s else 0.0

    def watch(self, scene: Scene, seen: Seen | None, step_s: float) -> None:
        if self.frozen:
            return
        before, resting = (
            self.progress,
            bool(seen and not seen.verdict.trouble and at_rest(seen.verdict)),
        )
        self.latest = Take(scene, seen) if seen else self.latest
        self.resting_s = self.resting_s + step_s if resting else 0.0
        if not self._stillness.update(None if resting else seen, scene.time_s):
            self.broke |= before > 0.5 and bool(seen and not seen.verdict.trouble and not resting)
            self._takes, self._readings = {}, Counter()
        elif seen:
            reading = tuple(seen.verdict.parts.values())
            self._takes[reading] = Take(scene, seen)
            self._readings[reading] += 1
            if self.progress >= 1:
                # Not simply the last frame, which may hold a blink.
                self.frozen = self._takes[self._readings.most_common(1)[0][0]]
                self._takes = {}


class BestPose:
    """Follows a face through a Showdown's pose, and keeps its best held second.

    Attributes:
        score: The likeness that it kept up for three quarters of that second, so a blink costs nothing.
        matched_s: The frames' time since which the face has matched the card, or None.
    """

    def __init__(self, card: Card) -> None:
        self._card = card
        self.score = 0
        self.matched_s: float | None = None
        self._best: Take | None = None
        self._latest: Take | None = None
        self._stillness = Stillness(same_reading=False)
        self._trail: deque[tuple[float, int]] = deque()

    def watch(self, scene: Scene, seen: Seen | None) -> None:
        still_s = self._stillness.update(seen, scene.time_s)
        if not still_s:
            self._trail.clear()
        if seen is None:
            return
        self._latest = Take(scene, seen)
        if self.matched_s is None and still_s and seen.verdict.target(self._card.id).match:
            self.matched_s = scene.time_s
        now = likeness(seen.verdict, self._card)
        self._trail.append((still_s, now))
        while still_s - self._trail[0][0] > HOLD_S + 1e-6:
            self._trail.popleft()
        if still_s + 1e-6 >= HOLD_S:
            held = sorted(score for _, score in self._trail)[len(self._trail) // 4]
            if now >= held > self.score:
                self.score, self._best = held, self._latest

    def snapshot(self, name: str) -> Snapshot | None:
        """The best held second, or else the face as it was last seen. None if it never was."""
        take = self._best or self._latest
        return take.snapshot(name, self._card, self.score, held=self._best is not None) if take else None
