"""A deck that was opened from a file, shown before it is put in play."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from facetop.deck import Deck
from facetop.i18n import tr, trn
from facetop.ui.cards import CardGrid
from facetop.ui.widgets import ElidedLabel, button, column, label, panel, row


class DeckPreview(QWidget):
    """A preview of a deck that was opened from a file, with buttons to play with it or not."""

    accepted = Signal()
    declined = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._name, self._news = ElidedLabel("", "title"), label()
        self._news.setObjectName("offer_news")
        self._count = label(role="muted", wrap=False)
        self._grid = CardGrid(frame="white")
        self._grid.only_show()
        self.accept = button(tr("Put it in play"), self.accepted.emit, "primary", "put_in_play")
        page = column(
            row((self._name, 1), self._count),
            self._news,
            (self._grid, 1),
            row(None, button(tr("Not now"), self.declined.emit, name="not_now"), self.accept),
        )
        self.setLayout(column(panel(page)))

    def show_deck(self, deck: Deck, new: bool) -> None:
        """Show a deck's name and cards. `new` is False if the user already had it."""
        self._name.setText(deck.key)
        self._count.setText(trn("{n} card", "{n} cards", len(deck)))
        self._news.setText(tr("This deck was added to yours.") if new else tr("You already have this deck."))
        self._grid.set_cards(deck)
