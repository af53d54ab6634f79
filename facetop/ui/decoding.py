"""Decoding cards' pictures before they are wanted, off the window's thread."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from facetop.deck import Card

# By card, frame, and whether it is at full size.
_ready: dict[tuple[Card, str, bool], Future[QImage]] = {}


def decoded(card: Card, frame: str, height_px: int) -> QImage:
    """The card's picture, at full size or at least `height_px` high."""
    for full in (False, True):
        future = _ready.get((card, frame, full))
        if future and future.done() and not future.exception():
            image = future.result()
            if full or image.height() >= height_px:
                return image
    return _decode(card, frame, None)


def _decode(card: Card, frame: str, height_px: int | None) -> QImage:
    image = QImage.fromData(card.picture(frame))
    return image.scaledToHeight(height_px, Qt.TransformationMode.SmoothTransformation) if height_px else image


class ReadAhead:
    """One at a time. What it has decoded is kept until `close`."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1, "cards")

    def small(self, cards: Iterable[Card], frame: str, height_px: int) -> None:
        for card in cards:
            _ready[card, frame, False] = self._pool.submit(_decode, card, frame, height_px)

    def large(self, card: Card, frame: str) -> None:
        """Replaces the last large one."""
        if (card, frame, True) not in _ready:
            for key in [key for key in _ready if key[2]]:
                del _ready[key]
            _ready[card, frame, True] = self._pool.submit(_decode, card, frame, None)

    def close(self) -> None:
        _ready.clear()
        self._pool.shutdown(cancel_futures=True)
