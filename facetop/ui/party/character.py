"""The robot that stands for a seat played by the camera."""

from dataclasses import replace
from enum import Enum
from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from facetop.deck import Card, Recipe
from facetop.deck.pose import Pose
from facetop.ui import theme

# Two cameras in a game sit side by side, and so differ.
_METALS = (("#c4ccd8", "#df3345"), ("#9fe3d6", "#9359e0"))
_SIZE = (400, 500)
_TILT_DEG = 24


class Reaction(Enum):
    """The moods of the computer player's cartoon robot. Each value is the face that it makes."""

    WATCHING = Recipe(mouth="smile")
    THINKING = Recipe("down", "aside", "aside")
    DELIGHTED = Recipe("up", "wink", "grin")
    CRUSHED = Recipe(eyes="shut", mouth="sad", head="tilt")


@lru_cache(maxsize=12)
def robot_image(recipe: Recipe, seat: int) -> QImage:
    """Draw a computer player's cartoon robot making the grimace `recipe`. Any thread may call it."""
    # The card art loads Pillow, which only this needs.
    from facetop.deck.art.cast import look_for
    from facetop.deck.art.clothes import draw_body
    from facetop.deck.art.head import draw_head
    from facetop.deck.art.pen import Pen, oval, pair

    metal, paint = _METALS[seat % 2]
    look = replace(
        look_for("grin"), skin=metal, hair="tuft", hair_colour=paint, hat="headphones", top="bowtie",
        top_colour=paint, extras=frozenset(), jaw=150, iris="#2f86c9", side=1,
    )  # fmt: skip
    # Twice the size, because clipped edges are not smoothed.
    image = QImage(2 * _SIZE[0], 2 * _SIZE[1], QImage.Format.Format_RGB32)
    image.fill(QColor(theme.LILAC))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        pen, tilted = Pen(painter), recipe.head == "tilt"
        with pen.at(_SIZE[0], 1.12 * _SIZE[1], scale=1.5):
            draw_body(pen, look)
            with pen.at(0, 0, _TILT_DEG if tilted else 0):
                draw_head(pen, look, Pose.of(recipe))
                pen.shape(pair(oval(118, -196, 10)), theme.WHITE, 5)
                pen.shape(oval(0, -318, 20), paint, 6)
    return image.scaled(*_SIZE, mode=Qt.TransformationMode.SmoothTransformation)


@lru_cache(maxsize=2)
def robot_imitation(card: Card, seat: int) -> QImage:
    """The picture that a computer player shows when it is its turn to imitate a card.

    A standard card is drawn as a robot. A photo card is shown close up, and grey to hide its background.
    """
    if card.photo is None:
        return robot_image(card.recipe, seat)
    image = QImage.fromData(card.picture("white"))
    width, height = image.width(), image.height()
    middle = QRect(int(width * 0.22), int(height * 0.3), int(width * 0.56), int(height * 0.54))
    return image.copy(middle).convertToFormat(QImage.Format.Format_Grayscale8)
