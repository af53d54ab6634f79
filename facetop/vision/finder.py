"""Finding faces in a photo, and following them through a video."""

import math
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from facetop.vision.crop import MARGIN, Region, brighten, face_in, lit_crop, region_of
from facetop.vision.face import CROP_PX, Box, Face, overlap
from facetop.vision.identity import Roster

MAX_FACES = 8
_SAME_FACE = 0.55  # share of a box inside another, above which the two are one face
_TILE_SHARE = 0.38  # of the long side: a 60 px face in 720p then fills the 24 px that the detector needs
_SEARCH_EVERY_S = 0.1  # while a place is free, one tile is searched this often
_NEARER_EVERY_S = 1.0  # with no place free, how often to look for somebody nearer
_NEARER = 1.4  # times the width of the smallest followed face
_NEAREST = 0.33  # of the frame's height: a face this wide is at the laptop, and nobody comes much nearer
_JUMP = 0.06  # of the crop: past this move since the last frame, the face is cut out and read again
_GAP_S = 1.0  # after a longer gap in the frames, the old positions mean nothing


@cache
def _tiles(width: int, height: int) -> tuple[Box, ...]:
    """The whole picture; the same from twice as far, for close-ups and noise; then overlapping squares."""
    whole = (0, 0, width, height), (-width // 2, -height // 2, 2 * width, 2 * height)
    side = min(max(round(_TILE_SHARE * max(width, height)), 2 * CROP_PX), width, height)
    if max(width, height) <= 2 * CROP_PX or side < CROP_PX // 4:
        return whole

    def starts(length: int) -> list[int]:
        count = math.ceil((length - side) / (0.7 * side)) + 1
        return [round(start) for start in np.linspace(0, length - side, count)]

    return (*whole, *((x, y, side, side) for y in starts(height) for x in starts(width)))


class FaceFinder:
    """Finds faces in photos, or follows them through one video. Close it, or use it in a `with`.

    It is not thread-safe.

    Args:
        max_faces: How many faces to keep, the nearest first.
    """

    def __init__(self, max_faces: int = MAX_FACES) -> None:
        from facetop.vision.mesh import Detector, Mesh  # slow to import

        self.max_faces = max_faces
        self._mesh = Mesh()
        self._detector = Detector()
        self._roster = Roster()
        self._faces: list[Face] = []
        self._shape: tuple[int, ...] = ()
        self._time_s = self._searched_s = -math.inf
        self._tile = 0

    def __enter__(self) -> "FaceFinder":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._mesh.close()
        self._detector.close()

    def forget(self) -> None:
        """Start afresh, as for another video: the next face gets id 0."""
        self._roster, self._faces, self._shape = Roster(), [], ()

    def find(self, photo_bgr: np.ndarray) -> list[Face]:
        """The largest faces of a photo, left to right and numbered so."""
        faces = self._search(photo_bgr, _tiles(*photo_bgr.shape[1::-1]), [])
        faces = sorted(self._largest(faces), key=lambda face: face.box_xywh[0])
        return [replace(face, id=number) for number, face in enumerate(faces)]

    def follow(self, frame_bgr: np.ndarray, time_s: float) -> list[Face]:
        """The faces of the next frame, left to right. Each keeps its id, also after leaving the picture."""
        tiles = _tiles(*frame_bgr.shape[1::-1])
        afresh = frame_bgr.shape != self._shape or not 0 <= time_s - self._time_s < _GAP_S
        faces: list[Face] = []
        lost = False
        for known in [] if afresh else self._faces:
            face = self.read(frame_bgr, region_of(known.landmarks), known.id)
            if face and not self._among(face.box_xywh, faces):
                faces.append(face)
            else:
                lost = True
        if afresh:
            self._searched_s = time_s
            faces = self._search(frame_bgr, tiles, faces)
        elif due := self._tiles_due(tiles, time_s, faces, lost):
            self._searched_s = time_s
            faces = self._search(frame_bgr, due, faces)
        self._shape, self._time_s = frame_bgr.shape, time_s
        self._faces = self._roster.name(self._largest(faces), frame_bgr, time_s)
        return sorted(self._faces, key=lambda face: face.box_xywh[0])

    def read(self, frame_bgr: np.ndarray, region: Region, id: int = -1, passes: int = 2) -> Face | None:
        """The face in a region. It is cut out again, `passes` times at most, until it sits in the middle."""
        face = None
        for _ in range(passes):
            crop_rgb, light = lit_crop(frame_bgr, region)
            points = self._mesh.landmarks(crop_rgb)
            if points is None:
                return None
            face = face_in(region, crop_rgb, points, light, id)
            before, region = region, region_of(face.landmarks)
            move = (
                math.dist(before[:3], region[:3]) / region.side + abs(before.roll_rad - region.roll_rad) / 3
            )
            if move < (_JUMP if id >= 0 else _JUMP / 4):
                break
        return face

    def confidence(self, picture_bgr: np.ndarray) -> float:
        """How sure the detector is, 0 to 1, that a face fills much of the picture."""
        small = cv2.resize(
            picture_bgr,
            None,
            fx=(scale := CROP_PX / max(picture_bgr.shape)),
            fy=scale,
            interpolation=cv2.INTER_AREA,
        )
        return float(self._detector.faces(small[..., ::-1])[:, 8].max(initial=0))

    def _tiles_due(
        self, tiles: tuple[Box, ...], time_s: float, followed: list[Face], lost: bool
    ) -> tuple[Box, ...]:
        waited_s = time_s - self._searched_s
        if len(followed) >= self.max_faces:
            far = any(face.box_xywh[2] < _NEAREST * self._shape[0] for face in followed)
            return tiles[:1] if far and waited_s >= _NEARER_EVERY_S else ()
        if followed and not lost and waited_s < _SEARCH_EVERY_S:
            return ()
        self._tile = (self._tile + 1) % len(tiles)
        return (
            tuple(dict.fromkeys((tiles[0], tiles[self._tile])))
            if lost or not followed
            else (tiles[self._tile],)
        )

    def _search(self, frame_bgr: np.ndarray, tiles: tuple[Box, ...], known: list[Face]) -> list[Face]:
        faces = list(known)
        for tile in tiles:
            for box, region in self._detect(frame_bgr, tile):
                if not self._among(box, faces):
                    face = self.read(frame_bgr, region, passes=3)
                    if face and not self._among(face.box_xywh, faces):
                        faces.append(face)
            if self.max_faces == 1 and faces and tile is tiles[0]:
                break  # a face that the whole picture shows is the nearest
        return faces

    def _detect(self, frame_bgr: np.ndarray, tile: Box) -> list[tuple[Box, Region]]:
        x, y, width, height = tile
        small_rgb = _shrunk_rgb(frame_bgr, tile)
        rows = self._detector.faces(brighten(small_rgb, small_rgb[::4, ::4])[0])
        if not len(rows):  # against a window, the face is in the shadows
            rows = self._detector.faces(cv2.LUT(small_rgb, _SHADOWS)) if _back_lit(small_rgb) else rows
        found = []
        for left, top, w, h, x0, y0, x1, y1 in rows[:, :8] * np.tile((width, height), 4):
            region = Region(
                x + left + w / 2, y + top + h / 2, MARGIN * 1.1 * max(w, h), math.atan2(y1 - y0, x1 - x0)
            )
            found.append(((int(x + left), int(y + top), int(w), int(h)), region))
        return found

    def _largest(self, faces: list[Face]) -> list[Face]:
        """As many as may be followed. A newcomer takes a place only when plainly nearer."""
        by_size = sorted(faces, key=lambda face: -face.box_xywh[2] * (_NEARER if face.id >= 0 else 1))
        return by_size[: self.max_faces]

    @staticmethod
    def _among(box: Box, faces: list[Face]) -> bool:
        return any(overlap(box, face.box_xywh) > _SAME_FACE for face in faces)


_SHADOWS = (255 * (np.arange(256) / 255) ** 0.4).astype(np.uint8)


def _shrunk_rgb(frame_bgr: np.ndarray, tile: Box) -> np.ndarray:
    """A tile at the detector's size. One that is larger than the frame has it in its middle."""
    x, y, width, height = tile
    part = frame_bgr if x < 0 else frame_bgr[y : y + height, x : x + width]
    scale = CROP_PX / max(width, height)
    across, down = (max(round(length * scale), 1) for length in part.shape[1::-1])
    small = cv2.resize(cv2.resize(part, (2 * across, 2 * down)), (across, down), interpolation=cv2.INTER_AREA)
    if x < 0:
        small = cv2.copyMakeBorder(
            small, down // 2, down // 2, across // 2, across // 2, cv2.BORDER_REPLICATE
        )
    return cv2.cvtColor(small, cv2.COLOR_BGR2RGB)


def _back_lit(picture_rgb: np.ndarray) -> bool:
    levels = picture_rgb[::8, ::8, 1]
    return bool((levels < 50).mean() > 0.05 and (levels > 180).mean() > 0.1)
