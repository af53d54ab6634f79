"""What the player reads from two metres away: the dial, the meters, the clock, the coach's words."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, cast

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.i18n import tr
from facetop.practice.attempt import CLOSE_SCORE
from facetop.practice.session import TICKS_S
from facetop.ui import theme
from facetop.ui.cards import fit_rect
from facetop.ui.photos import draw_photo
from facetop.ui.practice.words import PART_NAMES

_CENTRE = Qt.AlignmentFlag.AlignCenter


def write(painter: QPainter, box: QRectF, text: str, size_px: float, colour: str = theme.INK) -> None:
    """Draw text, centred in `box`."""
    font = painter.font()
    font.setPixelSize(max(1, round(size_px)))
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, _CENTRE, text)


def _colour(score: float) -> QColor:
    return QColor(theme.GREEN if score >= CLOSE_SCORE else theme.YELLOW)


class Dial(QWidget):
    """A round gauge. The match score fills its disc from below, and its ring fills as the grimace is held."""

    def __init__(self) -> None:
        super().__init__()
        self.score: int | None = None
        self.ring = 0.0
        self.setAccessibleName(tr("Likeness"))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(136), theme.px(136))

    def set_values(self, score: int | None, ring: float) -> None:
        """Set the match score, from 0 to 100 or None, and how full the ring is, from 0 to 1."""
        if (score, ring) != (self.score, self.ring):
            self.score, self.ring = score, ring
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the disc filled to the score, the ring of the hold's progress, and the score as a number."""
        thick = theme.px(16)
        circle = fit_rect(QRectF(self.rect()), 1).adjusted(thick / 2, thick / 2, -thick / 2, -thick / 2)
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
            write(painter, circle, "" if self.score is None else str(self.score), circle.height() * 0.36)


class PartMeters(QWidget):
    """A row of bars, one for each part of the face that matters now. The hinted one has a thick edge."""

    def __init__(self) -> None:
        super().__init__()
        self.scores: Mapping[str, float] = {}
        self.marked: str | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(400), theme.px(36))

    def set_scores(self, scores: Mapping[str, float], marked: str | None) -> None:
        """Set each part's score, from 0 to 100, and the part to mark."""
        if (scores, marked) != (self.scores, self.marked):
            self.scores, self.marked = scores, marked
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint a named bar for each part of the face, filled to its score."""
        width = self.width() / max(len(self.scores), 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, part in enumerate(self.scores):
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
        """Show this text, in this colour."""
        if (text, colour) != (self.text, self._colour):
            self.text, self._colour = text, colour
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the text, centred and wrapped, in the largest font that fits."""
        flags = _CENTRE.value | Qt.TextFlag.TextWordWrap.value
        with QPainter(self) as painter:
            font = painter.font()
            for size in (48, 40, 34, 28, 22, 16):
                font.setPixelSize(theme.px(size))
                painter.setFont(font)
                if self.rect().contains(painter.boundingRect(self.rect(), flags, self.text)):
                    break
            painter.setPen(QColor(self._colour))
            painter.drawText(self.rect(), flags, self.text)


class Photo(QWidget):
    """A widget that shows a picture with rounded corners, as large as fits."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def set_image(self, image: QImage) -> None:
        """Show this picture."""
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the picture, if there is one."""
        if not self.image.isNull():
            with QPainter(self) as painter:
                draw_photo(painter, QRectF(self.rect()).adjusted(3, 3, -3, -3), self.image, theme.px(16))


class _Sign(QWidget):
    """Shows one value, and is painted again only when that changes."""

    def __init__(self, width_px: int, height_px: int) -> None:
        super().__init__()
        self._size, self.value = (width_px, height_px), cast(Any, None)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(*map(theme.px, self._size))

    def _set(self, value: object) -> None:
        if value != self.value:
            self.value = value
            self.update()

    def _draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.value is not None:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(theme.INK), theme.px(2)))
                self._draw(painter)


class Clock(_Sign):
    """A countdown widget: the seconds left for a card, in a disc that empties."""

    def __init__(self) -> None:
        super().__init__(112, 112)
        self.setAccessibleName(tr("Seconds left"))

    def set_time(self, left_s: float | None, whole_s: float | None) -> None:
        """Show `left_s` out of `whole_s`. With no `whole_s`, the clock hides."""
        self.setVisible(whole_s is not None)
        self._set(None if left_s is None or not whole_s else (math.ceil(left_s), round(left_s / whole_s, 2)))

    def _draw(self, painter: QPainter) -> None:
        (seconds, share), disc = self.value, QRectF(self.rect()).adjusted(2, 2, -2, -2)
        painter.setBrush(QColor(theme.WHITE))
        painter.drawEllipse(disc)
        painter.setBrush(QColor(theme.RED if seconds <= TICKS_S else theme.BLUE))
        painter.drawPie(disc, 90 * 16, round(360 * 16 * share))
        painter.setBrush(QColor(theme.WHITE))
        painter.drawEllipse(disc.center(), disc.width() / 3.2, disc.width() / 3.2)
        write(painter, disc, str(seconds), disc.height() * 0.34)


class Pips(_Sign):
    """A row of progress dots, one for each card or movement: won, missed, present or still to come."""

    _PITCH_PX = 24

    def __init__(self) -> None:
        super().__init__(0, 28)

    def set_marks(self, marks: Sequence[bool | None], present: int) -> None:
        """Set each dot: True for done well, False for not, None for still to come. `present` is an index."""
        if self._size[0] != len(marks) * self._PITCH_PX:
            self._size = (len(marks) * self._PITCH_PX, 28)
            self.updateGeometry()
        self._set((tuple(marks), present))

    def _draw(self, painter: QPainter) -> None:
        (marks, present), pitch = self.value, theme.px(self._PITCH_PX)
        for n, mark in enumerate(marks):
            waiting = theme.YELLOW if n == present else theme.WHITE
            painter.setBrush(QColor({True: theme.GREEN, False: theme.LINE, None: waiting}[mark]))
            radius = pitch * (0.45 if n == present else 0.33)
            painter.drawEllipse(QPointF((n + 0.5) * pitch, self.height() / 2), radius, radius)


class Tick(_Sign):
    """A round badge that shows a tick once a check has passed, and a question mark until then."""

    def __init__(self) -> None:
        super().__init__(60, 60)

    def set_ticked(self, ticked: bool) -> None:
        """Show the tick, or the question mark."""
        self._set(ticked)

    def _draw(self, painter: QPainter) -> None:
        disc = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        painter.setBrush(QColor(theme.GREEN if self.value else theme.YELLOW))
        painter.drawEllipse(disc)
        write(painter, disc, "✓" if self.value else "?", disc.height() * 0.6)


class Gauge(_Sign):
    """A bar from 0 to 1, perhaps with a mark to aim at."""

    def __init__(self) -> None:
        super().__init__(300, 32)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_level(self, level: float, goal: float | None) -> None:
        """Set the bar's level and the mark's place, each from 0 to 1."""
        self._set((round(level, 2), goal))

    def _draw(self, painter: QPainter) -> None:
        (level, goal), bar = self.value, QRectF(self.rect()).adjusted(4, 5, -4, -5)
        for colour, share in ((theme.WHITE, 1), (theme.TEAL, level)):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(bar.adjusted(0, 0, -bar.width() * (1 - share), 0), 8, 8)
        if goal is not None:
            x = bar.left() + goal * bar.width()
            painter.setPen(QPen(QColor(theme.PURPLE), theme.px(6)))
            painter.drawLine(QPointF(x, 0), QPointF(x, self.height()))
