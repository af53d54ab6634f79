"""A line over the days."""

import math
from collections.abc import Sequence
from datetime import date

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.practice import words

_ALIGN = Qt.AlignmentFlag


class DayChart(QWidget):
    """A line chart of one value a day. `top` fixes the scale; without it the scale follows the values."""

    def __init__(self, title: str, colour: str, top: int | None = None) -> None:
        super().__init__()
        self._colour, self._top = QColor(colour), top
        self.points: Sequence[tuple[date, float]] = ()
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(70)

    def set_points(self, points: Sequence[tuple[date, float]]) -> None:
        """Plot these (day, value) pairs, which are in order."""
        self.points = points
        latest = (f"{words.short_date(day)}: {words.decimal(value)}" for day, value in points[-5:])
        self.setAccessibleDescription("; ".join(latest))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the line chart, or a hint if it has no points yet."""
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            font = painter.font()
            font.setPixelSize(theme.px(12))
            painter.setFont(font)
            painter.setPen(QColor(theme.MUTED))
            if self.points:
                self._draw(painter)
            else:
                painter.drawText(self.rect(), _ALIGN.AlignCenter, tr("Match a card to start this chart."))

    def _draw(self, painter: QPainter) -> None:
        plot = QRectF(self.rect()).adjusted(theme.px(30), theme.px(8), -theme.px(8), -theme.px(20))
        top = self._top or 2 * max(1, math.ceil(max(value for _, value in self.points) / 2))
        for value in (0, top // 2, top):
            y = plot.bottom() - plot.height() * value / top
            painter.setPen(QColor(theme.LINE))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(QColor(theme.MUTED))
            box = QRectF(0, y - 20, plot.left() - 5, 40)
            painter.drawText(box, _ALIGN.AlignRight | _ALIGN.AlignVCenter, str(value))
        first, last = self.points[0][0], self.points[-1][0]
        span = (last - first).days
        under = QRectF(plot.left(), plot.bottom() + 4, plot.width(), theme.px(16))
        ends = (
            ((first, _ALIGN.AlignLeft), (last, _ALIGN.AlignRight))
            if span
            else ((first, _ALIGN.AlignHCenter),)
        )
        for day, side in ends:
            painter.drawText(under, side, words.short_date(day))
        dots = [
            QPointF(
                plot.left() + plot.width() * ((day - first).days / span if span else 0.5),
                plot.bottom() - plot.height() * value / top,
            )
            for day, value in self.points
        ]
        painter.setPen(QPen(self._colour, theme.px(2)))
        painter.drawPolyline(dots)
        painter.setBrush(self._colour)
        radius = theme.px(3 if len(dots) < 20 else 1)
        for dot in dots:
            painter.drawEllipse(dot, radius, radius)
