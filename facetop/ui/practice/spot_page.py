"""Spot it: somebody pulls a face, and the player finds its purple card."""

import secrets

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QImage

from facetop.deck.art import stand_in
from facetop.i18n import tr, trn
from facetop.practice import SpotIt
from facetop.ui.cards import CardGrid
from facetop.ui.context import AppContext
from facetop.ui.practice import words
from facetop.ui.practice.meters import Photo
from facetop.ui.practice.page import Page
from facetop.ui.practice.summary_page import Summary
from facetop.ui.widgets import button, column, label, row

# A find moves on by itself; after a miss the player takes their time to compare.
FOUND_MS = 900


class SpotPage(Page):
    finished = Signal(object)

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.picture = Photo(tr("The grimace to find"))
        self.grid = CardGrid()
        self.grid.picked.connect(self._pick)
        self.say = label("", "heading", centre=True)
        self._count, self._points = label("", "heading"), label("", "title", wrap=False)
        self._next = button(tr("Next"), self._advance, "primary", "spot-next")
        self._timer = QTimer(self, singleShot=True, interval=FOUND_MS)
        self._timer.timeout.connect(self._advance)
        side = column((self.picture, 3), (self.say, 1), self._next)
        self.fill(column(row((self._count, 1), self._points), (row((side, 2), (self.grid, 5)), 1)))

    def enter(self) -> None:
        self.spot = SpotIt(self.context.deck, secrets.randbits(32))
        self._deal()

    def leave(self) -> None:
        self._timer.stop()

    def _deal(self) -> None:
        spot = self.spot
        if spot.card.photo:
            self.picture.set_image(QImage.fromData(spot.card.photo))
        else:
            self.picture.set_image(stand_in(spot.card.recipe, spot.actor).toqimage().copy())
        self.grid.set_cards(spot.table)
        self.grid.mark()
        self.say.setText(tr("Which card is this grimace?"))
        self._count.setText(tr("Spot it") + f"   {spot.round} / {spot.rounds}")
        self._show_points()
        self.focus(self.grid)
        self._next.setEnabled(False)

    def _pick(self, card_id: str) -> None:
        spot = self.spot
        if spot.picked:
            return
        spot.pick(card_id)
        others = [card.id for card in spot.table if card.id not in (card_id, spot.card.id)]
        self.grid.mark(dimmed=others, badges={card_id: "✗", spot.card.id: "✓"})
        self.context.sounds.play("right" if spot.right else "wrong")
        self._show_points()
        self._next.setEnabled(True)
        self.focus(self._next)
        if spot.right:
            self.say.setText(tr("Found it!"))
            self._timer.start()
        else:
            answer = tr("No, it was “{card}”", card=spot.card.name)
            self.say.setText(f"{answer}\n{words.recipe_text(spot.card)}")

    def _show_points(self) -> None:
        self._points.setText(trn("{n} pt", "{n} pts", self.spot.game.score))

    def _advance(self) -> None:
        self._timer.stop()
        game = self.spot.game
        if not game.over:
            self.spot.next()
            self._deal()
            return
        detail = tr("{found} of {n} found", found=len(game.won), n=self.spot.rounds)
        cards = [self.context.deck[card] for card in game.won]
        points = trn("{n} pt", "{n} pts", game.score)
        self.finished.emit(Summary(tr("Spot it"), points, detail, cards, again="spot"))
