"""The plain data that vision hands to other packages: frames and faces."""

from dataclasses import dataclass, field

import numpy as np

from facetop.vision import activations

CROP_PX = 192  # the side of Face Mesh's input

Box = tuple[int, int, int, int]


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture, as rows of BGR bytes, and its time in a video."""

    frame_bgr: np.ndarray = field(repr=False)
    time_s: float | None = None  # None for a photo
    shrunk: int = 1  # how many pixels of the file, each way, one of `frame_bgr` stands for


@dataclass(frozen=True, eq=False)
class Face:
    """One face in a frame: its `id`, the box round it, and Face Mesh's landmarks."""

    id: int
    box_xywh: Box
    landmarks: np.ndarray = field(repr=False)  # 478 x (x, y, z), in pixels of the frame
    crop_rgb: np.ndarray = field(repr=False)  # the face upright and brightened, CROP_PX square
    crop_landmarks: np.ndarray = field(repr=False)  # the same points, in pixels of the crop
    roll_deg: float
    light: float  # how bright the lit side of the face was before brightening, 0 to 255
    # What Face Mesh computed on its way to the landmarks: see `activations.TENSORS`.
    activations: np.ndarray = field(
        repr=False, default_factory=lambda: np.zeros(activations.SIZE, np.float32)
    )
    # For each landmark, whether it lies outside the frame, where Face Mesh can only guess.
    off_frame: np.ndarray = field(repr=False, default_factory=lambda: np.zeros(478, bool))
    presence: float = 0.0  # Face Mesh's log odds that the crop holds an upright face
    turns: int = 0  # quarter turns, anticlockwise, that set its picture upright; `roll_deg` counts from there


def overlap(a_xywh: Box, b_xywh: Box) -> float:
    """The share of the smaller of two boxes that lies in the other, from 0 to 1."""
    (ax, ay, aw, ah), (bx, by, bw, bh) = a_xywh, b_xywh
    width = min(ax + aw, bx + bw) - max(ax, bx)
    height = min(ay + ah, by + bh) - max(ay, by)
    return max(width, 0) * max(height, 0) / max(min(aw * ah, bw * bh), 1)
