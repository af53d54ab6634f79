"""The live picture at a party, with the referee that watches it. Importing this loads the judge."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from facetop.deck import Deck
from facetop.games.topface import MOST
from facetop.i18n import tr
from facetop.judge import Personal, Scene
from facetop.party import Gallery, Seat, ShowdownTable, TopFaceTable
from facetop.party.lineup import Lineup
from facetop.party.referee import Referee
from facetop.party.regulars import seated
from facetop.ui import theme
from facetop.ui.camera import CameraView
from facetop.ui.context import AppContext
from facetop.ui.party.regulars import regulars
from facetop.ui.widgets import column, row, tool


class Booth(QWidget):
    """Holds the camera from `start` to `stop`, which each come once, except while the game is over."""

    # The picture has stopped, and why.
    lost = Signal(str)

    def __init__(self, context: AppContext, faces: int, deck: Deck) -> None:
        super().__init__()
        self.context, self.feed, self._faces, self._deck = context, context.camera, faces, deck
        self._problem = self.feed.problem
        self._started = self._holding = False
        self.picture = CameraView(self.feed)
        self.buttons = row(spacing=4)
        self.setLayout(column((self.picture, 1), self.buttons, spacing=4))

    def start(self) -> None:
        self._started = True
        self.feed.seen.connect(self._watch)
        self.feed.restarted.connect(self._forget)
        self.feed.changed.connect(self._check)

    def stop(self) -> None:
        self.feed.seen.disconnect(self._watch)
        self.feed.restarted.disconnect(self._forget)
        self.feed.changed.disconnect(self._check)
        self._started = False
        self._hold_camera(False)

    def _hold_camera(self, wanted: bool) -> None:
        wanted = wanted and self._started
        if wanted and not self._holding:
            self.feed.acquire(self._faces, self._deck)
            self._forget()  # the resting faces went when the camera was let go
        elif self._holding and not wanted:
            self.feed.release()
        self._holding = wanted

    def _personals(self, seats: Sequence[Seat]) -> list[Personal | None]:
        known = regulars(self.context, self._deck, [seat.name for seat in seats])
        return [regular.personal for regular in seated(seats, known)]

    def _check(self) -> None:
        before, self._problem = self._problem, self.feed.problem
        if self._problem and not before:
            self.lost.emit(self._problem)

    def _watch(self, scene: Scene) -> None:
        raise NotImplementedError

    def _forget(self) -> None:
        raise NotImplementedError


class RefereeBooth(Booth):
    # The face froze or thawed, or a flag went up.
    called = Signal()
    # The host would rather play on with no camera.
    dismissed = Signal()

    def __init__(self, context: AppContext, table: TopFaceTable, deck: Deck, gallery: Gallery) -> None:
        super().__init__(context, sum(not seat.camera for seat in table.seats), deck)
        self._table = table
        self._game = table.view().game
        self.referee = Referee(table, deck, self.feed.players, gallery, self._personals(table.seats))
        self._call = (False, False)
        self.picture.overlay = self._draw_ring
        self._not_me = tool(tr("Not me"), self.referee.next_face, "not-me")
        self._freeze = tool(tr("Freeze"), self._freeze_or_thaw, "freeze")
        self.buttons.addLayout(row(None, self._not_me, self._freeze, None, spacing=4))
        self._not_me.hide()
        if not any(seat.camera for seat in table.seats):
            without = tool(tr("Play without it"), self.dismissed.emit, "no-camera", role="")
            self.picture.offers.insertWidget(1, without)

    def follow_table(self) -> None:
        self._hold_camera(not self._table.over)
        self.referee.follow_table()
        game = self._game = self._table.view().game
        frozen = self.referee.frozen is not None
        self._call = (frozen, self.referee.moved)
        self.picture.setVisible(not frozen)
        self._show_freeze()
        self._freeze.setText(tr("Retake") if frozen else tr("Freeze"))
        posing = game.phase == "race" and not self._table.paused
        # The demo's player is the active one, and looks at the card as a person would.
        self.feed.suggest(self._table.view(game.active).game.card if posing else "rest")

    def _show_freeze(self) -> None:
        pictured = not self.feed.problem or self.referee.frozen is not None
        self._freeze.setVisible(self._game.phase == "race" and pictured)

    def _check(self) -> None:
        self._show_freeze()
        super()._check()

    def _freeze_or_thaw(self) -> None:
        if self.referee.frozen:
            self.referee.retake()
        else:
            self.referee.freeze()
        self.called.emit()

    def _forget(self) -> None:
        self.referee.forget_faces()

    def _watch(self, scene: Scene) -> None:
        referee, active = self.referee, self._game.active
        referee.watch(scene)
        caption = (self._table.seats[active].name, theme.SEATS[active])
        self.picture.set_captions({referee.subject.face.id: caption} if referee.subject else {})
        self._not_me.setVisible(len(scene.faces) > 1 and not referee.frozen)
        if (referee.frozen is not None, referee.moved) != self._call:
            if referee.frozen:
                self.context.sounds.play("snap")
            self.called.emit()

    def _draw_ring(self, painter: QPainter, picture: CameraView) -> None:
        if self.referee.subject and self.referee.progress:
            size = theme.px(36)
            corner = picture.picture_rect().topLeft()
            ring = QRectF(corner.x() + 12, corner.y() + 12, size, size)
            painter.setPen(QPen(QColor(theme.GREEN), size / 4, c=Qt.PenCapStyle.RoundCap))
            painter.drawArc(ring, 90 * 16, -round(360 * 16 * self.referee.progress))


class LineupBooth(Booth):
    watched = Signal()

    def __init__(self, context: AppContext, table: ShowdownTable, deck: Deck, gallery: Gallery) -> None:
        # One more, so that an onlooker does not take a player's place.
        super().__init__(context, min(MOST, len(table.seats) + 1), deck)
        self._table = table
        self._posing = False
        self.lineup = Lineup(table, deck, self.feed.players, gallery, self._personals(table.seats))

    def follow_table(self) -> None:
        self._hold_camera(not self._table.over)
        self.lineup.follow_table()
        card = self._table.view().game.card
        self._posing = card is not None and not self._table.paused
        self.feed.suggest(card or "rest")

    def _forget(self) -> None:
        self.lineup.forget_faces()

    def _watch(self, scene: Scene) -> None:
        lineup = self.lineup
        lineup.watch(scene)
        captions = dict.fromkeys(lineup.strangers, ("?", theme.WHITE))
        for face_id, seat in lineup.seat_of.items():
            name, likeness = self._table.seats[seat].name, lineup.present.get(seat, 0)
            score = tr("{score}%", score=likeness) + " " if self._posing else ""
            captions[face_id] = (score + name, theme.SEATS[seat])
        self.picture.set_captions(captions)
        self.watched.emit()
