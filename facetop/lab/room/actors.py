"""Real people as cut-outs, each with one picture for every face that they can pull."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from scipy.interpolate import griddata

from facetop.deck import standard_deck
from facetop.errors import FacetopError
from facetop.vision import FaceFinder, read_photo

# In a cut-out, the face is FACE_PX wide and the point between the eyes is at EYES_XY.
SIZE, FACE_PX, EYES_XY = (240, 300), 120, (120, 110)
# Face Mesh landmarks: the outer corners of the eyes, and the inner edge of the upper lip.
_EYE_CORNERS, _UPPER_LIP = [33, 263], [78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308]
_EARS = [234, 454]
# How far the jaw drops, in face widths, for the faces that are drawn where a person has no photo of them.
_JAW_DROPS = {"gape": 0.27, "talk": 0.08}
_OTHER_NAMES = {"smiling": "grin"}
_MOUTH_BGR = (28, 22, 48)


@dataclass(frozen=True, eq=False)
class Actor:
    """One real person's face photos, from which a simulated party's video is composed.

    `pictures` has a BGR cut-out for "rest", "talk", and each card that they can make. `depth_px` says how
    far each pixel of a cut-out stands out from the plane of the ears.
    """

    name: str
    pictures: dict[str, np.ndarray]
    depth_px: np.ndarray

    def nearest(self, card: str) -> str:
        """The face of theirs that is most like a standard card's; "rest" if none shares a move with it."""
        deck = standard_deck()
        wanted = deck[card].recipe.moved().items()
        shared = {
            face: len(deck[face].recipe.moved().items() & wanted) for face in self.pictures if face in deck
        }
        best = max(shared, key=shared.__getitem__)
        return card if card in self.pictures else best if shared[best] else "rest"

    def turned(self, picture: np.ndarray, turn_deg: np.ndarray) -> np.ndarray:
        """One of their cut-outs with the head turned (right, down), as seen in a mirror. It is a warp."""
        shift = (np.sin(np.radians(turn_deg)) * (-1, 1)).astype(np.float32)
        grid = source = np.dstack(np.meshgrid(*map(np.arange, SIZE))).astype(np.float32)
        for _ in range(3):
            depth = cv2.remap(self.depth_px, source[..., 0], source[..., 1], cv2.INTER_LINEAR)
            source = grid - depth[..., None] * shift
        return cv2.remap(
            picture, source[..., 0], source[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )


def load_actors(folder: Path, finder: FaceFinder, most: int | None = None) -> list[Actor]:
    """The people of a folder laid out as person/rest.jpg and person/CARD.jpg, up to `most` of them."""
    people = sorted(path for path in folder.iterdir() if path.is_dir())
    return [_load_actor(person, finder) for person in people[:most]]


def _load_actor(person: Path, finder: FaceFinder) -> Actor:
    pictures, scale, points = {}, 1.0, np.zeros((0, 3))
    for path in sorted(person.iterdir(), key=lambda path: path.stem != "rest"):
        photo = read_photo(path)
        if not (faces := finder.find(photo)):
            raise FacetopError(f"{path} shows no face.")
        face = max(faces, key=lambda one: one.box_xywh[2])
        if path.stem == "rest":
            scale = FACE_PX / face.box_xywh[2]
        shift = EYES_XY - scale * face.landmarks[_EYE_CORNERS, :2].mean(axis=0)
        small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        placed = cv2.warpAffine(
            small, np.column_stack([np.eye(2), shift]), SIZE, borderMode=cv2.BORDER_REPLICATE
        )
        pictures[_OTHER_NAMES.get(path.stem, path.stem)] = placed
        if path.stem == "rest":
            points = scale * face.landmarks + (*shift, 0)
    lip = points[_UPPER_LIP, :2]
    drawn = {name: _drop_jaw(pictures["rest"], lip, drop * FACE_PX) for name, drop in _JAW_DROPS.items()}
    return Actor(person.name, drawn | pictures, _depth(points))


def _depth(points: np.ndarray) -> np.ndarray:
    """A smooth relief of the face, from its landmarks."""
    forward_px = points[_EARS, 2].mean() - points[:, 2]
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    return cv2.GaussianBlur(
        griddata(points[:, :2], forward_px, (x, y), fill_value=0).astype(np.float32), (0, 0), 4
    )


def _drop_jaw(rest: np.ndarray, lip: np.ndarray, drop_px: float) -> np.ndarray:
    """The resting picture with all below the lips moved down, and a dark mouth in the gap."""
    y, x = np.mgrid[: SIZE[1], : SIZE[0]].astype(np.float32)
    across = (x - lip[:, 0].mean()) / (np.ptp(lip[:, 0]) / 2)
    below_px = y - np.interp(x, lip[:, 0], lip[:, 1])
    gap_px = drop_px * np.sqrt(np.clip(1 - across**2, 0, 1))
    # Beside the mouth the cheeks stretch, and under the chin the neck takes up the movement.
    jaw_px = drop_px * np.exp(-((across / 3) ** 4)) * np.clip(below_px / (0.45 * FACE_PX), 0, 1)
    moved_px = np.maximum(gap_px, jaw_px) * (below_px > 0) * np.clip(2.6 - below_px / (0.45 * FACE_PX), 0, 1)
    picture = cv2.remap(rest, x, (y - moved_px).astype(np.float32), cv2.INTER_LINEAR)
    mouth = cv2.GaussianBlur(((below_px > 0) & (below_px < gap_px)).astype(np.float32), (0, 0), 0.8)[
        ..., None
    ]
    return (picture + mouth * (np.array(_MOUTH_BGR) - picture)).astype(np.uint8)
