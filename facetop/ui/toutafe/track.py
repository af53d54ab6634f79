"""The track, with its pawn and medals."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.games import ToutafeView
from facetop.i18n import later, tr
from facetop.ui import theme

MEDALS = {
    "bronze": (later("Bronze"), "#dd9a5f"),
    "silver": (later("Silver"), "#c4ccd8"),
    "gold": (later("Gold"), theme.YELLOW),
    "perfect": (later("PERFECT"), theme.PINK),
}
ROW_PX = 24


class Track(QWidget):
    """Two rows of squares, grouped by track card, then the medals and where they start."""

    def __init__(self, view: ToutafeView) -> None:
        super().__init__()
        self._view = view
        self.setAccessibleName(tr("Square {pawn} of {last}", pawn=view.pawn, last=view.medal_squares[-1]))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(200, theme.px(3 * ROW_PX + 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        view, height = self._view, theme.px(ROW_PX)
        per_card, cards_a_row = len(view.themes), (view.rounds + 1) // 2
        start, gap = height * 0.8, 4
        width = (self.width() - start - gap * cards_a_row) / (cards_a_row * per_card)
        medals = list(zip(MEDALS.values(), view.medal_squares, strict=True))
        pawn = QPointF(start / 2, height / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.INK), 1))
            for square in range(view.medal_squares[-1]):
                line, place = divmod(square, cards_a_row * per_card)
                rect = QRectF(
                    start + place * width + place // per_card * gap, line * height + 2, width, height - 4
                )
                colours = [theme.WHITE, *(colour for (_, colour), first in medals if square + 1 >= first)]
                painter.setBrush(QColor(colours[-1]))
                painter.drawRoundedRect(rect, 3, 3)
                if square + 1 == view.pawn:
                    pawn = rect.center()
            font = painter.font()
            font.setPixelSize(theme.px(12))
            painter.setFont(font)
            for n, ((name, colour), first) in enumerate(medals):
                rect = QRectF(n * self.width() / 4, 2 * height + 2, self.width() / 4, height - 2).adjusted(
                    1, 1, -1, -1
                )
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(rect, 9, 9)
                painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, f"{tr(name)} {first}")
            painter.setBrush(QColor(theme.PURPLE))
            painter.setPen(QPen(QColor(theme.WHITE), 1))
            size = height * 0.45
            painter.drawPolygon(
                [pawn + QPointF(x * size, y * size) for x, y in ((0, -0.6), (0.75, 1), (-0.75, 1))]
            )
            painter.drawEllipse(pawn - QPointF(0, size * 0.45), size * 0.5, size * 0.5)
