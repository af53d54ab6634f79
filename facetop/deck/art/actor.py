"""Drawing a character in any pose, quickly enough to move."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPicture

from facetop.deck import frames
from facetop.deck.art.cast import Look
from facetop.deck.art.clothes import draw_body, draw_hat
from facetop.deck.art.hair import draw_back_hair, draw_front_hair
from facetop.deck.art.head import draw_features, draw_skull
from facetop.deck.art.pen import Pen
from facetop.deck.pose import Pose, between

# Far enough that nobody takes it for a jaunty drawing; about what a neck does with ease.
TILT_DEGREES = 24
Layer = Callable[[Pen, Look], None]
# The player's mirror avatar. Its skin is nobody's, so that it can be anybody.
AVATAR = Look(
    "#ffd95c", "child", "tuft", "#9359e0", "", "hoodie", "#9359e0", frozenset(), 100, 0, "#6b3d1e", 1
)


def _crown(pen: Pen, look: Look) -> None:
    draw_front_hair(pen, look)
    draw_hat(pen, look)


def draw_character(pen: Pen, look: Look, pose: Pose, still: Callable[[Layer], None] | None = None) -> None:
    """Draw a cartoon character on a card of `frames.SIZE`.

    Args:
        pen: In the card's pixels.
        look: Who it is.
        pose: The face that it makes.
        still: Draws a layer that no pose changes, so that the caller may cache it.
    """
    still = still or (lambda layer: layer(pen, look))
    tilt = pose.head.of("tilt")
    lean = tilt * pose.head.side
    head = (-8 * lean, 0, TILT_DEGREES * lean, between(1, 0.97, tilt))
    with pen.at(frames.WIDTH / 2, 378, side=look.side):
        if look.hair != "scarf":
            with pen.at(*head):
                still(draw_back_hair)
        with pen.at(-50 * lean, 0):
            still(draw_body)
        with pen.at(*head):
            if look.hair == "scarf":
                still(draw_back_hair)
            draw_skull(pen, look, pose.mouth)
            still(_crown)
            draw_features(pen, look, pose)


def paint_character(painter: QPainter, card: QRectF, look: Look, pose: Pose) -> None:
    """Paint a character to fill the rectangle `card`. Side 1 is the right of the picture."""
    pose = Pose(*(move._replace(side=move.side * look.side) for move in pose))
    scale = card.width() / frames.WIDTH
    sharpness = round(scale * painter.device().devicePixelRatioF(), 2)
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(card.topLeft())
    painter.scale(scale, scale)
    draw_character(Pen(painter), look, pose, lambda layer: painter.drawImage(*_drawn(layer, look, sharpness)))
    painter.restore()


# Three layers for each of the two characters on screen, and for the two before them.
@lru_cache(maxsize=12)
def _drawn(layer: Layer, look: Look, scale: float) -> tuple[QRectF, QImage]:
    """A layer's place, in face units, and its picture."""
    recording = QPicture()
    with QPainter(recording) as painter:
        layer(Pen(painter), look)
    bounds = QRectF(recording.boundingRect()).adjusted(-4, -4, 4, 4)
    image = QImage(
        (bounds.size() * scale).toSize().expandedTo(QSize(1, 1)), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        painter.translate(-bounds.topLeft())
        layer(Pen(painter), look)
    return bounds, image
