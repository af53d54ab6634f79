"""Knowing a Showdown's players again once the camera has been off, or the app closed."""

from functools import cache

import numpy as np

from facetop.judge import Scene, Seen
from facetop.party.saved import SavedGame
from facetop.vision.identity import SAME_PERSON, look_of

# The saved game's note, by seat.
NOTE = "marks"
# Enough to keep the distances between looks to about a tenth, and far too few to draw a face from.
SIZE = 64
# A projection adds its own error to that of the look.
_SAME = 1.1 * SAME_PERSON


@cache
def _projection(length: int) -> np.ndarray:
    # NumPy promises never to change RandomState's stream.
    return np.random.RandomState(0).standard_normal((length, SIZE)).astype(np.float32) / SIZE**0.5


def mark_of(scene: Scene, seen: Seen) -> np.ndarray:
    """A few numbers that sum up the colours of somebody's skin, hair and clothes."""
    look = look_of(seen.face, scene.frame_bgr)
    return look @ _projection(len(look))


def claims(faces: dict[int, np.ndarray], seats: dict[int, np.ndarray], free: set[int]) -> dict[int, int]:
    """A free seat for each face that is likest to it. Seats that are taken compete too, and win nothing."""
    found: dict[int, int] = {}
    decided: set[int] = set()
    for distance, face_id, seat in sorted(
        (float(np.linalg.norm(mark - own)), face_id, seat)
        for face_id, mark in faces.items()
        for seat, own in seats.items()
    ):
        if distance < _SAME and face_id not in decided and seat not in found.values():
            decided.add(face_id)
            if seat in free:
                found[face_id] = seat
    return found


def load(saved: SavedGame) -> dict[int, np.ndarray]:
    """Nothing from a damaged note: the players then line up again."""
    try:
        marks = {int(seat): np.array(mark, float) for seat, mark in saved.notes.get(NOTE, {}).items()}
    except (AttributeError, OverflowError, TypeError, ValueError):
        return {}
    seats = range(len(saved.setup.seats))
    return marks if all(seat in seats and mark.shape == (SIZE,) for seat, mark in marks.items()) else {}


def save(saved: SavedGame, marks: dict[int, np.ndarray]) -> None:
    saved.note(NOTE, {str(seat): mark.astype(float).round(3).tolist() for seat, mark in marks.items()})
