"""A drill: the model, the player's avatar, the camera and a gauge."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from facetop.deck.pose import Pose
from facetop.i18n import tr
from facetop.practice.drills import BeatDrill, Drill, Step
from facetop.ui.context import AppContext
from facetop.ui.practice.camera_page import CameraPage
from facetop.ui.practice.duet import Casting
from facetop.ui.practice.meters import Gauge, Pips
from facetop.ui.practice.page import ENTER_KEYS
from facetop.ui.show import Script
from facetop.ui.widgets import ElidedLabel, column, row, tool_button

_MOST_DRIFT_S = 0.3


class DrillPage(CameraPage[Drill]):
    """The page on which a drill is played: a series of exercises that train one skill of facial control."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._title, self._pips, self.gauge = ElidedLabel("", "title"), Pips(), Gauge()
        self._skip = tool_button(tr("Skip"), self._skip_exercise, "skip", role="")
        self._ticks = Script(context.show, self)
        # The time on the show's clock at which the drill's own began, while its ticks are sounding.
        self._began_s: float | None = None
        self.fill(
            column(
                row((self._title, 1), self._pips),
                (row((self.duet, 7), (self.view, 5)), 1),
                self.coach_panel(self.gauge),
                row(None, self._skip),
                spacing=6,
            )
        )

    def refresh(self) -> None:
        """Show the drill's exercise, level and progress, or its result once it is over."""
        drill = self.activity
        if drill.step is Step.OVER:
            self.guide.finish()
            return
        self._title.setText(tr(drill.title))
        self._pips.set_marks(
            [True if n < drill.index else None for n in range(len(drill.exercises))], drill.index
        )
        self._skip.setEnabled(drill.step is Step.TRY and not isinstance(drill, BeatDrill))
        self.gauge.set_level(drill.level if drill.step is not Step.INTRO else 0, drill.goal)
        if isinstance(drill, BeatDrill):
            self._keep_time(drill)
            coming = Pose.of(drill.coming.recipe) if drill.coming else None
            self.dial.set_values(drill.ticks_left, drill.player_session.learning or drill.progress)
            self.cast(Casting(tr("Copy me!"), pose=drill.pose, coming=coming))
        else:
            if self.context.show.reduced_motion:
                self.model.jump(drill.pose)
            else:
                self.model.glide(drill.pose, drill.player_session.step_s)
            level = round(100 * drill.level) if drill.step is Step.TRY else None
            self.dial.set_values(level, drill.player_session.learning or drill.progress)
            self.cast(Casting(tr("Copy me!"), pose=self.model.pose))

    def leave(self) -> None:
        """Stop the ticks, and release the camera."""
        self._ticks.run()
        self._began_s = None
        super().leave()

    def _keep_time(self, drill: BeatDrill) -> None:
        """The drill's clock stops while the player cannot be seen, and the ticks then wait for it."""
        show = self.context.show
        began_s = show.clock() - drill.clock_s
        if drill.step is not Step.TRY or self.feed.problem or drill.player_session.obstacle_to(drill.asked):
            self._ticks.run()
            self._began_s = None
        elif self._began_s is None or abs(began_s - self._began_s) > _MOST_DRIFT_S:
            self._began_s = began_s
            self._ticks.run(
                (in_s, partial(show.play, "coin" if beat else "tick")) for in_s, beat in drill.coming_ticks
            )

    def _skip_exercise(self) -> None:
        self.activity.skip()
        self.update_all()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter or Space skips the present exercise, if it may be skipped."""
        if event.key() not in (*ENTER_KEYS, Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._skip.click()
