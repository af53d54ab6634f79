"""What every screen is handed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QCoreApplication, QLocale, QObject, Signal
from PySide6.QtWidgets import QAbstractButton

from facetop import i18n, paths
from facetop.deck import Deck, standard_deck
from facetop.errors import FacetopError
from facetop.settings import Settings
from facetop.ui.show import Show
from facetop.ui.tasks import FILES, Tasks

if TYPE_CHECKING:
    from facetop.profiles import Household
    from facetop.ui.camera import CameraFeed
    from facetop.ui.camera.worker import Camera

T = TypeVar("T")


def system_language() -> str:
    """The first of the user's preferred languages that facetop speaks."""
    return next(filter(None, map(i18n.matching_language, QLocale.system().uiLanguages())), i18n.ENGLISH)


class AppContext(QObject):
    """The app-wide state and services that every screen gets: settings, deck, camera, players, tasks, sound.

    Args:
        source: A camera's number, a file or "demo".
        camera: Stands in for the judging thread, in tests.
    """

    deck_changed = Signal()
    language_changed = Signal()
    muted_changed = Signal(bool)
    went = Signal(str)
    notified = Signal(str)
    # A game has begun to fill the window, or has stopped doing so. The window's bar gives way meanwhile.
    immersed = Signal(bool)

    def __init__(self, source: str | None = None, camera: "type[Camera] | None" = None) -> None:
        # Qt owns this and all that it shares. Otherwise the thread that drops the last reference, or that
        # collects garbage, would destroy them, which can deadlock with the window's thread.
        super().__init__(QCoreApplication.instance())
        self.source = source
        self.settings = Settings()
        paths.sweep_home()
        self.tasks = Tasks(self, self.notify)
        self._camera = camera
        self.show = Show(self.settings, self)
        self.sounds = self.show.sounds
        # A deck that was opened from a file and is yet to be looked at, and whether it is new to the user.
        self.offered: tuple[Deck, bool] | None = None
        # The buttons of the window's bar, for a game's menu to offer in its place.
        self.window_tools: list[QAbstractButton] = []
        self._deck: Deck | None = None
        self._shared: dict[str, Any] = {}

    def go(self, key: str) -> None:
        """Ask the window to open a screen by its key, such as "practice", "party" or "home"."""
        self.went.emit(key)

    def notify(self, text: str) -> None:
        """Show a message above the screen, without interrupting play."""
        self.notified.emit(text)

    def shared(self, key: str, make: Callable[["AppContext"], T]) -> T:
        """The app's one object under `key`, made on first use. It outlives screens, and is closed at exit."""
        if key not in self._shared:
            made = self._shared[key] = make(self)
            if isinstance(made, QObject):
                made.setParent(self)
        return self._shared[key]

    def if_shared(self, key: str) -> Any:
        """The app-wide object that is stored under `key`, or None if it has not been made yet."""
        return self._shared.get(key)

    @property
    def camera(self) -> "CameraFeed":
        """The camera feed, made on first use."""
        return self.shared("camera", AppContext._make_feed)

    def _make_feed(self) -> "CameraFeed":
        # Imported on first use, so that the window is up before OpenCV and MediaPipe load.
        from facetop.ui.camera import CameraFeed

        feed = CameraFeed(self.source, self.settings, self.tasks, lambda: self.deck, self._camera)
        feed.noted.connect(self.notified)
        self.deck_changed.connect(feed.reconfigure)
        return feed

    @property
    def household(self) -> "Household":
        """The store of all players' profiles. Raises FacetopError if its file cannot be opened."""
        return self.shared("household", AppContext._open_household)

    @property
    def household_if_any(self) -> "Household | None":
        """The store of all players' profiles, or None if it does not exist yet or cannot be opened."""
        try:
            return self.household if (paths.home() / "practice.sqlite").exists() else None
        except FacetopError as error:
            self.notify(str(error))
            return None

    def _open_household(self) -> "Household":
        from facetop.profiles import Household

        household = Household()
        if household.needs_sweep:
            self.tasks.run(household.sweep, lane=FILES)
        return household

    @property
    def deck(self) -> Deck:
        """The deck in use: the one chosen last, or else the standard one."""
        if self._deck is None:
            self._deck = self.find_deck(self.settings.get("deck", "")) or standard_deck()
        return self._deck

    def find_deck(self, key: str) -> Deck | None:
        """The deck that a setting or a saved game names, if it still exists."""
        if known := next((deck for deck in (self._deck, standard_deck()) if deck and deck.key == key), None):
            return known
        if not key:
            return None
        # It loads Pillow, which the first screen does not need.
        from facetop.deck.files import deck_keys, open_deck

        try:
            return open_deck(key) if key in deck_keys() else None
        except FacetopError as error:
            self.notify(str(error))
            return None

    def set_deck(self, deck: Deck) -> None:
        """Use this deck from now on, with its model if it has one, and remember it."""
        from facetop.judge import library  # it loads OpenCV, which the first screen does not need

        self._deck = deck
        try:
            library.put_in_play(deck, self.settings)
        finally:  # on a full disk, the deck still plays
            self.deck_changed.emit()

    def set_language(self, code: str) -> None:
        """Switch to one of `i18n.LANGUAGES`, or to the system's for "". The screens are built anew."""
        i18n.set_language(code or system_language())
        self.language_changed.emit()
        self.settings.set("language", code)

    def set_muted(self, muted: bool) -> None:
        """Turn all sound off or on, and remember it."""
        self.sounds.muted = muted
        self.show.play_music(self.show.music)
        self.muted_changed.emit(muted)
        self.settings.set("muted", muted)

    def close(self) -> None:
        """Finish the work on files, and close every shared object, the newest first."""
        self.tasks.close()
        while self._shared:
            if close := getattr(self._shared.popitem()[1], "close", None):
                close()
        self.show.close()
        self.settings.close()
