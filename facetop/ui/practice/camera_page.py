"""The base of the pages that watch the player: it feeds an activity, and gives the coach a voice."""

from functools import cache
from typing import Generic, TypeVar, cast

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from facetop.deck import REST, Recipe, standard_deck
from facetop.i18n import tr
from facetop.judge import Scene
from facetop.judge.priors import asked_values
from facetop.practice.avatar import MirrorAvatar, PoseAnimator
from facetop.practice.coaching import Activity, CoachLine, Event, Mood, SpeechScheduler
from facetop.tracking import SOLO_FACES
from facetop.ui import theme
from facetop.ui.awake import shared_keep_awake
from facetop.ui.camera import DEMO, CameraView
from facetop.ui.context import AppContext
from facetop.ui.practice.characters import avatar_with_hat, prepare_backdrops
from facetop.ui.practice.duet import Casting, Duet
from facetop.ui.practice.meters import Dial, Words
from facetop.ui.practice.page import Page
from facetop.ui.show import Effects
from facetop.ui.show.costume import draw_costume
from facetop.ui.widgets import column, panel, row, tool_button

A = TypeVar("A", bound=Activity)
_COLOURS = {Mood.PLAIN: theme.INK, Mood.GOOD: theme.GOOD, Mood.BAD: theme.BAD, Mood.NEWS: theme.PURPLE}
_SOUNDS = {Event.TICK: "tick", Event.GO: "go", Event.PART: "coin", Event.WON: "right", Event.MISSED: "buzz"}


@cache
def demo_card(recipe: Recipe | None) -> str | None:
    """The id of the simplest standard card with all of a recipe's movements, for the demo's face to show.

    The demo has pictures of standard cards only.
    """
    if recipe is None or recipe == REST:
        return recipe and "rest"
    fitting = [card for card in standard_deck() if recipe.moved().items() <= card.recipe.moved().items()]
    return (
        min(fitting, key=lambda card: (card.recipe != recipe, len(asked_values(card.recipe)))).id
        if fitting
        else None
    )


class CameraPage(Page, Generic[A]):
    """The base of the pages that feed the camera's frames to an `Activity`, and voice its lines.

    A subclass lays out `view`, `duet` and `coach_panel`, and draws its activity in `refresh`.
    """

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.feed = context.camera
        self.view = CameraView(self.feed, fill=True)
        self.view.overlay = self.draw_over
        self.duet, self.dial, self.words = Duet(context.show), Dial(), Words()
        it_is_me = tool_button(
            tr("Yes, it’s me"), lambda: self.activity.player_session.tracker.take_newcomer(), "its-me", ""
        )
        change = tool_button(tr("Change player"), lambda: self.guide.go("players"), "change-player", "")
        self._who = panel(column(None, it_is_me, change, None), "", 4)
        self.effects = Effects(context.show, self)
        self.model, self._avatar = PoseAnimator(), MirrorAvatar()
        context.tasks.run(prepare_backdrops, lane="cards")
        self._active = False
        self.feed.seen.connect(self._seen)
        self.feed.changed.connect(self._feed_changed)
        self.guide.studied.connect(self.update_all)

    def refresh(self) -> None:
        """Update the widgets from the activity's present state."""
        raise NotImplementedError

    def mark(self, event: Event) -> None:
        """Play the animation that goes with an event's sound. By default there is none."""

    @property
    def line(self) -> CoachLine:
        """The coach's line to show and speak now."""
        return CoachLine(tr("The game waits for a picture")) if self.feed.problem else self.activity.line

    def coach_panel(self, *under: QWidget | QLayout) -> QFrame:
        """Build the panel with the score dial, the coach's text, and the widgets `under` below it."""
        frame = panel(row(self.dial, (column((self.words, 1), *under, spacing=2), 1), self._who), margin=6)
        frame.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        return frame

    def enter(self) -> None:
        """Acquire the camera, and start the activity that the player chose."""
        self.activity = cast(A, self.guide.game)
        self._source, self._speaker = self.feed.source, SpeechScheduler()
        preferences = self.activity.player_session.profile.preferences
        self._hat, self._voice = preferences.hat, preferences.voice
        self._avatar_look = avatar_with_hat(self._hat)
        self.feed.acquire(SOLO_FACES)
        self._active = True
        self.activity.player_session.sit()
        self.hold_result(None)
        self.update_all()

    def leave(self) -> None:
        """Release the camera, and stop the effects and the voice."""
        if self._active:
            self._active = False
            self.activity.player_session.stand()
            self.feed.release()
            self.effects.clear()
            super().leave()

    def cast(self, casting: Casting) -> None:
        """Show the cartoon character to imitate, as `casting` describes it, beside the player's avatar."""
        self.duet.cast(casting._replace(avatar=self._avatar_look, avatar_pose=self._avatar.pose))

    def draw_over(self, painter: QPainter, view: CameraView) -> None:
        """Paint over the camera's picture: here, the player's hat."""
        if self._hat and self._active and (seen := self.activity.player_session.seen):
            draw_costume(painter, self._hat, seen.face, view.point)

    def update_all(self) -> None:
        """Redraw, and play the activity's new events and line. Call it after a frame or a player's action."""
        if not self._active:
            return
        activity, show = self.activity, self.context.show
        self.refresh()
        if not self._active or activity is not self.activity:  # the game is over
            return
        events, activity.events = activity.events, []
        for event in events:
            show.play(_SOUNDS[event])
            self.mark(event)
        self._who.setVisible(activity.player_session.somebody_else)
        line = self.line
        self.words.set_text(line.text, _COLOURS[line.mood])
        if self._voice:
            show.tone(activity.tone)
            if self.feed.scene and (words := self._speaker.update(line, activity.player_session.now_s)):
                show.say(words)
        if self._source == DEMO:
            self.feed.suggest(demo_card(activity.asked))

    def _seen(self, scene: Scene) -> None:
        if self._active:
            if scene.faces and self._source != DEMO:
                shared_keep_awake(self.context).nudge()
            self.activity.see(scene)
            player_session = self.activity.player_session
            self._avatar.see(
                player_session.judged,
                player_session.rest_points if player_session.ready else None,
                player_session.step_s,
            )
            self.update_all()

    def _feed_changed(self) -> None:
        if not self._active:
            return
        before, self._source = self._source, self.feed.source
        # Another camera keeps the game; the demo has a game of its own.
        if before != self._source and DEMO in (before, self._source):
            self.guide.again()
        else:
            self.update_all()
