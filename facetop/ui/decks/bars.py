"""A live bar for each card."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from facetop.deck import Card
from facetop.judge import Verdict
from facetop.ui import theme

_ROW_PX, _COLUMNS = 26, 2


class ScoreBars(QWidget):
    """A widget with a live score bar for each card. Of a deck that does not fit, it shows the closest."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, int, bool]] = []  # name, score, and whether the card is won
        self.setMinimumHeight(theme.px(3 * _ROW_PX))

    def sizeHint(self) -> QSize:
        """The preferred size, which has room for four rows."""
        return QSize(theme.px(400), theme.px(4 * _ROW_PX))

    def show_verdict(self, cards: Sequence[Card], verdict: Verdict | None) -> None:
        """Show each card's score in a verdict; with None, empty bars."""
        room = _COLUMNS * max(self.height() // theme.px(_ROW_PX), 1)
        scores = dict(verdict.ranking) if verdict else {}
        shown = (
            cards if len(cards) <= room else sorted(cards, key=lambda card: -scores.get(card.id, 0))[:room]
        )
        rows = [
            (card.name, scores.get(card.id, 0), bool(verdict and verdict.card == card.id)) for card in shown
        ]
        if rows != self.rows:
            self.rows = rows
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the bars in two columns, and tick the card that the face shows."""
        height, width, gap = theme.px(_ROW_PX), self.width() / _COLUMNS, theme.px(2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (name, score, won) in enumerate(self.rows):
                row, column = divmod(place, _COLUMNS)
                box = QRectF(column * width, row * height, width, height).adjusted(gap, gap, -gap, -gap)
                painter.setPen(Qt.PenStyle.NoPen)
                for colour, share in ((theme.WHITE, 1), (theme.GREEN if won else theme.LILAC, score / 100)):
                    painter.setBrush(QColor(colour))
                    painter.drawRoundedRect(
                        QRectF(box.x(), box.y(), share * box.width(), box.height()), 3 * gap, 3 * gap
                    )
                text = box.adjusted(4 * gap, 0, -4 * gap, 0)
                label = self.fontMetrics().elidedText(
                    f"✓ {name}" if won else name, Qt.TextElideMode.ElideRight, int(text.width()) - height
                )
                painter.setPen(QColor(theme.INK))
                painter.drawText(text, Qt.AlignmentFlag.AlignVCenter, label)
                painter.drawText(
                    text, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, str(score)
                )
