"""Letter tiles to click, drag or type."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from facetop.games.letters import plain_letters
from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.show import AnimationPainter, Canvas, Show
from facetop.ui.show.sprites import app_font, centred

TILE_HEIGHT_PX = 50
# From one letter of a word's reveal to the next.
LETTER_S = 0.16


def draw_tile(painter: QPainter, rect: QRectF, letter: str, vowels: str) -> None:
    """Paint one letter tile: yellow if the letter is among `vowels`, else blue."""
    painter.setPen(QPen(QColor(theme.INK), 2))
    painter.setBrush(QColor(theme.YELLOW if letter in vowels else theme.BLUE))
    painter.drawRoundedRect(rect, rect.height() / 7, rect.height() / 7)
    painter.setFont(app_font(min(rect.width() * 0.72, rect.height() * 0.6)))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, letter)


class WordTiles(Canvas):
    """A finished word, shown as tiles. When it is `revealed`, its letters drop in one by one."""

    def __init__(self, show: Show, word: str, vowels: str, zoom: float, revealed: bool = False) -> None:
        super().__init__(show, self._draw)
        self.word, self._vowels, self._zoom, self._revealed = word, vowels, zoom, revealed
        self.setAccessibleName(word)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(200, theme.px(TILE_HEIGHT_PX * self._zoom))

    def _draw(self, animation: AnimationPainter) -> None:
        width = min(self.width() / len(self.word), self.height())
        for n, letter in enumerate(self.word):
            if grown := animation.ease(n * LETTER_S, 0.25) if self._revealed else 1:
                x = self.width() / 2 + (n - (len(self.word) - 1) / 2) * width
                rect = centred((width - 6) * grown, (self.height() - 8) * grown, x, self.height() / 2)
                draw_tile(animation.painter, rect, letter, self._vowels)


class LetterTiles(QWidget):
    """The widget in which a player builds a word: its slots on the upper row, the free letters on the lower.

    `draft` holds, for each slot, the number of the letter in it or None. It is changed in place, so that
    the word outlasts this widget.
    """

    edited = Signal()
    submitted = Signal()
    # A typed letter that no free tile carries.
    missing = Signal(str)

    def __init__(self, letters: str, vowels: str, zoom: float, draft: list[int | None]) -> None:
        super().__init__()
        self._letters, self._vowels, self._placed = letters, vowels, draft
        self._height_px = TILE_HEIGHT_PX * zoom
        self._held: int | None = None
        self._pressed_at = QPointF()
        self._dragged_to: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName(tr("Your letters: {letters}", letters=" ".join(letters)))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    @property
    def word(self) -> str:
        """The letters that are placed so far, in order."""
        return "".join(self._letters[tile] for tile in self._placed if tile is not None)

    def sizeHint(self) -> QSize:
        return QSize(200, theme.px(2 * self._height_px + 22))

    def slot(self, place: int, upper: bool) -> QRectF:
        """The rectangle of one place in the upper or the lower row."""
        width, height = (self.width() - 12) / len(self._letters), theme.px(self._height_px)
        top = 6 if upper else self.height() - height - 6
        return QRectF(6 + place * width, top, width, height).adjusted(2, 2, -2, -2)

    def _rect(self, tile: int) -> QRectF:
        return self.slot(self._placed.index(tile), True) if tile in self._placed else self.slot(tile, False)

    def _put(self, tile: int, place: int | None) -> None:
        """Move a tile to that slot, or back to the rack. Those in the way move towards the nearest gap."""
        slots = self._placed
        slots[:] = [None if other == tile else other for other in slots]
        if place is not None:
            gaps = [gap for gap, other in enumerate(slots) if other is None]
            del slots[min(reversed(gaps), key=lambda gap: abs(gap - place))]
            slots.insert(place, tile)
        self.update()
        self.edited.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Pick up the letter tile under the mouse, for a click or a drag."""
        self._pressed_at = event.position()
        self._held = next(
            (n for n in range(len(self._letters)) if self._rect(n).contains(event.position())), None
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Drag the letter tile that was picked up."""
        far = (event.position() - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if self._held is not None and (far or self._dragged_to is not None):
            self._dragged_to = event.position()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Drop the tile. A click adds it to the word or takes it out; a drag moves it to a slot, or out."""
        tile, dragged = self._held, self._dragged_to is not None
        self._held = self._dragged_to = None
        if tile is None:
            return
        if not dragged or self._rect(tile).contains(event.position()):
            self._put(tile, None if tile in self._placed else self._placed.index(None))
        elif event.position().y() < self.height() / 2:
            place = int(event.position().x() / self.width() * len(self._letters))
            self._put(tile, min(max(place, 0), len(self._letters) - 1))
        else:
            self._put(tile, None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter key adds its tile to the word, Backspace takes out the last, and Enter emits `submitted`.

        A letter with no free tile emits `missing`.
        """
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submitted.emit()
        elif event.key() == Qt.Key.Key_Backspace:
            if placed := [tile for tile in self._placed if tile is not None]:
                self._put(placed[-1], None)
        elif event.text().isalpha():
            for letter in plain_letters(event.text()):
                free = [n for n, mine in enumerate(self._letters) if mine == letter and n not in self._placed]
                if free:
                    self._put(free[0], self._placed.index(None))
                else:
                    self.missing.emit(letter)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the word's slots and the letter tiles, with a dragged one on top."""
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(theme.WHITE))
            painter.setPen(QPen(QColor(theme.FOCUS), 4) if self.hasFocus() else QPen(QColor(theme.INK), 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2, 2, -2, -2), 10, 10)
            painter.setPen(QPen(QColor(theme.MUTED), 1.5, Qt.PenStyle.DashLine))
            for place in range(len(self._letters)):
                painter.drawRoundedRect(self.slot(place, True), 7, 7)
            # The tile in the hand is drawn last, over the others.
            for tile in sorted(range(len(self._letters)), key=lambda n: n == self._held):
                rect = self._rect(tile)
                if tile == self._held and self._dragged_to is not None:
                    rect.moveCenter(self._dragged_to)
                draw_tile(painter, rect, self._letters[tile], self._vowels)
