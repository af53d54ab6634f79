"""The whole path from a frame to a judged scene."""

import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

import numpy as np

from facetop.judge.encoders import encode
from facetop.judge.geometry import Geometry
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
        """Give the resting face of one face id, or with no id, of anybody. None forgets it."""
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
    """Follows the faces of one video, and steadies their verdicts. Close it, or use it in a `with`.

    Args:
        judge: By default, the shipped model with the standard deck.
        max_faces: How many faces to follow, the nearest first.
        players: The resting faces. By default there are none yet.
    """

    def __init__(
        self, judge: Judge | None = None, max_faces: int = 1, players: Players | None = None
    ) -> None:
        self.judge = judge or Judge()
        self.players = players or Players()
        self.finder = FaceFinder(max_faces)
        self._before: dict[int, np.ndarray] = {}
        self._time_s = -math.inf
        self._fitter = ThreadPoolExecutor(1, "personal model")  # it starts its thread on first use
        self._fitting: Future[Model] | None = None

    def __enter__(self) -> "Watcher":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Give up MediaPipe's memory. The watcher cannot be used afterwards."""
        self._fitter.shutdown(wait=False)
        self.finder.close()

    def forget(self) -> None:
        """Start afresh, for another video."""
        self.finder.forget()
        self._before = {}

    def _model_for(self, face_id: int) -> Model:
        """A personal model is fitted beside the frames, and serves once it is ready."""
        personal, base = self.players.personal(face_id), self.judge.model
        model = personal.fitted(base) if personal else base
        if personal and model is None and (self._fitting is None or self._fitting.done()):
            self._fitting = self._fitter.submit(personal.model, base)
        return model or base

    def watch(self, frame: Frame) -> Scene:
        """Find and judge the faces of the next frame. A frame with no time is judged as a photo."""
        picture, time_s, judge = frame.frame_bgr, frame.time_s, self.judge
        faces = self.finder.find(picture) if time_s is None else self.finder.follow(picture, time_s)
        kept = (
            math.exp((self._time_s - time_s) / _SMOOTH_S)
            if time_s is not None and time_s > self._time_s
            else 0.0
        )
        seen = []
        for face in faces:
            geometry = Geometry(face)
            features = encode(face, geometry)
            resting, model = self.players.rest(face.id), self._model_for(face.id)
            embedding = cautious(_embedder(model, resting)(features), face.box_xywh[2])
            if kept and face.id in self._before:
                embedding += kept * (self._before[face.id] - embedding)
            seen.append(
                Seen(face, features, judge.verdict(embedding, trouble_with(face, geometry)), geometry)
            )
        self._before = {one.face.id: one.verdict.embedding for one in seen}
        self._time_s = -math.inf if time_s is None else time_s
        dim = (
            min(face.light for face in faces) < _DIM
            if faces
            else bool(picture[::16, ::16].mean() < _DIM_ROOM)
        )
        return Scene(picture, time_s or 0.0, seen, dim)
