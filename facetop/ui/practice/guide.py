"""Where the player is in practice. It outlives the screens, and so a change of language."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from facetop.deck import Card
from facetop.errors import FacetopError
from facetop.practice.allowance import time_is_up, time_is_up_text
from facetop.practice.coaching import Activity
from facetop.practice.drills import Drill
from facetop.practice.mirror import Mirror
from facetop.practice.modes import FIRST, LESSON, ROUTINE, SINGLE, Mode
from facetop.practice.player_session import PlayerSession, Services
from facetop.practice.session import Session
from facetop.practice.spot import SpotIt
from facetop.practice.warmup import FIRST_MOVES, WarmUp
from facetop.profiles import Profile, Strictness, new_guest
from facetop.profiles.preferences import HOLD_TIMES_S
from facetop.ui.camera import DEMO
from facetop.ui.context import AppContext

_STARTED_FROM = {FIRST: "journey", LESSON: "journey", ROUTINE: "journey", SINGLE: "cards"}


def guide(context: AppContext) -> "Guide":
    """Return the app's shared navigation state of the practice screen, made on first use."""
    return context.shared("practice", Guide)


class Guide(QObject):
    """Practice's navigation state: which page is showing, and which game is under way.

    Pages ask it to move; the screen that is showing follows `moved`.

    Attributes:
        page: The key of the page to show.
        origin: The page that Back and Done return to, from a game.
        game: What is being played, or what the result page shows.
        again: Starts that game anew.
        welcomed: Whether the question of a name has been settled for this run.
        watched, resuming: Whether a screen shows it, and whether that screen is being built anew.
    """

    moved = Signal()
    # Work away from the frames has ended, and may have changed the game.
    studied = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context, self._household = context, context.household
        self.page = self.origin = "journey"
        self.game: Activity | SpotIt | None = None
        self.again: Callable[[], object] = lambda: None
        self.welcomed = self.watched = self.resuming = False
        self._player_session: tuple[tuple[str, bool], PlayerSession] | None = None
        context.camera.restarted.connect(self._camera_restarted)
        context.language_changed.connect(self._language_changed)

    @property
    def demo(self) -> bool:
        """Whether the demo's rendered face stands in for the camera."""
        return self._context.camera.source == DEMO

    @property
    def player_session(self) -> PlayerSession:
        """The current player's session at the camera. The demo plays as a guest, so nothing is kept."""
        key = (self._household.current.id, self.demo)
        if self._player_session is None or self._player_session[0] != key:
            camera = self._context.camera
            services = Services(camera.players, self._context.notify, lambda: camera.model, self._run)
            self._player_session = (
                key,
                PlayerSession(new_guest() if self.demo else self._household.current, services),
            )
        return self._player_session[1]

    def arrive(self, page: str) -> None:
        """Open the practice screen on `page`, or on the welcome page for a first player.

        Somebody else may be at the camera now, so the resting face is learnt again.
        """
        if self.resuming:
            self.resuming = False
            self.moved.emit()
            return
        self.forget_player_session()
        self.go(page if self.welcomed or self._household.profiles() else "welcome")

    def forget_player_session(self) -> None:
        """Drop the player's session, so that the next game starts a new one."""
        self._player_session = None

    def go(self, page: str) -> None:
        """End any running game, and show the page with this key."""
        self.leave_game()
        self.page = self.origin = page
        self.moved.emit()

    def leave_game(self) -> None:
        """Drop the game under way, after learning from its wins."""
        if isinstance(self.game, Session):
            self.game.learn_from_wins()
        self.game = None

    def choose(self, profile: Profile) -> None:
        """Switch to this player, and show their map of lessons."""
        self.welcomed = True
        self.forget_player_session()
        try:
            self._household.choose(profile)
        finally:
            self.go("journey")

    def play(self, mode: Mode, cards: Sequence[Card] | None = None) -> None:
        """Start a game of cards in this mode, with these cards or the mode's own."""
        self.leave_game()
        try:
            session = Session(mode, self._context.deck, self.player_session, self._household, cards)
        except FacetopError as error:
            self.go("cards")
            self._context.notify(str(error))
            return
        self._begin("play", session, partial(self.play, mode, cards), _STARTED_FROM.get(mode, "games"))

    def welcome(self, profile: Profile, child: bool) -> None:
        """Start a new player on the short warm-up. A child gets the gentle judge and short holds."""
        if child:
            profile.prefer(child=True, strictness=Strictness.GENTLE, hold_s=HOLD_TIMES_S[0])
        self.warm_up(FIRST_MOVES)

    def warm_up(self, moves: Sequence[str]) -> None:
        """Start a warm-up of these moves, each as "part.value"."""
        origin = "journey" if moves == FIRST_MOVES else "teach"
        self._begin("warm-up", WarmUp(self.player_session, moves), partial(self.warm_up, moves), origin)

    def drill(self, kind: type[Drill]) -> None:
        """Start a drill."""
        self._begin("drill", kind(self.player_session, self._household), partial(self.drill, kind), "studio")

    def mirror(self) -> None:
        """Start the Mirror game, which names the card nearest to whatever face the player makes."""
        self._begin("mirror", Mirror(self._context.deck, self.player_session), self.mirror, "games")

    def spot(self) -> None:
        """Start the game Spot it, in which the player picks the card that matches a cartoon grimace."""
        self._begin("spot", SpotIt(self._context.deck, secrets.randbits(32)), self.spot, "games")

    def finish(self) -> None:
        """Go to the results page of the game that has just ended."""
        self.page = "replay" if isinstance(self.game, Drill) else "summary"
        self.moved.emit()

    def _begin(self, page: str, game: Activity | SpotIt, again: Callable[[], object], origin: str) -> None:
        if time_is_up(self.player_session.profile):
            self.go("journey")
            self._context.notify(time_is_up_text())
            return
        self.page, self.game, self.again, self.origin = page, game, again, origin
        self.moved.emit()

    def _run(self, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
        def ended(result: object) -> None:
            done(result)
            self.studied.emit()

        def failed(reason: str) -> None:
            self._context.notify(reason)
            ended(None)

        self._context.tasks.run(work, ended, failed=failed, lane="learning")

    def _camera_restarted(self) -> None:
        if self._player_session:
            self._player_session[1].tracker.camera_restarted()

    def _language_changed(self) -> None:
        self.resuming = self.watched
