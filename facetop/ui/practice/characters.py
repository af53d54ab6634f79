"""Characters in a card's frame, and the stars beside them."""

from dataclasses import replace
from functools import cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.deck import COLOURS, Recipe, frames
from facetop.deck.art.actor import AVATAR, paint_character
from facetop.deck.art.cast import Look, look_for
from facetop.deck.art.pen import star
from facetop.deck.pose import Pose
from facetop.ui import theme
from facetop.ui.cards import fit_rect
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import Spot

# The character who welcomes the player, and leads the warm-up and the drills.
COACH = replace(look_for("hopeful"), hat="", side=1)
SMILING = Pose.of(Recipe(mouth="smile"))


def avatar_with_hat(hat: str) -> Look:
    """The appearance of the player's avatar, wearing the hat of the card whose id is `hat` ("" for none)."""
    return replace(AVATAR, hat=look_for(hat).hat, top_colour=look_for(hat).top_colour) if hat else AVATAR


@cache
def _backdrop(colour: str) -> QImage:
    return frames.background(colour).toqimage().copy()


def prepare_backdrops() -> None:
    """Draw and cache the cards' backgrounds, each of which would stall a game. Any thread may call this."""
    for colour in COLOURS:
        _backdrop(colour)


class Portrait:
    """A cached picture of one character in a card's frame, drawn again only when it changes."""

    def __init__(self) -> None:
        self._key: object = None
        self._picture = QPixmap()

    def paint(self, painter: QPainter, rect: QRectF, look: Look, pose: Pose, colour: str = "") -> None:
        """Paint the character in `rect`.

        `colour` is a card's, for its pattern; with none, the ground is plain.
        """
        ratio = painter.device().devicePixelRatioF()
        size = (rect.size() * ratio).toSize()
        if self._key != (key := (size.toTuple(), look, pose, colour)) and not size.isEmpty():
            self._key, self._picture = key, _framed(size, look, pose, colour)
            self._picture.setDevicePixelRatio(ratio)
        painter.drawPixmap(rect.topLeft().toPoint(), self._picture)


def _framed(size: QSize, look: Look, pose: Pose, colour: str) -> QPixmap:
    picture = QPixmap(size)
    picture.fill(QColor(theme.LILAC))
    whole, rim = QRectF(picture.rect()), size.height() / 32
    with QPainter(picture) as painter:
        if colour:
            painter.drawImage(whole, _backdrop(colour))
        paint_character(painter, whole, look, pose)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        outer, inner, corners = QPainterPath(), QPainterPath(), QPainterPath()
        outer.addRoundedRect(whole.adjusted(1, 1, -1, -1), 2 * rim, 2 * rim)
        inner.addRoundedRect(whole.adjusted(rim, rim, -rim, -rim), 1.3 * rim, 1.3 * rim)
        corners.addRect(whole)
        corners.addPath(inner)
        painter.fillPath(corners, QColor(theme.WHITE))
    # A brush gives smooth corners, where a clip would not.
    rounded = QPixmap(size)
    rounded.fill(Qt.GlobalColor.transparent)
    with QPainter(rounded) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(picture)
        painter.setPen(QPen(QColor(theme.INK), max(1.5, rim / 5)))
        painter.drawPath(outer)
    return rounded


class CharacterPicture(QWidget):
    """A widget that shows a still character, as large as fits."""

    def __init__(self, look: Look = COACH, pose: Pose = SMILING, colour: str = "") -> None:
        super().__init__()
        self.opacity = 1.0
        self.look, self._pose, self._colour, self._portrait = look, pose, colour, Portrait()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def set_look(self, look: Look) -> None:
        """Show another character in the same pose."""
        self.look = look
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the cartoon character, as large as fits, at the widget's `opacity`."""
        with QPainter(self) as painter:
            painter.setOpacity(self.opacity)
            self._portrait.paint(painter, fit_rect(QRectF(self.rect())), self.look, self._pose, self._colour)


def draw_stars(
    animation: AnimationPainter, x: float, y: float, size: float, won: int, start_s: float
) -> None:
    """Draw three stars in a row, centred on (x, y). From `start_s`, the first `won` pop in one by one."""

    def sprite(colour: str) -> QPixmap:
        def draw(painter: QPainter) -> None:
            painter.setPen(QPen(QColor(theme.INK), max(1.5, size / 18), j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(QColor(colour))
            painter.drawPath(star(0, size / 24, size * 0.47, size * 0.23))

        return animation.sprite(("star", colour), round(size), round(size), draw)

    for place in range(3):
        animation.place(
            sprite(theme.WHITE), Spot(x + (place - 1) * size, y, 0.7 * min(animation.ease(start_s), 1))
        )
        if place < won:
            animation.place(
                sprite(theme.YELLOW), Spot(x + (place - 1) * size, y, animation.ease(start_s + 0.22 * place))
            )
