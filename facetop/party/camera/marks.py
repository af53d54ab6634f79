"""Telling the players apart, as they come and go and after the app has been closed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from facetop.judge import Scene, Seen
from facetop.judge.identity_embedding import identity_embedding_of
from facetop.party.saved import MARKS, SavedGame
from facetop.vision.identity import SAME_PERSON, look_of

# Enough to keep the distances between looks to about a tenth, and far too few to draw a face from.
SIZE = 64
# A projection adds its own error to that of the look.
_SAME = 1.1 * SAME_PERSON
# Two signatures of one person agree by more than this, and those of two people by less. Each tenth of
# agreement counts for a quarter of `_SAME`, but brings two looks only so much nearer: twins dress apart.
_AGREEING, _WEIGHT, _MOST_PULL = 0.62, 2.5, 0.3
# How far a player's mark moves at each sight of them, so that it follows the light.
_FOLLOW = 0.25


@cache
def _projection(length: int) -> np.ndarray:
    # NumPy promises never to change RandomState's stream.
    return np.random.RandomState(0).standard_normal((length, SIZE)).astype(np.float32) / SIZE**0.5


@dataclass(frozen=True, eq=False)
class Mark:
    # A few numbers that sum up the colours of skin, hair and clothes. They may be saved with the game.
    colours: np.ndarray
    # The cut of the face. It is never saved.
    identity_embedding: np.ndarray | None = None

    @classmethod
    def of(cls, scene: Scene, seen: Seen) -> "Mark":
        look = look_of(seen.face, scene.frame_bgr)
        return cls(look @ _projection(len(look)), identity_embedding_of(seen.features))

    def distance(self, other: "Mark") -> float:
        """Below 1, they are probably of one person."""
        apart = float(np.linalg.norm(self.colours - other.colours)) / _SAME
        if self.identity_embedding is None or other.identity_embedding is None:
            return apart
        return apart + max(
            -_MOST_PULL, _WEIGHT * (_AGREEING - float(self.identity_embedding @ other.identity_embedding))
        )

    def towards(self, other: "Mark") -> "Mark":
        identity_embedding = other.identity_embedding
        if self.identity_embedding is not None and identity_embedding is not None:
            identity_embedding = self.identity_embedding + _FOLLOW * (
                identity_embedding - self.identity_embedding
            )
            identity_embedding = identity_embedding / np.linalg.norm(identity_embedding)
        return Mark(self.colours + _FOLLOW * (other.colours - self.colours), identity_embedding)


def claims(faces: Mapping[int, Mark], seats: Mapping[int, Mark], free: set[int]) -> dict[int, int]:
    """A free seat for each face that is likest to it. Seats that are taken compete too, and win nothing."""
    found: dict[int, int] = {}
    decided: set[int] = set()
    for distance, face_id, seat in sorted(
        (mark.distance(own), face_id, seat) for face_id, mark in faces.items() for seat, own in seats.items()
    ):
        if distance < 1 and face_id not in decided and seat not in found.values():
            decided.add(face_id)
            if seat in free:
                found[face_id] = seat
    return found


def load(saved: SavedGame, seats: int) -> dict[int, Mark]:
    """Nothing from a damaged note: the roll is then called again."""
    try:
        marks = {int(seat): Mark(np.array(mark, float)) for seat, mark in saved.notes.get(MARKS, {}).items()}
    except (AttributeError, OverflowError, TypeError, ValueError):
        return {}
    whole = all(0 <= seat < seats and mark.colours.shape == (SIZE,) for seat, mark in marks.items())
    return marks if whole else {}


def save(saved: SavedGame, marks: Mapping[int, Mark], consenting: Iterable[int]) -> None:
    """Keep the marks with the game. Only those of the `consenting` seats reach the disk."""
    saved.consenting = set(map(str, consenting))
    saved.note(
        MARKS, {str(seat): mark.colours.astype(float).round(3).tolist() for seat, mark in marks.items()}
    )
