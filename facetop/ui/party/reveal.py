"""A Showdown's reveal: each face has its moment beside the card, then takes its place in the ranking."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from facetop.deck import Card
from facetop.i18n import tr
from facetop.party import Picture
from facetop.party.camera.showdown_controller import CARD_S, DRUM_ROLL_S, spotlight_s, winner_at_s
from facetop.ui import theme
from facetop.ui.party.stage import draw_crown, draw_face
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import BOUNCE, GLIDE, Spot, between

# Under each face in the ranking: its name, and the word on why.
_LABELS = 70
_SLIDE_S = 0.35


class Entrant(NamedTuple):
    """One player's face and result in a round of Showdown."""

    seat: int
    name: str
    face: Picture | None
    place: int
    likeness: int
    remark: str
    won: bool


def draw_reveal(
    animation: AnimationPainter, floor: QRectF, card: Card, entrants: Sequence[Entrant]
) -> dict[int, QPointF]:
    """Paint a round's results: each face in turn beside the card, and then in the ranking.

    Args:
        animation: The stage's painter.
        floor: The rectangle to fill.
        card: The round's card.
        entrants: The players, the winner first.

    Returns:
        Where each seat's face ends up.
    """
    count, (first, *others) = len(entrants), entrants
    height = min(floor.height() - 50, 380 if count <= 3 else 330)
    pair = 1.6 * height + 50
    area = floor.adjusted(pair + 14, 0, 0, 0)
    slots, small, width = _slots(area, len(others))
    y = floor.center().y() - 12
    spotlight = Spot(floor.left() + 1.2 * height + 36, y)
    animation.card(card, Spot(floor.left() + 0.4 * height + 4, y), height)
    animation.tag(card.name, Spot(floor.left() + 0.4 * height + 4, y + height / 2 + 14), 24, 0.8 * height)
    turn_s, won_s = spotlight_s(count), winner_at_s(count)
    # The best of the others comes last, and is painted on top.
    for number, (entrant, slot) in enumerate(reversed(list(zip(others, slots, strict=True)))):
        start_s = CARD_S + number * turn_s
        slid = animation.ease(start_s + turn_s - _SLIDE_S, _SLIDE_S, GLIDE)
        if slid >= 1:
            _draw_ranked(animation, entrant, slot, small, width)
            continue
        animation.card(None, slot._replace(opacity=0.45), small)
        if slid:
            at = Spot(
                between(spotlight.x, slot.x, slid), between(y, slot.y, slid), between(1, small / height, slid)
            )
            draw_face(animation, entrant.face, entrant.name, entrant.seat, at, height)
        elif animation.after(start_s):
            _draw_lit(animation, entrant, spotlight, height, start_s)
    if animation.after(won_s):
        _draw_lit(animation, first, spotlight, height, won_s)
        if first.won:
            drop = 1 - animation.ease(won_s + 0.2, 0.6, BOUNCE)
            crown = Spot(spotlight.x - 0.12 * height, y - 0.5 * height - 90 * drop, float(drop < 1))
            draw_crown(animation, crown, 0.45 * height)
    elif animation.after(won_s - DRUM_ROLL_S):
        animation.card(None, spotlight._replace(turn_deg=3 * animation.sway(0.4)), height)
    return {
        entrant.seat: QPointF(*spot[:2]) for entrant, spot in zip(entrants, [spotlight, *slots], strict=True)
    }


def _slots(area: QRectF, count: int) -> tuple[list[Spot], float, float]:
    """The places in the ranking, the height of a face there, and the width of a place."""

    def height_with(columns: int) -> float:
        return min(
            (area.width() / columns - 14) / 0.8, area.height() / math.ceil(count / columns) - _LABELS, 300
        )

    # Of two layouts with faces of one size, the one with fewer columns has more room for words.
    columns = max(range(1, count + 1), key=height_with)
    height, width, rows = height_with(columns), min(area.width() / columns, 300), math.ceil(count / columns)
    slots = [
        Spot(
            area.center().x() + (n % columns - (columns - 1) / 2) * width,
            area.center().y() + (n // columns - (rows - 1) / 2) * (height + _LABELS) - _LABELS / 2 + 8,
        )
        for n in range(count)
    ]
    return slots, height, width


def _draw_lit(
    animation: AnimationPainter, entrant: Entrant, spot: Spot, height: float, start_s: float
) -> None:
    draw_face(
        animation,
        entrant.face,
        entrant.name,
        entrant.seat,
        spot._replace(scale=0.4 + 0.6 * animation.ease(start_s)),
        height,
    )
    name = Spot(spot.x, spot.y + height / 2 + 14, animation.ease(start_s + 0.1))
    animation.tag(entrant.name, name, 26, 0.8 * height, theme.SEATS[entrant.seat])
    score = Spot(spot.x + 0.36 * height, spot.y + 0.33 * height, animation.ease(start_s + 0.45))
    animation.badge(
        tr("{score}%", score=entrant.likeness), score, 128, theme.GREEN if entrant.won else theme.YELLOW
    )


def _draw_ranked(
    animation: AnimationPainter, entrant: Entrant, slot: Spot, height: float, width: float
) -> None:
    draw_face(animation, entrant.face, entrant.name, entrant.seat, slot, height)
    top, foot = slot.y - height / 2, slot.y + height / 2
    animation.badge(
        str(entrant.place),
        Spot(slot.x - 0.36 * height, top + 12),
        50,
        theme.GREEN if entrant.won else theme.WHITE,
    )
    line = f"{entrant.name} · {tr('{score}%', score=entrant.likeness)}"
    animation.tag(line, Spot(slot.x, foot), 19, width - 6, theme.SEATS[entrant.seat])
    animation.words(entrant.remark, Spot(slot.x, foot + 39), 18, width - 8, lines=2)
