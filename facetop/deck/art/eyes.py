"""Eyes and brows. Each is drawn for the right of the picture, and mirrored."""

from facetop.deck.art.cast import Look
from facetop.deck.art.pen import INK, WHITE, Pen, mix_colours, oval, pair, path, star
from facetop.deck.pose import PartPose, between, ramp

EYE_X, EYE_Y = 74, -30
# From this amount a closing eye is drawn closed.
_CLOSED = 0.8
# The four points of a brow's curve.
_BROW_AT_REST = (44, -97, 65.3, -103.7, 86.7, -103.3, 108, -96)
_BROW_UP = (34, -134, 46, -184, 104, -184, 126, -130)
_BROW_DOWN = (26, -56, 60, -76, 92, -92, 130, -110)


def draw_eyes(pen: Pen, look: Look, eyes: PartPose) -> None:
    """Draw both eyes in this pose, and the glasses if there are any."""
    for side in (-1, 1):
        with pen.at(side * EYE_X, EYE_Y, side=side):
            closing = eyes.of("shut", "squint") or (eyes.of("wink") if side == eyes.side else 0)
            if closing >= _CLOSED:
                {"shut": _shut, "wink": _wink, "squint": _squint}[eyes.value](pen, look)
            else:
                _open(pen, look, eyes, side, closing / _CLOSED)
            if look.age == "old" and eyes.of("wide") < 0.5:
                pen.line("M58,12 L74,16 M54,26 L68,35 M-18,55 Q6,63 30,53", 4, look.crease)
    if "glasses" in look.extras:
        pen.line(pair(oval(EYE_X, EYE_Y + 3, 60, 56)), 7, "#2d3f8f")
        pen.line("M-15,-36 Q0,-46 15,-36 M134,-34 L172,-44 M-134,-34 L-172,-44", 7, "#2d3f8f")


def _open(pen: Pen, look: Look, eyes: PartPose, side: int, closing: float) -> None:
    wide, aside = eyes.of("wide"), eyes.of("aside")
    height = (36 + 32 * wide + 2 * aside) * between(1, 0.3, closing)
    ball = oval(0, -6 * wide + 6 * closing, 44 + 17 * wide + 10 * aside, height)
    x = between(-3, 33 * side * eyes.side, aside) * (1 - wide)
    y, iris = -4 - 2 * wide, 29 - 13 * wide - 5 * aside
    with pen.faded(wide):
        pen.line("M-30,72 Q2,84 36,70", 5, look.crease)
    pen.fill(ball, WHITE)
    with pen.inside(ball):
        pen.shape(oval(x, y, iris), look.iris, 4)
        pen.fill(oval(x, y, iris * 0.64), INK)
        pen.fill(oval(x - side * iris * 0.34, y - iris * 0.38, iris * 0.28), WHITE)
    pen.line(ball, 7)
    if wide < 0.5:
        with pen.inside("M-70,-60 L70,-60 L70,-6 L-70,-6 Z"):
            pen.line(ball.translated(0, -1), 11)
    if "lashes" in look.extras:
        box = ball.boundingRect()
        with pen.at(box.right() * 0.84, box.center().y() - box.height() * 0.27):
            pen.line("M0,0 Q12,-2 19,-12 M5,12 Q17,12 25,4", 6)


def _shut(pen: Pen, look: Look) -> None:
    pen.fill("M-46,0 C-42,-48 42,-48 46,0 Q0,48 -46,0", look.shade, 0.55)
    pen.line("M-47,0 Q0,48 47,0", 13)
    if "lashes" in look.extras:
        pen.line("M-22,20 L-28,36 M2,25 L2,42 M26,18 L33,33", 6)


def _wink(pen: Pen, look: Look) -> None:
    pen.line("M40,-24 Q0,-20 -38,6 Q6,0 46,16", 14)
    pen.line("M-16,36 Q12,26 40,40", 5, look.crease)
    pen.shape(star(96, -22, 36, 12, 4), "#fff3a6", 5)


def _squint(pen: Pen, look: Look) -> None:
    slit = path("M-46,8 Q0,-36 46,10 Q0,6 -46,8")
    pen.fill(slit, WHITE)
    with pen.inside(slit):
        pen.fill(oval(-2, 0, 17), INK)
    pen.line(slit, 9)
    pen.line("M-32,30 Q2,18 36,28 M60,-8 L76,-18 M62,4 L82,4", 5, look.crease)


def draw_brows(pen: Pen, look: Look, brows: PartPose, wide_eyes: float) -> None:
    """Draw both brows in this pose. `wide_eyes`, from 0 to 1, lifts them out of the eyes' way."""
    # Brows stay dark whatever the hair: they carry a third of the deck.
    colour = mix_colours(look.hair_colour, INK, 0.9)
    up, down = brows.of("up"), brows.of("down")
    with pen.at(0, -22 * wide_eyes * (1 - up)):
        if down > 0.6:
            with pen.at(0, between(-24, 0, down)):
                pen.fill(pair("M22,-50 L132,-100 L124,-112 L24,-92 Z"), look.skin)
                pen.shape(pair("M20,-46 L134,-96 Q140,-116 122,-124 L26,-78 Q14,-64 20,-46 Z"), colour, 5)
        else:
            ends = zip(_BROW_AT_REST, _BROW_DOWN if down else _BROW_UP, strict=True)
            curve = "M{:.1f},{:.1f} C{:.1f},{:.1f} {:.1f},{:.1f} {:.1f},{:.1f}"
            pen.line(
                pair(curve.format(*(between(*end, up + down) for end in ends))),
                15 + 5 * up + 16 * down,
                colour,
            )
        with pen.faded(ramp(down, 0.4, 1)):
            pen.line(pair("M9,-84 Q7,-104 16,-122"), 6, look.crease)
    with pen.faded(ramp(up, 0.5, 1)):
        pen.line("M-70,-194 Q-36,-204 0,-192 Q36,-204 70,-194 M-22,-172 Q0,-178 22,-172", 5, look.crease)
        if wide_eyes < 0.5:
            pen.line(pair("M50,-96 Q76,-122 104,-96"), 5, look.crease)
