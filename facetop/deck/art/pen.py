"""Inked shapes on a QPainter.

All drawing is in face units: the origin is between the ears, y runs down, and a head is about 350 wide.
"""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, reduce

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

INK = "#26142e"
WHITE = "#ffffff"
Shape = QPainterPath | str


def path(shape: Shape) -> QPainterPath:
    """A QPainterPath from SVG path data, with the absolute commands M, L, Q, C and Z.

    A path is returned as it is.
    """
    return shape if isinstance(shape, QPainterPath) else _read(shape)


@lru_cache(maxsize=512)
def _read(shape: str) -> QPainterPath:
    result = QPainterPath()
    for command, text in re.findall(r"([MLQCZ])([^MLQCZ]*)", shape):
        numbers = [float(number) for number in text.replace(",", " ").split()]
        if command == "Z":
            result.closeSubpath()
        else:
            getattr(result, {"M": "moveTo", "L": "lineTo", "Q": "quadTo", "C": "cubicTo"}[command])(*numbers)
    return result


def oval(x: float, y: float, rx: float, ry: float | None = None) -> QPainterPath:
    """An ellipse centred on (x, y), or a circle if only `rx` is given."""
    result = QPainterPath()
    result.addEllipse(QPointF(x, y), rx, ry or rx)
    return result


def union(shapes: Iterable[Shape]) -> QPainterPath:
    """One path that outlines all these shapes together."""
    # Qt flattens curves when it unites them; doing so at a larger scale keeps them smooth.
    grow = QTransform.fromScale(8, 8)
    united = reduce(QPainterPath.united, (grow.map(path(shape)) for shape in shapes))
    return grow.inverted()[0].map(united)


def pair(shape: Shape) -> QPainterPath:
    """One path that holds a shape and its mirror image in the line x = 0."""
    result = QPainterPath(path(shape))
    result.addPath(QTransform.fromScale(-1, 1).map(path(shape)))
    return result


def arc(y: float, rx: float, ry: float, start: float, end: float, count: int) -> list[tuple[float, float]]:
    """Points along an ellipse centred on (0, y), in degrees clockwise from the top."""
    angles = (math.radians(start + (end - start) * index / (count - 1)) for index in range(count))
    return [(rx * math.sin(angle), y - ry * math.cos(angle)) for angle in angles]


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> QPainterPath:
    """A star centred on (x, y), with its tips at radius `outer` and its notches at radius `inner`."""
    corners = arc(0, 1, 1, 0, 360, 2 * points + 1)[:-1]
    radii = [outer, inner] * points
    return path(
        "M" + "L".join(f"{x + dx * r},{y + dy * r}" for (dx, dy), r in zip(corners, radii, strict=True)) + "Z"
    )


@lru_cache(maxsize=256)
def mix_colours(colour: str, other: str, share: float) -> str:
    """The colour a `share` of the way from `colour` to `other`, as "#rrggbb"."""
    a, b = QColor(colour), QColor(other)
    channels = zip((a.red(), a.green(), a.blue()), (b.red(), b.green(), b.blue()), strict=True)
    return "#" + "".join(f"{round(x + (y - x) * share):02x}" for x, y in channels)


class Pen:
    """Draws filled and outlined cartoon shapes on a QPainter."""

    def __init__(self, painter: QPainter) -> None:
        self._painter = painter
        self._stretch = QTransform()

    def fill(self, shape: Shape, colour: str, opacity: float = 1) -> None:
        """Fill a shape, with no outline."""
        paint = QColor(colour)
        paint.setAlphaF(opacity)
        self._painter.fillPath(self._stretch.map(path(shape)), paint)

    def line(self, shape: Shape, width: float = 8, colour: str = INK) -> None:
        """Stroke a shape, with round ends."""
        pen = QPen(QColor(colour), width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        self._painter.strokePath(self._stretch.map(path(shape)), pen)

    def shape(self, shape: Shape, colour: str, width: float = 8) -> None:
        """Fill a shape, and outline it in ink."""
        self.fill(shape, colour)
        self.line(shape, width)

    def tube(self, shape: Shape, width: float, colour: str) -> None:
        """Draw a thick line with an inked edge."""
        self.line(shape, width + 14)
        self.line(shape, width, colour)

    @contextmanager
    def inside(self, shape: Shape) -> Iterator[None]:
        """Within the block, clip all drawing to a shape."""
        self._painter.save()
        self._painter.setClipPath(self._stretch.map(path(shape)), Qt.ClipOperation.IntersectClip)
        yield
        self._painter.restore()

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        """Within the block, multiply the opacity by this."""
        self._painter.save()
        self._painter.setOpacity(self._painter.opacity() * opacity)
        yield
        self._painter.restore()

    @contextmanager
    def stretched(self, wide: float, high: float) -> Iterator[None]:
        """Squash or stretch the shapes round the origin. Lines keep their width."""
        before, self._stretch = self._stretch, QTransform.fromScale(wide, high)
        yield
        self._stretch = before

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0, scale: float = 1, side: int = 1) -> Iterator[None]:
        """Draw round a new origin; `side` -1 mirrors."""
        self._painter.save()
        self._painter.translate(x, y)
        self._painter.rotate(degrees)
        self._painter.scale(scale * side, scale)
        yield
        self._painter.restore()
