"""The main window: a bar, a stack of screens, and the side panel."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QLibraryInfo, QSize, Qt, QTimer, QTranslator
from PySide6.QtGui import QCloseEvent, QIcon, QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedLayout, QWidget

from facetop import paths, storage
from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.i18n import ENGLISH, LANGUAGES, language, language_name, tr
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.dock import Dock
from facetop.ui.home import HomeScreen
from facetop.ui.registry import DOCKED, FULL_TOUTAFE, RESUMED, TILES
from facetop.ui.screen import Screen
from facetop.ui.sizing import rescale, scaled
from facetop.ui.tasks import FILES
from facetop.ui.widgets import ElidedLabel, column, label, panel, row, tool_button

if TYPE_CHECKING:
    from facetop.ui.decks import DecksScreen

HOME, DECKS = "home", "decks"
DOCK_WIDTH_PX = 372
TITLE_BAR_PX = 32
# Screens that can be left at any moment with nothing lost.
_IDLE = (HOME, "settings")


def _next_language() -> str:
    return LANGUAGES[(LANGUAGES.index(language()) + 1) % len(LANGUAGES)]


class MainWindow(QMainWindow):
    """The app's window: a bar of tools, the current screen, and the side panel for Toutafé."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context = context
        self.key = HOME
        self._screens: dict[str, Screen] = {}
        self._closed = False
        self._qt_texts = QTranslator(self)
        self.setWindowTitle("facetop")
        self.setWindowIcon(QIcon(str(paths.CARD_IMAGES / "icon.png")))
        self._left_open = self._open = context.settings.get("open", [])
        rescale(1.0)

        self._back = tool_button("", self.back, "back")
        self._title = ElidedLabel("", "heading")
        self._side = tool_button("", self.toggle_panel, "side")
        self._mute = tool_button("", self._toggle_mute, "mute")
        self._language = tool_button("", self._switch_language, "switch-language")
        self._full = tool_button("", self.toggle_full_screen, "full-screen")
        tools = (self._side, self._mute, self._language, self._full)
        self.notice = label()
        self._dismiss = tool_button("", lambda: self._banner.hide(), "dismiss")
        self._banner = panel(row((self.notice, 1), self._dismiss), "notice", 6)
        self._banner.hide()
        self._stage = QWidget()
        self._stack = QStackedLayout(self._stage)
        # Hidden screens must not hold the window open, nor a scaled-up one keep it from shrinking.
        self._stage.setMinimumSize(640, 420)
        bar = panel(row(self._back, (self._title, 1), *tools, spacing=6), "bar", 6)
        bar.setMinimumWidth(640)
        context.window_tools = [self._back, *tools]
        context.immersed.connect(bar.setHidden)
        self.setCentralWidget(panel(column(bar, self._banner, (self._stage, 1), spacing=0), "", 0))

        self.dock = Dock(self)
        self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock)
        self.dock.hide()
        self.dock.toggleViewAction().toggled.connect(self._panel_toggled)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

        for keys, action in (
            ("F6", self.switch_side),
            ("F9", self._toggle_mute),
            ("F11", self.toggle_full_screen),
        ):
            QShortcut(QKeySequence(keys), self, action, context=Qt.ShortcutContext.ApplicationShortcut)
        context.went.connect(self.go)
        context.notified.connect(self.notify)
        context.muted_changed.connect(self._label_bar)
        # Queued, because the widget that asked for the change is about to be dropped.
        context.language_changed.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)
        self._translate_qt()
        self.resize(theme.BASE_WIDTH, theme.BASE_HEIGHT)
        self._show(HOME)

    @property
    def current(self) -> Screen:
        """The screen that is showing."""
        return self._screens[self.key]

    @property
    def side_panel(self) -> Screen | None:
        """The side panel's screen, if it has been built."""
        return self._screens.get(DOCKED)

    def show_in(self, room: QSize) -> None:
        """Show the window, maximised if its usual size does not fit the desktop's `room`."""
        fits = room.width() >= self.width() and room.height() >= self.height() + TITLE_BAR_PX
        if fits:
            self.show()
        else:
            self.showMaximized()
        if self.context.settings.get("full_screen", False):
            self.setWindowState(self.windowState() | Qt.WindowState.WindowFullScreen)

    def go(self, key: str) -> None:
        """Open a screen by its key in `registry.TILES`, or "home", or the side panel."""
        if key == DOCKED:
            if self.key != FULL_TOUTAFE:
                self._open_panel()
        elif key != self.key:
            self._banner.hide()
            # Built first: if that fails, the present screen carries on.
            self._build(key)
            if key == FULL_TOUTAFE:
                self.dock.close()
            self.current.leave()
            self._show(key)
            self._note_open()

    def resume(self) -> None:
        """Reopen the games that were showing when the app last stopped, and mention any unsaved deck."""
        for key in RESUMED[::-1]:
            if key in self._left_open:
                self.go(key)
        if any(paths.home().glob("drafts/*.facedraft")):  # `deckmaker.drafts` has it too, but loads Pillow
            self.notify(tr("A deck that you have not saved yet is waiting in Decks & models."))

    def take_over(self, deck_file: Path | None) -> None:
        """Bring the window to the front when the app is launched again, and open that launch's deck file."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        if deck_file:
            self.open_deck(deck_file)

    def open_deck(self, path: Path) -> None:
        """Import a deck file in the background, then preview it, or only announce it if the user is busy."""
        # It loads the judge, which the first screen does without.
        from facetop.deckmaker.receiving import receive

        household = self.context.household_if_any
        same_as = household.share_progress if household else None
        self.context.tasks.run(lambda: receive(path, same_as), self._offer, lane=FILES)

    def _offer(self, received: tuple[Deck, bool]) -> None:
        self.context.offered = received
        free = not (self.dock.isVisible() or QApplication.activeModalWidget())
        if free and self.key in _IDLE:
            self.go(DECKS)
        if not (free and self.key == DECKS and cast("DecksScreen", self.current).show_offer()):
            self.notify(tr('The deck "{name}" is waiting for you in Decks & models.', name=received[0].key))

    def _note_open(self) -> None:
        showing = [] if self._closed else [self.key, DOCKED if self.dock.isVisible() else ""]
        if (games := [key for key in RESUMED if key in showing]) != self._open:
            self._open = games
            # A full disk must not stop anybody from moving about, or quitting.
            with contextlib.suppress(FacetopError):
                self.context.settings.set("open", games)

    def back(self) -> None:
        """Go back one step: within the screen, then home, then out of full screen."""
        if self.current.back():
            return
        if self.key != HOME:
            self.go(HOME)
        elif self.isFullScreen():
            self.toggle_full_screen()

    def notify(self, text: str) -> None:
        """Show a message in the banner above the screen."""
        self.notice.setText(text)
        self._banner.show()

    def toggle_full_screen(self) -> None:
        """Enter or leave full screen, and remember it."""
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        with contextlib.suppress(FacetopError):
            self.context.settings.set("full_screen", self.isFullScreen())

    def toggle_panel(self) -> None:
        """Close the side panel if it is open, or else open Toutafé."""
        if self.dock.isVisible():
            self.dock.close()
        else:
            self._open_toutafe()

    def switch_side(self) -> None:
        """Move the keyboard between the main screen and Toutafé, which opens if need be."""
        if self.side_panel and self.dock.isVisible() and self.side_panel.has_keys():
            self._give_keys(self.current)
        else:
            self._open_toutafe()

    def _open_toutafe(self) -> None:
        """With nothing to sit beside, it takes the whole window."""
        self.go(FULL_TOUTAFE if self.key == HOME and not self.dock.isVisible() else DOCKED)

    def _build(self, key: str) -> Screen:
        if key not in self._screens:
            tile = next(
                (tile for tile in TILES if tile.key == (FULL_TOUTAFE if key == DOCKED else key)), None
            )
            screen = self._screens[key] = tile.build(self.context) if tile else HomeScreen(self.context)
            if key == DOCKED:
                scaled(screen.setMinimumWidth, DOCK_WIDTH_PX)
                self.dock.setWidget(screen)
            else:
                self._stack.addWidget(screen)
        return self._screens[key]

    def _show(self, key: str) -> None:
        screen = self._build(key)
        self.key = key
        self._stack.setCurrentWidget(screen)
        self._label_bar()
        self._give_keys(screen)
        screen.enter()
        self._tell_notices()

    def _open_panel(self) -> None:
        screen = self._build(DOCKED)
        if not self.dock.isVisible():
            self.dock.show()
            screen.show()
            self._size_panel()
        self._give_keys(screen)
        self._tell_notices()

    def _size_panel(self) -> None:
        self.resizeDocks([self.dock], [theme.px(DOCK_WIDTH_PX)], Qt.Orientation.Horizontal)

    def _panel_toggled(self, shown: bool) -> None:
        if self.side_panel and not self._closed:
            if shown:
                self.side_panel.enter()
            else:
                self.side_panel.leave()
                self._give_keys(self.current)
            self._note_open()

    def _give_keys(self, screen: Screen) -> None:
        if self.dock.isFloating():
            screen.activateWindow()
        last = screen.focusWidget()
        usable = last and last is not screen and last.isVisibleTo(screen) and last.isEnabled()
        (last if last and usable else screen.first_widget()).setFocus()

    def _tell_notices(self) -> None:
        if notices := storage.take_notices():
            self.notify("\n".join(notices))

    def _label_bar(self) -> None:
        self._back.setText("← " + tr("Back"))
        self._back.setVisible(self.key != HOME)
        self._title.setText(next((tr(tile.title) for tile in TILES if tile.key == self.key), "facetop"))
        self.dock.set_title(tr("Toutafé!"))
        self._side.setText(tr("Toutafé!") + " (F6)")
        self._side.setVisible(self.key != FULL_TOUTAFE)
        self._mute.setText(tr("Sound: off") if self.context.sounds.muted else tr("Sound: on"))
        self._language.setText(language_name(_next_language()))
        self._full.setText(tr("Full screen"))
        self._dismiss.setText(tr("OK"))

    def _toggle_mute(self) -> None:
        self.context.set_muted(not self.context.sounds.muted)

    def _switch_language(self) -> None:
        self.context.set_language(_next_language())

    def _translate_qt(self) -> None:
        """Qt's own texts: file dialogs and context menus."""
        QApplication.removeTranslator(self._qt_texts)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != ENGLISH and self._qt_texts.load(f"qtbase_{language()}", folder):
            QApplication.installTranslator(self._qt_texts)

    def _rebuild(self) -> None:
        if self._closed:
            return
        self._leave_all()
        for screen in self._screens.values():
            self._stack.removeWidget(screen)
            screen.hide()
            screen.deleteLater()
        self._screens.clear()
        self._translate_qt()
        self._banner.hide()
        if self.dock.isVisible():
            side = self._build(DOCKED)
            side.show()
            side.enter()
        self._show(self.key)

    def _leave_all(self) -> None:
        self.current.leave()
        if self.side_panel and self.dock.isVisible():
            self.side_panel.leave()

    def _fit(self) -> None:
        if (scale := theme.scale_for(self.width(), self.height())) != theme.scale():
            rescale(scale)
            self._size_panel()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Rescale the whole interface to suit the window's new size."""
        QTimer.singleShot(0, self, self._fit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc goes back one step. In the side panel, with no step left, it focuses the main screen."""
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.current.has_keys():
            self.back()
        elif not (self.side_panel and self.side_panel.back()):
            self._give_keys(self.current)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Leave the screens, remember which were open, and shut down the app's camera and other services."""
        if not self._closed:
            self._closed = True
            self._leave_all()
            self.dock.close()
            self._note_open()
            self.context.close()
