"""Frozen faces and close-ups."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.deck import Card
from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.cards import CardPicture
from facetop.ui.photos import draw_photo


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
