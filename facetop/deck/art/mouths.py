"""Noses and mouths. A mouth is drawn round the middle of the resting lips."""

from collections.abc import Callable

from facetop.deck.art.cast import Look
from facetop.deck.art.pen import WHITE, Pen, oval, pair, path
from facetop.deck.pose import PartPose, between, ramp

MOUTH_Y = 112
_THROAT = "#4d0f28"
_TONGUE = "#ff6f91"
_TOOTH_GAP = "#b9aec4"
_NOSES = (
    "M-21,30 C-32,56 32,56 21,30",
    "M-12,2 Q-16,18 -27,28 C-40,60 40,60 27,28",
    "M-22,24 C-42,28 -40,52 -20,49 Q0,62 20,49 C40,52 42,28 22,24",
)


def draw_nose(pen: Pen, look: Look, mouth: PartPose) -> None:
    """Draw the nose, which wrinkles or shifts with the mouth."""
    if mouth.of("snarl") > 0.5:
        pen.line("M-20,-34 Q0,-46 20,-34 M-24,-16 Q0,-30 24,-16", 7, look.crease)
        nose = "M-24,2 C-52,0 -52,34 -26,30 Q0,40 26,30 C52,34 52,0 24,2"
        pen.fill(nose, look.shade, 0.6)
        pen.line(nose, 7)
        pen.fill(pair(oval(20, 22, 10, 8)), _THROAT)
        return
    with pen.at(10 * mouth.of("aside"), -4 - 24 * mouth.of("snarl"), -12 * mouth.of("aside")):
        pen.fill(_NOSES[look.nose], look.shade, 0.55)
        pen.line(_NOSES[look.nose], 7)


def _rest(pen: Pen, look: Look) -> None:
    pen.fill("M-40,0 Q-16,-19 0,-11 Q16,-19 40,0 Q0,40 -40,0", look.lips, 0.75)
    pen.line("M-43,0 Q0,4 43,0", 9)


def _smile(pen: Pen, look: Look) -> None:
    pen.line("M-24,62 Q0,70 24,62", 7, look.crease)
    pen.line("M-104,-24 C-66,58 66,58 104,-24", 13)
    pen.line(pair("M88,-34 Q108,-34 120,-16"), 8)


def _grin(pen: Pen, look: Look) -> None:
    lips = path("M-118,-34 Q0,-8 118,-34 C112,92 -112,92 -118,-34 Z")
    pen.fill(lips, WHITE)
    with pen.inside(lips):
        pen.line(" ".join(f"M{x},-40 L{x * 0.92},70" for x in (-76, -39, 0, 39, 76)), 4, _TOOTH_GAP)
        pen.line("M-116,-8 Q0,46 116,-8", 5)
    pen.line(lips, 10)
    pen.line(pair("M106,-48 Q128,-46 136,-28"), 7)


def _open(pen: Pen, look: Look) -> None:
    lips = path(
        "M0,-38 C52,-38 74,-22 76,26 C78,88 48,118 0,118 C-48,118 -78,88 -76,26 C-74,-22 -52,-38 0,-38 Z"
    )
    pen.fill(lips, _THROAT)
    with pen.inside(lips):
        pen.fill(oval(0, 114, 60, 42), _TONGUE)
        pen.line("M0,76 L0,96", 5, "#c93c63")
        pen.fill(oval(0, 0, 11, 28), "#c93c63")
        pen.shape("M-70,-50 L-66,-16 Q0,-4 66,-16 L70,-50 Z", WHITE, 4)
        pen.line("M-28,-40 L-28,-13 M0,-40 L0,-12 M28,-40 L28,-13", 3, _TOOTH_GAP)
    pen.line(lips, 10)


def _oh(pen: Pen, look: Look) -> None:
    pen.shape(oval(0, 16, 44, 50), look.lips, 7)
    pen.shape(oval(0, 16, 28, 34), _THROAT, 6)


def _kiss(pen: Pen, look: Look) -> None:
    pen.line(pair("M86,-26 Q62,4 82,36"), 6, look.crease)
    pen.shape(
        "M0,-24 C12,-48 36,-36 36,-16 Q40,-4 50,4 Q40,12 38,24 C32,58 -32,58 -38,24 Q-40,12 -50,4 "
        "Q-40,-4 -36,-16 C-36,-36 -12,-48 0,-24 Z",
        look.lips,
        7,
    )
    pen.line("M-46,4 Q-20,10 0,2 Q20,10 46,4", 7)
    pen.line("M-14,16 L-18,28 M14,16 L18,28 M-13,-7 L-17,-17 M13,-7 L17,-17", 4)
    pen.fill(oval(0, 34, 9, 5), WHITE, 0.6)


def _sad(pen: Pen, look: Look) -> None:
    pen.fill("M-56,4 Q0,-36 56,4 Q0,22 -56,4 Z", look.lips, 0.6)
    pen.line("M-90,44 C-62,-38 62,-38 90,44", 13)
    pen.line(pair("M78,56 Q96,56 104,40"), 7)
    pen.line("M-26,40 Q0,26 26,40", 6, look.crease)


def _aside(pen: Pen, look: Look) -> None:
    pen.line("M124,-58 Q158,-22 134,22", 7, look.crease)
    with pen.at(78, -6, -22):
        pen.shape("M-44,0 Q-14,-26 0,-15 Q18,-28 40,0 Q4,46 -44,0 Z", look.lips, 6)
        pen.line("M-54,2 Q0,4 42,0", 10)
        pen.line("M40,-17 Q52,0 42,17", 8)
    pen.line("M-64,-4 Q-36,6 -6,2 M-50,24 Q-24,32 2,24", 5, look.crease)


def _tight(pen: Pen, look: Look) -> None:
    pen.fill("M-92,4 Q0,-44 92,4 Q0,56 -92,4", look.shade, 0.45)
    pen.line("M-58,-16 Q0,-30 58,-16 M-58,24 Q0,40 58,24", 5, look.crease)
    pen.line("M-94,4 L94,4", 13)
    pen.line(pair("M106,-22 Q88,4 106,30"), 8)
    pen.line("M-34,50 Q0,62 34,50", 6, look.crease)


def _snarl(pen: Pen, look: Look) -> None:
    pen.line(pair("M52,-98 Q104,-70 112,-4"), 7, look.crease)
    lips = path("M-84,30 C-82,-30 -60,-62 -34,-56 Q0,-42 34,-56 C60,-62 82,-30 84,30 Q0,2 -84,30 Z")
    pen.fill(lips, _THROAT)
    with pen.inside(lips):
        pen.shape("M-90,-70 L-90,4 Q0,-8 90,4 L90,-70 Z", WHITE, 4)
        pen.line(" ".join(f"M{x},-60 L{x},-3" for x in (-56, -29, 0, 29, 56)), 4, _TOOTH_GAP)
        pen.fill("M-90,-70 L-90,-30 Q-44,-46 0,-34 Q44,-46 90,-30 L90,-70 Z", _TONGUE)
    pen.line(lips, 10)
    pen.line("M-30,42 Q0,32 30,42", 7, look.crease)


def _tongue(pen: Pen, look: Look) -> None:
    pen.shape("M-68,-4 Q0,-34 68,-4 Q66,30 0,32 Q-66,30 -68,-4 Z", _THROAT, 9)
    pen.shape("M-48,6 Q-22,-8 0,2 Q22,-8 48,6 C66,84 42,128 0,128 C-42,128 -66,84 -48,6 Z", _TONGUE)
    pen.line("M0,6 L0,78", 6, "#c93c63")
    pen.line("M-32,56 Q-32,86 -20,100", 7, "#ffc2d1")


def _puff(pen: Pen, look: Look) -> None:
    pen.line(pair("M62,-44 Q22,4 62,54"), 8)
    pen.fill(oval(0, 5, 24, 17), look.lips)
    pen.line("M-28,4 L28,4", 9)
    pen.line(pair("M164,-66 Q190,-54 198,-26"), 11, "#fff4ea")


MOUTHS: dict[str, Callable[[Pen, Look], None]] = {
    "rest": _rest,
    "smile": _smile,
    "grin": _grin,
    "open": _open,
    "oh": _oh,
    "kiss": _kiss,
    "sad": _sad,
    "aside": _aside,
    "tight": _tight,
    "snarl": _snarl,
    "tongue": _tongue,
    "puff": _puff,
}


# How wide and how high each mouth starts, as a share of its full size, so that it grows out of resting lips.
_STARTS = {"smile": (0.42, 0), "grin": (0.4, 0.1), "open": (0.6, 0.05), "oh": (1.1, 0.2), "kiss": (1.1, 0.35),
           "sad": (0.5, 0), "tight": (0.5, 0.7), "snarl": (0.55, 0.1), "tongue": (0.65, 0.05),
           "puff": (1, 0.6)}  # fmt: skip
# Up to this amount, the resting lips fade into the mouth.
_FADE = 0.2


def draw_mouth(pen: Pen, look: Look, mouth: PartPose) -> None:
    """Draw the cartoon mouth in this pose. At a low amount, it is cross-faded with the resting lips."""
    amount = 1.0 if mouth.value == "rest" else mouth.amount
    wide, high = _STARTS.get(mouth.value, (1, 1))
    with pen.at(0, MOUTH_Y):
        if amount < _FADE:
            with pen.faded(1 - amount / _FADE):
                _rest(pen, look)
        behind = 1 - amount if mouth.value == "aside" else 0
        with (
            pen.at(-74 * behind, -10 * behind, 16 * behind),
            pen.faded(ramp(amount, 0, _FADE)),
            pen.stretched(between(wide, 1, amount), between(high, 1, amount)),
        ):
            MOUTHS[mouth.value](pen, look)
