"""Tops and hats. Hats stop above the raised brows."""

from facetop.deck.art.cast import Look
from facetop.deck.art.pen import INK, WHITE, Pen, arc, mix_colours, oval, pair, path, star, union

_GOLD = "#ffd23f"
_RED = "#df3345"


def draw_body(pen: Pen, look: Look) -> None:
    """Draw the character's neck, shoulders and top."""
    colour = look.top_colour
    trim = _RED if colour == "#f6f4fa" else WHITE
    body = path("M-214,340 C-210,250 -150,222 -60,208 L60,208 C150,222 210,250 214,340 Z")
    pen.fill(body, colour)
    with pen.inside(body):
        if look.top == "stripes":
            pen.line("M-220,236 Q0,262 220,236 M-220,274 Q0,300 220,274", 17, trim)
        elif look.top == "dots":
            for index in range(11):
                pen.fill(oval(index * 36 - 180, 246 + index % 2 * 32, 11), trim)
        elif look.top == "dungarees":
            pen.tube(pair("M112,210 L100,330"), 32, "#2d3f8f")
            pen.shape(pair(oval(105, 268, 10)), _GOLD, 4)
    pen.line(body)
    if look.top == "hoodie":
        pen.tube("M-112,190 C-110,270 110,270 112,190", 40, mix_colours(colour, INK, 0.18))
    pen.shape("M-60,120 L-62,212 C-50,258 50,258 62,212 L60,120 Z", look.shade)
    if look.top in ("collar", "tie", "bowtie"):
        pen.shape(pair("M66,198 L0,248 L56,280 L98,216 Z"), WHITE, 7)
    if look.top == "tie":
        pen.shape("M-20,246 L20,246 L12,274 L26,330 L-26,330 L-12,274 Z", _RED, 6)
    elif look.top == "bowtie":
        pen.shape(pair("M0,254 L62,228 Q72,254 62,284 Z"), "#ff7fb6", 6)
        pen.shape(oval(0, 254, 14), "#ff7fb6", 6)
    elif look.top == "pearls":
        for x, y in arc(200, 96, 64, 100, 260, 10):
            pen.shape(oval(x, y, 14), WHITE, 5)
    elif look.top == "scarf":
        pen.tube("M74,240 L96,330", 40, _RED)
        pen.tube("M-82,206 Q0,272 82,206", 42, _RED)


def draw_hat(pen: Pen, look: Look) -> None:
    """Draw the character's hat, if it has one."""
    colour = look.top_colour
    dome = path("M-172,-170 C-176,-340 176,-340 172,-170 Q0,-256 -172,-170 Z")
    match look.hat:
        case "cap":
            pen.shape(oval(0, -300, 16, 13), WHITE, 6)
            pen.shape(dome, colour)
            pen.shape(
                "M-150,-190 Q40,-290 246,-228 Q250,-190 176,-176 Q10,-240 -150,-190 Z",
                mix_colours(colour, WHITE, 0.75),
            )
        case "beanie":
            pen.shape(union(oval(x, y, 18) for x, y in [(0, -310), *arc(-310, 19, 17, 0, 315, 8)]), WHITE, 6)
            pen.shape(dome, colour)
            pen.tube("M-166,-178 Q0,-286 166,-178", 36, WHITE)
        case "nightcap":
            pen.shape("M-168,-180 C-150,-350 130,-370 226,-170 L168,-190 Q0,-260 -168,-180 Z", colour)
            pen.tube("M-162,-172 Q0,-280 162,-172", 34, WHITE)
            pen.shape(oval(218, -150, 27), WHITE)
            for place in ((-60, -274), (24, -286), (104, -258)):
                pen.fill(star(*place, 16, 7), _GOLD)
        case "swimcap":
            pen.shape("M-182,-60 C-226,-362 226,-362 182,-60 C170,-260 -170,-260 -182,-60 Z", colour)
            pen.line("M-166,-180 Q0,-310 166,-180", 12)
            pen.shape(pair(oval(46, -250, 40, 28)), "#bdf0ff")
        case "sunhat":
            pen.shape("M-140,-230 C-130,-350 130,-350 140,-230 Z", _GOLD)
            pen.shape("M-236,-130 C-200,-310 200,-310 236,-130 C130,-238 -130,-238 -236,-130 Z", _GOLD)
        case "fedora":
            pen.shape("M-140,-230 L-116,-322 Q-60,-340 0,-316 Q60,-340 116,-322 L140,-230 Z", "#8b6a55")
            pen.shape("M-140,-230 L-130,-272 Q0,-290 130,-272 L140,-230 Z", INK)
            pen.shape(
                "M-232,-196 C-160,-272 160,-272 232,-196 C200,-170 140,-212 0,-212 "
                "C-140,-212 -200,-170 -232,-196 Z",
                "#a5826a",
            )
        case "pirate":
            hat = (
                "M-232,-180 Q-210,-262 -140,-266 C-90,-356 90,-356 140,-266 "
                "Q210,-262 232,-180 Q0,-244 -232,-180 Z"
            )
            pen.shape(hat, "#33263d")
            pen.line("M-212,-198 Q0,-254 212,-198", 7, _GOLD)
            pen.line("M-42,-300 L42,-250 M42,-300 L-42,-250", 9, WHITE)
            pen.shape(union([oval(0, -282, 27, 24), oval(0, -262, 15)]), WHITE, 4)
            pen.fill(pair(oval(10, -281, 7)), INK)
        case "crown":
            pen.shape(
                "M-96,-236 L-124,-318 L-56,-284 L0,-332 L56,-284 L124,-318 L96,-236 Q0,-256 -96,-236 Z", _GOLD
            )
            pen.shape(oval(0, -278, 14), _RED, 5)
        case "halo":
            pen.tube(oval(0, -304, 112, 22), 13, _GOLD)
        case "party":
            with pen.at(96, -232, 28):
                pen.shape("M-56,0 L0,-104 L56,0 Q0,18 -56,0 Z", "#ff7fb6")
                pen.line("M-30,-22 L18,-50 M4,-2 L32,-24", 9, WHITE)
                pen.shape(oval(0, -104, 15), _GOLD, 6)
        case "chef":
            pen.shape(
                union(oval(x, y, 56, 44) for x, y in ((-122, -276), (-46, -296), (46, -296), (122, -276))),
                WHITE,
            )
            pen.shape("M-136,-204 L-132,-258 Q0,-286 132,-258 L136,-204 Q0,-230 -136,-204 Z", WHITE)
        case "headphones":
            pen.tube("M-196,-40 C-236,-370 236,-370 196,-40", 18, "#14b3ae")
            pen.shape(pair(oval(194, -10, 34, 62)), "#14b3ae")
        case "bow":
            with pen.at(-70, -264, -18):
                pen.shape(pair("M0,0 C80,-80 100,60 0,0 Z"), "#ff7fb6", 7)
                pen.shape(oval(0, 0, 15), "#ff7fb6", 7)
        case "flower":
            with pen.at(-150, -222):
                for x, y in arc(0, 30, 30, 0, 288, 5):
                    pen.shape(oval(x, y, 23), WHITE if look.age != "old" else "#ff7fb6", 6)
                pen.shape(oval(0, 0, 18), _GOLD, 6)
