"""Pictures that are no cards: drawing one, and saving one."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter, QPainterPath, QPen

from facetop import paths
from facetop.ui import theme
from facetop.ui.cards import fit_rect

if TYPE_CHECKING:
    import numpy as np


def image_of(picture_bgr: "np.ndarray") -> QImage:
    """Copy a BGR array into a QImage that owns its pixels."""
    height, width = picture_bgr.shape[:2]
    data = picture_bgr.tobytes()
    return QImage(data, width, height, 3 * width, QImage.Format.Format_BGR888).copy()


def draw_photo(painter: QPainter, area: QRectF, image: QImage, radius_px: float | None = None) -> None:
    """Paint an image as large as fits `area`, with rounded corners and an edge.

    Without a radius, the corners grow with the picture.
    """
    rect = fit_rect(area, image.width() / image.height())
    radius = radius_px or rect.width() / 16
    outline = QPainterPath()
    outline.addRoundedRect(rect, radius, radius)
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setClipPath(outline)
    painter.drawImage(rect, image)
    painter.setClipping(False)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(theme.INK), 3))
    painter.drawPath(outline)
    painter.restore()


def encode_image(image: QImage, jpeg: bool) -> bytes:
    """The bytes of an image as a JPEG file, or else as a PNG."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, b"JPEG" if jpeg else b"PNG").write(image)
    return bytes(buffer.data().data())


def save_picture(image: QImage, path: Path) -> None:
    """Write an image to a file: JPEG if the name says so, else PNG."""
    paths.write_bytes(path, encode_image(image, path.suffix.lower() in (".jpg", ".jpeg")))
