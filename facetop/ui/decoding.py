"""Decoding cards' pictures, if possible before they are wanted."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from facetop.deck import Card
from facetop.ui.tasks import Task, Tasks

# A card, its frame, and whether the picture is at full size.
_Key = tuple[Card, str, bool]
_ready: dict[_Key, QImage] = {}
_asked: dict[_Key, Task] = {}


def decoded_picture(card: Card, frame: str, height_px: int) -> QImage:
    """A card's picture as a QImage at least `height_px` high: from the prefetch cache, or decoded now."""
    small, full = _ready.get((card, frame, False)), _ready.get((card, frame, True))
    if small is not None and small.height() >= height_px:
        return small
    return _decode(card, frame, None) if full is None else full


def decode_ahead(tasks: Tasks, cards: Iterable[Card], frame: str, height_px: int | None = None) -> None:
    """Decode these cards' pictures in the background, and cache them until `forget_decoded`.

    With no `height_px` they are kept at full size, in the place of the last ones that were.
    """
    keys = [(card, frame, height_px is None) for card in cards]
    if height_px is None:
        forget_decoded([key for key in _asked if key[2] and key not in keys])
    for key in keys:
        if key not in _asked:
            # A picture that cannot be read is reported when it is drawn.
            work, keep = partial(_decode, key[0], frame, height_px), partial(_ready.__setitem__, key)
            _asked[key] = tasks.run(work, keep, failed=lambda _: None, lane="cards")


def forget_decoded(keys: Iterable[_Key] | None = None) -> None:
    """Drop these pictures that were decoded ahead, or all of them, and cancel their decoding."""
    for key in list(_asked if keys is None else keys):
        _asked.pop(key).cancel()
        _ready.pop(key, None)


def _decode(card: Card, frame: str, height_px: int | None) -> QImage:
    image = QImage.fromData(card.picture(frame))
    return image.scaledToHeight(height_px, Qt.TransformationMode.SmoothTransformation) if height_px else image
