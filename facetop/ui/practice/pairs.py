"""Cards, each beside the player's own face."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent

from facetop.ui import theme
from facetop.ui.cards import ASPECT
from facetop.ui.practice.characters import draw_stars
from facetop.ui.practice.summaries import Pair
from facetop.ui.show import AnimationPainter, Canvas, Show
from facetop.ui.show.animation_painter import Spot

# A pair's room, in heights of a card: under it lie its stars.
_WIDE, _ALONE, _HIGH = 2 * ASPECT + 0.16, ASPECT + 0.12, 1.22
# All have popped in after this long, however many they are.
_ARRIVAL_S = 1.2


class Pairs(Canvas):
    """A grid of cards, each beside the player's photo, that pop in one by one.

    `picked` gives a click's index.
    """

    picked = Signal(int)

    def __init__(self, show: Show) -> None:
        super().__init__(show, self._draw)
        self.pairs: Sequence[Pair] = ()
        self.setMinimumSize(200, 150)

    def set_pairs(self, pairs: Sequence[Pair]) -> None:
        """Show these pairs, from the start of their animation."""
        self.pairs = pairs
        self.setAccessibleName(", ".join(pair.card.name for pair in pairs))
        self.sprites.clear()
        self.restart()

    def cells(self) -> list[QRectF]:
        """The rectangle of each pair, as large as fits."""
        count = len(self.pairs)
        wide = _WIDE if any(pair.face for pair in self.pairs) else _ALONE
        sizes = {
            columns: min(self.width() / columns / wide, self.height() / math.ceil(count / columns) / _HIGH)
            for columns in range(1, count + 1)
        }
        columns = max(sizes, key=sizes.__getitem__, default=1)
        width, height = wide * sizes.get(columns, 0), _HIGH * sizes.get(columns, 0)
        top = (self.height() - math.ceil(count / columns) * height) / 2
        cells = []
        for n in range(count):
            in_row = min(columns, count - n // columns * columns)
            left = (self.width() - in_row * width) / 2
            cells.append(QRectF(left + n % columns * width, top + n // columns * height, width, height))
        return cells

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Emit `picked` with the index of the card and photo under a left click."""
        for place, cell in enumerate(self.cells()):
            if event.button() == Qt.MouseButton.LeftButton and cell.contains(event.position()):
                self.picked.emit(place)

    def _draw(self, animation: AnimationPainter) -> None:
        gap_s = min(0.25, _ARRIVAL_S / max(len(self.pairs), 1))
        for n, (pair, cell) in enumerate(zip(self.pairs, self.cells(), strict=True)):
            size, start_s = round(cell.height() / _HIGH), n * gap_s
            x, y = cell.center().x(), cell.top() + 0.54 * size
            apart = 0.0 if pair.face is None else 0.5 * ASPECT * size
            animation.card(pair.card, Spot(x - apart, y, animation.ease(start_s)), size)
            if pair.face is not None:
                spot, colour = (
                    Spot(x + apart, y, animation.ease(start_s + 0.1)),
                    theme.GREEN if pair.stars else theme.WHITE,
                )
                animation.photo(n, partial(QImage, pair.face), spot, 0.96 * size, colour, 3)
            if pair.stars is not None:
                draw_stars(animation, x, y + 0.52 * size, 0.27 * size, pair.stars, start_s + 0.3)
