"""A game of cards. It shows a Session, and passes on keys and clicks."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPainter

from facetop.deck.art.cast import look_for
from facetop.i18n import tr, trn
from facetop.practice.attempt import Attempt
from facetop.practice.avatar import AT_REST, partial_pose
from facetop.practice.coaching import Event
from facetop.practice.modes import RUSH
from facetop.practice.phases import Phase
from facetop.practice.session import Session
from facetop.ui.camera import CameraView, mirrored_image
from facetop.ui.context import AppContext
from facetop.ui.practice.camera_page import CameraPage
from facetop.ui.practice.duet import Casting
from facetop.ui.practice.marks import draw_mark
from facetop.ui.practice.meters import Clock, PartMeters, Pips
from facetop.ui.practice.page import ENTER_KEYS
from facetop.ui.practice.summaries import title_of
from facetop.ui.widgets import ElidedLabel, column, label, row, tool_button

_SHOWN = (Phase.PEEK, Phase.PLAY, Phase.REVIEW, Phase.OWN_WAY, Phase.STUDY, Phase.STUDIED)


class PlayPage(CameraPage[Session]):
    """The page on which a `Session` of cards is played."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.meters, self.clock, self._pips = PartMeters(), Clock(), Pips()
        self._title = ElidedLabel("", "heading")
        self.count, self.points = label("", "title", wrap=False), label("", "title", wrap=False)
        self._streak = label("", "good", wrap=False)
        self._skip = tool_button("", self._act(Session.advance), "skip", role="")
        self._pause = tool_button("", self._act(_toggle_pause), "pause")
        self._aside = tool_button(tr("I can’t do this one"), self._act(Session.put_aside), "cannot")
        self._correct = tool_button("", self._act(Session.correct), "correct")
        self._own_way = tool_button(
            tr("Learn my way"), self._act(Session.show_own_way), "own-way", role="primary"
        )
        for widget in (self._correct, self._own_way):
            widget.installEventFilter(self)
        self._attempt: Attempt | None = None
        self._photo: QImage | None = None
        self.fill(
            column(
                row((self._title, 1), self._streak, self._pips, self.count, self.points, spacing=24),
                (row((self.duet, 7), (self.view, 5)), 1),
                row((self.coach_panel(self.meters), 1), self.clock),
                row(self._pause, None, self._aside, self._correct, self._own_way, self._skip),
                spacing=6,
            )
        )

    @property
    def session(self) -> Session:
        """The game that is being played."""
        return self.activity

    def enter(self) -> None:
        """Show the game's title, and start it."""
        assert isinstance(self.guide.game, Session)
        self._title.setText(title_of(self.guide.game))
        super().enter()

    def refresh(self) -> None:
        """Show the card, the meters and the buttons for the game's phase, or its result once it is over."""
        session = self.session
        phase, attempt, game = session.phase, session.attempt, session.game
        if phase is Phase.OVER:
            self.guide.finish()
            return
        playing, review = phase is Phase.PLAY, phase is Phase.REVIEW
        self._cast()
        if review:
            self.dial.set_values(attempt.final_score, float(attempt.matched))
        elif playing:
            self.dial.set_values(attempt.score, attempt.hold.progress)
        else:
            self.dial.set_values(
                None,
                session.player_session.learning or (session.imitation.progress if session.imitation else 0),
            )
        shown = {part for part, _ in attempt.moves} | {attempt.focus}
        scores = {part: score for part, score in attempt.parts.items() if part in shown}
        self.meters.set_scores(scores if self._coached else {}, None if attempt.holding else attempt.focus)
        self.clock.set_time(session.card_left_s, session.card_s)
        timed = session.left_s is not None
        self._pips.set_marks([] if timed else session.marks, session.number - 1)
        minutes, seconds = divmod(math.ceil(session.left_s or 0), 60)
        self.count.setText(f"{minutes}:{seconds:02}" if timed else "")
        rush, stars = session.mode is RUSH, sum(one.result.stars for one in session.best_portraits.values())
        self.points.setText(trn("{n} pt", "{n} pts", game.score) if rush else f"★ {stars}")
        self._streak.setText(tr("{n} in a row!", n=game.streak) if rush and game.streak > 1 else "")
        self._skip.setText(tr("Next") if review else tr("Skip"))
        self._skip.setEnabled(playing or review or phase is Phase.OWN_WAY)
        self._pause.setText(tr("Carry on") if session.paused else tr("Pause"))
        self._aside.setVisible(not review)
        self._aside.setEnabled(playing)
        self._correct.setText(tr("That wasn’t it") if attempt.matched else tr("But I did it!"))
        self._correct.setVisible(session.may_correct)
        self._own_way.setVisible(session.offers_own_way)

    def mark(self, event: Event) -> None:
        """On a win, fly a star, or in a Rush the points, to the total. Three stars bring confetti."""
        if event is Event.WON:
            rush = self.session.mode is RUSH
            self.effects.fly(f"+{self.session.points}" if rush else "★", self.dial, self.points)
            if self.session.results[-1].stars == 3 and not rush:
                self.effects.celebrate()

    def draw_over(self, painter: QPainter, view: CameraView) -> None:
        """Paint over the camera's picture: the hat, and a ring round the face part that the hint is about."""
        super().draw_over(painter, view)
        attempt, seen = self.session.attempt, self.session.player_session.seen
        if self._coached and seen and attempt.focus and not attempt.stale and not attempt.holding:
            draw_mark(painter, view, seen.face.landmarks, attempt.focus)

    @property
    def _coached(self) -> bool:
        return self.session.phase is Phase.PLAY and not self.session.mode.peek_s

    def _cast(self) -> None:
        session = self.session
        phase, attempt, card = session.phase, session.attempt, session.attempt.card
        look = look_for(card.id)
        if attempt is not self._attempt:
            self._attempt, self._photo = attempt, None
            self.model.jump(AT_REST)
        # A card is hidden while no clock runs, or a pause would be time to study it.
        if phase not in _SHOWN or (phase is Phase.PLAY and session.mode.peek_s):
            self.cast(Casting(model=None))
            return
        goal = partial_pose(card.recipe, session.parts_shown, look.side)
        if self.context.show.reduced_motion or session.mode is RUSH:
            self.model.jump(goal)
        else:
            self.model.glide(goal, session.player_session.step_s)
        casting = Casting(card.name, look, self.model.pose, card)
        if phase is Phase.REVIEW and session.last_portrait:
            self._photo = self._photo or mirrored_image(session.last_portrait.portrait_bgr)
            casting = casting._replace(photo=self._photo, stars=session.last_portrait.result.stars)
        self.cast(casting)

    def _act(self, action: Callable[[Session], object]) -> Callable[[], None]:
        def act() -> None:
            action(self.session)
            self.update_all()

        return act

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Delay the next card when the mouse or the focus reaches a button that corrects the last verdict."""
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.session.linger()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """P pauses or resumes. Space or Enter presses Skip or Next.

        While "Learn my way" is offered, Enter presses that instead.
        """
        if event.key() not in (*ENTER_KEYS, Qt.Key.Key_Space, Qt.Key.Key_P):
            super().keyPressEvent(event)
        elif event.isAutoRepeat():
            return
        elif event.key() == Qt.Key.Key_P:
            self._pause.click()
        else:
            offered = event.key() in ENTER_KEYS and self.session.offers_own_way
            (self._own_way if offered else self._skip).click()


def _toggle_pause(session: Session) -> None:
    session.paused = not session.paused
