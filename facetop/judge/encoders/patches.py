"""The first encoder: the shape of a face, and the edges and tones of small patches of its picture.

It is released, so its numbers may never change. tests/judge/test_golden.py pins them.
"""

import cv2
import numpy as np

from facetop.judge.geometry import Geometry
from facetop.vision import Face

# Face Mesh landmarks, as (picture's left, picture's right) pairs. One on the middle line pairs with itself.
_BROWS = (
    (70, 300),
    (63, 293),
    (105, 334),
    (66, 296),
    (107, 336),
    (46, 276),
    (53, 283),
    (52, 282),
    (65, 295),
    (55, 285),
)
_LIDS = (
    *((33, 263), (133, 362), (160, 387), (159, 386), (158, 385), (157, 384), (161, 388), (144, 373)),
    *((145, 374), (153, 380), (154, 381), (163, 390), (468, 473), (27, 257), (23, 253)),
)
_NOSE = ((4, 4), (2, 2), (98, 327), (64, 294), (129, 358), (209, 429), (205, 425), (50, 280), (203, 423))
_LIPS = (
    *((61, 291), (40, 270), (39, 269), (37, 267), (91, 321), (181, 405), (84, 314), (78, 308), (81, 311)),
    *((178, 402), (0, 0), (13, 13), (14, 14), (17, 17)),
)
_JAW = ((18, 18), (152, 152), (207, 427), (212, 432), (192, 416), (172, 397), (132, 361), (150, 379))
_TEMPLES = ((234, 454), (127, 356))
PAIRS = (*_BROWS, *_LIDS, *_NOSE, *_LIPS, *_JAW, *_TEMPLES)


def _mean(*points: int) -> np.ndarray:
    row = np.zeros(478, np.float32)
    np.add.at(row, list(points), 1 / len(points))
    return row


def _from(pairs: tuple[tuple[int, int], ...], origins: tuple[np.ndarray, np.ndarray]) -> list[np.ndarray]:
    return [
        _mean(point) - origin
        for pair in pairs
        for point, origin in zip(dict.fromkeys(pair), origins, strict=False)
    ]


_EYES = (_mean(33, 133), _mean(263, 362))
_BRIDGE = _mean(33, 133, 263, 362)
_MOUTH = _mean(61, 291, 13, 14)
_ANCHORS = np.array(
    [
        *_EYES,
        _BRIDGE,
        _mean(13, 0, 61, 291, 14),
        _mean(291) - _mean(61),
        _mean(17) - _mean(0),
        _mean(0, 17),
    ]
)
_SHAPES = {
    "brow_shape": [*_from(_BROWS, _EYES), _mean(336) - _mean(107), _mean(285) - _mean(55)],
    "lid_shape": [
        *_from(_LIDS, _EYES),
        *(_mean(a) - _mean(b) for a, b in ((145, 159), (374, 386), (153, 158), (380, 385))),
    ],
    "nose_shape": _from(_NOSE, (_BRIDGE, _BRIDGE)),
    "mouth_shape": [
        _mean(14) - _mean(13),
        _mean(291) - _mean(61),
        _mean(61, 291) - _mean(13, 14),
        _mean(13) - _mean(0),
        _mean(17) - _mean(14),
        _mean(0) - _mean(2),
        _MOUTH - _BRIDGE,
        *_from(_LIPS, (_MOUTH, _MOUTH)),
        *_from(_JAW, (_BRIDGE, _BRIDGE)),
    ],
}
_MEASURES = np.vstack([_ANCHORS, *(np.array(rows) for rows in _SHAPES.values())])
_USED = np.flatnonzero(abs(_MEASURES).sum(axis=0))
_MEASURES = np.ascontiguousarray(_MEASURES[:, _USED])

# Three patches, one above the other, in cells of 8 px: brows and nose, the two eyes, mouth and cheeks.
_CELL, _COLUMNS = 8, 8
_ROWS = {"upper": 6, "eyes": 3, "lower": 7}
_TURNS = np.radians(np.arange(4) * 45)
_DIRECTIONS = np.column_stack((np.cos(_TURNS), np.sin(_TURNS))).astype(np.float32)
_LIP_GRID = (8, 12)
_SIZES = {
    "roll": 1,
    "pose": 2,
    **{name: 2 * len(rows) for name, rows in _SHAPES.items()},
    **{f"{name}_edges": rows * _COLUMNS * 8 for name, rows in _ROWS.items()},
    "eye_tones": 4 * 32,
    "lip_tones": 2 * _LIP_GRID[0] * _LIP_GRID[1],
}
_ENDS = np.cumsum(list(_SIZES.values()))
BLOCKS = {name: np.arange(end - size, end) for (name, size), end in zip(_SIZES.items(), _ENDS, strict=True)}
SIZE = int(_ENDS[-1])
ROLL = int(BLOCKS["roll"][0])
LID_GAPS = BLOCKS["lid_shape"][-7::2]
_LOG = np.log(np.arange(256, dtype=np.float32) + 25)
_LOG_STEPS = 100  # of a byte, for each unit of the logarithm
_LOG_BYTES = np.round((_LOG - _LOG[0]) * _LOG_STEPS).astype(np.uint8)
_MEAN_OF_4 = np.full((1, 4), 0.25, np.float32)
_LIGHT_AND_RED = np.array([[0.3, 0.6, 0.1], [1, -1, 0]], np.float32)


def _patch(
    picture: np.ndarray, centre: np.ndarray, step_x: np.ndarray, step_y: np.ndarray, size: tuple[int, int]
) -> np.ndarray:
    (x, y), (ax, ay), (bx, by) = centre.tolist(), step_x.tolist(), step_y.tolist()
    u, v = (size[0] - 1) / 2, (size[1] - 1) / 2
    matrix = np.array([[ax, bx, x - 0.5 - u * ax - v * bx], [ay, by, y - 0.5 - u * ay - v * by]])
    return cv2.warpAffine(
        picture, matrix, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE
    )


def _edges(tones: np.ndarray) -> np.ndarray:
    """For each cell, how much it brightens in each of 8 directions, beside the cells round it."""
    along = cv2.transform(cv2.merge(cv2.spatialGradient(tones)), _DIRECTIONS)
    net, gross = _cells(along), _cells(np.abs(along))
    strength = cv2.blur(cv2.transform(gross, _MEAN_OF_4), (3, 3))[..., None] + 0.08 * _LOG_STEPS
    return np.sqrt(np.maximum(np.concatenate((gross + net, gross - net), axis=2), 0) / strength)


def _cells(picture: np.ndarray) -> np.ndarray:
    """Means of 8 x 8 pixels. Halving three times is OpenCV's quick way there."""
    for _ in range(3):
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return picture.astype(np.float32)


def encode(face: Face, geometry: Geometry) -> np.ndarray:
    """A face's shape, edge and tone features, (SIZE,).

    Lengths are in widths of the face, and angles in radians.
    """
    vectors = _MEASURES @ face.crop_landmarks[_USED]
    width, across = geometry.width_px, geometry.across
    shape = geometry.flatten(vectors[len(_ANCHORS) :])

    left, right, bridge, mouth, lips_across, lips_down, lips = vectors[: len(_ANCHORS), :2]
    x, y = across[:2] * width, np.array((-across[1], across[0])) * width
    sharp = cv2.cvtColor(face.crop_rgb, cv2.COLOR_RGB2GRAY)
    grey = cv2.blur(sharp, (3, 3))
    eyes = [_patch(sharp, eye, x / 80, y / 80, (32, 24)) for eye in (left, right)]
    patches = (
        _patch(grey, bridge - 0.03 * y, x / 56, y / 54, (64, 48)),
        cv2.hconcat(eyes),
        _patch(grey, mouth, x / 54, y / 56, (64, 56)),
    )
    # On a log scale, a dark and a pale skin, or a dim and a bright room, give the same slopes.
    tones = cv2.LUT(cv2.vconcat(patches), _LOG_BYTES)
    eye_tones = cv2.resize(tones[56:64], (32, 4), interpolation=cv2.INTER_AREA).reshape(4, 2, 16)
    eye_tones = (eye_tones - eye_tones.sum(axis=(0, 2), keepdims=True) / 64) / _LOG_STEPS

    # This grid stretches with the lips and reaches below them, where a tongue hangs.
    size = (2 * _LIP_GRID[0], 2 * _LIP_GRID[1])
    lip_rgb = _patch(
        face.crop_rgb,
        lips + 0.07 * y,
        (lips_across + 0.1 * x) / size[0],
        (lips_down + 0.26 * y) / size[1],
        size,
    )
    lip_tones: np.ndarray = cv2.transform(
        _LOG[cv2.resize(lip_rgb, _LIP_GRID, interpolation=cv2.INTER_AREA)], _LIGHT_AND_RED
    )
    lip_tones -= lip_tones[[0, -1]].sum(axis=(0, 1)) / (2 * _LIP_GRID[0])

    pose = np.array((geometry.roll_rad, geometry.yaw, geometry.pitch))
    blocks = (pose, shape, _edges(tones), eye_tones, lip_tones)
    features = np.concatenate([block.ravel() for block in blocks], dtype=np.float32)
    # How far a lid slides sideways says nothing.
    # In its place, the gap's logarithm makes a wink a plain difference.
    features[LID_GAPS - 1] = np.log(np.maximum(features[LID_GAPS], 0) + 0.012)
    return features
