"""The warm-up: three checks of the room, the moves to copy, and the question of learning in play."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QStackedWidget

from facetop.deck import Recipe
from facetop.deck.pose import Pose
from facetop.i18n import tr
from facetop.personal.lesson import LAST_REST, recipe_for
from facetop.practice.coaching import CoachLine, Event, sentences
from facetop.practice.modes import FIRST
from facetop.practice.reading import value_name
from facetop.practice.warmup import RoomCheck, WarmUp, WarmUpPhase
from facetop.ui.camera import CameraView
from facetop.ui.context import AppContext
from facetop.ui.practice.camera_page import CameraPage
from facetop.ui.practice.characters import CharacterPicture
from facetop.ui.practice.duet import Casting
from facetop.ui.practice.grown_up_page import ask_a_grown_up
from facetop.ui.practice.marks import draw_mark
from facetop.ui.practice.meters import Pips, Tick
from facetop.ui.practice.page import ENTER_KEYS
from facetop.ui.widgets import button, column, label, panel, row, tool_button

_LOOK, _MOVES, _END = range(3)


class WarmUpPage(CameraPage[WarmUp]):
    """The warm-up's page: it checks the picture, prompts movements, then asks for consent to learn."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.ticks, self._pips = {check: Tick() for check in RoomCheck}, Pips()
        checks = (
            row(tick, (label(tr(check.value), "title"), 1), spacing=16) for check, tick in self.ticks.items()
        )
        self._question, self.notes = label("", "title"), label("", "muted")
        self._yes = button(
            tr("Yes, keep learning"),
            partial(ask_a_grown_up, self, partial(self._go_on, True)),
            "primary",
            "learn-yes",
        )
        self._no = button(tr("No, thanks"), partial(self._go_on, False), "", "learn-no")
        self._on = button(tr("Carry on"), partial(self._go_on, False), "primary", "carry-on")
        asking = column(None, self._question, self._yes, self._no, self._on, self.notes, None)
        self._left = QStackedWidget()
        self._left.addWidget(panel(column(None, *checks, None, spacing=22), margin=28))
        self._left.addWidget(self.duet)
        pleased = CharacterPicture(pose=Pose.of(Recipe(eyes="wink", mouth="smile")), colour="yellow")
        self._left.addWidget(panel(row((pleased, 2), (asking, 3), spacing=16), margin=16))
        self._insist = tool_button(tr("I’m doing it!"), lambda: self.activity.insist(), "insist", role="")
        self._skip = tool_button(tr("I can’t do this one"), self._skip_move, "cannot")
        self.fill(
            column(
                row(label(tr("Warm-up"), "title", wrap=False), None, self._pips),
                (row((self._left, 7), (self.view, 5)), 1),
                self.coach_panel(),
                row(label(tr("No picture is kept."), "muted", wrap=False), None, self._skip, self._insist),
                spacing=6,
            )
        )

    @property
    def line(self) -> CoachLine:
        """The coach's line to show and speak now. At the end it includes the question of consent."""
        line = super().line
        if self.activity.stage is WarmUpPhase.DONE:
            return line._replace(spoken=sentences(line.text, self._question.text()))
        return line

    def enter(self) -> None:
        """Start the warm-up, with its checks of the camera's picture."""
        self._left.setCurrentIndex(_LOOK)
        super().enter()

    def refresh(self) -> None:
        """Show the warm-up's present stage."""
        warm_up = self.activity
        stage, moving = warm_up.stage, warm_up.stage is WarmUpPhase.MOVE and warm_up.move != LAST_REST
        for check, tick in self.ticks.items():
            tick.set_ticked(check in warm_up.passed)
        self._pips.set_marks(warm_up.marks, warm_up.index)
        self.dial.set_values(
            round(100 * warm_up.imitation.likeness**0.3) if moving and warm_up.imitation else None,
            warm_up.progress,
        )
        for widget in (self._skip, self._insist):
            widget.setEnabled(moving)
        if stage is WarmUpPhase.DONE:
            if self._left.currentIndex() != _END:
                self._show_end()
            return
        self._left.setCurrentIndex(_LOOK if stage is WarmUpPhase.LOOK else _MOVES)
        goal = Pose.of(warm_up.asked)
        if self.context.show.reduced_motion:
            self.model.jump(goal)
        else:
            self.model.glide(goal, warm_up.player_session.step_s)
        self.cast(Casting(tr("Copy me!"), pose=self.model.pose))

    def mark(self, event: Event) -> None:
        """Animate a star flying to the progress dots when a movement is made."""
        if event is Event.WON:
            self.effects.fly("★", self.dial, self._pips)

    def draw_over(self, painter: QPainter, view: CameraView) -> None:
        """Paint over the camera's picture: the hat, and rings round the face parts to move."""
        super().draw_over(painter, view)
        warm_up = self.activity
        if (seen := warm_up.player_session.seen) and not warm_up.progress:
            for part in warm_up.asked.moved():
                draw_mark(painter, view, seen.face.landmarks, part)

    def _show_end(self) -> None:
        warm_up = self.activity
        profile = warm_up.player_session.profile
        ask = not profile.may_store_face and not profile.is_guest
        if not ask:
            self._question.setText(tr("All done!"))
        elif profile.preferences.child:
            self._question.setText(tr("Ask a grown-up: may I remember your face, and keep learning it?"))
        else:
            self._question.setText(tr("May I remember your face, and keep learning it?"))
        notes = []
        if ask:
            notes.append(
                tr("I keep measurements, never a picture. The grown-up’s corner, under Me, can change this.")
            )
        if warm_up.skipped:
            notes.append(tr("Cards that need a move you skipped are left out for you."))
        if warm_up.taught and (unseen := warm_up.taught.refused_moves):
            moves = " · ".join(
                value_name(*next(iter(recipe_for(step).moved().items()))) for step in unseen[:3]
            )
            notes.append(tr("I could not make these out, so I have not learnt them: {moves}", moves=moves))
        self.notes.setText("\n".join(notes))
        for widget in (self._yes, self._no, self._on):
            widget.setVisible(ask != (widget is self._on))
        self._left.setCurrentIndex(_END)
        self.hold_result(self._yes if ask else self._on)
        self.context.show.play("win")
        self.effects.celebrate()

    def _go_on(self, learn: bool) -> None:
        warm_up = self.activity
        profile, deck = warm_up.player_session.profile, self.context.deck
        if learn:
            profile.prefer(learn=True)
            warm_up.player_session.remember_face()
        if self.guide.origin == "journey" and not profile.stars and (cards := profile.playable(deck)):
            self.guide.play(FIRST, [warm_up.surest_card(cards)])
        else:
            self.guide.go(self.guide.origin)

    def _skip_move(self) -> None:
        self.activity.skip()
        self.update_all()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """While a movement is asked for, Enter or Space insists that the player is making it."""
        if self.activity.stage is WarmUpPhase.MOVE and event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._insist.click()
        else:
            super().keyPressEvent(event)
