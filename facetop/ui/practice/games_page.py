"""The four games, and the household's best rushes."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from facetop.deck import standard_deck
from facetop.i18n import later, tr, trn
from facetop.practice import MEMORY, RUSH
from facetop.profiles import HighScore
from facetop.ui.cards import CardPicture
from facetop.ui.context import AppContext
from facetop.ui.practice.page import Page, clear
from facetop.ui.sizing import scaled
from facetop.ui.widgets import Line, button, column, label, panel, row

_GAMES = (
    ("rush", later("Rush"), later("As many cards as you can in 60 seconds."), "surprise"),
    ("memory", later("Memory"), later("Two seconds to look. Then the card hides."), "sleep"),
    ("spot", later("Spot it"), later("Find the grimace among the purple cards."), "wink"),
    ("mirror", later("Mirror"), later("Pull any face, and see which card it is."), "puff"),
)


class ScoreTable(QGridLayout):
    def show_scores(self, scores: list[HighScore], you: str) -> None:
        clear(self)
        self.setColumnStretch(1, 1)
        if not scores:
            self.addWidget(label(tr("No rush yet. Be the first!"), "muted"), 0, 0, 1, 4)
        for place, (name, rush) in enumerate(scores):
            role = "good" if name == you else ""
            self.addWidget(label(f"{place + 1}.", role), place, 0)
            self.addWidget(Line(name, role), place, 1)
            self.addWidget(label(tr("streak {n}", n=rush.streak), "muted", wrap=False), place, 2)
            self.addWidget(label(trn("{n} pt", "{n} pts", rush.score), role, wrap=False), place, 3)


class GamesPage(Page):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        games = column()
        self._buttons = []
        for key, title, blurb, card in _GAMES:
            picture = CardPicture(standard_deck()[card])
            scaled(picture.setFixedWidth, 96)
            self._buttons.append(button(tr("Play"), partial(self._open, key), "primary", key))
            about = column(None, label(tr(title), "title"), label(tr(blurb)), None, spacing=2)
            games.addWidget(panel(row(picture, (about, 1), self._buttons[-1], spacing=14)))
        self.table = ScoreTable()
        scores = panel(column(label(tr("Best rushes"), "heading"), self.table, None))
        self.fill(row((games, 2), (scores, 1)))

    def enter(self) -> None:
        self.table.show_scores(self.household.high_scores(self.context.deck), self.profile.name)
        self.focus(self._buttons[0])

    def _open(self, key: str) -> None:
        if mode := {RUSH.key: RUSH, MEMORY.key: MEMORY}.get(key):
            self.play.emit(mode, None)
        else:
            self.went.emit(key)
