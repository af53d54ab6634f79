"""Spot it: somebody pulls a face, and the player finds its purple card."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage

from facetop.deck.art import draw_recipe
from facetop.i18n import tr
from facetop.practice.spot import SpotIt
from facetop.ui.cards import CardGrid
from facetop.ui.context import AppContext
from facetop.ui.practice import words
from facetop.ui.practice.meters import Photo
from facetop.ui.practice.page import Page
from facetop.ui.widgets import button, column, label, row

# A find moves on by itself; after a miss the player takes their time to compare.
FOUND_MS = 900


class SpotPage(Page):
    """The page of Spot it: a grimace, and a grid in which to find its card."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.picture = Photo(tr("The grimace to find"))
        self.grid = CardGrid()
        self.grid.picked.connect(self._pick)
        self.words = label("", "heading", centre=True)
        self._count, self._found = label("", "heading"), label("", "title", wrap=False)
        self._next = button(tr("Next"), self._advance, "primary", "spot-next")
        self._timer = QTimer(self, singleShot=True, interval=FOUND_MS)
        self._timer.timeout.connect(self._advance)
        side = column((self.picture, 3), (self.words, 1), self._next)
        self.fill(column(row((self._count, 1), self._found), (row((side, 2), (self.grid, 5)), 1)))

    def enter(self) -> None:
        """Show the game's present round."""
        assert isinstance(self.guide.game, SpotIt)
        self.spot = self.guide.game
        self._deal()
        if self.spot.picked:
            self._show_pick()

    def leave(self) -> None:
        """Stop the timer that starts the next round after a right pick."""
        self._timer.stop()

    def _deal(self) -> None:
        spot = self.spot
        if spot.card.photo:
            self.picture.set_image(QImage.fromData(spot.card.photo))
        else:
            self.picture.set_image(draw_recipe(spot.card.recipe, spot.actor).toqimage().copy())
        self.grid.set_cards(spot.table)
        self.grid.mark()
        self.words.setText(tr("Which card is this grimace?"))
        self._count.setText(tr("Spot it") + f"   {spot.round} / {spot.rounds}")
        self._show_found()
        self.focus(self.grid)
        self._next.setEnabled(False)

    def _pick(self, card_id: str) -> None:
        if not self.spot.picked:
            self.spot.pick(card_id)
            self.context.show.play("right" if self.spot.right else "wrong")
            self._show_pick()

    def _show_pick(self) -> None:
        spot = self.spot
        assert spot.picked
        card_id = spot.picked.id
        others = [card.id for card in spot.table if card.id not in (card_id, spot.card.id)]
        self.grid.mark(dimmed=others, badges={card_id: "✗", spot.card.id: "✓"})
        self._show_found()
        self._next.setEnabled(True)
        self.focus(self._next)
        if spot.right:
            self.words.setText(tr("Found it!"))
            self._timer.start()
        else:
            answer = tr("No, it was “{card}”", card=spot.card.name)
            self.words.setText(f"{answer}\n{words.recipe_text(spot.card)}")

    def _show_found(self) -> None:
        self._found.setText(f"✓ {len(self.spot.found)}")

    def _advance(self) -> None:
        self._timer.stop()
        if self.spot.game.over:
            self.guide.finish()
        else:
            self.spot.next()
            self._deal()
