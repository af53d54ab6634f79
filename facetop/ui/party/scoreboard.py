"""The players in turn order, each with a key, a score and a word on what they are doing."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from facetop.party import Seat
from facetop.ui import theme
from facetop.ui.widgets import row, set_tip


class Chip(QAbstractButton):
    def __init__(self, number: int, seat: Seat, key: str) -> None:
        super().__init__()
        self.name, self._key, self._colour = seat.name, key, theme.SEATS[number]
        self.score, self.status, self.lit, self.out = "", "", False, False
        self.setObjectName(f"seat-{number}")
        # Each player has a key of their own instead.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        set_tip(self, seat.name)

    def sizeHint(self) -> QSize:
        return QSize(60, theme.px(78))

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        inner, unit, align = rect.adjusted(7, 4, -7, -3), theme.px(1000) / 1000, Qt.AlignmentFlag
        with QPainter(self) as painter:

            def write(
                text: str, size: int, top: float, height: float, side: Qt.AlignmentFlag, bold: bool = True
            ) -> None:
                font = painter.font()
                font.setPixelSize(theme.px(size))
                font.setBold(bold)
                painter.setFont(font)
                text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(inner.width()))
                painter.drawText(
                    QRectF(inner.left(), inner.top() + top * unit, inner.width(), height * unit),
                    side | align.AlignVCenter,
                    text,
                )

            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.45 if self.out else 1)
            painter.setPen(QPen(QColor(self._colour if self.lit else theme.INK), 4 if self.lit else 2))
            painter.setBrush(QColor(theme.INK if self.lit else self._colour))
            painter.drawRoundedRect(rect, 12, 12)
            painter.setPen(QColor(theme.WHITE if self.lit else theme.INK))
            roomy = inner.width() > theme.px(150)
            write(self.name, 19 if roomy else 15, 0, 22, align.AlignLeft)
            write(self.score, 26, 21, 28, align.AlignRight)
            write(self.status, 13 if roomy else 12, 48, 16, align.AlignLeft, bold=False)
            if self._key:
                cap = QRectF(inner.left(), inner.top() + 24 * unit, 22 * unit, 22 * unit)
                painter.setBrush(QColor(theme.WHITE))
                painter.setPen(QPen(QColor(theme.INK), 1.5))
                painter.drawRoundedRect(cap, 5, 5)
                painter.drawText(cap, align.AlignCenter, self._key)


class Scoreboard(QWidget):
    pressed = Signal(int)

    def __init__(self, seats: Sequence[Seat], keys: bool) -> None:
        super().__init__()
        self.chips = [
            Chip(n, seat, str(n + 1) if keys and not seat.camera else "") for n, seat in enumerate(seats)
        ]
        for number, chip in enumerate(self.chips):
            chip.pressed.connect(lambda number=number: self.pressed.emit(number))
        self.setLayout(row(*((chip, 1) for chip in self.chips), spacing=4))

    def show_seat(self, seat: int, score: int, status: str, *, lit: bool = False, out: bool = False) -> None:
        chip = self.chips[seat]
        if (chip.score, chip.status, chip.lit, chip.out) != (str(score), status, lit, out):
            chip.score, chip.status, chip.lit, chip.out = str(score), status, lit, out
            chip.setAccessibleName(f"{chip.name}, {score}, {status}")
            chip.update()
