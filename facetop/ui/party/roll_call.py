"""Finding players on stage: the roll call, the names on the live picture, and somebody who is joining."""

from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtCore import QRectF

from facetop.deck import standard_deck
from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.party.stage import Who, draw_face
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import Spot

if TYPE_CHECKING:
    from facetop.party.camera.drop_ins import DropIns
    from facetop.ui.party.rig import CameraRig, GameRig


class GameWithCamera(Protocol):
    """What this module needs of a game's page."""

    @property
    def rig(self) -> "GameRig[Any] | None":
        """The game's camera."""

    def who(self, seat: int) -> Who:
        """How that seat's player looks on stage."""


def split_floor(floor: QRectF) -> tuple[Spot, float, QRectF]:
    """Lay out the game's main area, `floor`: a card on the left, and the faces on the right.

    Returns:
        The card's centre, its height, and the faces' rectangle.
    """
    height = min(floor.height() - 150, 340)
    card = Spot(
        floor.left() + 0.4 * height + 8, min(floor.center().y() - 10, floor.bottom() - height / 2 - 124)
    )
    return card, height, floor.adjusted(0.8 * height + 30, 6, 0, 0)


def draw_room(animation: AnimationPainter, page: GameWithCamera, area: QRectF) -> None:
    """Paint the live picture in `area`, with a name under each face and a ring on one that is answering."""
    rig = page.rig
    assert rig
    lineup, live = rig.lineup, rig.live
    live.draw(animation, area.adjusted(4, 4, -4, -4), rig.scene)
    if not rig.scene:
        return
    for seat, seen in lineup.faces.items():
        live.label(animation, seen, page.who(seat).name, page.who(seat).colour)
    for seen in lineup.strangers if lineup.called is not None else ():
        live.label(animation, seen, "?", theme.WHITE)
    if lineup.called is not None and lineup.answer.leader:
        box = live.box(lineup.answer.leader)
        animation.ring(box.center().x(), box.top() - 34, 46, lineup.answer.progress)
    draw_picture_note(animation, rig)


def draw_picture_note(animation: AnimationPainter, rig: "CameraRig") -> None:
    """Say, along the top of the live picture, if it is the demo's or needs more light."""
    if rig.scene and (rig.scene.dim or rig.is_demo):
        note = tr("Demo: a computer-drawn player") if rig.is_demo else tr("More light would help the camera.")
        rect = rig.live.rect
        animation.tag(note, Spot(rect.center().x(), rect.top() + 24), 16, rect.width() - 20, theme.YELLOW)


def draw_roll_call(animation: AnimationPainter, page: GameWithCamera, floor: QRectF) -> None:
    """Paint the step that matches names to faces: the live picture, beside the prompt or the player found."""
    assert page.rig
    (spot, height, room), controller = split_floor(floor), page.rig.controller
    draw_room(animation, page, room)
    if controller.greeted:
        who, grown = page.who(controller.seats[0]), spot._replace(scale=0.5 + 0.5 * animation.ease(0))
        draw_face(animation, controller.highlights.portrait(who.name), who, grown, height, -4)
    else:
        animation.card(standard_deck()["gape"], spot._replace(scale=0.8 + 0.2 * animation.ease(0)), height)


def draw_newcomer(
    animation: AnimationPainter, rig: "CameraRig", drop_ins: "DropIns", spot: Spot, height: float
) -> bool:
    """Paint the face of somebody who is joining, and return whether there is one. Else invite onlookers."""
    foot = Spot(spot.x, spot.y + height / 2 + 56)
    if drop_ins.expected:
        animation.tag(tr("You’re in the next round!"), foot, 20, 0.8 * height + 20, theme.GREEN, lines=2)
    elif drop_ins.outsiders:
        animation.tag(tr("To join, open your mouth wide"), foot, 18, 0.8 * height + 20, theme.WHITE, lines=2)
    if seen := drop_ins.asking.leader:
        rig.draw_player(animation, seen, Who("", theme.WHITE), spot, height)
        animation.ring(spot.x + 0.3 * height, spot.y - 0.4 * height, 70, drop_ins.asking.progress)
    return seen is not None
