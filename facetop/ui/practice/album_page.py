"""The faces that the player has asked to keep, and the way to delete them."""

import math
from functools import partial

from PySide6.QtGui import QImage

from facetop.deck import Deck
from facetop.i18n import tr
from facetop.ui.context import AppContext
from facetop.ui.practice.page import Page
from facetop.ui.practice.pairs import Pairs
from facetop.ui.practice.summaries import Pair
from facetop.ui.widgets import button, column, confirm, label, row

PAIRS_A_SHEET = 12


class AlbumPage(Page):
    """The page of the photos that the player has kept, each beside its card."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.pairs, self.about = Pairs(context.show), label("", "muted")
        self.pairs.picked.connect(self._ask_delete)
        self._sheet = 0
        self._turn = button("", self._turn_sheet, "", "turn")
        self._delete = button(tr("Delete the album"), self._ask_delete_all, "danger", "delete-album")
        self._back = button(tr("Done"), partial(self.guide.go, "me"), "", "done")
        self.fill(
            column(
                label(tr("My album"), "title"),
                self.about,
                (self.pairs, 1),
                row(self._delete, None, self._turn, self._back),
            )
        )

    def enter(self) -> None:
        """Show the present sheet of the album."""
        deck = self.context.deck
        album = self.profile.album(deck)
        cards = [card for card in deck if card.id in album]
        sheets = max(math.ceil(len(cards) / PAIRS_A_SHEET), 1)
        self._sheet %= sheets
        shown = cards[self._sheet * PAIRS_A_SHEET :][:PAIRS_A_SHEET]
        self.pairs.set_pairs([Pair(card, QImage.fromData(album[card.id]) or None) for card in shown])
        self.about.setText(
            tr("These pictures stay on this computer. Click one to delete it.")
            if cards
            else tr("It is empty. After a round, press “Keep these in my album”.")
        )
        self._turn.setText(tr("Page {page} of {pages}", page=self._sheet + 1, pages=sheets) + " →")
        self._turn.setVisible(sheets > 1)
        self._delete.setVisible(self.profile.has_album)
        self.focus(self._turn if sheets > 1 else self._back)

    def leave(self) -> None:
        """Free the photos' memory when the page is hidden."""
        self.pairs.set_pairs(())

    def _turn_sheet(self) -> None:
        self._sheet += 1
        self.enter()

    def _ask_delete(self, place: int) -> None:
        card = self.pairs.pairs[place].card
        question = tr("Delete your picture of “{card}”?", card=card.name)
        confirm(self, question, tr("Delete"), partial(self._erase, (self.context.deck, card.id)))

    def _ask_delete_all(self) -> None:
        question = tr("Delete every picture of {name}, for every deck?", name=self.profile.name)
        confirm(self, question, tr("Delete"), partial(self._erase, None))

    def _erase(self, only: tuple[Deck, str] | None) -> None:
        self.profile.delete_pictures(only)
        self.enter()
