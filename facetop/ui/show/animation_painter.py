"""Painting one frame of a moving picture. Every motion is a function of the time, and holds no state."""

import math
import random
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, NamedTuple

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from facetop.deck import Card
from facetop.ui import theme
from facetop.ui.cards import ASPECT, card_pixmap
from facetop.ui.show.sprites import SMOOTH, Sprites, app_font, centred, drawn, fitting, lettering

POP, GLIDE, BOUNCE, EVEN = (
    QEasingCurve(kind)
    for kind in (
        QEasingCurve.Type.OutBack,
        QEasingCurve.Type.InOutCubic,
        QEasingCurve.Type.OutBounce,
        QEasingCurve.Type.Linear,
    )
)
FLIP_S, CONFETTI_S = 0.5, 3.2
_CONFETTI = 60
# A rectangle, as x, y, width and height, and what was in it.
Mark = tuple[Any, Hashable]


class Spot(NamedTuple):
    """Where a sprite's centre is, with its scale, rotation and opacity."""

    x: float
    y: float
    scale: float = 1.0
    turn_deg: float = 0.0
    opacity: float = 1.0


def between(start: float, end: float, share: float) -> float:
    """Interpolate linearly: `start` when `share` is 0, and `end` when it is 1."""
    return start + (end - start) * share


def photo_rim(height: float) -> float:
    """The width of the coloured frame round a photo of that height."""
    return max(4, height / 30)


@cache
def _flecks() -> list[tuple[float, float, float, float, QColor]]:
    """Each fleck's direction, speed, spin, delay and colour."""
    dice = random.Random(7)
    colours = [QColor(colour) for colour in (*theme.SEATS, theme.PURPLE, theme.WHITE)]
    return [
        (dice.uniform(-1, 1), dice.uniform(0.5, 1), dice.uniform(3, 8), dice.uniform(0, 0.4), colours[n % 10])
        for n in range(_CONFETTI)
    ]


class AnimationPainter:
    """A painter of one frame of an animation, in the picture's own units, whatever the screen's size.

    Attributes:
        painter: Set to those units, for anything that the methods here do not draw.
        time_s: Since the present shot began.
        reduced_motion: The user asks for it, so everything is shown at its journey's end.
        moving: Set by whatever is still on its way. The canvas then paints another frame.
        marks: What has been painted where, in the widget's pixels. A canvas repaints only what differs.
    """

    def __init__(
        self,
        painter: QPainter,
        sprites: Sprites,
        time_s: float,
        reduced_motion: bool,
        rehearsing: QWidget | None = None,
    ) -> None:
        """When `rehearsing` for a widget, `painter` paints on a scrap, and only the `marks` count."""
        self.painter, self.time_s, self.reduced_motion = painter, time_s, reduced_motion
        self.moving = False
        self.marks: set[Mark] = set()
        self._sprites, self._dry = sprites, rehearsing is not None
        self._device = painter.device() if rehearsing is None else rehearsing
        self._ratio, self._units = self._device.devicePixelRatioF(), painter.transform()
        # As plain numbers: a call into Qt costs as much as a dozen lines of arithmetic.
        self._scale, self._left, self._top = self._units.m11(), self._units.dx(), self._units.dy()
        self.px_a_unit = self._scale * self._ratio
        painter.setRenderHints(SMOOTH)

    @property
    def rehearsing(self) -> bool:
        """Whether this is a dry run that only finds the changed regions, so costly drawing may be skipped."""
        return self._dry

    def after(self, start_s: float) -> bool:
        """Whether the animation has reached `start_s`. Until it has, the canvas goes on painting."""
        self.moving |= self.time_s < start_s
        return self.time_s >= start_s

    def ease(self, start_s: float, length_s: float = 0.35, curve: QEasingCurve = POP) -> float:
        """An eased progress: 0 before `start_s`, and 1 from `length_s` later.

        With reduced motion it jumps.
        """
        if not self.after(start_s):
            return 0.0
        if self.reduced_motion or self.after(start_s + length_s):
            return 1.0
        return curve.valueForProgress((self.time_s - start_s) / length_s)

    def sway(self, period_s: float, phase: float = 0) -> float:
        """A sine wave of the time, from -1 to 1; 0 with reduced motion."""
        if self.reduced_motion:
            return 0.0
        self.moving = True
        return math.sin(math.tau * (self.time_s / period_s + phase))

    def touch(self, rect: QRectF, state: Hashable) -> None:
        """Register a region drawn directly with `painter`, to be repainted when `state` changes."""
        x, y, width, height = rect.x(), rect.y(), rect.width(), rect.height()
        self._mark(x + width / 2, y + height / 2, width * self._scale / 2, height * self._scale / 2, state)

    def _mark(self, x: float, y: float, across_px: float, down_px: float, state: Hashable) -> None:
        """Round a point in units, that far each way."""
        left, top = self._left + x * self._scale - across_px, self._top + y * self._scale - down_px
        self.marks.add(((int(left) - 3, int(top) - 3, int(2 * across_px) + 7, int(2 * down_px) + 7), state))

    def sprite(
        self,
        key: Hashable,
        width: float,
        height: float,
        draw: Callable[[QPainter], object],
        tilt_deg: float = 0,
    ) -> QPixmap:
        """A cached picture of what `draw` paints round the origin. `draw` runs once for each `key`."""
        return self._sprites.get(
            (key, width, height, tilt_deg, self.px_a_unit),
            lambda: drawn(width, height, self.px_a_unit, draw, tilt_deg),
        )

    def place(self, sprite: QPixmap | QImage, spot: Spot, squeeze: float = 1.0) -> None:
        """Draw a sprite at a spot. `squeeze` narrows it, as a card that turns over."""
        if spot.scale <= 0.01 or spot.opacity <= 0 or squeeze <= 0.01:
            return
        ratio, width, height = self._ratio, sprite.width(), sprite.height()
        across, down = width * spot.scale / ratio / 2, height * spot.scale / ratio / 2
        lean = abs(math.sin(math.radians(spot.turn_deg)))
        self._mark(
            spot.x, spot.y, across + down * lean, down + across * lean, (sprite.cacheKey(), spot, squeeze)
        )
        if self._dry:
            return
        # On whole pixels, a copy costs a tenth of a transformed one.
        x, y = (
            round((edge + at * self._scale) * ratio)
            for edge, at in ((self._left, spot.x), (self._top, spot.y))
        )
        painter, in_px = self.painter, QTransform(1 / ratio, 0, 0, 1 / ratio, x / ratio, y / ratio)
        if (spot.scale, spot.turn_deg, squeeze) != (1, 0, 1):
            in_px.rotate(spot.turn_deg).scale(spot.scale * squeeze, spot.scale)
        painter.setTransform(in_px)
        if spot.opacity < 1:
            painter.setOpacity(spot.opacity)
        if isinstance(sprite, QImage):
            painter.drawImage(-(width // 2), -(height // 2), sprite)
        else:
            painter.drawPixmap(-(width // 2), -(height // 2), sprite)
        if spot.opacity < 1:
            painter.setOpacity(1)
        painter.setTransform(self._units)

    def words(
        self, text: str, spot: Spot, size: float, width: float, colour: str = theme.INK, lines: int = 1
    ) -> None:
        """Draw plain text, shrunk to fit `width`. In any colour but ink it has a comic's outline."""
        if text and spot.scale > 0:
            px = self.px_a_unit
            sprite = self._sprites.get(
                (text, size, width, colour, lines, px),
                lambda: lettering(text, size * px, width * px, lines, colour, colour != theme.INK),
            )
            self.place(sprite, spot)

    def tag(
        self, text: str, spot: Spot, size: float, width: float, colour: str = theme.WHITE, lines: int = 1
    ) -> None:
        """Draw text on a rounded label that is at most `width` wide."""
        if not text or spot.scale <= 0:
            return
        px = self.px_a_unit

        def make() -> QPixmap:
            ink = theme.WHITE if QColor(colour).lightness() < 130 else theme.INK
            letters = lettering(text, size * px, (width - 0.9 * size) * px, lines, ink, False)
            box = centred(
                letters.width() + 0.8 * size * px, max(letters.height(), size * px) + 0.3 * size * px
            )

            def draw(painter: QPainter) -> None:
                painter.setPen(QPen(QColor(theme.INK), 2.5 * px))
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(box, 0.5 * size * px, 0.5 * size * px)
                painter.drawPixmap(-(letters.width() // 2), -(letters.height() // 2), letters)

            return drawn(box.width() + 4 * px, box.height() + 4 * px, 1, draw)

        self.place(self._sprites.get(("tag", text, size, width, colour, lines, px), make), spot)

    def card(
        self, card: Card | None, spot: Spot, height: float, frame: str = "white", flip: float = 1.0
    ) -> None:
        """Draw a card, which turns from its back to its face as `flip` goes from 0 to 1. None is a back."""
        shown = card if flip >= 0.5 else None
        rect = centred(height * ASPECT, height)

        def draw(painter: QPainter) -> None:
            _shadow(painter, rect)
            if shown:
                picture = card_pixmap(shown, frame, round(height * self.px_a_unit), single=True)
                painter.drawPixmap(rect, picture, QRectF(picture.rect()))
            else:
                _back(painter, rect)

        if spot.scale > 0:
            sprite = self.sprite((shown, frame if shown else ""), rect.width() + 16, height + 16, draw)
            self.place(sprite, spot, abs(math.cos(math.pi * min(max(flip, 0), 1))))

    def photo(
        self,
        key: Hashable,
        image: Callable[[], QImage],
        spot: Spot,
        height: float,
        colour: str = theme.WHITE,
        tilt_deg: float = 0,
    ) -> None:
        """Draw a card-shaped picture in a coloured frame. `image` is called once for each `key`."""
        rect = centred(height * ASPECT, height)

        def draw(painter: QPainter) -> None:
            _shadow(painter, rect)
            painter.setPen(QPen(QColor(theme.INK), 3))
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(rect, height / 16, height / 16)
            rim = photo_rim(height)
            painter.setPen(QPen(QColor(theme.INK), 2))
            _fill_with(painter, image(), rect.adjusted(rim, rim, -rim, -rim), height / 24, self.px_a_unit)

        if spot.scale > 0:
            self.place(self.sprite((key, colour), rect.width() + 16, height + 16, draw, tilt_deg), spot)

    def badge(self, text: str, spot: Spot, size: float, colour: str = theme.YELLOW) -> None:
        """Draw a few characters on a starburst that is `size` across."""

        def draw(painter: QPainter) -> None:
            reach = [size / 2 - 2, size * 0.4] * 12
            angles = (n * math.tau / 24 for n in range(24))
            painter.setPen(QPen(QColor(theme.INK), 3, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(QColor(colour))
            painter.drawPolygon(
                [QPointF(r * math.cos(a), r * math.sin(a)) for r, a in zip(reach, angles, strict=True)]
            )
            painter.setFont(fitting(text, size * 0.46, size * 0.68, 1)[0])
            painter.drawText(centred(size, size), Qt.AlignmentFlag.AlignCenter, text)

        if spot.scale > 0:
            self.place(self.sprite(("badge", text, colour), size, size, draw), spot)

    def ring(self, x: float, y: float, size: float, share: float, colour: str = theme.GREEN) -> None:
        """Draw a progress ring that fills as `share` goes from 0 to 1."""
        self.touch(centred(1.3 * size, 1.3 * size, x, y), share)
        if self._dry:
            return
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        for paint, width, turn in ((theme.INK, 0.26, 1.0), (theme.WHITE, 0.17, 1.0), (colour, 0.17, share)):
            self.painter.setPen(QPen(QColor(paint), size * width, c=Qt.PenCapStyle.FlatCap))
            self.painter.drawArc(centred(size, size, x, y), 90 * 16, -round(360 * 16 * min(turn, 1)))

    def fly(self, text: str, start: QPointF, end: QPointF, start_s: float, length_s: float = 0.8) -> bool:
        """Draw points that pop up at `start` and fly to `end`. Returns whether they have arrived."""
        grown, gone = self.ease(start_s, 0.3), self.ease(start_s + 0.5 * length_s, 0.5 * length_s, GLIDE)
        if gone < 1:
            x, y = between(start.x(), end.x(), gone), between(start.y(), end.y(), gone)
            self.badge(text, Spot(x, y - 60 * math.sin(math.pi * gone), grown * (1 - 0.5 * gone)), 110)
        return gone >= 1

    def confetti(self, area: QRectF, start_s: float) -> None:
        """Draw one burst of confetti from the foot of `area`; none with reduced motion."""
        if self.reduced_motion or not self.after(start_s) or self.after(start_s + CONFETTI_S):
            return
        left, top, width, height = area.x(), area.y(), area.width(), area.height()
        size = height / 42
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for way, speed, spin, delay_s, colour in _flecks():
            if (age_s := self.time_s - start_s - delay_s) > 0:
                thrown = 1 - math.exp(-3.5 * age_s)
                x = left + (1 + way * thrown) * width / 2 + size * math.sin(spin * age_s)
                y = top + height * (1 - 1.15 * speed * thrown + 0.16 * age_s**2)
                # It seems to tumble, as its two sides take turns to shrink.
                across = size * (0.25 + 0.3 * abs(math.cos(spin * age_s)))
                down = size * (0.25 + 0.3 * abs(math.sin(1.3 * spin * age_s)))
                self._mark(x, y, across * self._scale, down * self._scale, age_s)
                if not self._dry:
                    self.painter.fillRect(QRectF(x - across, y - down, 2 * across, 2 * down), colour)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def backdrop(self, colour: str) -> None:
        """Paint a background of rays. They are pale, because in a dim room the screen lights the faces."""
        if self._dry:
            return
        device = self._device
        width, height = math.ceil(device.width() * self._ratio), math.ceil(device.height() * self._ratio)

        def make() -> QPixmap:
            sprite, reach = QPixmap(width, height), width + height
            sprite.fill(QColor(colour))
            with QPainter(sprite) as painter:
                painter.setRenderHints(SMOOTH)
                painter.fillRect(sprite.rect(), QColor(255, 255, 255, 90))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(255, 255, 255, 80))
                for ray in range(14):
                    painter.drawPie(centred(reach, reach, width / 2, height * 0.55), ray * 5760 // 14, 200)
            return sprite

        sprite = self._sprites.get(("backdrop", colour, width, height), make)
        self.painter.save()
        self.painter.resetTransform()
        self.painter.drawPixmap(
            QRectF(0, 0, width / self._ratio, height / self._ratio), sprite, QRectF(sprite.rect())
        )
        self.painter.restore()


def paint_rays(widget: QWidget, sprites: Sprites, colour: str) -> None:
    """Give an ordinary widget a stage's background of rays. Call it from the widget's `paintEvent`."""
    with QPainter(widget) as painter:
        AnimationPainter(painter, sprites, 0, reduced_motion=True).backdrop(colour)


def _shadow(painter: QPainter, rect: QRectF) -> None:
    outline = QPainterPath()
    outline.addRoundedRect(rect.translated(4, 6), rect.height() / 16, rect.height() / 16)
    painter.fillPath(outline, QColor(36, 26, 61, 70))


def _back(painter: QPainter, rect: QRectF) -> None:
    rim, radius = rect.height() / 26, rect.height() / 16
    painter.setPen(QPen(QColor(theme.INK), 3))
    painter.setBrush(QColor(theme.WHITE))
    painter.drawRoundedRect(rect, radius, radius)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.PURPLE))
    painter.drawRoundedRect(rect.adjusted(rim, rim, -rim, -rim), radius / 1.5, radius / 1.5)
    painter.setFont(app_font(rect.height() / 2))
    painter.setPen(QColor(theme.YELLOW))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, "?")


def _fill_with(painter: QPainter, image: QImage, rect: QRectF, radius: float, px_a_unit: float) -> None:
    """A rounded rectangle filled with the middle of `image`. A brush has smooth corners; a clip has not."""
    image = image.scaled(
        (rect.size() * px_a_unit).toSize(),
        Qt.AspectRatioMode.KeepAspectRatioByExpanding,
        Qt.TransformationMode.SmoothTransformation,
    )
    brush = QBrush(image)
    brush.setTransform(
        QTransform.fromScale(1 / px_a_unit, 1 / px_a_unit).translate(-image.width() / 2, -image.height() / 2)
    )
    painter.setBrush(brush)
    painter.drawRoundedRect(rect, radius, radius)
