"""Pictures that are drawn once and copied at every frame."""

import math
from collections.abc import Callable, Hashable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPixmap

from facetop.ui import theme

# Pixels, four bytes each: a reveal of eight faces on a 4K screen fits.
_MOST_PIXELS = 16_000_000
WRAPPED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


class Sprites:
    """A least-recently-used cache of pixmaps, limited by their pixels."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, QPixmap] = {}
        self._pixels = 0

    def get(self, key: Hashable, make: Callable[[], QPixmap]) -> QPixmap:
        """The pixmap under `key`, which `make` draws if it is not cached."""
        if (sprite := self._kept.pop(key, None)) is None:
            sprite = make()
            self._pixels += sprite.width() * sprite.height()
            while self._kept and self._pixels > _MOST_PIXELS:
                oldest = self._kept.pop(next(iter(self._kept)))
                self._pixels -= oldest.width() * oldest.height()
        self._kept[key] = sprite
        return sprite

    def clear(self) -> None:
        """Empty the cache."""
        self._kept, self._pixels = {}, 0


def drawn(
    width: float, height: float, px_a_unit: float, draw: Callable[[QPainter], object], tilt_deg: float = 0
) -> QPixmap:
    """Make a transparent pixmap, and have `draw` paint on it.

    Args:
        width: Of the drawing, in units.
        height: Of the drawing, in units.
        px_a_unit: The pixels in one unit.
        draw: Paints round the origin.
        tilt_deg: Rotates the drawing; the pixmap grows to hold it.
    """
    cos, sin = abs(math.cos(math.radians(tilt_deg))), abs(math.sin(math.radians(tilt_deg)))
    across, down = (width * cos + height * sin) * px_a_unit, (width * sin + height * cos) * px_a_unit
    sprite = QPixmap(max(1, math.ceil(across)), max(1, math.ceil(down)))
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHints(SMOOTH)
        painter.translate(sprite.width() / 2, sprite.height() / 2)
        painter.rotate(tilt_deg)
        painter.scale(px_a_unit, px_a_unit)
        draw(painter)
    return sprite


def centred(width: float, height: float, x: float = 0, y: float = 0) -> QRectF:
    """A rectangle of that size, centred on (x, y)."""
    return QRectF(x - width / 2, y - height / 2, width, height)


def app_font(size: float) -> QFont:
    """The app's font, `size` pixels high."""
    font = QFont()
    font.setPixelSize(max(1, round(size)))
    return font


def fitting(text: str, size: float, width: float, lines: int) -> tuple[QFont, QRectF]:
    """The largest font up to `size` that fits `text` in `width` on those lines, and the room it takes."""
    flags = WRAPPED if lines > 1 else Qt.AlignmentFlag.AlignCenter.value
    while True:
        metrics = QFontMetricsF(font := app_font(size))
        room = metrics.boundingRect(QRectF(0, 0, width, 0), flags, text)
        if size < 8 or (room.width() <= width and room.height() < (lines + 0.5) * metrics.height()):
            return font, centred(room.width() + 2, room.height())
        size = min(size - 1, size * max(0.9 if lines > 1 else 0, min(0.95, width / max(room.width(), 1))))


def lettering(text: str, size: float, width: float, lines: int, colour: str, inked: bool) -> QPixmap:
    """Render plain text as a pixmap.

    Args:
        text: It is centred, and shrunk to fit.
        size: The largest font size, in pixels.
        width: The most that it may take, in pixels.
        lines: The most lines.
        colour: Of the letters.
        inked: Add a comic's outline and shadow.
    """
    font, room = fitting(text, size, width, lines)
    edge = font.pixelSize() / 15 if inked else 0

    def letters(paint: str) -> QPixmap:
        def draw(painter: QPainter) -> None:
            painter.setFont(font)
            painter.setPen(QColor(paint))
            painter.drawText(room, WRAPPED if lines > 1 else Qt.AlignmentFlag.AlignCenter.value, text)

        return drawn(room.width() + 4, room.height(), 1, draw)

    face = letters(colour)
    if not inked:
        return face
    ink = letters(theme.INK)

    def outline(painter: QPainter) -> None:
        painter.resetTransform()
        ring = [(math.cos(n * math.tau / 14), math.sin(n * math.tau / 14)) for n in range(14)]
        for dx, dy in (*ring, (-0.3, 1.8), (0.8, 1.7)):
            painter.drawPixmap(round((2 + dx) * edge), round((2 + dy) * edge), ink)
        painter.drawPixmap(round(2 * edge), round(2 * edge), face)

    return drawn(face.width() + 4 * edge, face.height() + 4 * edge, 1, outline)
