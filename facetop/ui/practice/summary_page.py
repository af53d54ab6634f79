"""The end of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage

from facetop.deck import Card
from facetop.i18n import tr
from facetop.ui.cards import CardGrid
from facetop.ui.context import AppContext
from facetop.ui.photos import save_picture
from facetop.ui.practice.games_page import ScoreTable
from facetop.ui.practice.page import Page
from facetop.ui.practice.share import poster
from facetop.ui.widgets import TickBox, button, column, label, panel, row


@dataclass(frozen=True)
class Summary:
    title: str
    headline: str
    detail: str
    # The cards that were won, best first, and the player's face making the first.
    cards: Sequence[Card]
    # The page that "Play again" opens, and the one that "Done" does.
    again: str
    done: str = "games"
    face: QImage | None = None
    missed: Sequence[Card] = ()
    badges: Mapping[str, str] = field(default_factory=dict)
    high_scores: bool = False
    # Why this result will not be kept.
    note: str = ""


class SummaryPage(Page):
    again = Signal(str)

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._title = label("", "title", centre=True)
        self.headline = label("", "huge", centre=True)
        self.detail = label("", "heading", centre=True)
        self.grid = CardGrid(frame="white")
        self.grid.only_show()
        self.note = label("", "muted", centre=True)
        self.table = ScoreTable()
        self._scores = panel(column(label(tr("Best rushes"), "heading"), self.table, None))
        self.with_face = TickBox(tr("with my face"))
        self._again = button(
            tr("Play again"), lambda: self.again.emit(self.summary.again), "primary", "again"
        )
        self._done = button(tr("Done"), lambda: self.went.emit(self.summary.done), "", "done")
        share = button(tr("Save a picture…"), self._share, "", "share")
        middle = row((self.grid, 2), (self._scores, 1))
        actions = row(share, self.with_face, None, self._done, self._again)
        self.fill(column(self._title, self.headline, self.detail, (middle, 1), self.note, actions, spacing=6))

    def show_summary(self, summary: Summary) -> None:
        self.summary = summary
        self._title.setText(summary.title)
        self.headline.setText(summary.headline)
        self.detail.setText(summary.detail)
        self.note.setText(summary.note)
        self.note.setVisible(bool(summary.note))
        self.grid.set_cards([*summary.cards, *summary.missed])
        self.grid.mark(dimmed=[card.id for card in summary.missed], badges=summary.badges)
        self._scores.setVisible(summary.high_scores)
        if summary.high_scores:
            self.table.show_scores(self.household.high_scores(self.context.deck), self.profile.name)
        self.with_face.setChecked(False)
        self.with_face.setVisible(summary.face is not None)

    def enter(self) -> None:
        self.focus(self._again)

    def _share(self) -> None:
        shown = self.summary
        face = shown.face if self.with_face.isChecked() else None
        picture = poster(
            f"{self.profile.name} · {shown.title}", shown.headline, shown.detail, shown.cards, face
        )
        self.save_as(f"{self.profile.name} {shown.title}", "png", partial(save_picture, picture))
