"""The map: a road that winds from one lesson to the next."""

import math
import random
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from facetop.deck import Card
from facetop.ui import theme
from facetop.ui.cards import card_pixmap
from facetop.ui.show.sprites import SMOOTH, WRAPPED, app_font, centred, fitting
from facetop.ui.widgets import Button

COLUMNS, ROW_PX = 5, 140
_GRASS, _TREE, _ROAD, _SHUT = "#c9f0c4", "#7fd190", "#fff1c2", "#b9b3c9"


class Stop(Button):
    """A lesson's button on the map: a character's face, a name, and its stars or a padlock."""

    def __init__(
        self, name: str, card: Card, stars: str, *, is_open: bool, done: bool, following: bool
    ) -> None:
        super().__init__()
        self._name, self._card, self._stars = name, card, stars
        self.open, self.done, self.following = is_open, done, following
        self.setAccessibleName(f"{name} {stars}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def disc(self) -> QRectF:
        """The rectangle of the round picture."""
        size = min(self.width(), self.height()) * 0.62
        return centred(size, size, self.width() / 2, 0.08 * self.height() + size / 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the lesson's round picture and its labels, with a padlock if it is locked."""
        disc, ratio = self.disc, self.devicePixelRatioF()
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            ink = QPen(QColor(theme.INK), theme.px(2.5), j=Qt.PenJoinStyle.RoundJoin)
            painter.setPen(ink)
            if self.following:
                painter.setBrush(QColor(theme.YELLOW))
                reach = [0.62 * disc.width(), 0.53 * disc.width()] * 14
                turns = (n * math.tau / len(reach) for n in range(len(reach)))
                painter.drawPolygon(
                    [
                        disc.center() + QPointF(r * math.cos(a), r * math.sin(a))
                        for r, a in zip(reach, turns, strict=True)
                    ]
                )
            picture = card_pixmap(self._card, "white", round(1.42 * disc.height() * ratio))
            brush = QBrush(picture)
            corner = disc.center() - QPointF(picture.width(), 1.04 * picture.height()) / (2 * ratio)
            brush.setTransform(QTransform.fromTranslate(corner.x(), corner.y()).scale(1 / ratio, 1 / ratio))
            painter.setBrush(brush)
            if self.hasFocus() or self.underMouse():
                painter.setPen(QPen(QColor(theme.FOCUS), theme.px(5)))
            painter.drawEllipse(disc)
            painter.setPen(ink)
            if not self.open:
                _draw_padlock(painter, disc)
            self._draw_signs(painter, disc)

    def _draw_signs(self, painter: QPainter, disc: QRectF) -> None:
        size = min(theme.px(19), self.height() / 8)
        painter.setFont(fitting(self._name, size, self.width() - 1.4 * size, 1)[0])
        width = min(painter.fontMetrics().horizontalAdvance(self._name) + size, self.width() - 4)
        sign = centred(width, 1.6 * size, disc.center().x(), disc.bottom() + 0.9 * size)
        painter.setBrush(
            QColor(theme.YELLOW if self.following else theme.WHITE if self.open else theme.LILAC)
        )
        painter.drawRoundedRect(sign, size / 2, size / 2)
        painter.drawText(sign, WRAPPED, self._name)
        if self._stars and self.open:
            painter.setFont(app_font(0.85 * size))
            badge = centred(painter.fontMetrics().horizontalAdvance(self._stars) + 0.8 * size, 1.4 * size)
            badge.moveCenter(
                QPointF(
                    min(disc.right() + 0.6 * size, self.width() - badge.width() / 2 - 2), disc.top() + size
                )
            )
            painter.setBrush(QColor(theme.GREEN if self.done else theme.WHITE))
            painter.drawRoundedRect(badge, 0.7 * size, 0.7 * size)
            painter.drawText(badge, WRAPPED, self._stars)


def _draw_padlock(painter: QPainter, disc: QRectF) -> None:
    veil, unit, at = QColor(_SHUT), disc.width() / 10, disc.center()
    veil.setAlpha(165)
    painter.setBrush(veil)
    painter.drawEllipse(disc)
    painter.save()
    painter.setPen(QPen(QColor(theme.INK), 0.6 * unit))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(
        centred(2.4 * unit, 3.4 * unit, at.x(), at.y() - 0.5 * unit), 1.2 * unit, 1.2 * unit
    )
    painter.restore()
    painter.setBrush(QColor(theme.YELLOW))
    painter.drawRoundedRect(centred(4 * unit, 2.9 * unit, at.x(), at.y() + 0.8 * unit), unit / 2, unit / 2)


class JourneyMap(QWidget):
    """A widget that lays the lessons out along a winding road."""

    def __init__(self) -> None:
        super().__init__()
        self.stops: list[Stop] = []

    def set_stops(self, stops: list[Stop]) -> None:
        """Replace the lesson buttons on the map."""
        for stop in self.stops:
            stop.hide()
            stop.setObjectName("")
            stop.deleteLater()
        self.stops = stops
        for stop in stops:
            stop.setParent(self)
            stop.show()
        self._place()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Lay the lessons' buttons out again for the new size."""
        self._place()

    def _place(self) -> None:
        """Left to right, then back on the next row."""
        rows, margin = math.ceil(len(self.stops) / COLUMNS), theme.px(14)
        self.setMinimumHeight(rows * theme.px(ROW_PX))
        width = (self.width() - 2 * margin) / COLUMNS
        height = min((self.height() - margin) / max(rows, 1), 1.6 * theme.px(ROW_PX))
        left = margin + max(COLUMNS - len(self.stops), 0) * width / 2
        top = (self.height() - rows * height + margin) / 2
        for n, stop in enumerate(self.stops):
            line, place = divmod(n, COLUMNS)
            place = COLUMNS - 1 - place if line % 2 else place
            stop.setGeometry(QRectF(left + place * width, top + line * height, width, height).toRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the map's background: grass, trees, and the road between the lessons."""
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setPen(QPen(QColor(theme.INK), 2))
            painter.setBrush(QColor(_GRASS))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), theme.px(16), theme.px(16))
            self._draw_trees(painter)
            roads = [(self._road(a, b, n), b.open) for n, (a, b) in enumerate(pairwise(self.stops))]
            for road, is_open in roads:
                painter.strokePath(road, QPen(QColor(theme.INK if is_open else _TREE), theme.px(25)))
                painter.strokePath(road, QPen(QColor(_ROAD if is_open else _GRASS), theme.px(20)))
                if is_open:
                    painter.strokePath(road, QPen(QColor(theme.ORANGE), theme.px(4), Qt.PenStyle.DashLine))

    def _road(self, start: Stop, end: Stop, number: int) -> QPainterPath:
        a, b = (stop.disc.center() + QPointF(stop.pos()) for stop in (start, end))
        road = QPainterPath(a)
        if start.y() == end.y():
            bend = QPointF((b.x() - a.x()) / 2, (-1) ** number * start.height() / 4)
            road.cubicTo(a + bend, b - bend, b)
        else:
            bend = QPointF(math.copysign(0.6 * start.width(), a.x() - self.width() / 2), 0)
            road.cubicTo(a + bend, b + bend, b)
        return road

    def _draw_trees(self, painter: QPainter) -> None:
        lot, unit = random.Random(4), theme.px(11)
        painter.setPen(Qt.PenStyle.NoPen)
        for _ in range(7 * math.ceil(len(self.stops) / COLUMNS) + 14):
            x, y = (lot.uniform(3 * unit, side - 3 * unit) for side in (self.width(), self.height()))
            painter.setBrush(QColor("#b98b5e"))
            painter.drawRect(centred(unit / 2, 1.6 * unit, x, y + unit))
            painter.setBrush(QColor(lot.choice((_TREE, _TREE, "#9bdc8a", theme.PINK))))
            for dx, dy in ((0, -0.7), (-0.6, 0), (0.6, 0)):
                painter.drawEllipse(QPointF(x + dx * unit, y + dy * unit), 0.8 * unit, 0.8 * unit)
