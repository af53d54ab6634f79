"""Telling who is who among the few people in the room, so that a face that comes back keeps its id.

This is no face recognition: it compares the colours of skin, hair and clothes, and the cut of the face,
with those of people seen a moment ago. Nothing is stored.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from facetop.vision.crop import crop_region, region_of
from facetop.vision.face import Face

# Distance of two looks, below which they are one person. Among 68 people in like shirts, 95% of pairs of
# one person (resting, smiling) fall under 0.65, and 5% of pairs of two people under 0.83.
SAME_PERSON = 0.8
_REFRESH_S = 0.5  # how often a followed face is compared with its own look
_REMEMBERED = 32  # people; the longest absent is forgotten first
_SIDE = 24


def _weights() -> np.ndarray:
    """Most on the upper face and hair, some on the clothes, little on the mouth, none on the room."""
    y, x = (np.mgrid[:_SIDE, :_SIDE] + 0.5) / _SIDE - 0.5
    head = (x / 0.23) ** 2 + ((y + 0.08) / 0.36) ** 2 < 1
    mouth = (abs(x) < 0.14) & (y > 0.05)
    clothes = (abs(x) < 0.3) & (y > 0.36)
    weights = head * np.where(mouth, 0.2, 1.0) + 0.4 * clothes
    return (weights / weights.sum()).astype(np.float32)


_WEIGHTS = _weights()


def look_of(face: Face, frame_bgr: np.ndarray) -> np.ndarray:
    region = region_of(face.landmarks)
    thumb = crop_region(frame_bgr, region._replace(side=region.side * 1.25), _SIDE)
    lab: np.ndarray = cv2.cvtColor(thumb.astype(np.float32) / 255, cv2.COLOR_BGR2Lab)
    level = float((lab[..., 0] * _WEIGHTS).sum()) + 5
    # The pattern of light and dark counts for more than its level, which changes as people move about.
    lab[..., 0] = (lab[..., 0] - level) / level * 55 + level * 0.3
    lab[..., 1:] *= 2.0
    return (lab * np.sqrt(_WEIGHTS)[..., None]).ravel() / 14


@dataclass
class _Person:
    look: np.ndarray
    face: Face
    seen_s: float
    looked_s: float


class Roster:
    def __init__(self) -> None:
        self._people: dict[int, _Person] = {}
        self._next_id = 0

    def name(self, faces: list[Face], frame_bgr: np.ndarray, time_s: float) -> list[Face]:
        """Give an id to each face that has none (-1), and check those that have one."""
        named: list[Face] = []
        strangers: list[tuple[Face, np.ndarray]] = []
        for face in faces:
            person = self._people.get(face.id)
            if person and 0 <= time_s - person.looked_s < _REFRESH_S and not _moved(person.face, face):
                named.append(face)
                continue
            look = look_of(face, frame_bgr)
            if person and self._still_them(face.id, look):
                person.look += 0.2 * (look - person.look)
                person.looked_s, person.face = time_s, face
                named.append(face)
            else:
                strangers.append((face, look))
        named += self._recognise(strangers, {face.id for face in named}, time_s)
        for face in named:
            self._people[face.id].seen_s = time_s
        while len(self._people) > _REMEMBERED:
            del self._people[min(self._people, key=lambda id: self._people[id].seen_s)]
        return named

    def _distances(self, look: np.ndarray) -> dict[int, float]:
        return {id: float(np.linalg.norm(look - person.look)) for id, person in self._people.items()}

    def _still_them(self, id: int, look: np.ndarray) -> bool:
        """A followed face is doubted only when it looks much more like somebody else, as after a crossing."""
        distances = self._distances(look)
        return min(distances.values()) > min(0.6 * distances[id], SAME_PERSON)

    def _recognise(
        self, strangers: list[tuple[Face, np.ndarray]], taken: set[int], time_s: float
    ) -> list[Face]:
        pairs = sorted(
            (distance, index, id)
            for index, (_, look) in enumerate(strangers)
            for id, distance in self._distances(look).items()
        )
        ids: dict[int, int] = {}
        for distance, index, id in pairs:
            person = self._people[id]
            # Somebody who was right here a moment ago has only turned away, or hidden behind a hand.
            nearby = abs(time_s - person.seen_s) < 2 and not _moved(person.face, strangers[index][0], 0.7)
            if index not in ids and id not in taken and distance < SAME_PERSON * (1.5 if nearby else 1):
                ids[index] = id
                taken.add(id)
        named = []
        for index, (face, look) in enumerate(strangers):
            if index not in ids:
                ids[index], self._next_id = self._next_id, self._next_id + 1
            named.append(replace(face, id=ids[index]))
            self._people[ids[index]] = _Person(look, named[-1], time_s, time_s)
        return named


def _moved(before: Face, now: Face, widths: float = 0.25) -> bool:
    (x0, y0, width, _), (x1, y1, _, _) = before.box_xywh, now.box_xywh
    return abs(x1 - x0) + abs(y1 - y0) > widths * width
