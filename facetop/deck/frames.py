"""A card's frame and patterned background, for drawn faces and for users' photos alike."""

import io
import math
from functools import cache

from PIL import Image, ImageDraw, ImageOps

from facetop.errors import FacetopError
from facetop.i18n import tr

SIZE = WIDTH, HEIGHT = 560, 700
BORDER_PX = 26
# Round a photo, a band of background wide enough to show its pattern on a card 100 px wide.
MAT_PX = 44
FRAME_COLOURS = {"white": "#ffffff", "purple": "#6d28c9"}
# Ground and pattern. Green has dots, yellow rays, blue waves and red checks, for colour-blind players.
BACKGROUNDS = {
    "green": ("#2fae5f", "#7fdb8f"),
    "yellow": ("#ffbf1f", "#ffe680"),
    "blue": ("#2585e6", "#7cc4ff"),
    "red": ("#e5383b", "#ff7f73"),
}
_INK = "#26142e"
# Pillow does not smooth edges, so shapes are drawn larger and shrunk.
_OVER = 3
_LARGE = (WIDTH * _OVER, HEIGHT * _OVER)


@cache
def _background(colour: str) -> Image.Image:
    ground, mark = BACKGROUNDS[colour]
    image = Image.new("RGB", _LARGE, ground)
    draw = ImageDraw.Draw(image)
    width, height = _LARGE
    step = 56 * _OVER
    cells = [(column, row) for column in range(width // step + 2) for row in range(height // step + 2)]
    if colour == "green":
        for column, row in cells:
            draw.circle(((column + row % 2 / 2) * step, row * step), step * 0.27, fill=mark)
    elif colour == "red":
        for column, row in cells:
            if (column + row) % 2:
                draw.rectangle((column * step, row * step, (column + 1) * step, (row + 1) * step), fill=mark)
    elif colour == "yellow":
        around = (width / 2 - height, -height / 2, width / 2 + height, height * 1.5)
        for degrees in range(0, 360, 20):
            draw.pieslice(around, degrees - 5, degrees + 5, fill=mark)
    else:
        for y in range(0, height + step, step):
            crest = [(x, y + step * 0.2 * math.sin(x / step * 4)) for x in range(0, width + 6, 6)]
            draw.polygon(crest + [(x, top + step * 0.38) for x, top in reversed(crest)], fill=mark)
    return image.resize(SIZE, Image.Resampling.LANCZOS)


def background(colour: str) -> Image.Image:
    """A new picture of a card's patterned background, in one of the four colours."""
    return _background(colour).copy()


@cache
def _window(inset_px: int) -> Image.Image:
    mask = Image.new("L", _LARGE)
    inset = inset_px * _OVER
    box = (inset, inset, _LARGE[0] - inset, _LARGE[1] - inset)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius=(30 - inset_px % BORDER_PX // 4) * _OVER, fill=255)
    return mask.resize(SIZE, Image.Resampling.LANCZOS)


def in_frame(picture: Image.Image, frame: str) -> bytes:
    """Put a full-size picture in the white or purple frame, and return it as WebP."""
    card = Image.new("RGB", SIZE, FRAME_COLOURS[frame])
    card.paste(_INK, mask=_window(BORDER_PX))
    card.paste(picture, mask=_window(BORDER_PX + 4))
    encoded = io.BytesIO()
    card.save(encoded, "WEBP", quality=82)
    return encoded.getvalue()


def framed(photo_bytes: bytes, colour: str, frame: str) -> bytes:
    """Make a card's picture from a photo: cropped to fit, on its background and in its frame, as WebP."""
    inset = BORDER_PX + MAT_PX
    try:
        with Image.open(io.BytesIO(photo_bytes)) as opened:
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise FacetopError(tr("This card's photo is damaged. Import the deck again.")) from error
    photo = ImageOps.fit(upright, (WIDTH - 2 * inset, HEIGHT - 2 * inset), Image.Resampling.LANCZOS)
    sheet = Image.new("RGB", SIZE, "white")
    sheet.paste(photo, (inset, inset), photo)
    picture = background(colour)
    picture.paste(_INK, mask=_window(inset - 4))
    picture.paste(sheet, mask=_window(inset))
    return in_frame(picture, frame)
