"""Making a good picture look as a cheap webcam in a living room would take it."""

from dataclasses import dataclass

import cv2
import numpy as np

from facetop.training.corruptions import compressed, scaled

_NOISE = np.random.default_rng(0).standard_normal((640, 640, 3), np.float32)
_COLOURED = 0.1  # share of rooms that are lit by a coloured lamp


@dataclass(frozen=True)
class Webcam:
    """A simulated webcam: its resolution, colour, blur, noise and JPEG quality."""

    scale: float
    gains_bgr: tuple[float, ...]
    gamma: float
    saturation: float
    haze: float  # how far a lamp behind the player lifts the blacks, of 255
    blur_px: float
    noise: float
    quality: int

    @classmethod
    def any(cls, rng: np.random.Generator) -> "Webcam":
        """A random webcam in a random room."""
        dim = rng.random() < 0.35
        level = rng.uniform(0.2, 0.7) if dim else rng.uniform(0.75, 1.3) * (1.5 if rng.random() < 0.15 else 1)
        warmth = rng.normal(0.15, 0.1) if dim else rng.normal(0.03, 0.09)
        light_bgr = np.exp((-warmth, rng.normal(0, 0.03), warmth))
        if rng.random() < _COLOURED:
            light_bgr = rng.permutation((1, rng.uniform(0.1, 1), rng.uniform(0.05, 0.5)))
        return cls(
            scale=1.0 if rng.random() < 0.45 else float(np.exp(rng.uniform(np.log(0.33), np.log(0.9)))),
            gains_bgr=tuple(level * light_bgr),
            gamma=float(np.exp(rng.normal(0, 0.22))),
            saturation=0.0 if rng.random() < 0.06 else rng.uniform(0.6, 1.35),
            haze=level * rng.uniform(0, 90) if rng.random() < 0.2 else 0.0,
            blur_px=rng.uniform(0.4, 1.1),
            noise=rng.uniform(1, 7) if dim else rng.uniform(0, 4),
            quality=int(rng.integers(12, 50) if rng.random() < 0.2 else rng.integers(60, 96)),
        )

    def take(self, picture_bgr: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Degrade a clean picture of up to 512 px with this webcam's blur, colour, noise and compression."""
        picture = scaled(cv2.GaussianBlur(picture_bgr, (5, 5), self.blur_px), self.scale)
        picture = cv2.LUT(picture, (255 * (np.arange(256) / 255) ** self.gamma).astype(np.float32))
        mix = self.saturation * np.eye(3) + (1 - self.saturation) * np.array((0.114, 0.587, 0.299))
        gains = np.array(self.gains_bgr) if self.saturation else np.full(3, self.gains_bgr[1])
        picture = cv2.transform(picture, gains[:, None] * mix * rng.uniform(0.93, 1.07))
        x, y = rng.integers(0, 128, 2)
        noise = _NOISE[y : y + picture.shape[0], x : x + picture.shape[1], : 3 if self.saturation else 1]
        return compressed(
            (picture * (1 - self.haze / 255) + self.haze + self.noise * noise).clip(0, 255).astype(np.uint8),
            self.quality,
        )


def motion_blurred(picture_bgr: np.ndarray, length_px: float, angle_rad: float) -> np.ndarray:
    """The picture as it looks when the head moves that far while the shutter is open."""
    half = int(length_px // 2) + 1
    reach = 8 * length_px * np.array((np.cos(angle_rad), np.sin(angle_rad)))
    ends = (16 * half + np.array([-reach, reach])).round().astype(np.int32)
    streak = cv2.polylines(np.zeros((2 * half + 1,) * 2, np.uint8), [ends], False, (255,), 1, cv2.LINE_AA, 4)
    return cv2.filter2D(picture_bgr, -1, streak / np.float32(streak.sum()))
