"""What the player reads from two metres away: the dial, the part meters, a photo."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.deck import PARTS
from facetop.i18n import tr
from facetop.practice import CLOSE_SCORE
from facetop.ui import theme
from facetop.ui.cards import fitted
from facetop.ui.photos import draw_photo
from facetop.ui.practice.words import PART_NAMES

_CENTRE = Qt.AlignmentFlag.AlignCenter


def write(painter: QPainter, box: QRectF, text: str, size_px: float, colour: str = theme.INK) -> None:
    font = painter.font()
    font.setPixelSize(max(1, round(size_px)))
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, _CENTRE, text)


def _colour(score: float) -> QColor:
    return QColor(theme.GREEN if score >= CLOSE_SCORE else theme.YELLOW)


class Dial(QWidget):
    """Likeness fills the disc from below, and the ring round it fills while the grimace is held."""

    def __init__(self) -> None:
        super().__init__()
        self.score: int | None = None
        self.ring = 0.0
        self.setAccessibleName(tr("Likeness"))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(136), theme.px(136))

    def set_values(self, score: int | None, ring: float) -> None:
        if (score, ring) != (self.score, self.ring):
            self.score, self.ring = score, ring
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        thick = theme.px(16)
        circle = fitted(QRectF(self.rect()), 1).adjusted(thick / 2, thick / 2, -thick / 2, -thick / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            disc = QPainterPath()
            disc.addEllipse(circle)
            painter.fillPath(disc, QColor(theme.WHITE))
            painter.setClipPath(disc)
            score = self.score or 0
            painter.fillRect(circle.adjusted(0, circle.height() * (1 - score / 100), 0, 0), _colour(score))
            painter.setClipping(False)
            painter.strokePath(disc, QPen(QColor(theme.LILAC), thick))
            painter.setPen(QPen(QColor(theme.PURPLE), thick, c=Qt.PenCapStyle.RoundCap))
            if self.ring:
                painter.drawArc(circle, 90 * 16, -round(360 * 16 * self.ring))
            write(painter, circle, "–" if self.score is None else str(self.score), circle.height() * 0.36)


class PartMeters(QWidget):
    """A bar for each part. The one that the hint is about has a thick edge."""

    def __init__(self) -> None:
        super().__init__()
        self.scores: Mapping[str, float] = {}
        self.marked: str | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(400), theme.px(36))

    def set_scores(self, scores: Mapping[str, float], marked: str | None) -> None:
        self.scores, self.marked = scores, marked
        self.setVisible(bool(scores))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = self.width() / len(PARTS)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, part in enumerate(PARTS):
                bar = QRectF(index * width, 0, width, self.height()).adjusted(4, 3, -4, -3)
                shape = QPainterPath()
                shape.addRoundedRect(bar, theme.px(10), theme.px(10))
                score = self.scores.get(part, 0)
                painter.fillPath(shape, QColor(theme.WHITE))
                painter.setClipPath(shape)
                painter.fillRect(bar.adjusted(0, 0, -bar.width() * (1 - score / 100), 0), _colour(score))
                painter.setClipping(False)
                edge = (theme.PURPLE, 5) if part == self.marked else (theme.INK, 2)
                painter.strokePath(shape, QPen(QColor(edge[0]), edge[1]))
                write(
                    painter, bar, tr(PART_NAMES[part]) + (" ✓" if score >= CLOSE_SCORE else ""), theme.px(16)
                )


class Words(QWidget):
    """Large text in a box of fixed size: it shrinks to fit, so that the picture above never jumps."""

    def __init__(self) -> None:
        super().__init__()
        self.text, self._colour = "", theme.INK
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def set_text(self, text: str, colour: str = theme.INK) -> None:
        if (text, colour) != (self.text, self._colour):
            self.text, self._colour = text, colour
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        flags = _CENTRE.value | Qt.TextFlag.TextWordWrap.value
        with QPainter(self) as painter:
            font = painter.font()
            font.setBold(True)
            for size in (48, 40, 34, 28, 22, 16):
                font.setPixelSize(theme.px(size))
                painter.setFont(font)
                if self.rect().contains(painter.boundingRect(self.rect(), flags, self.text)):
                    break
            painter.setPen(QColor(self._colour))
            painter.drawText(self.rect(), flags, self.text)


class Photo(QWidget):
    """A picture with rounded corners, as large as fits."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def set_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.image.isNull():
            with QPainter(self) as painter:
                draw_photo(painter, QRectF(self.rect()).adjusted(3, 3, -3, -3), self.image, theme.px(16))
