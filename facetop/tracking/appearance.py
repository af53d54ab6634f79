"""Describing a face well enough to tell apart the few people in a room. It is no face recognition."""

from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np

from facetop.judge import Seen
from facetop.judge.identity_embedding import identity_embedding_of
from facetop.vision import Face
from facetop.vision.crop import crop_region, region_of

# Enough numbers to keep the distances between colours to about a tenth, and far too few to draw a face from.
COLOURS_SIZE = 64
_THUMBNAIL_PX = 24
# A distance is that of the colours in these units, plus this much for each unit by which the embeddings'
# similarity falls short of the usual one.
_COLOURS_UNIT, _EMBEDDING_WEIGHT, _USUAL_SIMILARITY = 0.8, 1.5, 0.55
# Colours alone confuse more people, so they must be nearer. A player whom they miss is asked who they are.
_COLOURS_ALONE = 0.9
# A lamp changes the colours and not the embedding. Once the room's light has changed by this share, this
# similarity is a distance of 1 whatever the colours. In the same light, they are what tells twins apart.
_OTHER_LIGHT, _SIMILARITY_ALONE = 0.2, 0.7
# Two people may dress alike, so these similarities are distances of at least 0 and 1 whatever the colours.
_UNLIKE = (0.76, 0.56)


@dataclass(frozen=True, eq=False)
class Appearance:
    """A descriptor of how one person looks in one frame, by which they are re-identified.

    Attributes:
        colours: A few numbers that sum up skin, hair and clothes. A saved game keeps only these.
        embedding: The face's identity embedding.
        room_bgr: The mean colour of the frame.
        brows_covered: Whether hair or a hat covered the brows.
    """

    colours: np.ndarray
    embedding: np.ndarray | None = None
    room_bgr: np.ndarray = field(default_factory=lambda: np.ones(3))
    brows_covered: bool = False

    @classmethod
    def of(cls, seen: Seen, frame_bgr: np.ndarray) -> "Appearance":
        """Compute the descriptor of the face `seen` in this frame."""
        room_bgr = frame_bgr[::32, ::32].mean(axis=(0, 1)) + 1
        return cls(
            _colours_of(seen.face, frame_bgr),
            identity_embedding_of(seen.features),
            room_bgr,
            seen.verdict.visibility.brows_covered,
        )

    def distance(self, other: "Appearance") -> float:
        """How unlike two appearances are.

        It is mostly under 0.8 for one person at rest or smiling, and over 1 for two people.
        """
        apart = float(np.linalg.norm(self.colours - other.colours)) / _COLOURS_UNIT
        if self.embedding is None or other.embedding is None:
            return _COLOURS_ALONE * apart
        similarity = float(self.embedding @ other.embedding)
        both = apart + _EMBEDDING_WEIGHT * (_USUAL_SIMILARITY - similarity)
        if abs(np.log(self.room_bgr / other.room_bgr)).max() > _OTHER_LIGHT:
            both = min(both, (1 - similarity) / (1 - _SIMILARITY_ALONE))
        if_unlike = (_UNLIKE[0] - similarity) / (_UNLIKE[0] - _UNLIKE[1])
        return max(both, if_unlike)


@cache
def _weights() -> np.ndarray:
    """Most on the upper face and hair, some on the clothes, little on the mouth, none on the room."""
    y, x = (np.mgrid[:_THUMBNAIL_PX, :_THUMBNAIL_PX] + 0.5) / _THUMBNAIL_PX - 0.5
    head = (x / 0.23) ** 2 + ((y + 0.08) / 0.36) ** 2 < 1
    mouth = (abs(x) < 0.14) & (y > 0.05)
    clothes = (abs(x) < 0.3) & (y > 0.36)
    weights = head * np.where(mouth, 0.2, 1.0) + 0.4 * clothes
    return (weights / weights.sum()).astype(np.float32)


@cache
def _projection() -> np.ndarray:
    # Saved games hold its results, and NumPy promises never to change RandomState's stream.
    lots = np.random.RandomState(0).standard_normal((3 * _THUMBNAIL_PX**2, COLOURS_SIZE))
    return lots.astype(np.float32) / COLOURS_SIZE**0.5


def _colours_of(face: Face, frame_bgr: np.ndarray) -> np.ndarray:
    region = region_of(face.landmarks)
    thumbnail = crop_region(frame_bgr, region._replace(side=region.side * 1.25), _THUMBNAIL_PX)
    lab: np.ndarray = cv2.cvtColor(thumbnail.astype(np.float32) / 255, cv2.COLOR_BGR2Lab)
    level = float((lab[..., 0] * _weights()).sum()) + 5
    # The pattern of light and dark counts for more than its level, which changes as people move about.
    lab[..., 0] = (lab[..., 0] - level) / level * 55 + level * 0.3
    lab[..., 1:] *= 2.0
    return (lab * np.sqrt(_weights())[..., None]).ravel() / 14 @ _projection()
