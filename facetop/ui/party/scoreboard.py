"""The players in turn order, each with a face, a score and a word on what they are doing."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from facetop.party import Picture
from facetop.ui import theme
from facetop.ui.party.stage import MIDDLE, SCOREBOARD, WIDTH, Who
from facetop.ui.photos import image_of
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import Spot
from facetop.ui.show.sprites import app_font, centred, fitting

_HEIGHT, _WIDEST = 68, 250
_ALIGN = Qt.AlignmentFlag


class ScoreChip(NamedTuple):
    """What the scoreboard shows for one player."""

    seat: int
    who: Who
    score: str = ""
    status: str = ""
    # The key that buzzes for this seat.
    key: str = ""
    lit: bool = False
    faded: bool = False
    face: Picture | None = None


def chip_rect(chips: Sequence[ScoreChip], seat: int, stage_height: float) -> QRectF:
    """The rectangle of one seat's entry on the scoreboard, in the stage's units."""
    width = min(_WIDEST, (WIDTH - 16) / max(len(chips), 1))
    place = next((n for n, chip in enumerate(chips) if chip.seat == seat), 0)
    return centred(
        width - 8, _HEIGHT, MIDDLE + width * (place - (len(chips) - 1) / 2), stage_height - SCOREBOARD / 2
    )


def seat_at(chips: Sequence[ScoreChip], point: QPointF, stage_height: float) -> int | None:
    """The seat whose scoreboard entry is at a point of the stage, if any."""
    return next(
        (chip.seat for chip in chips if chip_rect(chips, chip.seat, stage_height).contains(point)), None
    )


def draw_scoreboard(animation: AnimationPainter, chips: Sequence[ScoreChip], stage_height: float) -> None:
    """Paint the players' entries in a row along the foot of the stage."""
    step = min(_WIDEST, (WIDTH - 16) / max(len(chips), 1))
    for place, chip in enumerate(chips):
        sprite = animation.sprite(chip, step, _HEIGHT + 8, partial(_draw_chip, chip, step - 8))
        animation.place(
            sprite, Spot(MIDDLE + step * (place - (len(chips) - 1) / 2), stage_height - SCOREBOARD / 2)
        )


def _draw_chip(chip: ScoreChip, width: float, painter: QPainter) -> None:
    rect, colour = centred(width, _HEIGHT), QColor(chip.who.colour)
    ink = QColor(theme.WHITE if chip.lit else theme.INK)
    painter.setOpacity(0.5 if chip.faded else 1)
    painter.setPen(QPen(colour if chip.lit else QColor(theme.INK), 5 if chip.lit else 3))
    painter.setBrush(QColor(theme.INK) if chip.lit else colour)
    painter.drawRoundedRect(rect, 16, 16)
    text = rect.adjusted(10, 4, -10, -4)
    if chip.face:
        side = 56 if width > 170 else 42
        _draw_portrait(painter, image_of(chip.face.bgr), centred(side, side, rect.left() + side / 2 + 6))
        text.setLeft(rect.left() + side + 12)
    painter.setPen(ink)
    upper, lower = text.adjusted(0, 0, 0, -text.height() / 2), text.adjusted(0, text.height() / 2, 0, 0)
    if chip.score:
        # Beside both lines where there is room, and else under the name.
        _write(
            painter, text if width > 170 else lower, chip.score, 38 if width > 170 else 28, _ALIGN.AlignRight
        )
        taken = painter.fontMetrics().horizontalAdvance(chip.score) + 6
        lower.adjust(0, 0, -taken, 0)
        if width > 170:
            upper.adjust(0, 0, -taken, 0)
    if not chip.status and (width > 170 or not chip.score):
        upper.moveTop(-upper.height() / 2)
    _write(painter, upper, chip.who.name, 23, _ALIGN.AlignLeft)
    if chip.key:
        cap = centred(24, 24, lower.left() + 12, lower.center().y())
        lower.setLeft(cap.right() + 5)
    _write(painter, lower, chip.status, 16, _ALIGN.AlignLeft)
    if chip.key:
        painter.setBrush(QColor(theme.WHITE))
        painter.setPen(QPen(QColor(theme.INK), 2))
        painter.drawRoundedRect(cap, 5, 5)
        _write(painter, cap, chip.key, 17, _ALIGN.AlignHCenter)


def _draw_portrait(painter: QPainter, image: QImage, rect: QRectF) -> None:
    outline, side = QPainterPath(), image.width() * 0.94
    outline.addEllipse(rect)
    painter.save()
    painter.setClipPath(outline)
    middle = centred(side, side, image.width() / 2, image.height() * 0.55).toRect()
    painter.drawImage(rect, image.copy(middle).scaledToWidth(128, Qt.TransformationMode.SmoothTransformation))
    painter.restore()
    painter.strokePath(outline, QPen(QColor(theme.INK), 3))


def _write(painter: QPainter, rect: QRectF, text: str, size: int, side: Qt.AlignmentFlag) -> None:
    """Shrunk a little to fit, then cut in the middle, so that Alexandre and Alexandra still differ."""
    font = app_font(max(fitting(text, size, rect.width(), 1)[0].pixelSize(), min(size, 13)))
    painter.setFont(font)
    text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, rect.width() + 1)
    painter.drawText(rect, side | _ALIGN.AlignVCenter, text)
