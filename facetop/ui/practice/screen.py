"""The practice screen: a row of tabs over whichever page the guide is on."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QWidget

from facetop.i18n import gettext_noop, tr
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.practice.album_page import AlbumPage
from facetop.ui.practice.browser_page import BrowserPage
from facetop.ui.practice.drill_page import DrillPage
from facetop.ui.practice.games_page import GamesPage, StudioPage
from facetop.ui.practice.grown_up_page import GrownUpPage
from facetop.ui.practice.guide import guide
from facetop.ui.practice.journey_page import JourneyPage
from facetop.ui.practice.learnt_page import LearntPage
from facetop.ui.practice.me_page import MePage
from facetop.ui.practice.mirror_page import MirrorPage
from facetop.ui.practice.page import Page
from facetop.ui.practice.play_page import PlayPage
from facetop.ui.practice.players_page import PlayersPage
from facetop.ui.practice.preferences_page import PreferencesPage
from facetop.ui.practice.replay_page import ReplayPage
from facetop.ui.practice.spot_page import SpotPage
from facetop.ui.practice.summary_page import SummaryPage
from facetop.ui.practice.warmup_page import WarmUpPage
from facetop.ui.practice.welcome_page import WelcomePage
from facetop.ui.screen import Screen
from facetop.ui.widgets import button, column, panel, row

# Each page, and the tab that it lies under. Those under none have the screen to themselves.
_PAGES: dict[str, tuple[type[Page], str]] = {
    "journey": (JourneyPage, "journey"),
    "games": (GamesPage, "games"),
    "cards": (BrowserPage, "games"),
    "studio": (StudioPage, "studio"),
    "me": (MePage, "me"),
    "album": (AlbumPage, "me"),
    "preferences": (PreferencesPage, "me"),
    "teach": (LearntPage, "me"),
    "grown-up": (GrownUpPage, "me"),
    "players": (PlayersPage, "players"),
    "welcome": (WelcomePage, ""),
    "warm-up": (WarmUpPage, ""),
    "play": (PlayPage, ""),
    "drill": (DrillPage, ""),
    "mirror": (MirrorPage, ""),
    "spot": (SpotPage, ""),
    "summary": (SummaryPage, ""),
    "replay": (ReplayPage, ""),
}
_TABS = {
    "journey": gettext_noop("Journey"),
    "games": gettext_noop("Games"),
    "studio": gettext_noop("Actors’ studio"),
    "me": gettext_noop("Me"),
}
_NAME_PX = 130


class PracticeScreen(Screen):
    """The practice screen: a row of tabs above the present page."""

    first_page = "journey"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.guide = guide(context)
        self.page: Page | None = None
        self._pages: dict[str, Page] = {}
        self._tabs = {
            key: button(tr(_TABS[key]) if key in _TABS else "", partial(self.guide.go, key), "", f"tab-{key}")
            for key in (*_TABS, "players")
        }
        for tab in self._tabs.values():
            tab.setCheckable(True)
            tab.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        *tabs, player = self._tabs.values()
        self._bar, stage = panel(row(*tabs, None, player, spacing=6), "", 8), QWidget()
        self._stack = QStackedLayout(stage)
        self.setLayout(column(self._bar, (stage, 1), spacing=0))

    def enter(self) -> None:
        """Show the first page, or the page that was open before a change of language rebuilt the screen."""
        self.guide.watched = True
        self.guide.moved.connect(self._follow)
        self.guide.arrive(self.first_page)

    def leave(self) -> None:
        """Leave the page, and its game unless the screen is only being rebuilt."""
        self.guide.watched = False
        self.guide.moved.disconnect(self._follow)
        self._leave_page()
        if not self.guide.resuming:
            self.guide.leave_game()

    def back(self) -> bool:
        """Go back one step: from a game to the page that started it, or from a page to its tab.

        Returns False if there is no step to go back.
        """
        here = self.guide.page
        way = self.guide.origin if self.guide.game else _PAGES[here][1]
        if here == self.first_page or way in (here, ""):
            return False
        self.guide.go(way)
        return True

    def _leave_page(self) -> None:
        page, self.page = self.page, None
        if page:
            page.leave()
            # Or the tallest page would set the height of all.
            page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def _follow(self) -> None:
        kind, tab = _PAGES[key := self.guide.page]
        if key not in self._pages:
            self._pages[key] = kind(self.context)
            self._pages[key].player_changed.connect(self._label_player)
            self._stack.addWidget(self._pages[key])
        self._leave_page()
        self.page = page = self._pages[key]
        self._bar.setVisible(bool(tab))
        for name, button_ in self._tabs.items():
            button_.setChecked(name == tab)
        self._label_player()
        page.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._stack.setCurrentWidget(page)
        page.enter()

    def _label_player(self) -> None:
        name = self.context.household.current.name
        name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, theme.px(_NAME_PX))
        self._tabs["players"].setText(tr("Player: {name}", name=name))
