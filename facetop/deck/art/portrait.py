"""Puts a character on its background, and writes the deck's pictures."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw
from PySide6.QtGui import QImage, QPainter

from facetop.deck import frames
from facetop.deck.art.actor import draw_character
from facetop.deck.art.cast import SKINS, Look, look_for
from facetop.deck.art.head import draw_head
from facetop.deck.art.pen import Pen
from facetop.deck.cards import FRAMES, Card, Deck
from facetop.deck.pose import Pose
from facetop.deck.recipe import Recipe

ICON_PX = 256
# Clipped edges are not smoothed, so the drawing is made larger and shrunk.
_OVER = 2


def _render(size: tuple[int, int], draw: Callable[[Pen], None]) -> Image.Image:
    large = (size[0] * _OVER, size[1] * _OVER)
    image = QImage(*large, QImage.Format.Format_RGBA8888)
    image.fill(0)
    painter = QPainter(image)
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_OVER, _OVER)
        draw(Pen(painter))
    finally:
        painter.end()
    return Image.frombytes("RGBA", large, bytes(image.constBits())).resize(size, Image.Resampling.LANCZOS)


def portrait(card: Card) -> Image.Image:
    """Draw a standard card's character on its background, without the frame."""
    return _character(look_for(card.id), card.recipe, frames.background(card.colour))


def draw_recipe(recipe: Recipe, card_id: str) -> Image.Image:
    """Draw the cartoon character of the card `card_id` making the grimace `recipe`, on a plain background."""
    look = look_for(card_id)
    # On dark skin, cartoon goggle eyes with a huge mouth recall racist caricature.
    if recipe.eyes == "wide" and recipe.mouth in ("grin", "kiss"):
        look = replace(look, skin=SKINS[1])
    return _character(look, recipe, Image.new("RGB", frames.SIZE, "#e6d9ff"))


def _character(look: Look, recipe: Recipe, picture: Image.Image) -> Image.Image:
    character = _render(frames.SIZE, lambda pen: draw_character(pen, look, Pose.of(recipe)))
    picture.paste(character, mask=character)
    return picture


def draw_icon() -> Image.Image:
    """Draw the app's icon."""
    look = look_for("tongue")

    def draw(pen: Pen) -> None:
        with pen.at(ICON_PX / 2, ICON_PX * 0.55, -8, ICON_PX / 610):
            draw_head(pen, look, Pose.of(Recipe(eyes="wink", mouth="tongue")))

    tile = Image.new("RGBA", (ICON_PX * 4, ICON_PX * 4))
    ImageDraw.Draw(tile).rounded_rectangle((0, 0, *tile.size), ICON_PX, frames.FRAME_COLOURS["purple"])
    icon = tile.resize((ICON_PX, ICON_PX), Image.Resampling.LANCZOS)
    icon.alpha_composite(_render(icon.size, draw))
    return icon


def draw_deck(deck: Deck, folder: Path) -> None:
    """Write each card's two pictures and the icon to `folder`, and delete those of former cards."""
    for frame in FRAMES:
        (folder / frame).mkdir(parents=True, exist_ok=True)
        for file in (folder / frame).glob("*.webp"):
            if file.stem not in deck:
                file.unlink()
    for card in deck:
        picture = portrait(card)
        for frame in FRAMES:
            (folder / frame / f"{card.id}.webp").write_bytes(frames.in_frame(picture, frame))
    draw_icon().save(folder / "icon.png", optimize=True)
