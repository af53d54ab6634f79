"""A result as a picture to share."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from facetop.deck import Card
from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.cards import draw_card, fit_rect

SIDE_PX = 1080
FAN_CARDS = 5
_FAN_DEGREES = 9


def poster(
    player: str, headline: str, detail: str, cards: Sequence[Card], face: QImage | None = None
) -> QImage:
    """Draw a result as a square picture to share.

    Args:
        player: The top line.
        headline: The large line.
        detail: The line under it.
        cards: The first few are shown as a fan.
        face: The player's photo, to show beside the first card in place of the fan.
    """
    image = QImage(SIDE_PX, SIDE_PX, QImage.Format.Format_RGB32)
    image.fill(QColor(theme.PURPLE))
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        _write(painter, player, 40, 60, theme.WHITE)
        _write(painter, headline, 125, 120, theme.YELLOW)
        _write(painter, detail, 300, 40, theme.WHITE)
        _write(painter, "facetop", 975, 56, theme.LILAC)
        if face is not None and cards:
            draw_card(painter, QRectF(90, 400, 432, 540), cards[0], "white")
            painter.fillRect(QRectF(558, 400, 432, 540), QColor(theme.WHITE))
            painter.drawImage(fit_rect(QRectF(574, 416, 400, 508), face.width() / face.height()), face)
        else:
            fan = cards[:FAN_CARDS]
            for index, card in enumerate(fan):
                painter.save()
                painter.translate(SIDE_PX / 2, 1700)
                painter.rotate((index - (len(fan) - 1) / 2) * _FAN_DEGREES)
                draw_card(painter, QRectF(-130, -1220, 260, 325), card, "white")
                painter.restore()
    return image


def _write(painter: QPainter, text: str, top: int, size: int, colour: str) -> None:
    box = QRectF(50, top, SIDE_PX - 100, size * 1.4)
    font = painter.font()
    font.setPixelSize(size)
    painter.setFont(font)
    if (width := painter.fontMetrics().horizontalAdvance(text)) > box.width():
        font.setPixelSize(max(1, int(size * box.width() / width)))
        painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def poster_privacy_notice(cards: Sequence[Card], face: QImage | None = None) -> str:
    """The privacy notice for a saved poster: whether it shows photos of faces."""
    if face is not None or not all(card.is_standard for card in cards):
        return tr("It shows names, and photos of faces.")
    return tr("It shows names, and no photo.")
