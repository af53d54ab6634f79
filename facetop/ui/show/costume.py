"""A card's character lends its hat, or its hair, to a live face."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap, QRegion

from facetop.deck.art.cast import look_for
from facetop.deck.art.clothes import draw_hat
from facetop.deck.art.hair import draw_back_hair, draw_front_hair
from facetop.deck.art.pen import INK, Pen
from facetop.ui.show.animation_painter import AnimationPainter, Spot
from facetop.ui.show.sprites import SMOOTH, centred, drawn

if TYPE_CHECKING:
    from facetop.vision import Face

# Face Mesh's points at the two cheeks, and at the top of the forehead.
_CHEEKS, _FOREHEAD = (234, 454), 10
# In the card art's units: the face's width, the height of that forehead point, and all that hair can reach.
_FACE_WIDTH, _FOREHEAD_Y, _REACH = 330, -165, (560, 720)
_FACE_AND_NECK = (
    "M0,-216 C130,-216 172,-150 172,-40 C172,120 130,190 100,220 L120,360 L-120,360 L-100,220 "
    "C-130,190 -172,120 -172,-40 C-172,-150 -130,-216 0,-216 Z"
)
# Sprites come in steps of this many pixels of face width, so that a face that sways needs no new one.
_STEP_PX = 64
_SIZE_STEP, _TILT_STEP_DEG = 1.07, 4


@lru_cache(maxsize=24)
def _costume(card_id: str, face_px: int) -> QPixmap:
    look = look_for(card_id)
    if not look.hat and look.hair in ("bald", "tuft"):
        look = replace(look, hat="party")

    def draw(painter: QPainter) -> None:
        pen = Pen(painter)
        if look.hat:
            draw_hat(pen, look)
            return
        draw_back_hair(pen, look)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        pen.fill(_FACE_AND_NECK, INK)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        draw_front_hair(pen, look)

    return drawn(*_REACH, face_px / _FACE_WIDTH, draw)


@lru_cache(maxsize=128)
def _used_part(card_id: str) -> QRectF:
    """The rectangle that a costume covers, in the card art's units, widened to centre on the face."""
    picture = _costume(card_id, _STEP_PX)
    box = QRectF(QRegion(picture.mask()).boundingRect()).adjusted(-2, -2, 2, 2)
    unit = _FACE_WIDTH / _STEP_PX
    box.translate(-picture.width() / 2, -picture.height() / 2)
    return centred(2 * unit * max(-box.left(), box.right()), unit * box.height(), 0, unit * box.center().y())


def place_costume(animation: AnimationPainter, card_id: str, forehead: Spot, width: float) -> None:
    """Paint a card character's hat or hair on a stage, for a face `width` across whose forehead is there.

    Its size and tilt go in steps, so that most frames copy a sprite that is ready.
    """
    width = _SIZE_STEP ** round(math.log(max(width, 1), _SIZE_STEP))
    scale, tilt_deg = width / _FACE_WIDTH, _TILT_STEP_DEG * round(forehead.turn_deg / _TILT_STEP_DEG)
    used = _used_part(card_id)

    def draw(painter: QPainter) -> None:
        picture = _costume(card_id, _sprite_px(width * animation.px_a_unit))
        painter.scale(scale, scale)
        painter.drawPixmap(centred(*_REACH, 0, -used.center().y()), picture, QRectF(picture.rect()))

    sprite = animation.sprite(
        ("costume", card_id), scale * used.width(), scale * used.height(), draw, tilt_deg
    )
    down, tilt_rad = (used.center().y() - _FOREHEAD_Y) * scale * forehead.scale, math.radians(tilt_deg)
    x, y = forehead.x - down * math.sin(tilt_rad), forehead.y + down * math.cos(tilt_rad)
    animation.place(sprite, forehead._replace(x=x, y=y, turn_deg=0))


def _sprite_px(face_px: float) -> int:
    return _STEP_PX * min(8, math.ceil(face_px / _STEP_PX) or 1)


def draw_costume(
    painter: QPainter, card_id: str, face: "Face", point: Callable[[float, float], QPointF], worn: float = 1.0
) -> None:
    """Paint a card character's hat, or its hair, over a face in the camera's picture.

    It follows the head's size and tilt.

    Args:
        painter: Paints the picture that shows the face.
        card_id: Whose character it is. A user-made card gets a random one.
        face: As the camera saw it.
        point: Takes a point of the camera's frame to the painter's, as `CameraView.point` does.
        worn: From 0 to 1, as the costume drops on to the head.
    """
    if worn <= 0:
        return
    left, right = sorted((point(*face.landmarks[n, :2]) for n in _CHEEKS), key=QPointF.x)
    across = right - left
    width = math.hypot(across.x(), across.y())
    sprite = _costume(card_id, _sprite_px(width * abs(painter.transform().m11())))
    painter.save()
    painter.setRenderHints(SMOOTH)
    painter.setOpacity(min(1, 2 * worn))
    painter.translate(point(*face.landmarks[_FOREHEAD, :2]))
    painter.rotate(math.degrees(math.atan2(across.y(), across.x())))
    painter.scale(width / _FACE_WIDTH, width / _FACE_WIDTH)
    painter.drawPixmap(centred(*_REACH, 0, -_FOREHEAD_Y - 200 * (1 - worn)), sprite, QRectF(sprite.rect()))
    painter.restore()
