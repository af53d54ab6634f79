"""The players in turn order, each with a key, a score and a word on what they are doing."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from facetop.party import Seat
from facetop.ui import theme
from facetop.ui.widgets import row, set_tip

_ALIGN = Qt.AlignmentFlag
# The top and the height of each line of a chip.
_NAME, _SCORE, _KEY, _STATUS = (6, 22), (26, 28), (29, 22), (54, 16)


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

    def show_state(self, score: str, status: str, lit: bool, out: bool) -> None:
        if (score, lit, out) != (self.score, self.lit, self.out):
            self.update()
        elif status != self.status:
            # Most of what a tap changes, on all eight chips at once.
            self.update(self._line(*_STATUS).toAlignedRect())
        else:
            return
        self.score, self.status, self.lit, self.out = score, status, lit, out
        self.setAccessibleName(f"{self.name}, {score}, {status}")

    def _line(self, top: int, height: int) -> QRectF:
        return QRectF(theme.px(9), theme.px(top), self.width() - 2 * theme.px(9), theme.px(height))

    def paintEvent(self, event: QPaintEvent) -> None:
        status = self._line(*_STATUS)
        roomy = status.width() > theme.px(150)
        ink = QColor(theme.WHITE if self.lit else theme.INK)
        fill = QColor(theme.INK if self.lit else self._colour)
        with QPainter(self) as painter:
            painter.setOpacity(0.45 if self.out else 1)
            if status.toAlignedRect().contains(event.rect()):
                painter.fillRect(event.rect(), fill)
            else:
                self._draw_rest(painter, fill, ink, roomy)
            painter.setPen(ink)
            # Under the score: under the key, "points" would read as that many.
            _write(painter, status, self.status, 13 if roomy else 12, _ALIGN.AlignRight, bold=False)

    def _draw_rest(self, painter: QPainter, fill: QColor, ink: QColor, roomy: bool) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(self._colour if self.lit else theme.INK), 4 if self.lit else 2))
        painter.setBrush(fill)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(2, 2, -2, -2), 12, 12)
        painter.setPen(ink)
        _write(painter, self._line(*_NAME), self.name, 19 if roomy else 15, _ALIGN.AlignLeft)
        _write(painter, self._line(*_SCORE), self.score, 26, _ALIGN.AlignRight)
        if self._key:
            cap = self._line(*_KEY)
            cap.setWidth(cap.height())
            painter.setBrush(QColor(theme.WHITE))
            painter.setPen(QPen(QColor(theme.INK), 1.5))
            painter.drawRoundedRect(cap, 5, 5)
            _write(painter, cap, self._key, 14, _ALIGN.AlignHCenter)


def _write(
    painter: QPainter, rect: QRectF, text: str, size: int, side: Qt.AlignmentFlag, bold: bool = True
) -> None:
    font = painter.font()
    font.setPixelSize(theme.px(size))
    font.setBold(bold)
    painter.setFont(font)
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
    painter.drawText(rect, side | _ALIGN.AlignVCenter, text)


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
        self.chips[seat].show_state(str(score), status, lit, out)
