"""The whole path from a frame to a judged scene."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from facetop.judge.features import measure
from facetop.judge.judge import Judge, cautious, trouble_with
from facetop.judge.model import Model
from facetop.judge.personal import Personal
from facetop.judge.rest import RestingFace
from facetop.judge.scene import Scene, Seen
from facetop.vision import FaceFinder, Frame
from facetop.vision.finder import MAX_FACES

_SMOOTH_S = 0.08  # time constant: steadies the meter, and delays a verdict by less than a tenth of a second
_DIM = 40  # of 255, on the lit side of a face: judged still, but more light would help
_DIM_ROOM = 25  # of 255, over a frame with no face


@lru_cache(maxsize=2 * MAX_FACES)
def _embedder(model: Model, resting: RestingFace | None) -> Callable[[np.ndarray], np.ndarray]:
    return model.against(resting.features if resting else None)


class Players:
    """What is known of the faces in view, by face id. The id None stands for anybody.

    One thread may change this while another judges.
    """

    def __init__(self) -> None:
        self._rests: dict[int | None, RestingFace | None] = {}
        self._personals: dict[int | None, Personal | None] = {}

    def set_rest(self, resting: RestingFace | None, face_id: int | None = None) -> None:
        self._rests[face_id] = resting

    def set_personal(self, personal: Personal | None, face_id: int | None = None) -> None:
        self._personals[face_id] = personal

    def clear(self) -> None:
        self._rests, self._personals = {}, {}

    def rest(self, face_id: int | None = None) -> RestingFace | None:
        return self._rests.get(face_id, self._rests.get(None))

    def personal(self, face_id: int | None = None) -> Personal | None:
        return self._personals.get(face_id, self._personals.get(None))


class Watcher:
    """Follows and judges the faces of one source. Close it, or use it in a `with`."""

    def __init__(
        self, judge: Judge | None = None, max_faces: int = 1, players: Players | None = None
    ) -> None:
        self.judge = judge or Judge()
        self.players = players or Players()
        self.finder = FaceFinder(max_faces)
        self._before: dict[int, np.ndarray] = {}
        self._time_s = -math.inf

    def __enter__(self) -> "Watcher":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.finder.close()

    def forget(self) -> None:
        """Start afresh, for another video."""
        self.finder.forget()
        self._before = {}

    def watch(self, frame: Frame) -> Scene:
        picture, time_s, judge = frame.frame_bgr, frame.time_s, self.judge
        faces = self.finder.find(picture) if time_s is None else self.finder.follow(picture, time_s)
        kept = (
            math.exp((self._time_s - time_s) / _SMOOTH_S)
            if time_s is not None and time_s > self._time_s
            else 0.0
        )
        seen = []
        for face in faces:
            features = measure(face)
            resting, personal = self.players.rest(face.id), self.players.personal(face.id)
            model = personal.model(judge.model) if personal else judge.model
            embedding = cautious(_embedder(model, resting)(features), face.box_xywh[2])
            if kept and face.id in self._before:
                embedding += kept * (self._before[face.id] - embedding)
            seen.append(Seen(face, features, judge.verdict(embedding, trouble_with(face, features))))
        self._before = {one.face.id: one.verdict.embedding for one in seen}
        self._time_s = -math.inf if time_s is None else time_s
        dim = (
            min(face.light for face in faces) < _DIM
            if faces
            else bool(picture[::16, ::16].mean() < _DIM_ROOM)
        )
        return Scene(picture, time_s or 0.0, seen, dim)
