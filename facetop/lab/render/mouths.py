"""Tips of tongues and pouting lips, drawn on any picture whose landmarks are known.

The 3D head's tongue always hangs over the lower lip, and its lips never turn out.
"""

import cv2
import numpy as np

from facetop.lab.render.looks import INNER_LIPS, OUTER_LIPS, mask_of

_CHIN = [397, 152, 172]
_HALF_TURN = np.linspace(0, np.pi, 16)[:, None]


def with_tongue_tip(picture_bgr: np.ndarray, landmarks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The picture with the tip of a tongue that rests on the lower lip. The upper teeth may stay in view."""
    points, picture = landmarks[:, :2], picture_bgr.astype(np.float32)
    across = points[308] - points[78]
    top = points[13] + (points[14] - points[13]) * max(rng.uniform(-0.2, 0.5), 0)
    down = points[14] + (points[17] - points[14]) * rng.uniform(0, 0.8) - top
    half, aside = across * rng.uniform(0.38, 0.52), across * rng.normal(0, 0.08)
    tip = top + 0.4 * down + np.cos(_HALF_TURN) * half + np.sin(_HALF_TURN) * (0.6 * down + aside)
    tongue = mask_of(picture.shape, np.vstack([top - 0.9 * half, top + 0.9 * half, tip]))
    tongue *= mask_of(picture.shape, points[[*INNER_LIPS[:11], *_CHIN]])  # the upper lip is in front
    curve_px = rng.uniform(0.03, 0.1) * float(np.linalg.norm(across))
    picture = _with_flesh(picture, tongue, _pink(picture, points, rng), curve_px, rng)
    return picture.clip(0, 255).astype(np.uint8)


def with_pout(picture_bgr: np.ndarray, landmarks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The picture of a kiss whose lips are turned out, and show their pink inside."""
    points, picture = landmarks[:, :2], picture_bgr.astype(np.float32)
    half, parting = (points[291] - points[61]) * rng.uniform(0.25, 0.45), (points[13] + points[14]) / 2
    lips = [(points[17] - parting) * rng.uniform(0.9, 1.6), (points[0] - parting) * rng.uniform(0.6, 1.3)]
    colour = _pink(picture, points, rng)
    for outwards in lips[: rng.integers(1, 3)]:
        lip = mask_of(picture.shape, parting + np.cos(_HALF_TURN) * half + np.sin(_HALF_TURN) * outwards)
        picture = _with_flesh(
            picture, lip * rng.uniform(0.6, 1), colour, 0.15 * float(np.linalg.norm(half)), rng
        )
    return picture.clip(0, 255).astype(np.uint8)


def _pink(picture: np.ndarray, points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A colour between the lips' own and a bright pink."""
    lips = mask_of(picture.shape, points[OUTER_LIPS], points[INNER_LIPS])
    lip_bgr = np.array(cv2.mean(picture, lips.astype(np.uint8))[:3])
    pink_bgr = lip_bgr.max() * np.array((green := rng.uniform(0.5, 0.75), green, 1)) * rng.uniform(1, 1.35)
    return lip_bgr + rng.uniform(0.3, 1) * (pink_bgr - lip_bgr)


def _with_flesh(
    picture: np.ndarray, mask: np.ndarray, colour: np.ndarray, curve_px: float, rng: np.random.Generator
) -> np.ndarray:
    """Paint a mottled shape that darkens over `curve_px` toward its edge, and casts a shadow."""
    from_edge_px = cv2.distanceTransform((mask > 0.5).astype(np.uint8), cv2.DIST_L2, 3)
    shade = 1 - rng.uniform(0.15, 0.5) * np.exp(-from_edge_px / curve_px)
    shade *= cv2.resize(rng.normal(1, 0.04, (40, 40)), picture.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    shadow = cv2.GaussianBlur(np.roll(mask, 2, axis=0), (0, 0), 1.5)
    picture = (picture * (1 - rng.uniform(0, 0.45) * shadow[..., None])).astype(np.float32)
    opacity = cv2.GaussianBlur(mask.astype(np.float32), (0, 0), 0.9)
    return cv2.blendLinear((colour * shade[..., None]).astype(np.float32), picture, opacity, 1 - opacity)
