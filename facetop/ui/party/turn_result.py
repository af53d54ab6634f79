"""How a turn of Top Face ended, in pictures: the face, its card, and the wrong picks."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from facetop.deck import Deck
from facetop.games.topface import TurnResult
from facetop.i18n import tr
from facetop.party import Seat, Snapshot
from facetop.ui import theme
from facetop.ui.party.character import Reaction, robot_image
from facetop.ui.party.stage import Who, draw_face
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import FLIP_S, GLIDE, Spot

FLIP_AT_S = 0.3
# The room for the wrong picks: beside the card where the area is wide, and else below it.
_PICKS_BESIDE, _PICKS_BELOW = 250, 140


def _spots(area: QRectF, count: int) -> tuple[list[Spot], float]:
    """Places for small cards with a label under each, and their height."""

    def height_with(columns: int) -> float:
        return min((area.width() / columns - 10) / 0.8, area.height() / math.ceil(count / columns) - 26, 170)

    if not count:
        return [], 0
    columns = max(range(1, count + 1), key=height_with)
    height, rows = height_with(columns), math.ceil(count / columns)
    return [
        Spot(
            area.center().x() + (n % columns - (columns - 1) / 2) * (0.8 * height + 10),
            area.center().y() + (n // columns - (rows - 1) / 2) * (height + 26) - 8,
        )
        for n in range(count)
    ], height


def draw_result(
    animation: AnimationPainter,
    area: QRectF,
    result: TurnResult,
    seats: Sequence[Seat],
    who: Callable[[int], Who],
    deck: Deck,
    face: Snapshot | QImage | None,
    start_s: float = 0,
) -> QPointF:
    """Paint how a turn of Top Face ended: the face, its card, and the wrong picks.

    While the card is secret, so are its likeness and people's wrong picks.

    Args:
        animation: The stage's painter.
        area: The rectangle to fill.
        result: The turn.
        seats: The game's seats.
        who: Gives how each seat's player looks.
        deck: The game's deck.
        face: The grimace, if there is a picture of it.
        start_s: When the animation begins.

    Returns:
        The card's centre.
    """
    wrong = [(seat, card) for seat, card in result.wrong if result.card or seats[seat].camera]
    cameras = [seat for seat, one in enumerate(seats) if one.camera and seat != result.active]
    count = len(wrong) + len(cameras)
    beside = area.width() > 1.8 * area.height()
    if not count:
        main = area
    elif beside:
        main = area.adjusted(0, 0, -_PICKS_BESIDE, 0)
    else:
        main = area.adjusted(0, 0, 0, -_PICKS_BELOW)
    height = min(main.height() - 30, (main.width() - 20) / 1.72, 460)
    x, y = main.center().x(), main.center().y() - 6
    apart = 0 if face is None else 0.43 * height
    card = deck[result.card] if result.card else None
    if face is not None:
        active, picture = who(result.active), face.picture if isinstance(face, Snapshot) else face
        draw_face(animation, picture, active, Spot(x - apart, y), height)
        animation.tag(active.name, Spot(x - apart, y + height / 2), 22, 0.8 * height, active.colour)
    turned = animation.ease(start_s + FLIP_AT_S, FLIP_S, GLIDE) if card else 0
    animation.card(card, Spot(x + apart, y), height, "white" if result.guesser is None else "purple", turned)
    label = Spot(x + apart, y + height / 2, animation.ease(start_s + FLIP_AT_S + FLIP_S))
    animation.tag(card.name if card else tr("It stays secret"), label, 22, 0.8 * height)
    if card and isinstance(face, Snapshot):
        score = Spot(x, y + 0.25 * height, animation.ease(start_s + 1))
        animation.badge(
            tr("{score}%", score=face.likeness),
            score,
            max(70, 0.32 * height),
            theme.GREEN if face.match else theme.YELLOW,
        )
    if beside:
        spots, small = _spots(QRectF(main.right(), area.top(), _PICKS_BESIDE, area.height()), count)
    else:
        spots, small = _spots(QRectF(area.left(), y + height / 2 + 22, area.width(), _PICKS_BELOW), count)
    for seat, spot in zip(cameras, spots, strict=False):
        mood = Reaction.DELIGHTED if seat == result.guesser else Reaction.CRUSHED
        hop = (
            6 * animation.sway(0.6) if mood is Reaction.DELIGHTED and not animation.after(start_s + 3) else 0
        )
        draw_face(animation, robot_image(mood.value, seat), who(seat), spot._replace(y=spot.y + hop), small)
        cry = tr("Mine!") if mood is Reaction.DELIGHTED else tr("Oh no…")
        animation.tag(cry, spot._replace(y=spot.y + small / 2), 17, 0.8 * small + 8, who(seat).colour)
    for number, ((seat, picked), slot) in enumerate(zip(wrong, spots[len(cameras) :], strict=True)):
        spot = slot._replace(scale=animation.ease(start_s + 0.9 + 0.15 * number))
        animation.card(deck[picked], spot, small, "purple")
        animation.tag(
            f"✕ {seats[seat].name}", spot._replace(y=spot.y + small / 2), 17, 0.8 * small + 8, theme.RED
        )
    return QPointF(x + apart, y)
