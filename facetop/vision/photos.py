"""Reading a photo, whatever its format, upright and in 8-bit colour."""

import io
import math
import warnings
from pathlib import Path

import numpy as np
import pi_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from facetop.errors import FacetopError
from facetop.files import check_file
from facetop.i18n import tr
from facetop.vision.face import Frame

pi_heif.register_heif_opener()

_MAX_MEGAPIXELS = 256  # phones save up to 200
_OTHER_MEGAPIXELS = 64  # for videos, and for formats that no phone saves
_WHOLE_MEGAPIXELS = 70  # a larger photo is halved until it fits; a JPEG, while it is decoded
Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, _MAX_MEGAPIXELS * 1_000_000)
# Pillow also knows formats that it hands to other programs (EPS) or only half reads (MPEG).
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "GIF", "TIFF", "PPM")
_FROM_PHONES = ("JPEG", "MPO", "HEIF", "AVIF")


class NotAPhoto(FacetopError):
    """The file is in no picture format that we know. It may be a video."""


def read_photo(source: Path | str | bytes, name: str = "") -> np.ndarray:
    """Read a photo as an upright array of BGR bytes. One of over 70 megapixels comes at half its size.

    Args:
        source: A path, or the bytes of a file.
        name: What messages call it, when it comes as bytes.

    Raises:
        FacetopError: It is missing, damaged, too large, or no photo.
    """
    return photo_frame(source, name).frame_bgr


def photo_frame(source: Path | str | bytes, name: str = "") -> Frame:
    """Like `read_photo`, but return a `Frame`, which also tells how much the photo was shrunk."""
    if not isinstance(source, bytes):
        check_file(Path(source))
        name = str(source)
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    try:
        # Pillow warns of odd metadata, and of sizes that we refuse anyway.
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            check_size(
                *image.size, name, _MAX_MEGAPIXELS if image.format in _FROM_PHONES else _OTHER_MEGAPIXELS
            )
            factor = 1
            if (excess := image.width * image.height / (_WHOLE_MEGAPIXELS * 1_000_000)) > 1:
                factor = 2 ** math.ceil(math.log(excess, 4))
                image.thumbnail((image.width // factor, image.height // factor), reducing_gap=1)
            ImageOps.exif_transpose(image, in_place=True)
            return Frame(_as_bgr(image), shrunk=factor)
    except FacetopError:
        raise
    except Image.DecompressionBombError as error:
        raise _too_large(name) from error
    except MemoryError as error:
        raise FacetopError(
            tr("There is not enough memory to read {path}. Save a smaller copy.", path=name)
        ) from error
    except UnidentifiedImageError as error:
        raise NotAPhoto(
            tr("{path} is not a photo that I can read. Use JPEG, PNG, HEIC or WebP.", path=name)
        ) from error
    except Exception as error:  # each of Pillow's decoders fails in a way of its own
        raise FacetopError(tr("{path} is damaged or cut off. Copy or save it again.", path=name)) from error


def check_size(width: float, height: float, name: object, megapixels: int = _OTHER_MEGAPIXELS) -> None:
    """Raise FacetopError, naming the file `name`, if a picture of this size exceeds `megapixels`."""
    if width * height > megapixels * 1_000_000:
        raise _too_large(name, megapixels)


def _too_large(name: object, megapixels: int = _MAX_MEGAPIXELS) -> FacetopError:
    return FacetopError(
        tr("{path} is larger than {limit} megapixels. Save a smaller copy.", path=name, limit=megapixels)
    )


def _as_bgr(image: Image.Image) -> np.ndarray:
    if image.mode.startswith(("I", "F")):  # Pillow clips deep greys instead of scaling them
        levels = np.nan_to_num(np.asarray(image, np.float32))
        image = Image.fromarray((levels.clip(0) * (255 / max(float(levels.max()), 1e-6))).astype(np.uint8))
    if image.has_transparency_data:
        backdrop = Image.new("RGB", image.size, "white")
        with_alpha = image.convert("RGBA")
        backdrop.paste(with_alpha, mask=with_alpha)
        image = backdrop
    if image.mode != "RGB":
        image = image.convert("RGB")
    return np.frombuffer(image.tobytes("raw", "BGR"), np.uint8).reshape(image.height, image.width, 3)


def is_animation(path: Path) -> bool:
    """Whether the file is an animated GIF, and so a video.

    The extra pictures of an MPO or HEIC are not frames.
    """
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=("GIF",)) as image:
            check_size(*image.size, path)
            return bool(getattr(image, "is_animated", False))
    except Exception:  # read_photo says what is wrong with it
        return False


def no_face(name: object) -> str:
    """The message for a photo that shows no face."""
    return tr("{path} shows no face. Use a photo taken from the front.", path=name)
