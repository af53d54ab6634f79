"""The tip of a tongue, drawn between the parted lips of any picture whose landmarks are known.

The 3D head's tongue always hangs over the lower lip. Many people show only this much.
"""

import cv2
import numpy as np

from facetop.lab.render.looks import INNER_LIPS, OUTER_LIPS, mask_of

_CHIN = [397, 152, 172]


def with_tongue_tip(picture_bgr: np.ndarray, landmarks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The picture with a tongue that fills the gap of the lips, and rests on the lower one."""
    points, picture = landmarks[:, :2], picture_bgr.astype(np.float32)
    across = points[308] - points[78]
    top = points[13] + (points[14] - points[13]) * max(rng.uniform(-0.35, 0.35), 0)
    down = points[14] + (points[17] - points[14]) * rng.uniform(0, 0.6) - top
    half, aside = across * rng.uniform(0.38, 0.52), across * rng.normal(0, 0.08)
    turns = np.linspace(0, np.pi, 16)[:, None]
    tip = top + 0.35 * down + np.cos(turns) * half + np.sin(turns) * (0.65 * down + aside)
    tongue = mask_of(picture.shape, np.vstack([top - half, top + half, tip]))
    tongue *= mask_of(picture.shape, points[[*INNER_LIPS[:11], *_CHIN]])  # the upper lip is in front

    lips = mask_of(picture.shape, points[OUTER_LIPS], points[INNER_LIPS])
    lip_bgr = np.array(cv2.mean(picture, lips.astype(np.uint8))[:3])
    pink_bgr = lip_bgr.max() * np.array((green := rng.uniform(0.5, 0.75), green, 1)) * rng.uniform(1, 1.35)
    colour = lip_bgr + rng.uniform(0.3, 1) * (pink_bgr - lip_bgr)
    from_edge_px = cv2.distanceTransform((tongue > 0.5).astype(np.uint8), cv2.DIST_L2, 3)
    curve_px = rng.uniform(0.03, 0.1) * np.linalg.norm(across)
    shade = 1 - rng.uniform(0.15, 0.5) * np.exp(-from_edge_px / curve_px)
    shade *= cv2.resize(rng.normal(1, 0.04, (40, 40)), picture.shape[1::-1], interpolation=cv2.INTER_CUBIC)

    shadow = cv2.GaussianBlur(np.roll(tongue, 2, axis=0), (0, 0), 1.5)
    picture *= 1 - rng.uniform(0, 0.45) * shadow[..., None]
    painted, opacity = (colour * shade[..., None]).astype(np.float32), cv2.GaussianBlur(tongue, (0, 0), 0.9)
    return cv2.blendLinear(painted, picture, opacity, 1 - opacity).clip(0, 255).astype(np.uint8)
