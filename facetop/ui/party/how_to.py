"""Seven-second animations that explain each game, on a canvas of 300 by 400 units."""

from collections.abc import Callable

from PySide6.QtCore import QRectF

from facetop.deck import standard_deck
from facetop.games.toutafe import LETTERS_OF_EACH_KIND
from facetop.i18n import language
from facetop.party import standard_themes
from facetop.party.languages import language_data
from facetop.ui import theme
from facetop.ui.party.stage import draw_crown
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import FLIP_S, GLIDE, Spot, between

WIDE, HIGH, LOOP_S = 300, 400, 7.0
HowTo = Callable[[AnimationPainter], None]


def showdown(animation: AnimationPainter) -> None:
    """Paint a frame of Showdown's how-to-play animation: a card, a countdown, and three scored faces."""
    deck = standard_deck()
    animation.card(deck["tongue"], Spot(150, 118), 225, flip=animation.ease(0.2, FLIP_S, GLIDE))
    if animation.after(0.9) and not animation.after(2.4):
        animation.badge(str(3 - int((animation.time_s - 0.9) / 0.5)), Spot(150, 320), 130)
    faces = (("doctor", 61, 3.6), ("brat", 94, 4.1), ("gape", 12, 3.2))
    for number, (card, score, scored_s) in enumerate(faces):
        x = 52 + 98 * number
        animation.card(deck[card], Spot(x, 316, animation.ease(2.4 + 0.12 * number)), 112)
        animation.tag(
            f"{score}",
            Spot(x, 376, animation.ease(scored_s)),
            20,
            80,
            theme.GREEN if score > 90 else theme.WHITE,
        )
    draw_crown(animation, Spot(140, 256, animation.ease(4.3)), 70)


def telephone(animation: AnimationPainter) -> None:
    """Paint a frame of Telephone's how-to-play animation: a grimace that changes as it is passed on."""
    deck = standard_deck()
    places = ((76, 102), (224, 102), (224, 298), (76, 298))
    for number, (card, (x, y)) in enumerate(zip(("ghost", "oh", "kiss", "puff"), places, strict=True)):
        animation.card(deck[card], Spot(x, y), 170, flip=animation.ease(0.2 + 1.1 * number, FLIP_S, GLIDE))
    for number, (arrow, x, y) in enumerate((("→", 150, 102), ("↓", 224, 200), ("←", 150, 298))):
        animation.badge(arrow, Spot(x, y, animation.ease(0.9 + 1.1 * number)), 46)
    animation.badge("?!", Spot(38, 216, animation.ease(4.2)), 70, theme.RED)


def top_face(animation: AnimationPainter) -> None:
    """Paint a frame of Top Face's how-to-play animation: a secret card, and a pointer that finds it."""
    deck = standard_deck()
    peeked = animation.ease(0.2, FLIP_S, GLIDE)
    animation.card(deck["surprise"], Spot(150, 118), 225, flip=peeked)
    cards = ("sad", "kiss", "surprise", "sleep")
    for number, card in enumerate(cards):
        found = animation.ease(3.8) if card == "surprise" else 0
        animation.card(
            deck[card],
            Spot(42 + 72 * number, 304 - 8 * found, animation.ease(1.2 + 0.1 * number) + 0.2 * found),
            84,
            "purple",
        )
    if animation.after(1.9):
        x = between(42, 258, animation.ease(2, 1, GLIDE)) - 72 * animation.ease(3.1, 0.6, GLIDE)
        animation.badge("↑", Spot(x, 366), 42, theme.WHITE)
    animation.badge("+2", Spot(244, 236, animation.ease(4.1)), 76, theme.GREEN)


def toutafe(animation: AnimationPainter) -> None:
    """Paint a frame of Toutafé's how-to-play animation: letters fall into a word, which finds its theme."""
    data, themes = language_data(language()), standard_themes(language())
    count = 2 * LETTERS_OF_EACH_KIND
    for place, letter in enumerate(data.example[:count]):
        gone, dealt = animation.ease(0.8 + 0.22 * place, 0.4, GLIDE), place * 3 % count
        spot = Spot(
            between(54 + 64 * (dealt % 4), 24 + 36 * place, gone), between(44 + 50 * (dealt // 4), 146, gone)
        )
        animation.tag(letter, spot, 20, 60, theme.YELLOW if letter in data.vowels else theme.BLUE)
    for number, row in enumerate((2, 0, 1)):
        lit = row == 0 and animation.after(3.8)
        animation.tag(themes[row], Spot(150, 232 + 58 * number), 25, 280, theme.GREEN if lit else theme.WHITE)
    animation.words("TOUTAFÉ!", Spot(150, 66, animation.ease(4.1), -4), 44, 280, theme.YELLOW)
    animation.confetti(QRectF(0, 0, WIDE, HIGH), 4.1)


def looping(how_to: HowTo, animation: AnimationPainter) -> None:
    """Paint a how-to-play animation on an endless loop, or with reduced motion only its last frame."""
    animation.time_s = LOOP_S + 1 if animation.reduced_motion else animation.time_s % LOOP_S
    how_to(animation)
    animation.moving = not animation.reduced_motion
