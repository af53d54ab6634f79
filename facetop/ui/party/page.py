"""What every face game has on screen: a stage with its heading and scores, the host's tools, and a finale."""

from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.games import HOST, Move
from facetop.i18n import tr
from facetop.party import FACES_SLOT, AnyTable, Beat, Refused, TableVerb
from facetop.ui import theme
from facetop.ui.party.finale import Finale, Standing
from facetop.ui.party.host_tools import HostTools
from facetop.ui.party.scoreboard import ScoreChip, draw_scoreboard, seat_at
from facetop.ui.party.stage import MIDDLE, Stage, draw_heading
from facetop.ui.party_service import party_service
from facetop.ui.phones import phones
from facetop.ui.screen import Screen
from facetop.ui.show import AnimationPainter, Script
from facetop.ui.show.animation_painter import Spot
from facetop.ui.sizing import scaled
from facetop.ui.widgets import button, column, row, tool_button

if TYPE_CHECKING:
    from facetop.ui.party.rig import CameraRig

T = TypeVar("T", bound=AnyTable)


class GamePage(QWidget, Generic[T]):
    """The base widget of a face game in play: a stage with heading and scores, and the host's tools.

    A subclass implements `_follow`, `_draw_floor` and `_standings`.

    Attributes:
        prompt: The stage's heading.
        detail: The line under it.
        chips: The scoreboard.
        target: What has the keyboard for the next step.
    """

    COLOUR: ClassVar[str]

    def __init__(self, screen: Screen, table: T, deck: Deck) -> None:
        super().__init__()
        self._screen, self.context, self.table, self.deck = screen, screen.context, table, deck
        self.party, self.phones = party_service(self.context).party, phones(self.context)
        self.prompt = self.detail = ""
        self.chips: list[ScoreChip] = []
        self.target: QWidget | None = None
        self.rig: CameraRig[Any] | None = None
        self.finale: Finale | None = None
        self._prompt_at_s = 0.0
        self._moment = table.moment
        self._focus_set_for: object = None
        self._entered = self._refreshing = self._stale = False
        self.script = Script(self.context.show, self)
        self.stage = Stage(self.context.show, self._draw)
        self.stage.clicked.connect(self._clicked)
        self.stage.reshaped.connect(self.refresh)
        self.context.show.said.connect(self.stage.refresh)
        self._resume = button(tr("Carry on"), lambda: self.play(HOST, TableVerb.RESUME), "primary", "resume")
        self.stage.place_widget(self._resume, None)
        self._choose_camera = tool_button(tr("Camera…"), self.refresh, "choose-camera")
        self._choose_camera.setCheckable(True)
        self.tools, self.host = row(spacing=5), HostTools(self.context, table, self.play)
        bar = row(self.tools, None, self._choose_camera, self.host, spacing=5)
        scaled(bar.setContentsMargins, 6, 4, 6, 4)
        self.setLayout(column((self.stage, 1), bar, spacing=0))

    @property
    def names(self) -> list[str]:
        """The players' names, by seat."""
        return [seat.name for seat in self.table.seats]

    @property
    def instruction(self) -> tuple[str, str]:
        """The headline and detail of what the players are asked to do now, translated; empty if nothing."""
        cue = self.table.cue
        return (str(cue.headline), str(cue.detail)) if cue else ("", "")

    @property
    def shows_live(self) -> bool:
        """Whether the last painted frame included the live camera picture."""
        return bool(self.rig and self.rig.live.shown)

    def enter(self) -> None:
        """Start showing the game, when the page comes to the front."""
        self._entered = True
        self.refresh()

    def leave(self) -> None:
        """Pause the game, silence the voice and release the camera, when the page goes."""
        self._entered = False
        self.script.run()
        self.context.show.hush()
        if self.rig:
            self.rig.switch(False)
        self.table.set_cue(None)
        if self.party.tables.get(FACES_SLOT) is self.table:
            self.play(HOST, TableVerb.PAUSE)

    def play(self, seat: int, verb: str, *args: object) -> bool:
        """Make a move in the game as it is on screen, and return whether it was accepted.

        A refusal shows under the heading.
        """
        try:
            self.party.play(FACES_SLOT, Move(seat, verb, args), self._moment)
        except Refused as refusal:
            self.tell(self.prompt, str(refusal))
            return False
        except FacetopError as error:
            self.context.notify(str(error))
            return False
        return True

    def tell(self, prompt: str, detail: str = "") -> None:
        """Show a heading and a line of detail on the game's canvas."""
        if prompt != self.prompt:
            self._prompt_at_s = self.context.show.clock()
        if (prompt, detail) != (self.prompt, self.detail):
            self.prompt, self.detail = prompt, detail
            self.stage.setAccessibleName(f"{prompt} {detail}")
            self.stage.refresh()

    def announce(self, prompt: str, detail: str = "", sound: str = "", spoken: str | None = None) -> None:
        """Show a heading on the game's canvas, play a sound, and speak.

        Args:
            prompt: The heading.
            detail: The line under it.
            sound: The name of a sound effect; empty for none.
            spoken: What the voice says; by default, the heading.
        """
        self.tell(prompt, detail)
        if sound:
            self.context.show.play(sound)
        self.context.show.say(prompt if spoken is None else spoken)

    def refresh(self) -> None:
        """Update the page from the game's state, again and again if updating it advances the game."""
        self._stale = True
        if not self._entered or self._refreshing or (self.rig and self.rig.controller.moving):
            return
        self._refreshing = True
        try:
            while self._stale and self._entered:
                self._stale = False
                self._refresh()
        finally:
            self._refreshing = False

    def _refresh(self) -> None:
        table, had_focus = self.table, self._screen.has_keys()
        if had_focus and self.target and self.target.hasFocus():
            # Or Qt would pass the keyboard on, perhaps to Toutafé, when the focused button goes.
            self._screen.setFocus()
        self._moment = table.moment
        if self.finale and self.finale.moment != table.moment:
            self._drop_finale()
        if self.rig and not self.finale:
            self.rig.switch(True)
            self.rig.controller.camera_failed = bool(self.rig.problem)
            self.rig.controller.follow_table()
            self.rig.controller.publish()
        target = self._follow()
        if self.finale:
            target = self.finale
        elif table.paused:
            target = self._resume
        self.stage.place_widget(self._resume, self._resume_place() if table.paused else None)
        self._place_chooser()
        self.host.refresh()
        self.stage.refresh()
        focus_set_for, self._focus_set_for, self.target = self._focus_set_for, (table.moment, target), target
        if (
            had_focus
            and target
            and (focus_set_for != self._focus_set_for or self.window().focusWidget() is self._screen)
        ):
            target.setFocus()

    def _use_rig(self, rig: "CameraRig[Any]") -> None:
        self.rig = rig
        rig.controller.changed = self.refresh
        rig.watched.connect(self._watched)
        rig.problem_changed.connect(self.refresh)
        rig.rematch_requested.connect(self._rematch)
        self.host.call_roll = rig.controller.call_roll

    def _place_chooser(self) -> None:
        self._choose_camera.setVisible(bool(self.rig) and not self.finale)
        if self.rig:
            shown = not self.finale and (
                self._choose_camera.isChecked() or (self._needs_picture() and bool(self.rig.problem))
            )
            self.stage.place_widget(
                self.rig.chooser, self.stage.floor.adjusted(330, 0, -330, 0) if shown else None
            )
            self.rig.chooser.raise_()

    def _resume_place(self) -> QPointF:
        return QPointF(MIDDLE, 94)

    def _watched(self) -> None:
        if self.shows_live:
            self.stage.refresh()

    def _clicked(self, point: QPointF) -> None:
        if (seat := seat_at(self.chips, point, self.stage.height_units)) is not None:
            self._seat_pressed(seat)
        elif (
            self.rig
            and self.rig.controller.beat in (Beat.ROLL_CALL, Beat.GATHER)
            and (seen := self.rig.live.face_at(point))
        ):
            self.rig.controller.name_face(seen.face.id)

    def _set_chips(self, chips: list[ScoreChip]) -> None:
        if chips != self.chips:
            self.chips = chips
            self.stage.setAccessibleDescription("; ".join(f"{c.name}, {c.score}, {c.status}" for c in chips))
            self.stage.refresh()

    def _chip(self, seat: int, score: object = "", **rest: Any) -> ScoreChip:
        name = self.table.seats[seat].name
        return ScoreChip(seat, name, str(score), face=self.party.highlights.portrait(name), **rest)

    def _begin_finale(self) -> None:
        if not self.finale:
            self.script.run()
            self.finale = Finale(self, *self._standings())
            self.finale.rematch.connect(self._rematch)
            self.finale.closed.connect(lambda: self.party.end(FACES_SLOT))
            self.tools.addWidget(self.finale)
            self.finale.show()

    def _drop_finale(self) -> None:
        finale, self.finale = self.finale, None
        assert finale
        finale.stop()
        finale.hide()
        finale.deleteLater()

    def _rematch(self) -> None:
        self.party.rematch(FACES_SLOT)

    def _draw(self, animation: AnimationPainter) -> None:
        animation.backdrop(self.COLOUR)
        if self.rig:
            self.rig.live.shown = False
        if self.finale:
            self.finale.draw(animation)
        else:
            draw_scoreboard(animation, self.chips, self.stage.height_units)
            self._draw_floor(animation)
        since_s = animation.time_s - (self.context.show.clock() - self._prompt_at_s)
        if self.table.paused:
            draw_heading(animation, tr("Paused"), "", -1)
        else:
            draw_heading(animation, self.prompt, self.detail, since_s)
        caption = self.context.show.caption
        if not self.table.paused and not caption.isdigit() and caption not in f"{self.prompt} {self.detail}":
            animation.tag(caption, Spot(MIDDLE, self.stage.floor.bottom() - 16), 24, 1100, theme.INK)
            animation.moving = True

    def _follow(self) -> QWidget | None:
        """Bring the heading, the chips and the widgets up to date. Returns what should have the keyboard."""
        raise NotImplementedError

    def _draw_floor(self, animation: AnimationPainter) -> None:
        raise NotImplementedError

    def _standings(self) -> tuple[str, list[Standing]]:
        """For the finale: its heading, and each player's place."""
        raise NotImplementedError

    def _needs_picture(self) -> bool:
        """Whether a camera that fails stops the game just now."""
        return True

    def _seat_pressed(self, seat: int) -> None:
        """That player's chip has been clicked."""
