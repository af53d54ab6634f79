"""Making a good picture look as a cheap webcam in a living room would take it."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

_NOISE = np.random.default_rng(0).standard_normal((640, 640, 3), np.float32)


def _jpeg(picture: np.ndarray, quality: int) -> np.ndarray:
    return cv2.imdecode(
        cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1], cv2.IMREAD_COLOR
    )


def _scaled(picture: np.ndarray, scale: float) -> np.ndarray:
    return (
        cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else picture
    )


@dataclass(frozen=True)
class Webcam:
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
        dim = rng.random() < 0.25
        level = rng.uniform(0.2, 0.6) if dim else rng.uniform(0.75, 1.3) * (1.5 if rng.random() < 0.15 else 1)
        warmth = rng.normal(0.03, 0.09)
        return cls(
            scale=1.0 if rng.random() < 0.65 else rng.uniform(0.33, 1),
            gains_bgr=tuple(level * np.exp((-warmth, rng.normal(0, 0.03), warmth))),
            gamma=float(np.exp(rng.normal(0.15, 0.3))),
            saturation=0.0 if rng.random() < 0.1 else rng.uniform(0.7, 1.6),
            haze=level * rng.uniform(0, 90) if rng.random() < 0.2 else 0.0,
            blur_px=rng.uniform(0.4, 1.1),
            noise=rng.uniform(1, 7) if dim else rng.uniform(0, 4),
            quality=int(rng.integers(12, 50) if rng.random() < 0.2 else rng.integers(60, 96)),
        )

    def take(self, picture_bgr: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """For pictures of up to 512 px."""
        picture = _scaled(cv2.GaussianBlur(picture_bgr, (5, 5), self.blur_px), self.scale)
        picture = cv2.LUT(picture, (255 * (np.arange(256) / 255) ** self.gamma).astype(np.float32))
        mix = self.saturation * np.eye(3) + (1 - self.saturation) * np.array((0.114, 0.587, 0.299))
        gains = np.array(self.gains_bgr) if self.saturation else np.full(3, self.gains_bgr[1])
        picture = cv2.transform(picture, gains[:, None] * mix * rng.uniform(0.93, 1.07))
        x, y = rng.integers(0, 128, 2)
        noise = _NOISE[y : y + picture.shape[0], x : x + picture.shape[1], : 3 if self.saturation else 1]
        return _jpeg(
            (picture * (1 - self.haze / 255) + self.haze + self.noise * noise).clip(0, 255).astype(np.uint8),
            self.quality,
        )


def _dark(picture: np.ndarray, _face_px: int) -> np.ndarray:
    noise = np.random.default_rng(int(picture[::16, ::16].sum())).standard_normal(picture.shape, np.float32)
    return (0.3 * picture.astype(np.float32) + 5 * noise).clip(0, 255).astype(np.uint8)


# The fixed trials of `facetop evaluate --stress`. Each takes a photo and the width of its face.
TRIALS: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "mirrored": lambda picture, _: cv2.flip(picture, 1),
    "dark": _dark,
    "small": lambda picture, face_px: _scaled(picture, 120 / face_px),
    "compressed": lambda picture, _: _jpeg(picture, 15),
}
