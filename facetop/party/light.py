"""Making a dim room's pictures fit to look at. The judge has its own way, and never sees these."""

import cv2
import numpy as np

# Highlights darker than this (of 255) are raised to it. Going by the skin would change its tone.
HIGHLIGHT = 190
# A portrait has no lamp or window in it to burn out.
PORTRAIT_HIGHLIGHT = 240
# Past this a webcam gives more noise than face.
MOST_GAIN = 5.0
_SAMPLES_A_SIDE = 32


def gain_for(picture: np.ndarray, goal: int = HIGHLIGHT) -> float:
    """What a picture must be multiplied by for its highlights to reach `goal`: 1 if they do."""
    step = max(1, min(picture.shape[:2]) // _SAMPLES_A_SIDE)
    levels = np.sort(picture[::step, ::step, :3].max(axis=2), axis=None)
    # Not the very brightest, which may be a lamp.
    highlight = int(levels[len(levels) * 97 // 100])
    return min(max(goal / max(highlight, 1), 1.0), MOST_GAIN)


def brightened(picture: np.ndarray, goal: int = HIGHLIGHT) -> np.ndarray:
    """Brighten a dim picture for display. A well-lit one comes back as it is."""
    gain = gain_for(picture, goal)
    return cv2.convertScaleAbs(picture, alpha=gain) if gain > 1 else picture
