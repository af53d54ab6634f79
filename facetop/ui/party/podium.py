"""The pictures of a finale: the winning grimace, the podium, the awards and the poster."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QDate, QLocale, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from facetop.i18n import language, tr
from facetop.party import Picture, Snapshot
from facetop.party.highlights import Award
from facetop.ui import theme
from facetop.ui.party.stage import MIDDLE, WIDTH, draw_crown, draw_face
from facetop.ui.party.words import TITLES
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import BOUNCE, FLIP_S, GLIDE, Spot
from facetop.ui.show.sprites import Sprites, centred

# Between one step of the podium and the next.
RISE_S = 0.5
AWARD_S = 2.4
POSTER_PX = 1920


class Standing(NamedTuple):
    """One player's final place and result, for the podium."""

    seat: int
    name: str
    place: int
    # Such as "3 points".
    result: str
    # All have played as one: nobody is above another, and the result is everybody's.
    team: bool = False
    face: Picture | QImage | None = None


def draw_grimace_and_card(
    animation: AnimationPainter,
    snapshot: Snapshot,
    seat: int,
    x: float,
    y: float,
    height: float,
    start_s: float,
) -> None:
    """Paint a player's grimace beside the card that it imitates, with their name and score.

    Args:
        animation: The stage's painter.
        snapshot: The grimace.
        seat: Gives the player's colour.
        x, y: The centre of the pair.
        height: The height of each picture.
        start_s: When the animation begins.
    """
    animation.card(
        snapshot.card, Spot(x - 0.43 * height, y), height, flip=animation.ease(start_s, FLIP_S, GLIDE)
    )
    grown = animation.ease(start_s + 0.3)
    draw_face(animation, snapshot.picture, snapshot.name, seat, Spot(x + 0.43 * height, y, grown), height)
    animation.tag(
        snapshot.name,
        Spot(x + 0.43 * height, y + height / 2, grown),
        max(16, height / 12),
        0.8 * height,
        theme.SEATS[seat],
    )
    score = Spot(x, y + 0.3 * height, animation.ease(start_s + 0.7))
    animation.badge(tr("{score}%", score=snapshot.likeness), score, max(64, 0.34 * height))


def podium_s(standings: Sequence[Standing]) -> float:
    """The seconds that the podium takes to rise."""
    return RISE_S * len({one.place for one in standings})


def draw_podium(
    animation: AnimationPainter, area: QRectF, standings: Sequence[Standing], start_s: float
) -> None:
    """Paint the podium in `area`, rising from `start_s` on, the last place first.

    The winner is in the middle, and the others to either side by turns.
    """
    ranked = sorted(standings, key=lambda one: one.place)
    steps = list(standings) if ranked[0].team else ranked[1::2][::-1] + ranked[::2]
    levels = sorted({one.place for one in ranked})
    shares = [1.35 if one.place == 1 else 1.0 for one in steps]
    unit = min(area.width() / sum(shares), 200)
    left = area.center().x() - unit * sum(shares) / 2
    if ranked[0].team:
        stars = Spot(area.center().x(), area.top() + 0.2 * area.height(), animation.ease(start_s + RISE_S))
        animation.words(ranked[0].result, stars, 150, area.width() - 380, theme.YELLOW)
    for one, share in zip(steps, shares, strict=True):
        width, level = unit * share, levels.index(one.place)
        x, left = left + width / 2, left + width
        face = min((width - 14) / 0.8, 0.52 * area.height())
        tallest = min(area.height() - min((1.35 * unit - 14) / 0.8, 0.52 * area.height()) - 40, 260)
        height = 52 if one.team else max(96, tallest * 0.78**level)
        at_s = start_s + RISE_S * (len(levels) - 1 - level)
        if not (risen := animation.ease(at_s, 0.4)):
            continue
        top = area.bottom() - height
        block = animation.sprite(
            ("step", one.seat), width, height + 6, partial(_draw_step, one.seat, width - 8, height)
        )
        animation.place(block, Spot(x, top + height / 2 + (1 - risen) * 60, opacity=risen))
        animation.words(one.name, Spot(x, top + 24, risen), 26, width - 20)
        if not one.team:
            animation.words(one.result, Spot(x, top + 56, risen), 20, width - 20)
        if height > 120 and not one.team:
            animation.words(
                str(one.place),
                Spot(x, top + 40 + height / 2, risen),
                min(90, height - 84),
                width,
                theme.WHITE,
            )
        drop = 1 - animation.ease(at_s + 0.15, 0.6, BOUNCE)
        if drop < 1:
            draw_face(animation, one.face, one.name, one.seat, Spot(x, top - face / 2 - 4 - 120 * drop), face)
            if one.place == 1 and not one.team:
                draw_crown(
                    animation, Spot(x - 0.1 * face, top - face - 8, animation.ease(at_s + 0.7)), 0.5 * face
                )


def _draw_step(seat: int, width: float, height: float, painter: QPainter) -> None:
    painter.setPen(QPen(QColor(theme.INK), 3))
    painter.setBrush(QColor(theme.SEATS[seat]))
    painter.drawRoundedRect(centred(width, height), 14, 14)


def draw_awards(
    animation: AnimationPainter, area: QRectF, awards: Sequence[Award], seats: dict[str, int], start_s: float
) -> None:
    """Paint up to four awards, two by two, one after another.

    Args:
        animation: The stage's painter.
        area: The rectangle to fill.
        awards: Each title, with the face that won it.
        seats: Each name's seat, which gives its colour.
        start_s: When the first appears.
    """
    columns, rows = min(2, len(awards)), (len(awards) + 1) // 2
    width = area.width() / max(columns, 1)
    height = min(area.height() / max(rows, 1) - 52, (width - 30) / 0.8, 250)
    for number, (title, snapshot) in enumerate(awards):
        x = area.left() + width * (number % 2 + 0.5)
        y = area.center().y() + (number // 2 - (rows - 1) / 2) * (height + 52)
        grown, seat = animation.ease(start_s + number * AWARD_S), seats.get(snapshot.name, 0)
        draw_face(
            animation,
            snapshot.picture,
            snapshot.name,
            seat,
            Spot(x, y, grown),
            height,
            (-3, 3, 2, -2)[number],
        )
        animation.tag(tr(TITLES[title]), Spot(x, y - height / 2, grown), 19, width - 6, theme.PURPLE)
        animation.tag(snapshot.name, Spot(x, y + height / 2, grown), 18, width - 30, theme.SEATS[seat])


def poster(
    heading: str,
    colour: str,
    standings: Sequence[Standing],
    awards: Sequence[Award],
    bests: Sequence[Snapshot],
) -> QImage:
    """Render a game's poster: the podium, the awards, and each player's best grimace beside its card.

    Args:
        heading: The headline.
        colour: The background's colour.
        standings: Each player's place.
        awards: Each title, with the face that won it.
        bests: Each player's best grimace.
    """
    rows, seats = (len(bests) + 3) // 4, {one.name: one.seat for one in standings}
    high = 700 + 230 * rows
    image = QImage(POSTER_PX, round(high * POSTER_PX / WIDTH), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(POSTER_PX / WIDTH, POSTER_PX / WIDTH)
        animation = AnimationPainter(painter, Sprites(), time_s=1e6, reduced_motion=True)
        animation.backdrop(colour)
        animation.words(heading, Spot(MIDDLE, 56), 60, 1200, theme.WHITE)
        today = QLocale(language()).toString(QDate.currentDate(), QLocale.FormatType.LongFormat)
        animation.words(f"facetop · {today}", Spot(MIDDLE, 116), 22, 1200)
        draw_podium(animation, QRectF(20, 150, 800 if awards else 1240, 510), standings, 0)
        draw_awards(animation, QRectF(840, 150, 420, 510), awards, seats, 0)
        for number, snapshot in enumerate(bests):
            in_row = min(4, len(bests) - number // 4 * 4)
            x = MIDDLE + 312 * (number % 4 - (in_row - 1) / 2)
            draw_grimace_and_card(
                animation, snapshot, seats.get(snapshot.name, 0), x, 790 + 230 * (number // 4), 172, 0
            )
    return image
