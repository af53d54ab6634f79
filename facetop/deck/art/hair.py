"""Hair, in a layer behind the head and one on it. No style comes below the raised brows."""

from PySide6.QtGui import QPainterPath

from facetop.deck.art.cast import Look
from facetop.deck.art.pen import INK, WHITE, Pen, arc, mix_colours, oval, pair, path, union

_DOME = "M-176,-44 C-204,-200 -124,-282 0,-282 C124,-282 204,-200 176,-44 "
_ROUND_LINE = "C160,-90 170,-212 0,-214 C-170,-212 -160,-90 -176,-44 Z"
_CENTRE_LINE = "C156,-110 170,-200 0,-232 C-170,-200 -156,-110 -176,-44 Z"
_SIDE_LINE = "C156,-100 168,-190 84,-226 C20,-196 -70,-214 -122,-196 C-160,-160 -158,-90 -176,-44 Z"
_FRONTS = {
    "crop": _DOME + _ROUND_LINE,
    "puffs": _DOME + _ROUND_LINE,
    "cloud": _DOME + _ROUND_LINE,
    "bun": _DOME + _CENTRE_LINE,
    "braids": _DOME + _CENTRE_LINE,
    "pigtails": _DOME + _CENTRE_LINE,
    "long": _DOME + _CENTRE_LINE,
    "bob": _DOME + _SIDE_LINE,
    "parting": "M-176,-44 C-200,-120 -200,-170 -186,-200 L-212,-212 C-160,-300 0,-316 84,-268 L104,-300 "
    "L110,-264 C190,-240 200,-140 176,-44 " + _SIDE_LINE,
    "peak": _DOME
    + "C160,-110 176,-220 92,-232 Q36,-232 0,-196 Q-36,-232 -92,-232 C-176,-220 -160,-110 -176,-44 Z",
    "quiff": "M-176,-44 C-196,-130 -196,-200 -160,-236 C-150,-330 10,-330 90,-312 Q140,-306 172,-332 "
    "Q196,-270 160,-230 C196,-190 192,-120 176,-44 " + _ROUND_LINE,
    "flattop": "M-176,-44 L-178,-290 Q0,-330 178,-290 L176,-44 " + _ROUND_LINE,
    "spikes": "M-176,-44 L-206,-130 L-186,-142 L-222,-214 L-166,-216 L-174,-292 "
    "L-110,-264 L-84,-330 L-36,-280 "
    "L10,-338 L46,-278 L112,-322 L116,-256 L190,-278 L170,-208 L224,-196 L186,-140 L204,-122 L176,-44 "
    + _ROUND_LINE,
    "mohawk": "M-48,-218 L-88,-296 L-42,-280 L-38,-336 L-4,-298 L24,-342 L40,-286 "
    "L90,-310 L48,-218 Q0,-200 -48,-218 Z",
}
# These styles hide the ears.
COVERING = frozenset({"scarf", "bob", "long"})


def _bubbles(points: list[tuple[float, float]], radius: float) -> list[QPainterPath]:
    return [oval(x, y, radius) for x, y in points]


def _ball(x: float, y: float, radius: float) -> QPainterPath:
    rim = _bubbles(arc(y, radius, radius, 0, 324, 10), radius * 0.46)
    return union([oval(0, y, radius), *rim]).translated(x, 0)


def draw_back_hair(pen: Pen, look: Look) -> None:
    """Draw the hair that lies behind the head."""
    colour = look.hair_colour
    dark = mix_colours(colour, "#5a1f2e", 0.16)
    match look.hair:
        case "cloud":
            rim = _bubbles(arc(-105, 190, 180, -125, 125, 14), 50)
            pen.shape(union([oval(0, -105, 190, 180), *rim]), colour)
        case "puffs":
            pen.shape(pair(_ball(158, -236, 56)), colour)
        case "bun":
            pen.shape(oval(0, -288, 66, 50), colour)
        case "bob":
            pen.shape("M-170,-170 C-230,-60 -236,80 -204,146 Q0,196 204,146 C236,80 230,-60 170,-170 Z", dark)
        case "long":
            pen.shape(
                "M-168,-180 C-236,-70 -196,20 -224,110 C-246,190 -214,250 -150,262 L150,262 "
                "C214,250 246,190 224,110 C196,20 236,-70 168,-180 Z",
                dark,
            )
        case "pigtails":
            pen.shape(
                pair("M140,-220 C190,-310 266,-230 240,-120 Q232,-70 244,-40 C190,-60 190,-130 160,-170 Z"),
                dark,
            )
            pen.shape(pair(oval(160, -212, 24)), look.top_colour)
        case "braids":
            pen.shape(pair("M190,220 L166,282 Q196,296 226,278 Z"), colour)
            for y in range(204, -40, -42):
                pen.shape(pair(oval(180 + y / 16, y, 29, 30)), colour, 7)
            pen.shape(pair(oval(194, 234, 22, 12)), look.top_colour, 6)
        case "locs":
            for x, y in ((228, -90), (226, 10), (214, 90), (186, 150)):
                pen.tube(pair(f"M60,-250 Q{x},-270 {x},{y}"), 27, colour)
        case "wild":
            spikes = zip(arc(-70, 200, 205, -125, 125, 14), arc(-70, 262, 280, -112, 138, 14), strict=True)
            pen.shape(
                "M0,0"
                + "".join(f"L{a},{b} Q{c},{b} {c},{d}" for (a, b), (c, d) in list(spikes)[:-1])
                + "L164,48 Z",
                colour,
            )
        case "bald":
            pen.shape(pair(_ball(176, -92, 36)), colour)
        case "scarf":
            wrap = path(
                "M0,-286 C160,-286 218,-160 216,0 C214,130 180,200 196,262 Q0,350 -196,262 "
                "C-180,200 -214,130 -216,0 C-218,-160 -160,-286 0,-286 Z"
            )
            pen.shape(wrap, colour)
            pen.line("M-160,200 Q-20,310 176,180 M-120,268 Q40,300 170,236", 6, dark)


def draw_front_hair(pen: Pen, look: Look) -> None:
    """Draw the hair that lies over the forehead."""
    colour = look.hair_colour
    shine = mix_colours(colour, WHITE, 0.32)
    if look.hair == "cloud":
        pen.fill(_FRONTS["cloud"], colour)
        pen.line("M176,-44 " + _ROUND_LINE[:-1])
        for x, y in arc(-105, 186, 168, -75, 75, 7):
            pen.line(f"M{x - 13},{y} Q{x},{y - 20} {x + 13},{y}", 6, mix_colours(colour, INK, 0.3))
    elif look.hair in _FRONTS:
        pen.shape(_FRONTS[look.hair], colour)
        if look.hair != "mohawk":
            pen.line("M-136,-214 Q-108,-250 -56,-256 M-32,-259 L-22,-259", 9, shine)
    elif look.hair == "curls":
        points = arc(-80, 180, 172, -82, 82, 11)
        pen.shape(union([*_bubbles(points[1:-1], 40), *_bubbles(points, 26), oval(0, -272, 100, 36)]), colour)
        for x, y in points[1:-1]:
            pen.line(
                f"M{x - 12},{y} Q{x},{y - 20} {x + 12},{y}", 5, shine if look.age != "old" else "#8d8aa3"
            )
    elif look.hair == "locs":
        for x, y in ((176, -90), (150, -190), (96, -222)):
            pen.tube(pair(f"M12,-266 Q{x * 0.85},{-290 if y < -100 else -260} {x},{y}"), 27, colour)
        pen.tube("M0,-274 L0,-232", 30, colour)
    elif look.hair == "scarf":
        band = "M-182,-40 C-196,-190 -120,-264 0,-264 C120,-264 196,-190 182,-40 " + _CENTRE_LINE
        pen.shape(band, shine, 7)
    elif look.hair == "tuft":
        pen.tube("M0,-244 C-40,-300 30,-330 42,-296 Q44,-276 22,-282", 12, colour)
    else:
        pen.line("M-96,-212 Q-72,-232 -40,-236", 9, mix_colours(look.skin, WHITE, 0.55))
        pen.line("M-16,-250 Q-22,-280 -40,-290 M4,-252 L6,-296 M24,-250 Q34,-278 52,-284", 5)
