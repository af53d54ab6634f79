"""The cards of a draft, as a list that scrolls, so that their names stay legible however many there are."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from facetop.deck import Card
from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.cards import ASPECT, card_pixmap

_PICTURE_PX = 50


class CardList(QListWidget):
    """A list with each card's picture, whole name and held-out score. `picked` gives a chosen card's id."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._cards: list[Card] = []
        self.setAccessibleName(tr("Cards"))
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(theme.px(ASPECT * _PICTURE_PX), theme.px(_PICTURE_PX)))
        self.setStyleSheet(f"::item:selected {{ background: {theme.YELLOW}; color: {theme.INK}; }}")
        self.currentRowChanged.connect(self._pick)

    def _pick(self, row: int) -> None:
        if row >= 0:
            self.picked.emit(self._cards[row].id)

    def show_cards(self, cards: Sequence[Card], scores: Mapping[str, str], chosen: str) -> None:
        """Show these cards, with the scores that are known, by id; and select the card of the id `chosen`."""
        self.blockSignals(True)
        while self.count() > len(cards):
            self.takeItem(self.count() - 1)
        height_px = round(theme.px(_PICTURE_PX) * self.devicePixelRatioF())
        for row, card in enumerate(cards):
            if row == self.count():
                self.addItem(QListWidgetItem())
            if row >= len(self._cards) or self._cards[row] != card:
                picture, icon = card_pixmap(card, "white", height_px), QIcon()
                for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
                    icon.addPixmap(picture, mode)
                self.item(row).setIcon(icon)
            self.item(row).setText(f"{card.name}\n{scores[card.id]}" if card.id in scores else card.name)
        self._cards = list(cards)
        row = next((row for row, card in enumerate(cards) if card.id == chosen), -1)
        if row != self.currentRow():
            self.setCurrentRow(row)
        self.blockSignals(False)

    def rect_of(self, card_id: str) -> QRectF:
        """Scroll to a card, and return where in the viewport it is."""
        self.scrollToItem(item := self.item([card.id for card in self._cards].index(card_id)))
        return QRectF(self.visualItemRect(item))
