"""The players' tiles: each a large, bright picture that follows one face, with its name, score and meter."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial

import cv2
import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from facetop.judge import Scene, Seen
from facetop.party.camera.portraits import Framing
from facetop.party.highlights import Head
from facetop.party.light import PORTRAIT_HIGHLIGHT, gain_for
from facetop.ui import theme
from facetop.ui.cards import ASPECT
from facetop.ui.party.stage import Who, draw_costume
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import Spot, photo_rim
from facetop.ui.show.sprites import centred

# The time constants with which a tile follows its face's place, and its size and brightness. The second is
# long, so that a mouth that opens does not zoom the picture.
_GLIDE_S, _SETTLE_S = 0.18, 1.2
_METER_EVERY_S = 0.2
# Round each tile: the room for its name, and to its neighbours.
_LABEL, _GAP = 26, 18


def tile_spots(area: QRectF, count: int, tallest: float = 400) -> tuple[list[Spot], float]:
    """Lay out that many tiles, as large as `area` allows. Returns their centres, and their height."""

    def height_with(columns: int) -> float:
        across, down = area.width() / columns - _GAP, area.height() / math.ceil(count / columns) - _LABEL
        return min(across / ASPECT, down, tallest)

    if not count:
        return [], 0
    columns = max(range(count, 0, -1), key=height_with)
    columns = math.ceil(count / (rows := math.ceil(count / columns)))
    height = math.floor(height_with(columns))
    step = min(area.width() / columns, ASPECT * height + 3 * _GAP)
    spots = []
    for number in range(count):
        row, column = divmod(number, columns)
        in_row = min(columns, count - row * columns)
        y = area.center().y() + (row - (rows - 1) / 2) * (height + _LABEL) - _LABEL / 4
        spots.append(Spot(area.center().x() + (column - (in_row - 1) / 2) * step, y))
    return spots, height


@dataclass
class _Feed:
    framing: Framing
    gain: float = 0.0
    time_s: float = -math.inf
    metered_at_s: float = -math.inf
    made_for: object = None
    head: Head = field(default_factory=lambda: Head(0, 0, 0, 0))
    # The image only borrows these pixels.
    pixels: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint8))
    image: QImage = field(default_factory=QImage)


class LiveTiles:
    """The painter of live faces.

    Attributes:
        shown: Set by `draw`, so that the page can tell whether a frame had a live face in it.
    """

    def __init__(self) -> None:
        self.shown = False
        self._feeds: dict[Hashable, _Feed] = {}

    def draw(
        self, animation: AnimationPainter, scene: Scene, seen: Seen, who: Who, spot: Spot, height: float
    ) -> None:
        """Paint one face of a scene, in its player's frame and costume, as `draw_face` paints a photo."""
        self.shown = True
        feed = self._feeds.setdefault(who.name, _Feed(Framing.of(seen.face)))
        inside = centred(height * ASPECT, height).adjusted(
            *(side * photo_rim(height) for side in (1, 1, -1, -1))
        )
        size = round(inside.width() * animation.px_a_unit), round(inside.height() * animation.px_a_unit)
        if feed.made_for != (scene.time_s, seen.face.id, size):
            feed.made_for = scene.time_s, seen.face.id, size
            _update(feed, scene, seen, size)
        animation.place(feed.image, spot)
        frame = partial(_draw_frame, height, inside, who.colour)
        animation.place(animation.sprite(("tile", who.colour), ASPECT * height + 6, height + 6, frame), spot)
        draw_costume(animation, who, feed.head, spot, inside.height())


def _update(feed: _Feed, scene: Scene, seen: Seen, size: tuple[int, int]) -> None:
    goal, passed_s, feed.time_s = Framing.of(seen.face), abs(scene.time_s - feed.time_s), scene.time_s
    quick, slow = (1 - math.exp(-passed_s / constant_s) for constant_s in (_GLIDE_S, _SETTLE_S))
    feed.framing = Framing(
        *(
            now + share * (to - now)
            for now, to, share in zip(feed.framing, goal, (quick, quick, slow), strict=True)
        )
    )
    # A far face is cut out and brightened at its own size, which is quicker than at the tile's.
    framing, part = feed.framing.on_pixels_of(scene.frame_bgr)
    if (metered_s := abs(scene.time_s - feed.metered_at_s)) >= _METER_EVERY_S:
        feed.gain += (1 - math.exp(-metered_s / _SETTLE_S)) * (gain_for(part, PORTRAIT_HIGHLIGHT) - feed.gain)
        feed.metered_at_s = scene.time_s
    small = cv2.cvtColor(part, cv2.COLOR_BGR2BGRA)
    cv2.convertScaleAbs(cv2.flip(small, 1, small), small, feed.gain)
    feed.pixels = cv2.resize(small, size, feed.pixels)
    feed.image = QImage(feed.pixels.data, *size, feed.pixels.strides[0], QImage.Format.Format_RGB32)
    feed.head = framing.head(seen.face)


def _draw_frame(height: float, inside: QRectF, colour: str, painter: QPainter) -> None:
    frame = QPainterPath()
    frame.addRoundedRect(centred(height * ASPECT, height), height / 16, height / 16)
    frame.addRoundedRect(inside, height / 24, height / 24)
    painter.setPen(QPen(QColor(theme.INK), 3))
    painter.setBrush(QColor(colour))
    painter.drawPath(frame)


def draw_labels(
    animation: AnimationPainter, who: Who, spot: Spot, height: float, score: str = "", status: str = ""
) -> None:
    """Paint a tile's name along its foot, a score at its top corner, and a word above the name."""
    width, size = ASPECT * height, min(max(height / 11, 15), 26)
    animation.tag(who.name, Spot(spot.x, spot.y + height / 2 + 4), size, width + _GAP - 2, who.colour)
    if score:
        corner = Spot(spot.x - width / 2 + 0.7 * size, spot.y - height / 2 + 0.8 * size)
        animation.badge(score, corner, 2.6 * size, who.colour)
    animation.tag(status, Spot(spot.x, spot.y + height / 2 - 1.6 * size), size, width, theme.INK)


def draw_meter(animation: AnimationPainter, spot: Spot, height: float, share: float) -> None:
    """Paint a bar up a tile's side, filled to a share from 0 to 1."""
    bar = centred(max(height / 15, 12), 0.72 * height, spot.x + ASPECT * height / 2 - 4, spot.y)
    animation.touch(bar, round(share, 2))
    if not animation.rehearsing:
        colour = theme.GREEN if share > 0.8 else theme.YELLOW if share > 0.45 else theme.RED
        level = bar.adjusted(3, 3, -3, -3)
        level.setTop(level.bottom() - round(share, 2) * level.height())
        animation.painter.fillRect(bar, QColor(theme.INK))
        animation.painter.fillRect(level, QColor(colour))


def draw_marks(animation: AnimationPainter, spot: Spot, height: float, marks: Sequence[bool]) -> None:
    """Paint a tick or a cross for each step that is decided, in a row above a tile's name."""
    size = min(height / 7, 44)
    for number, right in enumerate(marks):
        x = spot.x + (number - (len(marks) - 1) / 2) * size
        sprite = animation.sprite(("mark", right), size, size, partial(_draw_mark, right, size))
        animation.place(sprite, Spot(x, spot.y + height / 2 - 14 - size / 2))


def _draw_mark(right: bool, size: float, painter: QPainter) -> None:
    painter.scale(size / 40, size / 40)
    painter.setPen(QPen(QColor(theme.INK), 3))
    painter.setBrush(QColor(theme.GREEN if right else theme.RED))
    painter.drawEllipse(centred(35, 35))
    painter.setPen(QPen(QColor(theme.INK), 5, c=Qt.PenCapStyle.RoundCap))
    for stroke in ((-8, 1, -2, 7), (-2, 7, 8, -7)) if right else ((-7, -7, 7, 7), (-7, 7, 7, -7)):
        painter.drawLine(*stroke)
