"""Every card: choose one to practise, or put one aside."""

from facetop.i18n import tr
from facetop.practice.modes import SINGLE
from facetop.ui.cards import CardPicture
from facetop.ui.context import AppContext
from facetop.ui.practice import words
from facetop.ui.practice.deck_grid import DeckGrid
from facetop.ui.practice.page import Page
from facetop.ui.widgets import ElidedLabel, button, column, label, panel, row


class BrowserPage(Page):
    """The page that shows the whole deck, to try one card or put it aside."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._chosen = ""
        self.grid = DeckGrid()
        self.grid.picked.connect(self._picked)
        self._picture = CardPicture()
        self.name = ElidedLabel("", "heading", centre=True)
        self._recipe = label(centre=True)
        self._state = label("", "muted", centre=True)
        self._try = button(tr("Try it"), self._start, "primary", "try")
        self._aside = button("", self._toggle, "quiet", "aside")
        side = column(
            (self._picture, 1), self.name, self._recipe, self._state, self._try, self._aside, spacing=6
        )
        self.fill(row((self.grid, 5), (panel(side), 2)))

    def enter(self) -> None:
        """Show the deck, with the card that was chosen last."""
        deck = self.context.deck
        self.grid.set_cards(deck)
        self._show(self._chosen if self._chosen in deck else deck.ids[0])
        self.focus(self.grid)

    def _picked(self, card_id: str) -> None:
        if card_id == self._chosen:
            self._start()
        else:
            self._show(card_id)

    def _show(self, card_id: str) -> None:
        deck = self.context.deck
        self._chosen, card = card_id, deck[card_id]
        mastery, aside = self.profile.mastery(deck), card_id in self.profile.aside(deck)
        left_out = set(deck.ids) - {card.id for card in self.profile.playable(deck)}
        self.grid.show_marks(
            dimmed=left_out, badges={key: words.stars(m.stars) for key, m in mastery.items()}
        )
        self._picture.set_card(card)
        self.name.setText(card.name)
        self._recipe.setText(words.recipe_text(card))
        if aside:
            self._state.setText(tr("Put aside: it is never dealt to you."))
        elif card_id in left_out:
            self._state.setText(tr("Never dealt to you: it needs a part that you skipped."))
        elif record := mastery.get(card_id):
            self._state.setText(
                words.stars(record.stars) + "  " + tr("Likeness {n} out of 100", n=round(record.level or 0))
            )
        else:
            self._state.setText(tr("Not tried yet"))
        self._aside.setText(tr("Bring it back") if aside else tr("I can’t do this one"))

    def _start(self) -> None:
        self.guide.play(SINGLE, [self.context.deck[self._chosen]])

    def _toggle(self) -> None:
        deck = self.context.deck
        self.profile.put_aside(deck, self._chosen, self._chosen not in self.profile.aside(deck))
        self._show(self._chosen)
