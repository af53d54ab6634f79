"""Finding faces in a photo, and following them through a video."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from facetop.vision.crop import Region, crop_region, face_in, lit_crop, region_of, turned, turned_back
from facetop.vision.face import CROP_PX, Box, Face, overlap
from facetop.vision.face_ids import FaceIds
from facetop.vision.search import Search, Spot, tiles_of

if TYPE_CHECKING:
    from facetop.vision.mesh import Mesh

MAX_FACES = 8
_SAME_FACE = 0.55  # share of a box inside another, above which the two are one face
_SEARCH_EVERY_S = 0.15  # while a place is free, one tile is searched this often
_IDLE_EVERY_S = 0.35  # how often an idle face is read
_NEARER_EVERY_S = 1.0  # with no place free, how often to look for somebody nearer
_NEARER = 1.4  # times the width of the smallest followed face
_NEAREST = 0.33  # of the frame's height: a face this wide is at the laptop, and nobody comes much nearer
_JUMP = 0.06  # of the crop: past this move since the last frame, the face is cut out and read again
_EDGE = 0.03  # of a face's width: Face Mesh squeezes landmarks that are cut off to this near the edge
_GAP_S = 1.0  # after a longer gap in the frames, the old positions mean nothing
_TURN_EVERY_S = 1.0  # while no face is upright, how often to try the other ways up
_LEANING_DEG = 60  # no neck tilts a head this far
# Face Mesh also fits a face that is cut out the wrong way up, less surely: its log odds then stay under 22,
# while the right way up has about 26, and several more than any other way.
_SURELY_UPRIGHT, _TURN_MARGIN = 23.0, 3.0


class UprightFrame(NamedTuple):
    """A picture turned upright, and its faces from left to right, in its pixels."""

    frame_bgr: np.ndarray
    faces: list[Face]
    turns: int  # quarter turns, anticlockwise

    def as_given(self) -> list[Face]:
        """The faces, in pixels of the picture before it was turned."""
        return [turned_back(face, self.frame_bgr.shape, self.turns) for face in self.faces]


class FaceFinder:
    """Finds faces in photos, or follows them through one video. Close it, or use it in a `with`.

    A picture that lies on its side or upside down is read as if it were upright. A finder is not
    thread-safe, though it uses a second core by itself.

    Args:
        max_faces: How many faces to keep, the nearest first.
    """

    def __init__(self, max_faces: int = MAX_FACES) -> None:
        self.max_faces = max_faces
        self._mesh, self._search = _new_mesh(), Search()
        self._second_mesh: Mesh | None = None
        self._second_core = ThreadPoolExecutor(1, "faces")
        self._time_s = self._searched_s = self._turned_s = self._refitted_s = -math.inf
        self._tile = 0
        self.forget()

    def __enter__(self) -> "FaceFinder":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Give up MediaPipe's memory. The finder cannot be used afterwards."""
        self._second_core.shutdown()
        self._search.close()
        for mesh in filter(None, (self._mesh, self._second_mesh)):
            mesh.close()

    def forget(self) -> None:
        """Drop the followed faces, ready for another video: the next face gets id 0."""
        self._ids, self._turns = FaceIds(), 0
        self._read_s: dict[int, float] = {}  # when each face was last read
        self._faces: list[Face] = []
        self._shape: tuple[int, ...] = ()

    def find(self, photo_bgr: np.ndarray) -> list[Face]:
        """The largest faces of a BGR photo, from left to right and numbered so."""
        return self.see_photo(photo_bgr).as_given()

    def follow(self, frame_bgr: np.ndarray, time_s: float) -> list[Face]:
        """The faces of a video's next frame, from left to right. Each keeps its id while it is in view."""
        return self.see_frame(frame_bgr, time_s).as_given()

    def see_photo(self, photo_bgr: np.ndarray) -> UprightFrame:
        """Find a photo's faces, and return it turned upright, with the faces in those pixels."""
        sight = self._upright(UprightFrame(photo_bgr, self._search_all(photo_bgr), 0))
        faces = sorted(self._largest(sight.faces), key=lambda face: face.box_xywh[0])
        return sight._replace(faces=[replace(face, id=number) for number, face in enumerate(faces)])

    def see_frame(
        self,
        frame_bgr: np.ndarray,
        time_s: float,
        each: Callable[[Face], object] = lambda _: None,
        idle: Collection[int] = (),
    ) -> UprightFrame:
        """Follow the faces into a video's next frame, and return it upright, with them in those pixels.

        Args:
            frame_bgr: The frame.
            time_s: Its time.
            each: Is called with every followed face as soon as it is read, on either of two threads.
            idle: The ids of faces that are read only now and then. In between, they are as they were.
        """
        restarted = frame_bgr.shape != self._shape or not 0 <= time_s - self._time_s < _GAP_S
        self._shape, self._time_s = frame_bgr.shape, time_s
        frame_bgr = turned(frame_bgr, self._turns)
        if restarted:
            self._searched_s, self._faces = time_s, []
        faces = self._search_all(frame_bgr) if restarted else self._follow(frame_bgr, time_s, each, idle)
        if time_s - self._refitted_s >= _TURN_EVERY_S or restarted:
            self._refitted_s, faces = time_s, [self._refitted(frame_bgr, face) for face in faces]
        sight = UprightFrame(frame_bgr, faces, self._turns)
        doubtful = all(abs(face.roll_deg) > _LEANING_DEG for face in faces)
        if (
            restarted
            or (faces and not self._faces)
            or (doubtful and time_s - self._turned_s >= _TURN_EVERY_S)
        ):
            self._turned_s, sight = time_s, self._upright(sight)
        self._turns = sight.turns
        self._faces = self._ids.assign(self._largest(sight.faces, idle), time_s)
        return sight._replace(faces=self._faces)

    def read(self, frame_bgr: np.ndarray, region: Region, id: int = -1, passes: int = 2) -> Face | None:
        """Fit the landmarks of the face in one region, or return None if there is none.

        Args:
            frame_bgr: The frame.
            region: Where the face is expected.
            id: The face's id, or -1 for a new face.
            passes: The most times to crop it, until it sits in the middle of its crop.
        """
        return _read(self._mesh, frame_bgr, region, id, passes)

    def _refitted(self, frame_bgr: np.ndarray, face: Face) -> Face:
        """The face, or a surer fit of it. Face Mesh can lock on askew when one face gives way to another."""
        if abs(face.roll_deg) <= _LEANING_DEG or face.presence >= _SURELY_UPRIGHT:
            return face
        upright = self.read(frame_bgr, region_of(face.landmarks)._replace(roll_rad=0), face.id, passes=3)
        return upright if upright and upright.presence > face.presence + _TURN_MARGIN else face

    def _upright(self, sight: UprightFrame) -> UprightFrame:
        if turns := self._turns_needed(sight):
            picture = turned(sight.frame_bgr, turns)
            faces = self._search_all(picture)
            if len([face for face in faces if abs(face.roll_deg) < _LEANING_DEG]) > len(sight.faces) / 2:
                return UprightFrame(picture, faces, (sight.turns + turns) % 4)
        return sight

    def _turns_needed(self, sight: UprightFrame) -> int:
        """The quarter turns that set the nearest face upright; with none, any face that a turn reveals."""
        around, turns, best_presence = sight.frame_bgr, 0, -math.inf
        if nearest := max(sight.faces, key=lambda face: face.box_xywh[2], default=None):
            turns, best_presence = _turns_of(nearest), nearest.presence + _TURN_MARGIN
            if nearest.presence >= _SURELY_UPRIGHT:
                return turns
            x, y, side, _ = region_of(nearest.landmarks)
            around = crop_region(sight.frame_bgr, Region(x, y, 2 * side, 0), 2 * CROP_PX)
        for tried in (2, 1, 3):
            picture = turned(around, tried)
            tiles = tiles_of(*picture.shape[1::-1])[: 1 if nearest else 2]
            for face in self._with_new(
                picture, (spot for tile in tiles for spot in self._search.spots(picture, tile)), []
            ):
                if face.presence > best_presence:
                    turns, best_presence = (tried + _turns_of(face)) % 4, face.presence
        return turns

    def _follow(
        self, frame_bgr: np.ndarray, time_s: float, each: Callable[[Face], object], idle: Collection[int]
    ) -> list[Face]:
        tiles = tiles_of(*frame_bgr.shape[1::-1])
        unread = [
            face
            for face in self._faces
            if face.id in idle and time_s - self._read_s.get(face.id, -math.inf) < _IDLE_EVERY_S
        ]
        known = [face for face in self._faces if face not in unread]
        self._read_s = {face.id: self._read_s[face.id] for face in unread} | {
            face.id: time_s for face in known
        }
        due, waiting = self._tiles_due(tiles, time_s, idle), iter(known)

        def read_waiting(mesh: "Mesh | None") -> Iterator[Face]:
            # Both threads draw from `waiting`, so the one that is ahead takes the next face.
            for before in waiting if mesh else ():
                if mesh and (face := _read(mesh, frame_bgr, region_of(before.landmarks), before.id, 2)):
                    each(face)
                    yield face

        def search_and_read() -> tuple[list[Spot], list[Face]]:
            spots = [spot for tile in due for spot in self._search.spots(frame_bgr, tile)]
            return spots, list(read_waiting(self._second_mesh if len(known) > 1 else None))

        if len(known) > 1 and self._second_mesh is None:
            self._second_mesh = _new_mesh()
        other = self._second_core.submit(search_and_read) if due or len(known) > 1 else None
        try:
            own = list(read_waiting(self._mesh))
        finally:
            spots, others = other.result() if other else ([], [])
        faces: list[Face] = []
        for face in sorted([*own, *others], key=lambda face: face.id):
            if not _among(face.box_xywh, faces):
                faces.append(face)
        if len(faces) < len(known) and tiles[0] not in due:
            spots += self._search.spots(frame_bgr, tiles[0])
        faces += [face for face in unread if not _among(face.box_xywh, faces)]
        return self._with_new(frame_bgr, spots, faces)

    def _tiles_due(self, tiles: tuple[Box, ...], time_s: float, idle: Collection[int]) -> tuple[Box, ...]:
        waited_s, followed = time_s - self._searched_s, self._faces
        if sum(face.id not in idle for face in followed) >= self.max_faces:
            far = any(face.box_xywh[2] < _NEAREST * tiles[0][3] for face in followed)
            due = tiles[:1] if far and waited_s >= _NEARER_EVERY_S else ()
        elif followed and waited_s < _SEARCH_EVERY_S:
            due = ()
        else:
            # Every third look is at the whole picture, where somebody who is near shows at once.
            self._tile += 1
            next_tile = tiles[(self._tile - self._tile // 3) % len(tiles) if self._tile % 3 else 0]
            due = (next_tile,) if followed else tuple(dict.fromkeys((tiles[0], next_tile)))
        if due:
            self._searched_s = time_s
        return due

    def _search_all(self, frame_bgr: np.ndarray) -> list[Face]:
        faces: list[Face] = []
        for number, tile in enumerate(tiles_of(*frame_bgr.shape[1::-1])):
            faces = self._with_new(frame_bgr, self._search.spots(frame_bgr, tile), faces)
            if self.max_faces == 1 and faces and not number:
                break  # a face that the whole picture shows is the nearest
        return faces

    def _with_new(self, frame_bgr: np.ndarray, spots: Iterable[Spot], known: list[Face]) -> list[Face]:
        faces = list(known)
        for box, region in spots:
            if not _among(box, faces):
                face = self.read(frame_bgr, region, passes=3)
                if face and not _among(face.box_xywh, faces):
                    faces.append(face)
        return faces

    def _largest(self, faces: list[Face], idle: Collection[int] = ()) -> list[Face]:
        """As many as may be followed. A newcomer displaces an idle face, or a plainly farther one."""
        by_size = sorted(
            faces, key=lambda face: (face.id in idle, -face.box_xywh[2] * (_NEARER if face.id >= 0 else 1))
        )
        return by_size[: self.max_faces]


def _new_mesh() -> "Mesh":
    from facetop.vision.mesh import Mesh  # slow to import

    return Mesh()


def _read(mesh: "Mesh", frame_bgr: np.ndarray, region: Region, id: int, passes: int) -> Face | None:
    for left in reversed(range(passes)):
        crop_rgb, light = lit_crop(frame_bgr, region)
        if (points := mesh.landmarks(crop_rgb)) is None:
            break
        face = face_in(region, crop_rgb, points, light, id)
        before, region = region, region_of(face.landmarks)
        turn_rad = abs(math.remainder(before.roll_rad - region.roll_rad, math.tau))
        move = math.dist(before[:3], region[:3]) / region.side + turn_rad / 3
        if not left or move < (_JUMP if id >= 0 else _JUMP / 4):
            xy, edge_px = face.landmarks[:, :2], _EDGE * face.box_xywh[2]
            off_frame = ((xy < edge_px) | (xy + edge_px > frame_bgr.shape[1::-1])).any(axis=1)
            return replace(
                face, activations=mesh.activations(), off_frame=off_frame, presence=mesh.presence()
            )
    return None


def _turns_of(face: Face) -> int:
    return round(face.roll_deg / 90) % 4 if abs(face.roll_deg) > _LEANING_DEG else 0


def _among(box: Box, faces: list[Face]) -> bool:
    return any(overlap(box, face.box_xywh) > _SAME_FACE for face in faces)
