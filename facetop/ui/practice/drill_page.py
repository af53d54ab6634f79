"""A drill: the model, the player's avatar, the camera and a gauge."""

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
from facetop.ui.widgets import ElidedLabel, column, row, tool_button


class DrillPage(CameraPage[Drill]):
    """The page on which a drill is played: a series of exercises that train one skill of facial control."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._title, self._pips, self.gauge = ElidedLabel("", "title"), Pips(), Gauge()
        self._skip = tool_button(tr("Skip"), self._skip_exercise, "skip", role="")
        self.fill(
            column(
                row((self._title, 1), self._pips),
                (row((self.duet, 7), (self.view, 5)), 1),
                self.coach_panel(self.gauge),
                row(self.relearn, None, self._skip),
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

    def _skip_exercise(self) -> None:
        self.activity.skip()
        self.update_all()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter or Space skips the present exercise, if it may be skipped."""
        if event.key() not in (*ENTER_KEYS, Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._skip.click()
