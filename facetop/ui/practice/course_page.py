"""The lessons, with their stars."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from facetop.i18n import later, tr
from facetop.practice import COURSE, Lesson, lessons
from facetop.ui.cards import CardGrid
from facetop.ui.context import AppContext
from facetop.ui.practice import words
from facetop.ui.practice.page import Page, clear
from facetop.ui.sizing import scaled
from facetop.ui.widgets import button, column, label, panel, row, scrolling

_LEVELS = {1: later("One part"), 2: later("Two parts"), 3: later("Three parts")}
_ROW_PX = 138


class CoursePage(Page):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._rows = column()
        self._total = label("", "heading", wrap=False)
        self._content = panel(self._rows, "", 2)
        self._area = scrolling(self._content)
        rule = label(tr("★ Match the card.   ★★ Match it closely.   ★★★ Very closely, and fast."))
        self.fill(column(row((rule, 1), self._total), (self._area, 1)))

    def enter(self) -> None:
        deck = self.context.deck
        mastery = self.profile.mastery(deck)
        course = lessons(deck, self.profile.playable(deck), mastery)
        badges = {card.id: words.stars(mastery[card.id].stars if card.id in mastery else 0) for card in deck}
        following = next((lesson for lesson in course if not lesson.done), course[0] if course else None)
        clear(self._rows)
        for lesson in course:
            line = self._row(lesson, badges, lesson is following)
            self._rows.addWidget(line)
            # Or it would still be hidden when the keyboard is handed to it.
            line.show()
        self._rows.addStretch(1)
        # At once, or the rows are painted squashed before the scroll area grows.
        scaled(self._content.setMinimumHeight, len(course) * _ROW_PX)
        earned, cards = sum(lesson.stars for lesson in course), sum(len(lesson.cards) for lesson in course)
        self._total.setText(f"★ {earned} / {3 * cards}")

    def _row(self, lesson: Lesson, badges: dict[str, str], following: bool) -> QWidget:
        grid = CardGrid(lesson.cards, "white")
        scaled(grid.setFixedHeight, 108)
        grid.mark(badges=badges)
        grid.picked.connect(partial(self._start, lesson))
        # The keyboard goes from one lesson's button to the next.
        grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        start = button(
            tr("Play again") if lesson.done else tr("Start"),
            partial(self._start, lesson),
            "primary" if following else "",
            f"lesson-{lesson.number}",
        )
        scaled(start.setFixedWidth, 176)
        title = label(tr("Lesson {n}", n=lesson.number), "heading")
        scaled(title.setFixedWidth, 130)
        about = column(None, title, label(tr(_LEVELS[lesson.parts]), "muted"), None, spacing=2)
        line = panel(row(about, (grid, 1), start), margin=8)
        if following:
            # Only once the row has its place.
            QTimer.singleShot(0, start, lambda: self._reveal(line, start))
        return line

    def _reveal(self, line: QWidget, start: QWidget) -> None:
        if start.isVisible():
            self._area.ensureWidgetVisible(line)
            self.focus(start)

    def _start(self, lesson: Lesson, *_: object) -> None:
        self.play.emit(COURSE, lesson.cards)
