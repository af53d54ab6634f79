"""The track, with its medals and a pawn that hops."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy

from facetop.games import ToutafeView
from facetop.games.toutafe import Medal
from facetop.i18n import gettext_noop, tr
from facetop.ui import theme
from facetop.ui.show import AnimationPainter, Canvas, Show
from facetop.ui.show.animation_painter import BOUNCE, EVEN, Spot
from facetop.ui.show.sprites import app_font

MEDALS = {
    Medal.BRONZE: (gettext_noop("Bronze"), "#dd9a5f"),
    Medal.SILVER: (gettext_noop("Silver"), "#c4ccd8"),
    Medal.GOLD: (gettext_noop("Gold"), theme.YELLOW),
    Medal.PERFECT: (gettext_noop("PERFECT"), theme.PINK),
}
ROW_PX = 24
# The pawn waits for the cry, then takes this long for each square.
HOP_AFTER_S, HOP_S = 0.9, 0.28


class Track(Canvas):
    """Toutafé's score track: its squares, the team's pawn, and where each medal starts.

    The pawn hops to its square from `pawn_before`.

    It has two rows, or one with a `zoom`.
    """

    def __init__(self, show: Show, view: ToutafeView, pawn_before: int, zoom: float) -> None:
        super().__init__(show, self._draw)
        self._view, self._from, self._zoom = view, min(pawn_before, view.pawn), zoom
        self.setAccessibleName(tr("Square {pawn} of {last}", pawn=view.pawn, last=view.medal_squares[-1]))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(200, theme.px(3 * ROW_PX + (2 if self._zoom == 1 else 16)))

    def _square(self, number: int) -> QRectF:
        """From 1. Square 0 is where the pawn starts."""
        view, row_px, gap = self._view, theme.px(ROW_PX), 4
        per_card, cards_a_row = len(view.themes), (view.rounds + 1) // 2 if self._zoom == 1 else view.rounds
        top, height = (0, row_px) if self._zoom == 1 else (row_px, 1.6 * row_px)
        start = height * 0.8
        width = (self.width() - start - gap * cards_a_row) / (cards_a_row * per_card)
        line, place = divmod(number - 1, cards_a_row * per_card)
        if not number:
            return QRectF(0, top + 2, start, height - 4)
        return QRectF(
            start + place * width + place // per_card * gap, top + line * height + 2, width, height - 4
        )

    def _draw(self, animation: AnimationPainter) -> None:
        view, painter, row_px = self._view, animation.painter, theme.px(ROW_PX)
        medals = list(zip(MEDALS.values(), view.medal_squares, strict=True))
        painter.setPen(QPen(QColor(theme.INK), self._zoom))
        for number in range(1, view.medal_squares[-1] + 1):
            painter.setBrush(
                QColor([theme.WHITE, *(colour for (_, colour), first in medals if number >= first)][-1])
            )
            painter.drawRoundedRect(self._square(number), 3, 3)
        painter.setFont(app_font(theme.px(12 if self._zoom == 1 else 15)))
        width = min(self.width() / 4, theme.px(150))
        for n, ((name, colour), first) in enumerate(medals):
            rect = QRectF(self.width() - (4 - n) * width, self.height() - row_px, width, row_px - 2)
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), 9, 9)
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, f"{tr(name)} {first}")
        hops = view.pawn - self._from
        at = self._from + hops * animation.ease(HOP_AFTER_S, hops * HOP_S, EVEN) if hops else view.pawn
        here, there = self._square(math.floor(at)), self._square(math.ceil(at))
        size = here.height() * (0.54 if self._zoom == 1 else 0.7)
        standing = 0.4 if self._zoom > 1 else 0
        lift = QPointF(0, size * (standing + 0.5 * math.sin(math.pi * (at % 1))))
        _draw_pawn(painter, here.center() + (there.center() - here.center()) * (at % 1) - lift, size)


class Trophy(Canvas):
    """The team's medal at the end of a game, with its number of squares on it."""

    def __init__(self, show: Show, view: ToutafeView) -> None:
        super().__init__(show, self._draw)
        self._squares, self._colour = view.pawn, MEDALS[view.medal][1] if view.medal else theme.WHITE
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def _draw(self, animation: AnimationPainter) -> None:
        size = min(self.width() * 0.8, self.height() * 0.6)

        def draw_ribbon(painter: QPainter) -> None:
            painter.setPen(QPen(QColor(theme.INK), 3, j=Qt.PenJoinStyle.RoundJoin))
            for side, colour in ((-size, theme.PURPLE), (size, theme.RED)):
                painter.setBrush(QColor(colour))
                corners = ((0.42, -0.4), (0.12, -0.4), (-0.15, 0.4), (0.15, 0.4))
                painter.drawPolygon([QPointF(x * side, y * size) for x, y in corners])

        x, y = self.width() / 2, self.height() / 2
        animation.place(animation.sprite("ribbon", size, size, draw_ribbon), Spot(x, y - 0.35 * size))
        medal = Spot(
            x, y + 0.25 * size, animation.ease(0.3, 0.6), 20 * (1 - animation.ease(0.3, 1.2, BOUNCE))
        )
        animation.badge(str(self._squares), medal, size, self._colour)


def _draw_pawn(painter: QPainter, at: QPointF, size: float) -> None:
    painter.setBrush(QColor(theme.PURPLE))
    painter.setPen(QPen(QColor(theme.WHITE), max(1, size / 12)))
    painter.drawPolygon([at + QPointF(x * size, y * size) for x, y in ((0, -0.6), (0.75, 1), (-0.75, 1))])
    painter.drawEllipse(at - QPointF(0, size * 0.45), size * 0.5, size * 0.5)
