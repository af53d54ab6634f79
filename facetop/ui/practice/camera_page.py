"""The base of the pages that watch the player."""

from PySide6.QtCore import Signal

from facetop.i18n import tr
from facetop.judge import Scene
from facetop.judge.hints import TROUBLES
from facetop.practice import Seat
from facetop.profiles import new_guest
from facetop.ui.awake import awake
from facetop.ui.camera import DEMO, CameraView
from facetop.ui.context import AppContext
from facetop.ui.practice.meters import Dial, Words
from facetop.ui.practice.page import Page
from facetop.ui.widgets import tool


def seats(context: AppContext) -> dict[tuple[str, str], Seat]:
    """By profile and source, so that the resting face is not learnt again between games."""
    return context.shared("practice-seats", lambda _: {})


class CameraPage(Page):
    finished = Signal(object)

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.feed = context.camera
        self.view = CameraView(self.feed, fill=True)
        self.dial, self.say = Dial(), Words()
        self.relearn = tool(tr("Relearn my face"), lambda: self.seat.relearn(), "relearn")
        self._active = False
        self.feed.seen.connect(self._seen)
        self.feed.changed.connect(self._feed_changed)

    def restart(self) -> None:
        """Begin a game, after `take_seat`."""
        raise NotImplementedError

    def see(self, scene: Scene) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def take_seat(self) -> None:
        self._source = self.feed.source
        key = (self.profile.id, self._source)
        if key not in seats(self.context):
            # The demo's face and results are nobody's.
            profile = new_guest() if self._source == DEMO else self.profile
            seats(self.context)[key] = Seat(profile, self.feed.players, self.context.notify)
        self.seat = seats(self.context)[key]

    def enter(self) -> None:
        self.feed.acquire()
        self._active = True
        self.seat.sit()
        self.focus(self)
        self.refresh()

    def leave(self) -> None:
        if self._active:
            self._active = False
            self.seat.stand()
            self.feed.release()

    def preparing(self) -> str | None:
        """What to tell a player who cannot be judged yet."""
        seen = self.seat.seen
        if self.feed.problem:
            return tr("The game waits for a picture")
        if self.seat.away:
            return tr("Come into the picture. The game waits for you.")
        if seen and seen.verdict.trouble:
            return tr(TROUBLES[seen.verdict.trouble])
        return None if self.seat.learning is None else tr("Relax your face and look at the screen")

    def _seen(self, scene: Scene) -> None:
        if self._active:
            if scene.faces and self._source != DEMO:
                awake(self.context).nudge()
            self.see(scene)
            self.refresh()

    def _feed_changed(self) -> None:
        if not self._active:
            return
        if self.feed.source != self._source:
            # Another camera keeps the game; the demo has a game of its own.
            if DEMO in (self.feed.source, self._source):
                self.restart()
                self.seat.sit()
            else:
                self._source = self.feed.source
                self.seat.relearn()
        self.refresh()
