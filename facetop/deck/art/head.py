"""A whole head: its outline follows the mouth, then the parts go on in order."""

from PySide6.QtGui import QPainterPath

from facetop.deck.art.cast import Look
from facetop.deck.art.clothes import draw_hat
from facetop.deck.art.eyes import draw_brows, draw_eyes
from facetop.deck.art.hair import COVERING, draw_front_hair
from facetop.deck.art.mouths import draw_mouth, draw_nose
from facetop.deck.art.pen import Pen, arc, oval, pair, path, union
from facetop.deck.recipe import Recipe

_CHIN_Y = {"open": 262, "oh": 218}


def _outline(look: Look, mouth: str) -> QPainterPath:
    chin, jaw = _CHIN_Y.get(mouth, 206), look.jaw
    cheek = 160 if mouth in ("kiss", "oh") else 180
    skull = path(
        f"M0,-252 C112,-252 174,-186 174,-50 C174,0 {cheek},20 {cheek - 4},60 "
        f"C{cheek - 12},150 {jaw},{chin} 0,{chin} "
        f"C{-jaw},{chin} {12 - cheek},150 {4 - cheek},60 C{-cheek},20 -174,0 -174,-50 "
        f"C-174,-186 -112,-252 0,-252 Z"
    )
    if mouth == "puff":
        return union([skull, oval(130, 98, 100, 96), oval(-130, 98, 100, 96)])
    if mouth == "aside":
        return union([skull, oval(108, 92, 82)])
    return skull


def draw_head(pen: Pen, look: Look, recipe: Recipe) -> None:
    outline = _outline(look, recipe.mouth)
    if look.hair not in COVERING:
        pen.shape(pair(oval(180, -4, 30, 40)), look.skin)
        pen.line(pair("M184,-20 Q200,-10 188,14"), 5, look.crease)
        if "aid" in look.extras:
            pen.tube("M188,-46 Q216,-46 216,-10", 9, "#14b3ae")
    pen.fill(outline, look.shade)
    with pen.inside(outline):
        pen.fill(outline.translated(-12, -10), look.skin)
        _complexion(pen, look, recipe.mouth)
    pen.line(outline, 9)
    _beard(pen, look, recipe.mouth)
    if "earrings" in look.extras and recipe.mouth != "puff":
        pen.tube(pair(oval(190, 56, 17, 21)), 4, "#ffd23f")
    draw_front_hair(pen, look)
    draw_hat(pen, look)
    draw_eyes(pen, look, recipe)
    draw_brows(pen, look, recipe)
    draw_nose(pen, look, recipe.mouth)
    draw_mouth(pen, look, recipe.mouth)


def _complexion(pen: Pen, look: Look, mouth: str) -> None:
    blush = oval(138, 104, 62, 56) if mouth == "puff" else oval(120, 50, 36, 25)
    pen.fill(pair(blush), "#ff4d64", 0.42 if mouth == "puff" else 0.26)
    if "freckles" in look.extras:
        for x, y in ((92, 38), (112, 46), (130, 34), (134, 54), (74, 48)):
            pen.fill(pair(oval(x, y, 4)), look.crease, 0.65)
    if "plaster" in look.extras:
        with pen.at(-122, 44, -24):
            pen.shape("M-30,-12 L30,-12 L30,12 L-30,12 Z", "#8fdcff", 4)
            pen.line("M-9,-12 L-9,12 M9,-12 L9,12", 3)


def _beard(pen: Pen, look: Look, mouth: str) -> None:
    """Beards follow the jaw and leave the mouth bare."""
    chin = _CHIN_Y.get(mouth, 206)
    if "beard" in look.extras:
        points = arc(30, 174, chin - 16, 96, 264, 15)
        pen.shape(union(oval(x, y, 36 - abs(x) / 14) for x, y in points), look.hair_colour, 7)
    elif "goatee" in look.extras:
        with pen.at(0, chin):
            pen.shape("M-32,-14 Q0,-22 32,-14 Q24,26 0,42 Q-24,26 -32,-14 Z", look.hair_colour, 6)
