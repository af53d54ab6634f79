"""Up to eight rendered players on a sofa: the demo's face, in other colours. None is a real person."""

from collections.abc import Mapping
from functools import lru_cache

import cv2
import numpy as np

from facetop.judge import demo
from facetop.vision import read_photo

REST = "rest"
NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
# For each: the gain of the skin's blue, green and red, the hair's colour, and the shirt's.
_LOOKS = (
    ((1.0, 1.0, 1.0), (30, 70, 170), (60, 190, 250)),
    ((0.6, 0.66, 0.74), (25, 22, 24), (230, 150, 60)),
    ((1.12, 1.12, 1.08), (90, 190, 225), (110, 180, 50)),
    ((0.74, 0.84, 0.92), (150, 50, 130), (190, 130, 250)),
    ((0.98, 1.04, 1.04), (200, 200, 205), (40, 110, 240)),
    ((0.5, 0.54, 0.64), (170, 150, 20), (235, 235, 235)),
    ((1.1, 1.04, 1.1), (30, 30, 35), (50, 40, 200)),
    ((0.8, 0.92, 0.98), (60, 150, 60), (90, 40, 40)),
)
_WALL_BGR, _SOFA_BGR = (196, 222, 238), (112, 84, 70)


@lru_cache(maxsize=64)
def _actor(actor: int, card: str, step: int, side_px: int) -> tuple[np.ndarray, np.ndarray]:
    """One player's picture, and how opaque it is."""
    picture = read_photo(demo.demo_picture(card, step)).astype(np.float32)
    skin, hair, shirt = (np.array(colour, np.float32) for colour in _LOOKS[actor])
    blue, green, red = cv2.split(picture)
    # The demo's wall is lilac and its shirt violet: nothing of a face is bluer than it is red.
    bluish = cv2.GaussianBlur(np.clip((blue - red + 6) / 22, 0, 1), (0, 0), 1)
    height = np.linspace(0, 1, len(picture), dtype=np.float32)[:, None]
    # But for the whites of the eyes, which touch no edge of the picture.
    _, patches = cv2.connectedComponents((bluish > 0.1).astype(np.uint8))
    bluish = bluish * np.isin(patches, [*patches[0], *patches[-1]])
    wall, cloth = cv2.dilate(bluish * (green > 130), np.ones((3, 3))), bluish * (green <= 130)
    rim = cv2.GaussianBlur(wall, (0, 0), 22)
    hairy = np.clip((125 - red) / 40, 0, 1) * np.clip(rim * 14, 0, 1) * (height < 0.55)
    picture = picture * skin
    picture += hairy[..., None] * (hair * (0.45 + red[..., None] / 160) - picture)
    picture += cloth[..., None] * (shirt - picture)
    small = cv2.resize(
        np.dstack([picture.clip(0, 255), 1 - wall]), (side_px, side_px), interpolation=cv2.INTER_AREA
    )
    small = small[:, ::-1] if actor % 2 else small
    return small[..., :3], small[..., 3:]


@lru_cache(maxsize=2)
def _room(width: int, height: int) -> np.ndarray:
    room = np.full((height, width, 3), _WALL_BGR, np.uint8)
    cv2.rectangle(room, (0, int(0.62 * height)), (width, height), _SOFA_BGR, -1)
    return room


def picture(poses: Mapping[int, tuple[str, int]], size: tuple[int, int] = (1280, 720)) -> np.ndarray:
    """Render a synthetic BGR webcam frame of players on a sofa, left to right as seen mirrored.

    Args:
        poses: For each player's number, a card and how many steps into it their face is.
        size: The frame's width and height.
    """
    width, height = size
    frame = _room(width, height).copy()
    side = int(min(1.3 * width / (len(poses) + 0.3), 0.95 * height))
    for place, (actor, (card, step)) in enumerate(poses.items()):
        pixels, opaque = _actor(actor, card if step else REST, step, side)
        left = int((width - side) / 2 - (place - (len(poses) - 1) / 2) * side / 1.3)
        top = min(height - side, int(0.5 * height - 0.45 * side))
        part = frame[top : top + side, left : left + side]
        part[:] = part + opaque * (pixels - part)
        # The shirt goes on down.
        below = frame[top + side :, left : left + side]
        narrow = opaque[-1:] * (abs(np.linspace(-1, 1, side)) < 0.76)[None, :, None]
        below[:] = below + narrow * (np.array(_LOOKS[actor][2], np.float32) - below)
    return frame


class Troupe:
    """A synthetic webcam video of players on a sofa, whose faces move toward the cards that are asked for.

    Args:
        size: The frame's width and height.
        at_once: Whether a face gets there in one frame, rather than by a step a frame.
    """

    def __init__(self, size: tuple[int, int] = (1280, 720), at_once: bool = False) -> None:
        self._size, self._stride = size, demo.PICTURES_PER_CARD if at_once else 1
        self._poses: dict[int, tuple[str, int]] = {}
        self._last: tuple[object, np.ndarray] | None = None

    def frame(self, shown: Mapping[int, str]) -> np.ndarray:
        """Render the next frame. `shown` gives a card, or "rest", for each player who is in the picture."""
        before, self._poses = self._poses, {}
        for actor, wanted in shown.items():
            card, step = before.get(actor, (REST, 0))
            if step and card != wanted:
                self._poses[actor] = card, max(0, step - self._stride)
            else:
                self._poses[actor] = (
                    wanted,
                    0 if wanted == REST else min(demo.PICTURES_PER_CARD, step + self._stride),
                )
        if not self._last or self._last[0] != list(self._poses.items()):
            self._last = list(self._poses.items()), picture(self._poses, self._size)
        return self._last[1]
