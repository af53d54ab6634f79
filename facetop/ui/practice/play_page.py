"""The camera beside the card. It shows a Session, and passes on keys and clicks."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QStackedWidget

from facetop.deck import Card
from facetop.i18n import tr, trn
from facetop.judge import Scene
from facetop.practice import RUSH, Mode, Phase, Session
from facetop.ui import theme
from facetop.ui.camera import DEMO, CameraView, face_image
from facetop.ui.cards import CardPicture
from facetop.ui.context import AppContext
from facetop.ui.practice.camera_page import CameraPage
from facetop.ui.practice.commentary import coaching, summary_of
from facetop.ui.practice.marks import draw_mark
from facetop.ui.practice.meters import PartMeters, Photo
from facetop.ui.widgets import Button, Line, column, label, panel, row, tool

# The last seconds of a clock tick aloud.
TICKS_S = 5


class PlayPage(CameraPage):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.card = CardPicture()
        self.name = Line("", "heading", centre=True)
        self.best = Photo(tr("Your best frame"))
        self.meters = PartMeters()
        self.view.overlay = self._mark
        self._title = Line("", "heading")
        self.count, self.points = label("", "title", wrap=False), label("", "title", wrap=False)
        self._streak = label("", "good", wrap=False)
        self._skip = tool("", self._act(Session.advance), "skip", role="")
        self._pause = tool("", self._toggle_pause, "pause")
        self._aside = tool(tr("I can’t do this one"), self._act(Session.put_aside), "cannot")
        self._verdicts = [
            tool(text, self._act(partial(Session.feedback, right=right)), name)
            for text, right, name in (
                (tr("That was right"), True, "was-right"),
                (tr("That was wrong"), False, "was-wrong"),
            )
        ]
        for widget in self._verdicts:
            widget.installEventFilter(self)
        self._left = QStackedWidget()
        self._left.addWidget(self.view)
        self._left.addWidget(self.best)
        coach = panel(row(self.dial, (column((self.say, 1), self.meters, spacing=2), 1)), margin=6)
        self.fill(
            column(
                row((self._title, 1), self._streak, self.count, self.points, spacing=30),
                (row((self._left, 1), (column((self.card, 1), self.name, spacing=2), 1)), 1),
                coach,
                row(self._pause, self.relearn, None, self._aside, *self._verdicts, self._skip),
                spacing=6,
            )
        )
        coach.setSizePolicy(coach.sizePolicy().horizontalPolicy(), self.dial.sizePolicy().verticalPolicy())

    def prepare(self, mode: Mode, cards: Sequence[Card] | None) -> None:
        self._game = mode, cards
        self.restart()

    def restart(self) -> None:
        mode, cards = self._game
        self.take_seat()
        self.session = Session(mode, self.context.deck, self.seat, self.household, self.context.notify, cards)
        self._title.setText(tr(mode.title))
        self._heard: tuple[object, ...] = ()
        self._second = 0

    def see(self, scene: Scene) -> None:
        self.session.see(scene)

    def refresh(self) -> None:
        session = self.session
        phase, attempt, game = session.phase, session.attempt, session.game
        if phase is Phase.OVER:
            self.finished.emit(summary_of(session, self.feed.source == DEMO))
            return
        playing, review = phase is Phase.PLAY, phase is Phase.REVIEW
        self._announce()
        self.feed.suggest(
            attempt.card if playing and not attempt.hold.waiting and not attempt.stale else "rest"
        )
        # A card is hidden while no clock runs, or a pause would be time to study it.
        shown = review or phase is Phase.PEEK or (playing and not session.mode.peek_s)
        shown = shown or (phase is Phase.REST and not session.mode.countdown_s)
        card = attempt.card if shown else None
        if card is not self.card.card:
            self.card.set_card(card)
            self.name.setText(card.name if card else "")
        self._left.setCurrentWidget(
            self.best if review and attempt.best and not self.feed.problem else self.view
        )

        preparing = None if review or phase is Phase.PAUSED else self.preparing()
        self.say.set_text(*(coaching(session) if preparing is None else (preparing, theme.INK)))
        if review:
            self.dial.set_values(attempt.final_score, float(attempt.matched))
            self.meters.set_scores(attempt.best.parts if attempt.best else {}, None)
        else:
            self.dial.set_values(
                attempt.score if playing else None,
                attempt.hold.progress if playing else self.seat.learning or 0,
            )
            self.meters.set_scores(attempt.parts if self._coached else {}, attempt.hint_part)

        if session.left_s is None:
            self.count.setText(f"{session.number} / {session.total}")
        else:
            self.count.setText("{}:{:02}".format(*divmod(math.ceil(session.left_s), 60)))
        self.points.setText(trn("{n} pt", "{n} pts", game.score))
        self._streak.setText(tr("{n} in a row!", n=game.streak) if game.streak > 1 else "")
        self._skip.setText(tr("Next") if review else tr("Skip"))
        self._skip.setEnabled(playing or review)
        self._pause.setText(tr("Carry on") if session.paused else tr("Pause"))
        self._aside.setVisible(not review)
        self._aside.setEnabled(playing)
        for widget in self._verdicts:
            widget.setVisible(review and attempt.best is not None and session.mode is not RUSH)
            widget.setEnabled(not session.taught)

    @property
    def _coached(self) -> bool:
        return self.session.phase is Phase.PLAY and not self.session.mode.peek_s

    def _announce(self) -> None:
        """Sounds for each change, because with shut eyes a player sees none of them."""
        session = self.session
        phase, attempt = session.phase, session.attempt
        state = (phase, attempt, phase is Phase.PLAY and attempt.hold.progress > 0.25)
        second = math.ceil(session.wait_s if phase is Phase.COUNTDOWN else session.left_s or 0)
        sound = "tick" if second != self._second and 0 < second <= TICKS_S else None
        if state != self._heard:
            if phase is Phase.REVIEW:
                sound = "right" if attempt.matched else "buzz"
                if attempt.best:
                    self.best.set_image(face_image(attempt.best.frame_bgr, attempt.best.seen.face))
            elif state[2]:
                sound = "tick"
            elif (
                phase is Phase.PLAY
                and state[:2] != self._heard[:2]
                and not (session.mode is RUSH and session.results)
            ):
                sound = "go"
        self._heard, self._second = state, second
        if sound:
            self.context.sounds.play(sound)

    def _mark(self, painter: QPainter, view: CameraView) -> None:
        attempt, seen = self.session.attempt, self.seat.seen
        if self._coached and seen and attempt.hint_part and not attempt.stale and not attempt.holding:
            draw_mark(painter, view, seen.face.landmarks, attempt.hint_part)

    def _act(self, action: Callable[[Session], object]) -> Callable[[], None]:
        def act() -> None:
            action(self.session)
            self.refresh()

        return act

    def _toggle_pause(self) -> None:
        self.session.paused = not self.session.paused
        self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.session.linger()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys: dict[int, Button] = {
            Qt.Key.Key_Space: self._skip,
            Qt.Key.Key_Return: self._skip,
            Qt.Key.Key_Enter: self._skip,
            Qt.Key.Key_P: self._pause,
        }
        if (pressed := keys.get(event.key())) is None:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            pressed.click()
