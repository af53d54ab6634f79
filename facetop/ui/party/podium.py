"""The pictures of a finale: the winning grimace, the podium with its awards, and the poster."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QDate, QLocale, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from facetop.i18n import language, tr
from facetop.party import Picture, Snapshot
from facetop.ui import theme
from facetop.ui.party.stage import MIDDLE, WIDTH, Who, draw_crown, draw_face
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import BOUNCE, FLIP_S, GLIDE, Spot
from facetop.ui.show.sprites import Sprites, centred

# Between one step of the podium and the next.
RISE_S = 0.5
POSTER_PX, _POSTER_HEIGHT = 1920, 760
# The lowest step has room for a name, a result and a place. A team's has only the name.
_LOWEST, _TEAM_STEP = 128, 52
_WINNERS_SHARE, _ROOM_FOR_A_HAT = 1.3, 46


class Standing(NamedTuple):
    """One player's final place and result, for the podium."""

    who: Who
    place: int
    # Such as "3 points".
    result: str
    # All have played as one: nobody is above another, and the result is everybody's.
    team: bool = False
    face: Picture | QImage | None = None
    # Their award's title, and when it is given.
    award: str = ""
    award_at_s: float = 0.0


def draw_grimace_and_card(
    animation: AnimationPainter, snapshot: Snapshot, who: Who, y: float, height: float
) -> None:
    """Paint a player's grimace beside the card that it imitates, both `height` high and centred on `y`."""
    animation.card(
        snapshot.card, Spot(MIDDLE - 0.43 * height, y), height, flip=animation.ease(0, FLIP_S, GLIDE)
    )
    face = Spot(MIDDLE + 0.43 * height, y, animation.ease(0.3))
    draw_face(animation, snapshot.picture, who, face, height)
    animation.tag(who.name, face._replace(y=y + height / 2), height / 12, 0.8 * height, who.colour)
    score = Spot(MIDDLE, y + 0.3 * height, animation.ease(0.7))
    animation.badge(tr("{score}%", score=snapshot.likeness), score, 0.34 * height)


def podium_s(standings: Sequence[Standing]) -> float:
    """The seconds that the podium takes to rise."""
    return RISE_S * len({one.place for one in standings})


def draw_podium(
    animation: AnimationPainter,
    area: QRectF,
    standings: Sequence[Standing],
    start_s: float,
    vote_of: Callable[[str], float] = lambda _: 0.0,
) -> None:
    """Paint the podium, with the winner in the middle and the others to either side by turns.

    Args:
        animation: The stage's painter.
        area: The rectangle to fill.
        standings: Each player's place.
        start_s: When it begins to rise, the last place first.
        vote_of: How far the player of that name has got with a vote, from 0 to 1.
    """
    ranked = sorted(standings, key=lambda one: one.place)
    team, levels = ranked[0].team, sorted({one.place for one in ranked})
    steps = list(standings) if team else ranked[1::2][::-1] + ranked[::2]
    shares = [_WINNERS_SHARE if one.place == 1 else 1.0 for one in steps]
    unit = min(area.width() / sum(shares), 240)
    left = area.center().x() - unit * sum(shares) / 2

    def face_height(share: float) -> float:
        return min((share * unit - 14) / 0.8, 0.5 * area.height())

    tallest = min(area.height() - face_height(_WINNERS_SHARE) - _ROOM_FOR_A_HAT, 280)
    if team:
        stars = Spot(area.center().x(), area.top() + 0.14 * area.height(), animation.ease(start_s + RISE_S))
        animation.words(ranked[0].result, stars, 130, area.width(), theme.YELLOW)
    for one, share in zip(steps, shares, strict=True):
        width, level = unit * share, levels.index(one.place)
        height = (
            _TEAM_STEP
            if team
            else _LOWEST + max(tallest - _LOWEST, 0) * (1 - level / max(len(levels) - 1, 1))
        )
        step, left = QRectF(left, area.bottom() - height, width, height), left + width
        at_s = start_s + RISE_S * (len(levels) - 1 - level)
        if animation.after(at_s):
            _draw_step(animation, one, step, at_s)
            _draw_player(animation, one, step, face_height(share), at_s + 0.15, vote_of(one.who.name))


def _draw_step(animation: AnimationPainter, one: Standing, step: QRectF, at_s: float) -> None:
    risen, x, room = animation.ease(at_s, 0.4), step.center().x(), step.width() - 20
    draw = partial(_draw_block, one.who.colour, step.width() - 8, step.height())
    block = animation.sprite(("step", one.who.colour), step.width(), step.height() + 6, draw)
    animation.place(block, Spot(x, step.center().y() + (1 - risen) * 60, opacity=risen))
    animation.words(one.who.name, Spot(x, step.top() + 24, risen), 26, room)
    if not one.team:
        animation.words(one.result, Spot(x, step.top() + 54, risen), 20, room)
        place = Spot(x, step.top() + 32 + step.height() / 2, risen)
        animation.words(str(one.place), place, min(100, step.height() - 80), room, theme.WHITE)


def _draw_block(colour: str, width: float, height: float, painter: QPainter) -> None:
    painter.setPen(QPen(QColor(theme.INK), 3))
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(centred(width, height), 14, 14)


def _draw_player(
    animation: AnimationPainter, one: Standing, step: QRectF, height: float, at_s: float, vote: float
) -> None:
    if not (landed := animation.ease(at_s, 0.6, BOUNCE)):
        return
    x, top = step.center().x(), step.top() - height - 4
    draw_face(animation, one.face, one.who, Spot(x, top + height / 2 - 120 * (1 - landed)), height)
    if one.place == 1 and not one.team:
        draw_crown(animation, Spot(x - 0.3 * height, top, animation.ease(at_s + 0.55)), 0.4 * height)
    award = Spot(x, step.top() - 14, animation.ease(one.award_at_s))
    animation.tag(one.award, award, 19, step.width() - 4, theme.PURPLE)
    if vote:
        animation.ring(x + 0.4 * height - 10, top + 10, 44, vote)


def poster(heading: str, colour: str, standings: Sequence[Standing]) -> QImage:
    """Render the podium as a poster, on a background of that colour. Each player is on it once."""
    image = QImage(POSTER_PX, round(_POSTER_HEIGHT * POSTER_PX / WIDTH), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(POSTER_PX / WIDTH, POSTER_PX / WIDTH)
        animation = AnimationPainter(painter, Sprites(), time_s=1e6, reduced_motion=True)
        animation.backdrop(colour)
        animation.words(heading, Spot(MIDDLE, 56), 60, 1200, theme.WHITE)
        today = QLocale(language()).toString(QDate.currentDate(), QLocale.FormatType.LongFormat)
        animation.words(f"facetop · {today}", Spot(MIDDLE, 116), 22, 1200)
        draw_podium(animation, QRectF(20, 150, WIDTH - 40, _POSTER_HEIGHT - 170), standings, 0)
    return image
