"""The whole path from a frame to a judged scene."""

import math
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from facetop.judge.encoders import encode
from facetop.judge.geometry import Geometry
from facetop.judge.judge import Judge
from facetop.judge.model import Model
from facetop.judge.movement import Movement
from facetop.judge.occlusion import shipped_occlusion_detector
from facetop.judge.personal import PersonalModel
from facetop.judge.rest import RestingFace
from facetop.judge.scene import Scene, Seen
from facetop.judge.visibility import visibility_of
from facetop.vision import Face, FaceFinder, Frame
from facetop.vision.finder import MAX_FACES

_DIM = 40  # of 255, on the lit side of a face: judged still, but more light would help
_DIM_ROOM = 25  # of 255, over a frame with no face
# How long a `_SlowReading` serves, unless the face's part probabilities change by this sum.
_SLOW_EVERY_S, _CHANGED = 0.2, 0.4
# An infrared camera lights every other frame. One this much darker than a frame a moment ago is passed over.
_STROBE, _STROBE_S = 0.4, 0.25


class _SlowReading(NamedTuple):
    """What need not be computed in every frame of a face that keeps its expression."""

    time_s: float
    part_probs: np.ndarray  # at that time
    probs_without_baseline: np.ndarray
    occlusion_probs: np.ndarray

    def serves(self, part_probs: np.ndarray, time_s: float) -> bool:
        return (
            0 <= time_s - self.time_s < _SLOW_EVERY_S and abs(part_probs - self.part_probs).sum() < _CHANGED
        )


class _Reading(NamedTuple):
    face: Face
    geometry: Geometry
    features: np.ndarray
    part_probs: np.ndarray
    occlusion_probs: np.ndarray  # the occlusion detector's probabilities
    movement: Movement | None
    slow: _SlowReading


@lru_cache(maxsize=2 * MAX_FACES)
def _predictor(model: Model, resting: RestingFace | None) -> Callable[[np.ndarray], np.ndarray]:
    return model.for_baseline(resting.features if resting else None)


class Players:
    """The resting faces and personal models that a `Watcher` judges with, by face id.

    The id None stands for anybody. One thread may change this while another judges.

    Attributes:
        onlookers: The ids of faces that only watch. They are read a few times a second, to save time.
    """

    def __init__(self) -> None:
        self._rests: dict[int | None, RestingFace | None] = {}
        self._personals: dict[int | None, PersonalModel | None] = {}
        self.onlookers: frozenset[int] = frozenset()

    def set_rest(self, resting: RestingFace | None, face_id: int | None = None) -> None:
        """Give the resting face of one face id, or with no id, of anybody. None forgets it."""
        self._rests[face_id] = resting

    def set_personal(self, personal: PersonalModel | None, face_id: int | None = None) -> None:
        """Give the personal model of one face id, or with no id, of anybody. None forgets it."""
        self._personals[face_id] = personal

    def clear(self) -> None:
        """Forget all resting faces, personal models and onlookers."""
        self.replace({}, {}, ())

    def replace(
        self,
        rests: Mapping[int, RestingFace | None],
        personals: Mapping[int, PersonalModel | None],
        onlookers: Collection[int],
    ) -> None:
        """Replace all that is known, by face id: the resting faces, the personal models and the onlookers."""
        self._rests = dict(rests.items())
        self._personals = dict(personals.items())
        self.onlookers = frozenset(onlookers)

    def rest(self, face_id: int | None = None) -> RestingFace | None:
        """The resting face of one face id, or else the one given for anybody; None if there is neither."""
        return self._rests.get(face_id, self._rests.get(None))

    def personal(self, face_id: int | None = None) -> PersonalModel | None:
        """The personal model of one face id, or else the one given for anybody; None if there is neither."""
        return self._personals.get(face_id, self._personals.get(None))


class Watcher:
    """Turns the frames of one video into judged scenes, following each face and smoothing its verdict.

    Close it, or use it in a `with`.

    Args:
        judge: By default, the shipped model with the standard deck.
        max_faces: How many faces to follow, the nearest first.
        players: The resting faces. By default there are none yet.
    """

    def __init__(
        self, judge: Judge | None = None, max_faces: int = 1, players: Players | None = None
    ) -> None:
        self.judge = self._last_judge = judge or Judge()
        self.players = players or Players()
        self.finder = FaceFinder(max_faces)
        self._occlusion_detector = shipped_occlusion_detector()
        self.forget()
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
        """Drop the followed faces and their smoothing, ready for another video."""
        self.finder.forget()
        self._before: dict[int, _Reading] = {}
        self._last_judged: tuple[Scene, float] | None = (
            None  # the last scene that was judged, and its brightness
        )

    def _model_for(self, face_id: int) -> Model:
        """A personal model is fitted beside the frames, and serves once it is ready."""
        personal, base = self.players.personal(face_id), self.judge.model
        model = personal.fitted(base) if personal else base
        if personal and model is None and (self._fitting is None or self._fitting.done()):
            self._fitting = self._fitter.submit(personal.model, base)
        return model or base

    def watch(self, frame: Frame) -> Scene:
        """Find and judge the faces of the next frame. A frame with no time is judged as a photo."""
        level, time_s = float(frame.frame_bgr[::16, ::16].mean()), frame.time_s
        read: dict[int, _Reading] = {}
        if self.judge is not self._last_judge:  # what was measured for another deck cannot be smoothed in
            self._last_judge, self._before = self.judge, {}
        if time_s is None:
            self._last_judged, self._before = None, {}
            sight = self.finder.see_photo(frame.frame_bgr)
        elif (
            self._last_judged
            and level < _STROBE * self._last_judged[1]
            and 0 < time_s - self._last_judged[0].time_s < _STROBE_S
        ):
            return replace(self._last_judged[0], time_s=time_s)
        else:
            # An onlooker who is not read in this frame keeps their last reading.
            read, onlookers = dict(self._before), self.players.onlookers
            sight = self.finder.see_frame(
                frame.frame_bgr,
                time_s,
                lambda face: read.update({face.id: self._read(face, time_s)}),
                onlookers,
            )
        # A face that is new, or has just been given another id, is still to be read.
        readings = [
            known if (known := read.get(face.id)) and known.face is face else self._read(face, time_s or 0.0)
            for face in sight.faces
        ]
        dim = min(face.light for face in sight.faces) < _DIM if sight.faces else level < _DIM_ROOM
        judged = {seen.face: seen for seen in self._last_judged[0].faces} if self._last_judged else {}
        scene = Scene(
            sight.frame_bgr,
            time_s or 0.0,
            [judged.get(one.face) or self._seen(one) for one in readings],
            dim,
            sight.turns,
        )
        if time_s is not None:
            self._last_judged, self._before = (scene, level), {one.face.id: one for one in readings}
        return scene

    def _read(self, face: Face, time_s: float) -> _Reading:
        geometry, resting, before = Geometry(face), self.players.rest(face.id), self._before.get(face.id)
        features = encode(face, geometry)
        part_probs = _predictor(self._model_for(face.id), resting)(features)
        movement = self.judge.movement(features, resting.features if resting else None)
        kept = 0.0
        if before and self._last_judged and time_s > self._last_judged[0].time_s:
            kept = math.exp((self._last_judged[0].time_s - time_s) / self.judge.config.smoothing_s)
            part_probs += kept * (before.part_probs - part_probs)
            movement = movement.toward(before.movement, kept) if movement and before.movement else movement
        if before and before.slow.serves(part_probs, time_s):
            slow = before.slow
        else:
            alone = _predictor(self.judge.model, None)(features) if resting else part_probs
            slow = _SlowReading(time_s, part_probs, alone, self._occlusion_detector.predict_proba(features))
        occlusion_probs = slow.occlusion_probs
        if before:
            occlusion_probs = occlusion_probs + kept * (before.occlusion_probs - occlusion_probs)
            config = self.judge.config
            stays = (before.occlusion_probs >= config.covered) & (
                slow.occlusion_probs >= config.still_covered
            )
            occlusion_probs = np.where(stays, np.maximum(occlusion_probs, config.covered), occlusion_probs)
        return _Reading(face, geometry, features, part_probs, occlusion_probs, movement, slow)

    def _seen(self, one: _Reading) -> Seen:
        visibility = visibility_of(one.face, one.geometry, one.occlusion_probs, self.judge.config)
        verdict = self.judge.verdict(one.part_probs, visibility, one.movement)
        without_baseline = visibility.masked(one.slow.probs_without_baseline)
        return Seen(one.face, one.features, verdict, one.geometry, without_baseline)
