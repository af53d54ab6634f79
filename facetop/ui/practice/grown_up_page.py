"""The grown-up's corner: a player's goal, limit and consent, and how their week went."""

import random
from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QInputDialog

from facetop.i18n import tr, trn
from facetop.practice.reading import value_name
from facetop.profiles.preferences import DAILY_MINUTES
from facetop.profiles.week import Week, week_of
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.practice.charts import DayChart
from facetop.ui.practice.page import Page
from facetop.ui.widgets import ElidedLabel, TickBox, button, column, combo_box, label, panel, row

_MOVES_NAMED = 3


def ask_a_grown_up(page: Page, then: Callable[[], object]) -> None:
    """Call `then`, but for a child only once somebody has done a sum. It is a hurdle, and no lock."""
    if not page.profile.preferences.child:
        then()
        return
    first, second = random.randrange(13, 20), random.randrange(6, 10)

    def check(answer: str) -> None:
        if answer.strip() == str(first * second):
            then()
        else:
            page.context.notify(tr("That is not the answer. Ask a grown-up to help."))

    dialog = QInputDialog(page)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("facetop")
    dialog.setLabelText(tr("For a grown-up: what is {first} × {second}?", first=first, second=second))
    dialog.textValueSelected.connect(check)
    dialog.open()


def week_in_sentences(week: Week) -> list[str]:
    """The minutes played, the cards won for the first time, and the moves that have improved most."""
    total = round(sum(minutes for _, minutes in week.minutes))
    lines = [trn("{n} minute played.", "{n} minutes played.", total)]
    if week.new_cards:
        lines.append(
            trn("{n} card won for the first time.", "{n} cards won for the first time.", week.new_cards)
        )
    lines += [
        tr(
            "{move}: up from {before} to {now}, out of 100.",
            move=value_name(part, value),
            before=before,
            now=now,
        )
        for part, value, before, now in week.improved[:_MOVES_NAMED]
    ]
    return lines


class GrownUpPage(Page):
    """The page on which a grown-up sets a player's daily goal and time limit, and sees their week."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._title, self.week = ElidedLabel("", "title"), label()
        minutes = [(trn("{n} minute", "{n} minutes", n) if n else tr("None"), n) for n in DAILY_MINUTES]
        self._lists = {key: combo_box(minutes, name=key) for key in ("goal_minutes", "limit_minutes")}
        for key, box in self._lists.items():
            box.activated.connect(partial(self._keep_minutes, key, box))
        self._child = TickBox(tr("This player is a child"))
        self._child.setObjectName("child")
        self._child.clicked.connect(lambda on: self.profile.prefer(child=on))
        self._learn = TickBox("")
        self._learn.setObjectName("learn")
        self._learn.clicked.connect(self._keep_consent)
        self.chart = DayChart(tr("Minutes a day"), theme.PURPLE)
        form = column(
            row((label(tr("Daily goal")), 1), (self._lists["goal_minutes"], 1)),
            row((label(tr("Daily time limit")), 1), (self._lists["limit_minutes"], 1)),
            label(
                tr("Only time in front of the camera counts. At the limit, the card in play is finished."),
                "muted",
            ),
            self._child,
            self._learn,
            label(
                tr("It keeps measurements, never a picture. Erase them under “What I learnt of you”."),
                "muted",
            ),
            None,
        )
        report = column(
            label(tr("The last seven days"), "heading"),
            self.week,
            label(tr("Minutes a day"), "muted"),
            (self.chart, 1),
        )
        done = button(tr("Done"), partial(self.guide.go, "me"), "", "done")
        self.fill(column(self._title, (row((panel(form), 1), (panel(report), 1)), 1), row(None, done)))

    def enter(self) -> None:
        """Show the current player's settings and week."""
        chosen, week = self.profile.preferences, week_of(self.profile, date.today())
        self._title.setText(tr("Grown-up’s corner: {name}", name=self.profile.name))
        for key, box in self._lists.items():
            box.setCurrentIndex(box.findData(getattr(chosen, key)))
        self._child.setChecked(chosen.child)
        self._show_consent()
        self.week.setText("\n".join(week_in_sentences(week)))
        self.chart.set_points(week.minutes)
        self.focus(self._lists["goal_minutes"])

    def _keep_minutes(self, key: str, box: QComboBox, _index: int) -> None:
        self.profile.prefer(**{key: box.currentData()})

    def _show_consent(self) -> None:
        """A guest is not asked, since their play may later be kept as a child's."""
        stored, learning = self.profile.may_store_face, self.profile.preferences.learn
        self._learn.setText(
            tr("Remember this face")
            if stored and not learning
            else tr("Remember and keep learning this face")
        )
        self._learn.setChecked(stored)
        self._learn.setEnabled(not self.profile.is_guest)

    def _keep_consent(self, on: bool) -> None:
        self.profile.prefer(learn=on, remember_face=on)
        self._show_consent()
        if on and not self.guide.demo:
            self.guide.player_session.remember_face()
