"""Frozen faces and close-ups."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.deck import Card
from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.cards import CardPicture, fitted

if TYPE_CHECKING:
    import numpy as np


def image_of(picture_bgr: "np.ndarray") -> QImage:
    height, width = picture_bgr.shape[:2]
    data = picture_bgr.tobytes()
    return QImage(data, width, height, 3 * width, QImage.Format.Format_BGR888).copy()


def face_of(card: Card, seat: int) -> QImage:
    """The face that a camera's seat pulls, as a character of its own.

    A photo cannot be drawn again, so it shows close up, and grey to hide the background.
    """
    if card.photo is None:
        from facetop.deck.art import stand_in  # it loads Pillow, which only this needs

        return stand_in(card.recipe, f"camera-{seat}").toqimage().copy()
    image = QImage.fromData(card.picture("white"))
    width, height = image.width(), image.height()
    middle = QRect(int(width * 0.22), int(height * 0.3), int(width * 0.56), int(height * 0.54))
    return image.copy(middle).convertToFormat(QImage.Format.Format_Grayscale8)


def draw_photo(painter: QPainter, area: QRectF, image: QImage) -> None:
    rect = fitted(area, image.width() / image.height())
    outline = QPainterPath()
    outline.addRoundedRect(rect, rect.width() / 16, rect.width() / 16)
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setClipPath(outline)
    painter.drawImage(rect, image)
    painter.setClipping(False)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(theme.INK), 3))
    painter.drawPath(outline)
    painter.restore()


class CloseUp(CardPicture):
    """The card under the pointer, large enough to read."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.card:
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.MUTED))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.rect(), flags, tr("Point at a card to see it larger."))


class Photo(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(250))

    def show_image(self, image: QImage | None) -> None:
        self.image = image
        self.setVisible(image is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image is not None:
            with QPainter(self) as painter:
                draw_photo(painter, QRectF(self.rect()).adjusted(3, 3, -3, -3), self.image)
