"""Making a dim room's pictures fit to look at. The judge has its own way, and never sees these."""

import cv2
import numpy as np

# Highlights darker than this (of 255) are raised to it. Going by the skin would change its tone.
HIGHLIGHT = 190
# Past this a webcam gives more noise than face.
MOST_GAIN = 5.0
_SAMPLES_A_SIDE = 32


def brightened(picture: np.ndarray) -> np.ndarray:
    """Brighten a dim picture for display. A well-lit one comes back as it is."""
    step = max(1, min(picture.shape[:2]) // _SAMPLES_A_SIDE)
    levels = np.sort(picture[::step, ::step, :3].max(axis=2), axis=None)
    # Not the very brightest, which may be a lamp.
    highlight = int(levels[len(levels) * 97 // 100])
    if highlight >= HIGHLIGHT:
        return picture
    return cv2.convertScaleAbs(picture, alpha=min(MOST_GAIN, HIGHLIGHT / max(highlight, 1)))
