"""The practice screen: a row of tabs over one page. It opens on a game, ready to play."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QWidget

from facetop.deck import Card
from facetop.errors import FacetopError
from facetop.i18n import later, tr
from facetop.practice import COURSE, MEMORY, PRACTICE, ROUTINE, RUSH, SINGLE, Mode
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.practice.browser_page import BrowserPage
from facetop.ui.practice.camera_page import seats
from facetop.ui.practice.course_page import CoursePage
from facetop.ui.practice.games_page import GamesPage
from facetop.ui.practice.mirror_page import MirrorPage
from facetop.ui.practice.page import Page
from facetop.ui.practice.play_page import PlayPage
from facetop.ui.practice.players_page import PlayersPage
from facetop.ui.practice.progress_page import ProgressPage
from facetop.ui.practice.spot_page import SpotPage
from facetop.ui.practice.summary_page import Summary, SummaryPage
from facetop.ui.screen import Screen
from facetop.ui.widgets import button, column, panel, row

_PAGES: dict[str, type[Page]] = {
    "session": PlayPage,
    "course": CoursePage,
    "games": GamesPage,
    "cards": BrowserPage,
    "progress": ProgressPage,
    "players": PlayersPage,
    "spot": SpotPage,
    "mirror": MirrorPage,
    "summary": SummaryPage,
}
_TABS = {
    "play": later("Play"),
    "routine": later("Daily routine"),
    "course": later("Course"),
    "games": later("Games"),
    "cards": later("Cards"),
    "progress": later("Progress"),
    "players": "",
}
_STARTS = {"play": PRACTICE, "routine": ROUTINE}
_TAB_OF_MODE = {
    PRACTICE: "play",
    ROUTINE: "routine",
    COURSE: "course",
    SINGLE: "cards",
    RUSH: "games",
    MEMORY: "games",
}
_NAME_PX = 130


class PracticeScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.household = context.household
        self.page: Page | None = None
        self.tab = "play"
        self._pages: dict[str, Page] = {}
        self._last_game: tuple[Mode, Sequence[Card] | None] = (PRACTICE, None)
        self._tabs = {
            key: button(tr(text) if text else "", partial(self.go, key), "quiet", f"tab-{key}")
            for key, text in _TABS.items()
        }
        for tab in self._tabs.values():
            tab.setCheckable(True)
            tab.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        *tabs, player = self._tabs.values()
        stage = QWidget()
        self._stack = QStackedLayout(stage)
        self.setLayout(column(panel(row(*tabs, None, player, spacing=6), "", 8), (stage, 1), spacing=0))
        # The tab that was showing when the language changed, which outlives this screen.
        self._left_on: list[str] = context.shared("practice-tab", lambda _: [])
        context.deck_changed.connect(self._deck_changed)
        context.language_changed.connect(self._note_tab)

    def enter(self) -> None:
        seats(self.context).clear()
        self.go(self._left_on.pop() if self._left_on else "play")

    def leave(self) -> None:
        page, self.page = self.page, None
        if page:
            page.leave()

    def back(self) -> bool:
        """From a game to the list that it was started from."""
        if self.tab in _STARTS or self.page is self._pages.get(self.tab):
            return False
        self.go(self.tab)
        return True

    def go(self, key: str) -> None:
        if key in _STARTS:
            self.start(_STARTS[key], None)
        else:
            self._show(key, key if key in _TABS else "games")

    def start(self, mode: Mode, cards: Sequence[Card] | None) -> None:
        page = self._build("session")
        assert isinstance(page, PlayPage)
        self.leave()
        try:
            page.prepare(mode, cards)
        except FacetopError as error:
            self.go("cards")
            self.context.notify(str(error))
            return
        self._last_game = mode, cards
        self._show("session", _TAB_OF_MODE[mode])

    def _build(self, key: str) -> Page:
        if key not in self._pages:
            page = self._pages[key] = _PAGES[key](self.context)
            page.play.connect(self.start)
            page.went.connect(self.go)
            if isinstance(page, PlayPage | SpotPage | MirrorPage):
                page.finished.connect(self._finish)
            elif isinstance(page, PlayersPage):
                page.changed.connect(self._players_changed)
            elif isinstance(page, SummaryPage):
                page.again.connect(self._again)
            self._stack.addWidget(page)
        return self._pages[key]

    def _show(self, key: str, tab: str) -> None:
        page = self._build(key)
        self.leave()
        self.page, self.tab = page, tab
        self._label_tabs()
        self._stack.setCurrentWidget(page)
        page.enter()

    def _label_tabs(self) -> None:
        for key, tab in self._tabs.items():
            tab.setChecked(key == self.tab)
        name = self.fontMetrics().elidedText(
            self.household.current.name, Qt.TextElideMode.ElideRight, theme.px(_NAME_PX)
        )
        self._tabs["players"].setText(tr("Player: {name}", name=name))

    def _finish(self, summary: Summary) -> None:
        page = self._build("summary")
        assert isinstance(page, SummaryPage)
        page.show_summary(summary)
        self._show("summary", self.tab)
        self.context.sounds.play("win" if summary.cards else "buzz")

    def _again(self, key: str) -> None:
        if key == "session":
            self.start(*self._last_game)
        else:
            self.go(key)

    def _players_changed(self) -> None:
        seats(self.context).clear()
        self._label_tabs()

    def _note_tab(self) -> None:
        self._left_on[:] = [self.tab] if self.page else []

    def _deck_changed(self) -> None:
        if self.page:
            self.go(self.tab)
