"""Cutting an upright, evenly bright square round a face."""

import math
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from facetop.vision.face import CROP_PX, Face

MARGIN = 1.5  # crop side over face size, as Face Mesh was trained
_WELL_LIT = 170.0  # a darker face is brightened to this level (of 255)
_MAX_GAIN = 12.0
# Skin's usual red, green and blue. Under any white lamp, green over red and blue over green stay in these
# ranges. A cast that is this far outside them, as a logarithm, is removed entirely.
_SKIN_RGB = np.array((1, 0.74, 0.62))
_WHITE_LIGHT, _FULL_CAST = np.log([(0.5, 0.42), (1.08, 1.12)]), 0.2
_EYE_CORNERS = (33, 263)
_MIDDLE = slice(CROP_PX // 3, 2 * CROP_PX // 3, 4)


class Region(NamedTuple):
    """A rotated square in the frame: its centre and side in pixels, and its angle."""

    x: float
    y: float
    side: float
    roll_rad: float

    def to_frame(self, crop_px: int = CROP_PX) -> np.ndarray:
        """The 2 x 3 matrix that takes a point of the crop to the frame."""
        cos, sin = (self.side / crop_px * turn(self.roll_rad) for turn in (math.cos, math.sin))
        half = crop_px / 2
        return np.array(
            [[cos, -sin, self.x - half * (cos - sin)], [sin, cos, self.y - half * (sin + cos)]], np.float32
        )


def roll_rad(landmarks: np.ndarray) -> float:
    """A face's lean toward a shoulder, from its outer eye corners: radians, clockwise in the picture."""
    dx, dy, _ = (landmarks[_EYE_CORNERS[1]] - landmarks[_EYE_CORNERS[0]]).tolist()
    return math.atan2(dy, dx)


def region_of(landmarks: np.ndarray) -> Region:
    """The square to crop round a face's landmarks, rotated so that the face comes out upright."""
    roll = roll_rad(landmarks)
    cos, sin = math.cos(roll), math.sin(roll)
    upright = np.array([[cos, sin, 0], [-sin, cos, 0]], np.float32) @ landmarks.T
    (left, top), (right, bottom) = upright.min(axis=1).tolist(), upright.max(axis=1).tolist()
    u, v = (left + right) / 2, (top + bottom) / 2
    return Region(u * cos - v * sin, u * sin + v * cos, MARGIN * max(right - left, bottom - top), roll)


def crop_region(frame_bgr: np.ndarray, region: Region, crop_px: int = CROP_PX) -> np.ndarray:
    """The region as a square picture. Large faces are averaged down, so that noise does not alias."""
    matrix = region.to_frame(crop_px)
    if (factor := int(region.side / crop_px / 1.15)) > 1:
        # OpenCV averages whole blocks quickly, and blocks of 2 x 2 most quickly.
        factor = 2 if factor == 3 else factor
        reach = region.side / 2 * (abs(math.cos(region.roll_rad)) + abs(math.sin(region.roll_rad))) + factor
        left, top = max(int(region.x - reach), 0), max(int(region.y - reach), 0)
        part = frame_bgr[top : max(int(region.y + reach), 0), left : max(int(region.x + reach), 0)]
        height, width = (length // factor for length in part.shape[:2])
        if height and width:
            frame_bgr = cv2.resize(
                part[: height * factor, : width * factor], (width, height), interpolation=cv2.INTER_AREA
            )
            matrix[:, 2] -= (left, top)
            matrix /= factor
    matrix[:, 2] += (matrix[:, 0] + matrix[:, 1]) / 2 - 0.5  # OpenCV counts from pixel centres
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(frame_bgr, matrix, (crop_px, crop_px), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def brighten(picture: np.ndarray, sample: np.ndarray) -> tuple[np.ndarray, float]:
    """Brighten a picture until `sample`, a part of it, is well lit.

    Returns it, and the sample's former level.
    """
    levels = np.sort(cv2.cvtColor(sample, cv2.COLOR_RGB2GRAY), axis=None)
    light = float(levels[int(0.85 * len(levels))])
    gain = min(_WELL_LIT / max(light, 1.0), _MAX_GAIN)
    return (cv2.convertScaleAbs(picture, alpha=gain) if gain > 1 else picture), light


def without_colour_cast(crop_rgb: np.ndarray) -> np.ndarray:
    """A face's crop as it would look under white light. One that is lit by such light is left as it is."""
    mean = np.array(cv2.mean(crop_rgb[_MIDDLE, _MIDDLE])[:3]) + 1
    ratios = np.diff(np.log(mean))
    cast = abs(ratios - ratios.clip(*_WHITE_LIGHT)).max()
    if not cast:
        return crop_rgb
    wanted = mean + min(cast / _FULL_CAST, 1) * (mean.max() * _SKIN_RGB - mean)
    # A weak channel is mostly noise, so it is filled up from the strong ones and not amplified.
    filled = np.outer(np.maximum(wanted - mean, 0), mean / (mean @ mean))
    return cv2.transform(crop_rgb, np.diag(np.minimum(wanted / mean, 1)) + filled)


def lit_crop(frame_bgr: np.ndarray, region: Region) -> tuple[np.ndarray, float]:
    """Crop a region as Face Mesh's input: RGB, as under white light, and brightened.

    Returns it, and its former brightness (0 to 255).
    """
    crop_rgb = without_colour_cast(cv2.cvtColor(crop_region(frame_bgr, region), cv2.COLOR_BGR2RGB))
    return brighten(crop_rgb, crop_rgb[_MIDDLE, _MIDDLE])


def face_in(region: Region, crop_rgb: np.ndarray, crop_landmarks: np.ndarray, light: float, id: int) -> Face:
    """Build a `Face` from what Face Mesh found in a crop, mapping its landmarks back to the frame.

    Args:
        region: Where in the frame the crop was cut.
        crop_rgb: The crop.
        crop_landmarks: (478, 3), in pixels of the crop.
        light: The crop's brightness before `brighten`.
        id: The face's id.
    """
    matrix = region.to_frame()
    landmarks = crop_landmarks * np.float32(region.side / CROP_PX)
    landmarks[:, :2] = crop_landmarks[:, :2] @ matrix[:, :2].T + matrix[:, 2]
    x, y, width, height = cv2.boundingRect(np.ascontiguousarray(landmarks[:, :2]))
    roll_deg = math.degrees(roll_rad(landmarks))
    return Face(id, (x, y, width, height), landmarks, crop_rgb, crop_landmarks, roll_deg, light)


def turned(picture: np.ndarray, turns: int) -> np.ndarray:
    """A picture rotated anticlockwise by that many quarter turns."""
    ways = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
    return cv2.rotate(picture, ways[turns]) if turns else picture


def turned_back(face: Face, shape: tuple[int, ...], turns: int) -> Face:
    """Map a face that was found in a `turned` picture of that `shape` back to the original's pixels."""
    if not turns:
        return face
    (x, y, z), (height, width) = face.landmarks.T, shape[:2]
    for _ in range(turns):
        x, y, width, height = height - y, x, height, width
    left, top, across, down = cv2.boundingRect(np.column_stack((x, y)))
    return replace(
        face, landmarks=np.column_stack((x, y, z)), box_xywh=(left, top, across, down), turns=turns
    )


def portrait(frame_bgr: np.ndarray, face: Face, height_px: int = 600) -> np.ndarray:
    """Crop the head with some room round it, 4 wide to 5 high. A tilted head stays tilted."""
    region = region_of(face.landmarks)
    roll, up = face.turns * math.pi / 2, 0.05 * region.side
    middle = region.x + up * math.sin(roll), region.y - up * math.cos(roll)
    square = crop_region(frame_bgr, Region(*middle, 1.15 * region.side, roll), height_px)
    return np.ascontiguousarray(square[:, height_px // 10 : -(height_px // 10)])
