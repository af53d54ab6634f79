"""Each game in seven seconds, acted by the cards' own characters, in a picture of 300 by 400 units."""

from collections.abc import Callable

from PySide6.QtCore import QRectF

from facetop.deck import standard_deck
from facetop.games.toutafe import LETTERS_OF_EACH_KIND
from facetop.i18n import language
from facetop.party import standard_themes
from facetop.party.languages import language_data
from facetop.ui import theme
from facetop.ui.party.stage import draw_crown
from facetop.ui.show import Easel
from facetop.ui.show.easel import FLIP_S, GLIDE, Spot, between

WIDE, HIGH, LOOP_S = 300, 400, 7.0
HowTo = Callable[[Easel], None]


def showdown(easel: Easel) -> None:
    deck = standard_deck()
    easel.card(deck["tongue"], Spot(150, 118), 225, flip=easel.ease(0.2, FLIP_S, GLIDE))
    if easel.after(0.9) and not easel.after(2.4):
        easel.badge(str(3 - int((easel.time_s - 0.9) / 0.5)), Spot(150, 320), 130)
    for number, (card, score) in enumerate((("doctor", 61), ("brat", 94), ("gape", 12))):
        x = 52 + 98 * number
        easel.card(deck[card], Spot(x, 316, easel.ease(2.4 + 0.12 * number)), 112)
        easel.tag(
            f"{score}",
            Spot(x, 376, easel.ease(3.2 + 0.4 * (score > 50) + 0.5 * (score > 90))),
            20,
            80,
            theme.GREEN if score > 90 else theme.WHITE,
        )
    draw_crown(easel, Spot(140, 256, easel.ease(4.3)), 70)


def telephone(easel: Easel) -> None:
    deck = standard_deck()
    places = ((76, 102), (224, 102), (224, 298), (76, 298))
    for number, (card, (x, y)) in enumerate(zip(("ghost", "oh", "kiss", "puff"), places, strict=True)):
        easel.card(deck[card], Spot(x, y), 170, flip=easel.ease(0.2 + 1.1 * number, FLIP_S, GLIDE))
    for number, (arrow, x, y) in enumerate((("→", 150, 102), ("↓", 224, 200), ("←", 150, 298))):
        easel.badge(arrow, Spot(x, y, easel.ease(0.9 + 1.1 * number)), 46)
    easel.badge("?!", Spot(38, 216, easel.ease(4.2)), 70, theme.RED)


def top_face(easel: Easel) -> None:
    deck = standard_deck()
    peeked = easel.ease(0.2, FLIP_S, GLIDE)
    easel.card(deck["surprise"], Spot(150, 118), 225, flip=peeked)
    cards = ("sad", "kiss", "surprise", "sleep")
    for number, card in enumerate(cards):
        found = easel.ease(3.8) * (card == "surprise")
        easel.card(
            deck[card],
            Spot(42 + 72 * number, 304 - 8 * found, easel.ease(1.2 + 0.1 * number) + 0.2 * found),
            84,
            "purple",
        )
    if easel.after(1.9):
        x = between(42, 258, easel.ease(2, 1, GLIDE)) - 72 * easel.ease(3.1, 0.6, GLIDE)
        easel.badge("↑", Spot(x, 366), 42, theme.WHITE)
    easel.badge("+2", Spot(244, 236, easel.ease(4.1)), 76, theme.GREEN)


def toutafe(easel: Easel) -> None:
    """The letters fall into a word, and the word finds its theme."""
    data, themes = language_data(language()), standard_themes(language())
    count = 2 * LETTERS_OF_EACH_KIND
    for place, letter in enumerate(data.example[:count]):
        gone, dealt = easel.ease(0.8 + 0.22 * place, 0.4, GLIDE), place * 3 % count
        spot = Spot(
            between(54 + 64 * (dealt % 4), 24 + 36 * place, gone), between(44 + 50 * (dealt // 4), 146, gone)
        )
        easel.tag(letter, spot, 20, 60, theme.YELLOW if letter in data.vowels else theme.BLUE)
    for number, row in enumerate((2, 0, 1)):
        lit = row == 0 and easel.after(3.8)
        easel.tag(themes[row], Spot(150, 232 + 58 * number), 25, 280, theme.GREEN if lit else theme.WHITE)
    easel.words("TOUTAFÉ!", Spot(150, 66, easel.ease(4.1), -4), 44, 280, theme.YELLOW)
    easel.confetti(QRectF(0, 0, WIDE, HIGH), 4.1)


def looping(how_to: HowTo, easel: Easel) -> None:
    """Again and again, or with reduced motion its last picture."""
    easel.time_s = LOOP_S + 1 if easel.calm else easel.time_s % LOOP_S
    how_to(easel)
    easel.moving = not easel.calm
