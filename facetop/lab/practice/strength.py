"""Whether the drills' strength figure rises through real clips that go from rest to a grimace.

Most clips rest, move in a few frames, and then hold or fade, and no true figure rises at either end. So the
rank correlation with time is given for the rise, and for the whole clip. The rise is found from pixels, not
from the figure: from two frames before the part's picture has made a quarter of its greatest change, to two
after it has made nine tenths.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from tabulate import tabulate

from facetop.judge import Geometry
from facetop.practice.measures import displacement
from facetop.vision import Face, FaceFinder, read_frames

_CLIPS = {
    "brows": "anger brow_furrow brow_raise inner_brow_raise",
    "eyes": "eye_closure",
    "mouth": "chin_raise disgust fear frown joy lip_press lip_pucker lip_suck mouth_open "
    "nose_wrinkle sadness smile smirk surprise upper_lip_raise",
}
# Each part's patch, in distances between the eyes' outer corners from the point between them: half its width,
# its top and its bottom.
_PATCHES = {"brows": (0.6, -0.5, -0.1), "eyes": (0.55, -0.1, 0.1), "mouth": (0.5, 0.45, 1.15)}
_REST_FRAMES, _PATCH_PX = 3, 48
_BEGUN, _RISEN, _MARGIN_FRAMES = 0.25, 0.9, 2


def _patch(frame_bgr: np.ndarray, face: Face, part: str) -> np.ndarray:
    """The part's pixels, placed by the eyes' corners alone."""
    left, right = face.landmarks[[33, 263], :2]
    across, (half, top, bottom) = right - left, _PATCHES[part]
    down = np.array([-across[1], across[0]])
    origin = (left + right) / 2 - half * across + top * down
    warp = np.column_stack([across / _PATCH_PX, down / _PATCH_PX, origin])
    size = (round(2 * half * _PATCH_PX), round((bottom - top) * _PATCH_PX))
    patch = cv2.warpAffine(frame_bgr, warp, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return cv2.GaussianBlur(patch.astype(np.float32), (0, 0), 1.0)


def _rank_correlation(figures: list[float]) -> float:
    return float(np.corrcoef(np.argsort(np.argsort(figures)), np.arange(len(figures)))[0, 1])


def measure(clip: Path, part: str) -> tuple[float, float, int, int]:
    """Test on one clip whether the measured strength of a part's movement rises as the grimace builds.

    Returns its rank correlation with time over the onset and over the whole clip, then the frame count of
    each.
    """
    with FaceFinder(max_faces=1) as finder:
        found = [
            (frame.frame_bgr, finder.follow(frame.frame_bgr, frame.time_s or 0))
            for frame in read_frames(clip)
        ]
    points = [Geometry(faces[0]).points for _, faces in found if faces]
    patches = np.array([_patch(frame, faces[0], part) for frame, faces in found if faces])
    figures = [displacement(one, np.median(points[:_REST_FRAMES], axis=0), part) for one in points]
    change = np.abs(patches - np.median(patches[:_REST_FRAMES], axis=0)).mean(axis=(1, 2, 3))
    risen = int(np.argmax(change >= _RISEN * change.max()))
    begun = max(np.flatnonzero(change[:risen] < _BEGUN * change.max()), default=0) + 1
    rise = figures[max(begun - _MARGIN_FRAMES, 0) : risen + _MARGIN_FRAMES + 1]
    return _rank_correlation(rise), _rank_correlation(figures), len(rise), len(figures)


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-strength` command: test on real clips that a grimace's measured strength rises with it."""
    parser.add_argument("clips", type=Path, help="the folder of Affectiva's clips")
    folder = parser.parse_args(argv).clips
    rows = [
        (name, part, *measure(folder / f"{name}.mp4", part))
        for part, names in _CLIPS.items()
        for name in names.split()
    ]
    headings = ("clip", "part", "rise", "whole clip", "frames of the rise", "frames in all")
    print(tabulate(rows, headings, "plain", floatfmt=".2f"))
    for column, title in enumerate(("Rise", "Whole clip"), start=2):
        values = [float(row[column]) for row in rows]
        print(
            f"{title}: median {median(values):.2f}; "
            f"{sum(value >= 0.8 for value in values)} of {len(rows)} reach 0.8"
        )
