"""Cutting cards out of a photo of a table."""

import cv2
import numpy as np

_WORK_PX = 1600
_CARD_PX = 640  # the long side of a cut-out card
_SMALLEST, _LARGEST = 0.002, 0.3  # a card's share of the photo
_MOST_OBLONG = 2.2
_SIZES = 2.0  # how far a card's area may be from the others', as a factor, in a slanted photo
_BORDER = 0.06  # of each side: the card's printed frame, which is cut away
_HUES = {"red": 0, "yellow": 26, "green": 62, "blue": 106}  # on OpenCV's circle of 180
_VIVID = 90  # saturation and value, of 255, from which a pixel has a colour


def cut_cards(photo_bgr: np.ndarray) -> list[np.ndarray]:
    """Find the cards in a photo of a table, and return each one seen square on, in reading order.

    Cards must not touch, and may lie any way up.
    """
    scale = min(_WORK_PX / max(photo_bgr.shape[:2]), 1)
    small = cv2.GaussianBlur(
        cv2.resize(photo_bgr, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), (5, 5), 0
    )
    # A plain table and a grainy one need different thresholds: keep whichever shows the most cards.
    quads = max((_quads(small, low) for low in (20, 50, 110)), key=len)
    if not quads:
        return []
    row_height = float(np.median([np.ptp(quad[:, 1]) for quad in quads]))
    quads.sort(key=lambda quad: quad[:, 1].mean())
    rows = np.cumsum(np.diff([quad[:, 1].mean() for quad in quads], prepend=0) > row_height / 2)
    ordered = sorted(zip(rows.tolist(), quads, strict=True), key=lambda pair: (pair[0], pair[1][:, 0].mean()))
    return [_flattened(photo_bgr, quad / np.float32(scale)) for _, quad in ordered]


def background_of(card_bgr: np.ndarray) -> str | None:
    """Detect the background colour in an upright photo of a card; None if no one colour dominates."""
    height, width = card_bgr.shape[:2]
    sides = np.hstack([card_bgr[: height // 2, : width // 8], card_bgr[: height // 2, -(width // 8) :]])
    hue, saturation, value = cv2.cvtColor(sides, cv2.COLOR_BGR2HSV).reshape(-1, 3).T.astype(int)
    hues = hue[(saturation > _VIVID) & (value > _VIVID)]
    nearest = abs((hues[:, None] - list(_HUES.values()) + 90) % 180 - 90).argmin(axis=1)
    votes = np.bincount(nearest, minlength=len(_HUES))
    return list(_HUES)[votes.argmax()] if votes.max() > len(hue) / 2 else None


def _quads(picture: np.ndarray, threshold: int) -> list[np.ndarray]:
    edges = cv2.dilate(cv2.Canny(picture, threshold, 2.5 * threshold), np.ones((3, 3), np.uint8))
    found: list[np.ndarray] = []
    for contour in sorted(
        cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea, reverse=True
    ):
        area = cv2.contourArea(contour)
        if not _SMALLEST < area / edges.size < _LARGEST:
            continue
        hull = cv2.convexHull(contour)
        if len(hull) < 4:
            continue
        quad = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
        sides = cv2.minAreaRect(quad)[1]
        inside = any(cv2.pointPolygonTest(other, quad.mean(axis=0).tolist(), False) > 0 for other in found)
        if (
            len(quad) == 4
            and area > 0.9 * cv2.contourArea(quad)
            and max(sides) < _MOST_OBLONG * min(sides)
            and not inside
        ):
            found.append(quad)
    usual = np.median([cv2.contourArea(quad) for quad in found]) if found else 0
    return [quad for quad in found if usual / _SIZES < cv2.contourArea(quad) < usual * _SIZES]


def _flattened(photo_bgr: np.ndarray, quad: np.ndarray) -> np.ndarray:
    x, y = (quad - quad.mean(axis=0)).T
    corners = quad[np.argsort(np.arctan2(y, x))]  # clockwise, from the top left
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    width, height = (
        round(_CARD_PX * side / max(top + bottom, left + right)) for side in (top + bottom, left + right)
    )
    flat = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    flat += (flat - flat.mean(axis=0)) * np.float32(2 * _BORDER / (1 - 2 * _BORDER))
    return cv2.warpPerspective(
        photo_bgr, cv2.getPerspectiveTransform(corners, flat), (width, height), flags=cv2.INTER_CUBIC
    )
