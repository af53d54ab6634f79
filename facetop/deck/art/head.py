"""A whole head: its outline follows the mouth, then the parts go on in order."""

from functools import lru_cache

from PySide6.QtGui import QPainterPath

from facetop.deck.art.cast import Look
from facetop.deck.art.clothes import draw_hat
from facetop.deck.art.eyes import draw_brows, draw_eyes
from facetop.deck.art.hair import COVERING, draw_front_hair
from facetop.deck.art.mouths import draw_mouth, draw_nose
from facetop.deck.art.pen import Pen, arc, oval, pair, path, union
from facetop.deck.pose import PartPose, Pose, between


def _chin_y(mouth: PartPose) -> float:
    return 206 + 56 * mouth.of("open") + 12 * mouth.of("oh")


@lru_cache(maxsize=64)
def _outline(jaw: float, mouth: PartPose) -> QPainterPath:
    chin, cheek = _chin_y(mouth), between(180, 160, mouth.of("kiss", "oh"))
    skull = path(
        f"M0,-252 C112,-252 174,-186 174,-50 C174,0 {cheek},20 {cheek - 4},60 "
        f"C{cheek - 12},150 {jaw},{chin} 0,{chin} "
        f"C{-jaw},{chin} {12 - cheek},150 {4 - cheek},60 C{-cheek},20 -174,0 -174,-50 "
        f"C-174,-186 -112,-252 0,-252 Z"
    )
    if puff := mouth.of("puff"):
        x, y = between(56, 130, puff), between(62, 98, puff)
        return union([skull, oval(x, y, 100, 96), oval(-x, y, 100, 96)])
    if aside := mouth.of("aside"):
        return union([skull, oval(mouth.side * between(64, 108, aside), between(76, 92, aside), 82)])
    return skull


@lru_cache(maxsize=32)
def _beard(chin: int) -> QPainterPath:
    return union(oval(x, y, 36 - abs(x) / 14) for x, y in arc(30, 174, chin - 16, 96, 264, 15))


def draw_head(pen: Pen, look: Look, pose: Pose) -> None:
    """Draw a whole head, but for the hair behind it."""
    draw_skull(pen, look, pose.mouth)
    draw_front_hair(pen, look)
    draw_hat(pen, look)
    draw_features(pen, look, pose)


def draw_skull(pen: Pen, look: Look, mouth: PartPose) -> None:
    """Draw the bare head: outline, ears, cheeks and beard. The jaw follows the mouth."""
    outline = _outline(look.jaw, mouth)
    if look.hair not in COVERING:
        pen.shape(pair(oval(180, -4, 30, 40)), look.skin)
        pen.line(pair("M184,-20 Q200,-10 188,14"), 5, look.crease)
        if "aid" in look.extras:
            pen.tube("M188,-46 Q216,-46 216,-10", 9, "#14b3ae")
    pen.fill(outline, look.shade)
    with pen.inside(outline):
        pen.fill(outline.translated(-12, -10), look.skin)
        _complexion(pen, look, mouth.of("puff"))
    pen.line(outline, 9)
    if "beard" in look.extras:
        pen.shape(_beard(round(_chin_y(mouth))), look.hair_colour, 7)
    elif "goatee" in look.extras:
        with pen.at(0, _chin_y(mouth)):
            pen.shape("M-32,-14 Q0,-22 32,-14 Q24,26 0,42 Q-24,26 -32,-14 Z", look.hair_colour, 6)
    if "earrings" in look.extras and mouth.of("puff") < 0.5:
        pen.tube(pair(oval(190, 56, 17, 21)), 4, "#ffd23f")


def draw_features(pen: Pen, look: Look, pose: Pose) -> None:
    """Draw the eyes, brows, nose and mouth."""
    draw_eyes(pen, look, pose.eyes)
    draw_brows(pen, look, pose.brows, pose.eyes.of("wide"))
    with pen.at(0, 0, side=pose.mouth.side if pose.mouth.value == "aside" else 1):
        draw_nose(pen, look, pose.mouth)
        draw_mouth(pen, look, pose.mouth)


def _complexion(pen: Pen, look: Look, puff: float) -> None:
    blush = oval(*(between(flat, full, puff) for flat, full in ((120, 138), (50, 104), (36, 62), (25, 56))))
    pen.fill(pair(blush), "#ff4d64", between(0.26, 0.42, puff))
    if "freckles" in look.extras:
        for x, y in ((92, 38), (112, 46), (130, 34), (134, 54), (74, 48)):
            pen.fill(pair(oval(x, y, 4)), look.crease, 0.65)
    if "plaster" in look.extras:
        with pen.at(-122, 44, -24):
            pen.shape("M-30,-12 L30,-12 L30,12 L-30,12 Z", "#8fdcff", 4)
            pen.line("M-9,-12 L-9,12 M9,-12 L9,12", 3)
