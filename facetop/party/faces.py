"""What both referees do with faces: learn how each rests, and cut out portraits."""

import cv2
import numpy as np

from facetop.judge import Players, RestLearner, Scene, Seen
from facetop.party.light import brightened
from facetop.vision import crop


def portrait(scene: Scene, seen: Seen) -> np.ndarray:
    """A copy of the frame round one face, mirrored as the live picture is."""
    return cv2.flip(brightened(crop.portrait(scene.frame_bgr, seen.face)), 1)


class Rests:
    """Gives the judge each face's own resting face, under the id that follows that face."""

    def __init__(self, players: Players) -> None:
        self._players = players
        self._learners: dict[int, RestLearner] = {}
        players.clear()

    def progress(self, face_id: int) -> float:
        return self._learners[face_id].progress if face_id in self._learners else 0.0

    def learn(self, seen: Seen, time_s: float) -> None:
        learner = self._learners.setdefault(seen.face.id, RestLearner())
        # The learner takes a lasting smile for rest in the end. At a party, smiles last.
        if not learner.resting and seen.verdict.parts["mouth"] not in ("smile", "grin"):
            learner.update(seen, time_s)
            if learner.resting:
                self._players.set_rest(learner.resting, seen.face.id)
