"""A ring on the player's own face, round the part that the hint is about."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from facetop.ui import theme
from facetop.ui.camera import CameraView

# Face Mesh landmarks at the two ends of each ring, and its radii as shares of the distance between them.
_RINGS = {
    "brows": (((70, 107), (336, 300)), 0.68, 0.36),
    "eyes": (((33, 133), (362, 263)), 0.85, 0.55),
    "mouth": (((61, 291),), 0.8, 0.58),
    "head": (((234, 454),), 0.62, 0.8),
}


def draw_mark(painter: QPainter, view: CameraView, landmarks: np.ndarray, part: str) -> None:
    """Draw rings over the camera's picture, round one part of the face that has these landmarks."""
    pairs, wide, high = _RINGS[part]
    for pair in pairs:
        a, b = (view.point(*landmarks[index, :2]) for index in pair)
        span = math.hypot(b.x() - a.x(), b.y() - a.y())
        painter.save()
        painter.translate((a + b) / 2)
        painter.rotate(math.degrees(math.atan2(b.y() - a.y(), b.x() - a.x())))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        # Light on dark, so that it shows on any skin.
        for colour, width in ((theme.INK, 7), (theme.YELLOW, 4)):
            painter.setPen(QPen(QColor(colour), theme.px(width)))
            painter.drawEllipse(QPointF(), span * wide, span * high)
        painter.restore()
