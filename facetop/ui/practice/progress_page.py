"""Charts, the map of the cards, and the strongest and weakest parts."""

from datetime import date
from functools import partial

from facetop.i18n import tr, trn
from facetop.practice import SINGLE
from facetop.profiles import PartLevel, export_csv, progress
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.photos import save_picture
from facetop.ui.practice import words
from facetop.ui.practice.charts import DayChart
from facetop.ui.practice.gallery import Gallery
from facetop.ui.practice.page import Page
from facetop.ui.practice.share import poster
from facetop.ui.widgets import button, column, label, panel, row


def _listed(levels: list[PartLevel]) -> str:
    return (
        "\n".join(f"{round(level)}  {words.value_name(part, value)}" for part, value, level in levels) or "–"
    )


class ProgressPage(Page):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.totals = label("", "heading")
        self._guest = label(
            tr("A guest’s progress is gone when facetop closes. Add a player to keep it."), "muted"
        )
        likeness, speed = tr("Likeness, out of 100"), tr("Seconds to a match")
        self.likeness, self.speed = DayChart(likeness, theme.PURPLE, 100), DayChart(speed, theme.GOOD)
        self.map = Gallery()
        self.map.picked.connect(self._start)
        self.strongest, self.weakest = label(), label()
        charts = column(label(likeness), (self.likeness, 1), label(speed), (self.speed, 1), spacing=2)
        parts = row(
            (column(label(tr("Strongest"), "good"), self.strongest, None, spacing=2), 1),
            (column(label(tr("Worth another go"), "good"), self.weakest, None, spacing=2), 1),
        )
        self.strongest.setProperty("role", "muted")
        self.weakest.setProperty("role", "muted")
        export = button(tr("Export CSV…"), self._export, "quiet", "export-csv")
        share = button(tr("Save a picture…"), self._share, "quiet", "share-progress")
        left = column((panel(charts), 1), panel(parts))
        self.fill(
            column(
                self.totals,
                self._guest,
                (row((left, 4), (column((self.map, 1), row(None, export, share)), 5)), 1),
                spacing=6,
            )
        )

    def enter(self) -> None:
        deck = self.context.deck
        self._progress = shown = progress(self.profile, deck, date.today())
        self._facts = [
            trn("{n} card matched", "{n} cards matched", shown.matched),
            trn("{n} day in a row", "{n} days in a row", shown.days_in_a_row),
        ]
        self._stars = f"★ {shown.stars} / {3 * len(deck)}"
        self.totals.setText("   ·   ".join([self._stars, *self._facts]))
        self._guest.setVisible(self.profile.is_guest)
        self.likeness.set_points([(day.day, day.likeness) for day in shown.days])
        self.speed.set_points([(day.day, day.match_s) for day in shown.days if day.match_s is not None])
        self.strongest.setText(_listed(shown.strongest))
        self.weakest.setText(_listed(shown.weakest))
        self.map.set_cards(deck)
        self.map.show_marks(
            dimmed=[card for card in deck.ids if card not in shown.mastery or not shown.mastery[card].stars],
            badges={card: words.stars(record.stars) for card, record in shown.mastery.items()},
        )

    def _start(self, card_id: str) -> None:
        self.play.emit(SINGLE, [self.context.deck[card_id]])

    def _export(self) -> None:
        self.save_as(self.profile.name, "csv", partial(export_csv, self.profile))

    def _share(self) -> None:
        mastery = self._progress.mastery
        best = sorted(mastery, key=lambda card: (-mastery[card].stars, -(mastery[card].level or 0)))
        cards = [self.context.deck[card] for card in best if mastery[card].stars]
        picture = poster(self.profile.name, self._stars, " · ".join(self._facts), cards)
        self.save_as(self.profile.name, "png", partial(save_picture, picture))
