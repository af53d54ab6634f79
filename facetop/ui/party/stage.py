"""The canvas on which a game is shown, and what every game draws on it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from facetop.party import Picture
from facetop.party.highlights import Head
from facetop.ui import theme
from facetop.ui.photos import image_of
from facetop.ui.show import AnimationPainter, Canvas, Show
from facetop.ui.show.animation_painter import EVEN, Spot, photo_rim
from facetop.ui.show.sprites import app_font

# In units. The height follows the window's shape, between these two.
WIDTH, LOWEST, HIGHEST = 1280, 560, 860
MIDDLE = WIDTH / 2
# What the heading takes at the top, and the scoreboard at the foot.
HEADING, SCOREBOARD = 120, 84
FLASH_S = 0.3
_EVERYWHERE = QRectF(-WIDTH, -HIGHEST, 3 * WIDTH, 3 * HIGHEST)


class Who(NamedTuple):
    """How a player looks on stage: their name, their colour, and the card whose costume they wear."""

    name: str
    colour: str
    costume: str | None = None


class Stage(Canvas):
    """The canvas of a party game. It is `WIDTH` units wide, and can place child widgets in those units."""

    # In units.
    clicked = Signal(QPointF)
    reshaped = Signal()

    def __init__(self, show: Show, draw: Callable[[AnimationPainter], object]) -> None:
        super().__init__(show, draw, QSizeF(WIDTH, LOWEST), thrifty=True)
        self.height_units: float = LOWEST
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(320, 200)

    @property
    def floor(self) -> QRectF:
        """The main drawing area: the rectangle between the heading and the scoreboard."""
        return QRectF(16, HEADING, WIDTH - 32, self.height_units - HEADING - SCOREBOARD - 6)

    @property
    def whole_floor(self) -> QRectF:
        """All that is under the heading, for a page with no scoreboard."""
        return self.floor.adjusted(0, 0, 0, SCOREBOARD - 8)

    def place_widget(self, widget: QWidget, place: QRectF | QPointF | None) -> None:
        """Place a child widget: filling a rectangle, or at its own size round a point. None hides it."""
        if widget.parent() is not self:
            widget.setParent(self)
        if isinstance(place, QRectF):
            widget.setGeometry(self.placement().mapRect(place).toRect())
        elif place is not None:
            widget.resize(widget.sizeHint())
            corner = self.placement().map(place).toPoint() - widget.rect().center()
            widget.move(max(0, min(corner.x(), self.width() - widget.width())), corner.y())
        widget.setVisible(place is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Fit the canvas's height in drawing units to the widget's new shape, and emit `reshaped`."""
        super().resizeEvent(event)
        self.height_units = min(max(WIDTH * self.height() / max(self.width(), 1), LOWEST), HIGHEST)
        self.units = QSizeF(WIDTH, self.height_units)
        self.reshaped.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Emit `clicked` for a left click, with its position in units."""
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.to_units(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore the second press, so that a double click counts once."""


def draw_heading(animation: AnimationPainter, prompt: str, detail: str, since_s: float) -> None:
    """Paint the headline, which pops up at `since_s`, and the line of detail under it."""
    animation.words(
        prompt, Spot(MIDDLE, 42, 0.8 + 0.2 * animation.ease(since_s, 0.25)), 50, 1030, theme.WHITE
    )
    animation.words(detail, Spot(MIDDLE, 95), 25, 1200)


def draw_face(
    animation: AnimationPainter,
    face: Picture | QImage | None,
    who: Who,
    spot: Spot,
    height: float,
    tilt_deg: float = 0,
) -> None:
    """Paint a player's picture in a frame of their colour, with their costume on.

    Args:
        animation: The stage's painter.
        face: The picture. With None, the player's initial takes its place.
        who: The player.
        spot: The picture's centre, scale and opacity.
        height: Its height in units.
        tilt_deg: Its rotation. A costume does not turn with it, so keep it small.
    """
    name, colour, _ = who
    if isinstance(face, Picture):
        animation.photo(face, partial(image_of, face.bgr), spot, height, colour, tilt_deg)
        if face.head:
            draw_costume(animation, who, face.head, spot, height - 2 * photo_rim(height))
    elif face is not None:
        animation.photo(face.cacheKey(), lambda: face, spot, height, colour, tilt_deg)
    else:
        animation.photo(
            ("initial", name[:1]), partial(_initial, name[:1], colour), spot, height, colour, tilt_deg
        )


def draw_costume(animation: AnimationPainter, who: Who, head: Head, spot: Spot, height: float) -> None:
    """Paint the player's costume, if any, on the head in a picture of that centre and height."""
    if who.costume and spot.scale > 0:
        from facetop.ui.show.costume import place_costume  # it loads the card art

        x, y = spot.x + head.forehead_x * height * spot.scale, spot.y + head.forehead_y * height * spot.scale
        place_costume(
            animation, who.costume, spot._replace(x=x, y=y, turn_deg=head.tilt_deg), head.width * height
        )


def _initial(letter: str, colour: str) -> QImage:
    image = QImage(320, 400, QImage.Format.Format_RGB32)
    image.fill(QColor(colour).lighter(118))
    with QPainter(image) as painter:
        painter.setFont(app_font(220))
        painter.setPen(QColor(theme.INK))
        painter.drawText(image.rect(), Qt.AlignmentFlag.AlignCenter, letter.upper())
    return image


def draw_countdown(
    animation: AnimationPainter, spot: Spot, start_s: float, step_s: float, size: float
) -> None:
    """Paint 3, 2 and 1, each `size` across and for `step_s`, from `start_s` on."""
    if animation.after(start_s) and not animation.after(start_s + 3 * step_s):
        gone = int((animation.time_s - start_s) / step_s)
        grown = 0.5 + 0.5 * animation.ease(start_s + gone * step_s, 0.25)
        animation.badge(
            str(3 - gone), spot._replace(scale=grown), size, (theme.RED, theme.ORANGE, theme.YELLOW)[gone]
        )


def draw_flash(animation: AnimationPainter) -> None:
    """Paint a camera's white flash, at the start of the animation. Reduced motion has none."""
    if (faded := animation.ease(0, FLASH_S, EVEN)) < 1:
        animation.touch(_EVERYWHERE, faded)
        animation.painter.fillRect(_EVERYWHERE, QColor(255, 255, 255, round(230 * (1 - faded))))


def draw_crown(animation: AnimationPainter, spot: Spot, width: float) -> None:
    """Paint a winner's crown of that width."""

    def draw(painter: QPainter) -> None:
        from facetop.deck.art.pen import Pen  # it loads Pillow, which the lobby does without

        painter.scale(width / 260, width / 260)
        painter.translate(0, 284)
        Pen(painter).shape(
            "M-96,-236 L-124,-318 L-56,-284 L0,-332 L56,-284 L124,-318 L96,-236 Q0,-256 -96,-236 Z",
            theme.YELLOW,
        )

    animation.place(animation.sprite("crown", width, width / 2, draw, -12), spot)
