"""Image corruptions, to measure how much the judge can bear."""

from collections.abc import Callable

import cv2
import numpy as np


def compressed(picture: np.ndarray, quality: int) -> np.ndarray:
    """The picture after a round trip through JPEG at that quality."""
    jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1]
    decoded = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
    assert decoded is not None
    return decoded


def scaled(picture: np.ndarray, scale: float) -> np.ndarray:
    """The picture shrunk by `scale`. It is never enlarged."""
    return (
        cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else picture
    )


def _dark(picture: np.ndarray, _face_px: int) -> np.ndarray:
    noise = np.random.default_rng(int(picture[::16, ::16].sum())).standard_normal(picture.shape, np.float32)
    return (0.3 * picture.astype(np.float32) + 5 * noise).clip(0, 255).astype(np.uint8)


# The fixed trials of `facetop evaluate --stress`. Each takes a photo and the width of its face.
CORRUPTIONS: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "mirrored": lambda picture, _: cv2.flip(picture, 1),
    "dark": _dark,
    "small": lambda picture, face_px: scaled(picture, 120 / face_px),
    "compressed": lambda picture, _: compressed(picture, 15),
}
