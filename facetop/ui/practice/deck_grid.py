"""A grid of the whole deck that never holds up the window."""

import time
from collections.abc import Iterable, Mapping

from PySide6.QtGui import QPaintEvent

from facetop.deck import Card
from facetop.ui.cards import CardGrid, card_pixmap

# Decoding 62 pictures at once takes a third of a second; this much at a time leaves the window responsive.
_SLICE_S = 0.03


class DeckGrid(CardGrid):
    """A `CardGrid` whose cards appear a few at a time, as their pictures are decoded."""

    def __init__(self) -> None:
        super().__init__(frame="white")
        self.waiting: list[Card] = []
        self._ready: set[tuple[Card, int]] = set()
        self._marks: tuple[list[str], Mapping[str, str]] = ([], {})

    def show_marks(self, dimmed: Iterable[str], badges: Mapping[str, str]) -> None:
        """Fade the cards whose ids are in `dimmed`, and put a text on each card that `badges` has one for."""
        self._marks = list(dimmed), badges
        self._mark()

    def _mark(self) -> None:
        self.mark(gone=[card.id for card in self.waiting], dimmed=self._marks[0], badges=self._marks[1])

    def paintEvent(self, event: QPaintEvent) -> None:
        """Decode a few more cards' pictures, paint the grid, and ask for another paint if any are left."""
        if self.cards:
            height = round(self.rect_of(self.cards[0].id).height() * self.devicePixelRatioF())
            waiting = [card for card in self.cards if (card, height) not in self._ready]
            stop = time.monotonic() + _SLICE_S
            while waiting and time.monotonic() < stop:
                card_pixmap(waiting[0], self.frame, height)
                self._ready.add((waiting.pop(0), height))
            if waiting or self.waiting:
                self.waiting = waiting
                # Marking asks for the next paint.
                self._mark()
        super().paintEvent(event)
