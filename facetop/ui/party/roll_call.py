"""The roll call on stage, and the names on the live picture."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRectF

from facetop.deck import standard_deck
from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.party.stage import draw_face
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import Spot

if TYPE_CHECKING:
    from facetop.judge import Seen
    from facetop.ui.party.rig import CameraRig


def split_floor(floor: QRectF) -> tuple[Spot, float, QRectF]:
    """Lay out the game's main area, `floor`: a card on the left, and the live picture on the right.

    Returns:
        The card's centre, its height, and the live picture's rectangle.
    """
    height = min(floor.height() - 14, 420)
    room = floor.adjusted(0.8 * height + 44, 6, -6, -6)
    spare = max(0.0, room.height() - 0.66 * room.width()) / 2
    return (
        Spot(floor.left() + 0.4 * height + 10, floor.center().y()),
        height,
        room.adjusted(0, spare, 0, -spare),
    )


def draw_room(
    animation: AnimationPainter, rig: "CameraRig[Any]", area: QRectF, close_on: "Seen | None" = None
) -> None:
    """Paint the live camera picture with a name under each face, and a ring on one that is being enrolled.

    Args:
        animation: The stage's painter.
        rig: The game's camera.
        area: The rectangle to fit it into.
        close_on: The face to zoom in on, if any.
    """
    lineup, live = rig.lineup, rig.live
    live.draw(animation, area, rig.scene, close_on)
    if not rig.scene:
        return
    for seat, seen in lineup.faces.items():
        live.label(animation, seen, rig.controller.table.seats[seat].name, theme.SEATS[seat])
    for seen in lineup.strangers if lineup.called is not None else ():
        live.label(animation, seen, "?", theme.WHITE)
    if lineup.called is not None and lineup.answer.leader:
        box = live.box(lineup.answer.leader)
        animation.ring(box.center().x(), box.top() - 34, 46, lineup.answer.progress)
    if rig.scene.dim or lineup.one_face:
        note = (
            tr("Demo: a computer-drawn player")
            if lineup.one_face
            else tr("More light would help the camera.")
        )
        animation.tag(
            note, Spot(live.rect.center().x(), live.rect.top() + 24), 16, live.rect.width() - 20, theme.YELLOW
        )


def draw_roll_call(animation: AnimationPainter, rig: "CameraRig[Any]", floor: QRectF) -> None:
    """Paint the step that matches names to faces: the live picture, beside the prompt or the player found."""
    spot, height, room = split_floor(floor)
    draw_room(animation, rig, room)
    (seat,) = rig.controller.seats
    if rig.controller.greeted:
        name = rig.controller.table.seats[seat].name
        face = rig.controller.highlights.portrait(name)
        draw_face(animation, face, name, seat, spot._replace(scale=0.5 + 0.5 * animation.ease(0)), height, -4)
    else:
        animation.card(standard_deck()["gape"], spot._replace(scale=0.8 + 0.2 * animation.ease(0)), height)
