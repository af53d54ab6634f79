"""What every face game has on screen: a stage with its heading and scores, the host's tools, and a finale."""

from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.games import HOST, Move
from facetop.i18n import tr
from facetop.party import FACES_SLOT, AnyTable, Beat, Refused, TableVerb
from facetop.ui.party.host_tools import HostTools
from facetop.ui.party.podium import Standing
from facetop.ui.party.scoreboard import ScoreChip, draw_scoreboard, seat_at
from facetop.ui.party.stage import MIDDLE, Who, draw_heading
from facetop.ui.party.stage_page import StagePage
from facetop.ui.screen import Screen
from facetop.ui.show import AnimationPainter
from facetop.ui.sizing import scaled
from facetop.ui.widgets import button, column, row, tool_button

if TYPE_CHECKING:
    from facetop.ui.party.rig import GameRig

T = TypeVar("T", bound=AnyTable)


class GamePage(StagePage, Generic[T]):
    """The base widget of a face game in play: a stage with heading and scores, and the host's tools.

    A subclass implements `_follow`, `_draw_floor` and `_standings`.

    Attributes:
        chips: Each player's score and status.
    """

    # Whether the chips have a row of their own. A page that shows every player's tile does without.
    SCOREBOARD: ClassVar[bool] = True
    rig: "GameRig[Any] | None"

    def __init__(self, screen: Screen, table: T, deck: Deck) -> None:
        super().__init__(screen, deck)
        self.table = table
        self.chips: list[ScoreChip] = []
        self._moment = self._finale_moment = table.moment
        self._focus_set_for: object = None
        self._entered = self._refreshing = self._stale = self._choosing_camera = False
        self.stage.clicked.connect(self._clicked)
        self.stage.reshaped.connect(self.refresh)
        self._resume = button(tr("Carry on"), lambda: self.play(HOST, TableVerb.RESUME), "primary", "resume")
        self.stage.place_widget(self._resume, None)
        self._camera_chosen = tool_button(tr("Keep this camera"), self._toggle_chooser, "keep-camera")
        self.host = HostTools(self.context, table, self.play)
        bar = row(self.tools, None, self._camera_chosen, self.host, spacing=5)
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

    def who(self, seat: int) -> Who:
        """How that seat's player looks on stage."""
        return self.who_is(self.table.seats[seat].name, self.table.colours[seat])

    def enter(self) -> None:
        """Start showing the game, when the page comes to the front."""
        self._entered, self.table.withholding = True, not self.table.over
        self.context.immersed.emit(True)
        self.refresh()

    def leave(self) -> None:
        """Pause the game, silence the voice and release the camera, when the page goes."""
        self._entered = False
        super().leave()
        self.context.immersed.emit(False)
        self.table.set_cue(None)
        self.table.announce_result()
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
        if self.finale and self._finale_moment != table.moment:
            self._drop_finale()
            table.withholding = True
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
        self._show_chooser()
        self.host.refresh()
        if not self.finale:
            self.context.show.play_music(None if table.paused else self._music)
        self.stage.refresh()
        focus_set_for, self._focus_set_for, self.target = self._focus_set_for, (table.moment, target), target
        if (
            had_focus
            and target
            and (focus_set_for != self._focus_set_for or self.window().focusWidget() is self._screen)
        ):
            target.setFocus()

    def _use_rig(self, rig: "GameRig[Any]") -> None:
        self.rig = rig
        rig.controller.changed = self.refresh
        rig.watched.connect(self._watched)
        rig.problem_changed.connect(self.refresh)
        rig.voted_to_go_on.connect(self._end_game)
        self.host.call_roll, self.host.choose_camera = rig.controller.call_roll, self._toggle_chooser

    def _toggle_chooser(self) -> None:
        self._choosing_camera = not self._choosing_camera
        self.refresh()

    def _show_chooser(self) -> None:
        failing = bool(self.rig and self.rig.problem) and self._needs_picture()
        shown = not self.finale and (self._choosing_camera or failing)
        self._camera_chosen.setVisible(shown and self._choosing_camera)
        self._place_chooser(self.stage.floor.adjusted(330, 0, -330, 0) if shown else None)

    def _resume_place(self) -> QPointF:
        return QPointF(MIDDLE, 94)

    def _watched(self) -> None:
        if self.shows_live:
            self.stage.refresh()

    def _clicked(self, point: QPointF) -> None:
        if self.SCOREBOARD and (seat := seat_at(self.chips, point, self.stage.height_units)) is not None:
            self._seat_pressed(seat)
        elif (
            self.rig
            and self.rig.controller.beat in (Beat.ROLL_CALL, Beat.GATHER)
            and self.rig.live.shown
            and (seen := self.rig.live.face_at(point))
        ):
            self.rig.controller.name_face(seen.face.id)

    def _set_chips(self, chips: list[ScoreChip]) -> None:
        if chips != self.chips:
            self.chips = chips
            self.stage.setAccessibleDescription(
                "; ".join(f"{c.who.name}, {c.score}, {c.status}" for c in chips)
            )
            self.stage.refresh()

    def _chip(self, seat: int, score: object = "", **rest: Any) -> ScoreChip:
        who = self.who(seat)
        return ScoreChip(seat, who, str(score), face=self.party.highlights.portrait(who.name), **rest)

    def _begin_finale(self) -> None:
        if not self.finale:
            self._finale_moment = self.table.moment
            finale = self._open_finale(*self._standings(), self.table.saved.id)
            finale.again.connect(self._rematch)
            finale.closed.connect(self._end_game)
            finale.cheered.connect(self.table.announce_result)

    def _rematch(self) -> None:
        self.party.rematch(FACES_SLOT)

    def _end_game(self) -> None:
        self.party.end(FACES_SLOT)

    def _draw_page(self, animation: AnimationPainter) -> None:
        if self.SCOREBOARD:
            draw_scoreboard(animation, self.chips, self.stage.height_units)
        self._draw_floor(animation)

    def _draw_heading(self, animation: AnimationPainter) -> None:
        if self.table.paused:
            draw_heading(
                animation,
                tr("Paused: the laptop slept or stalled") if self.table.slept else tr("Paused"),
                "",
                -1,
            )
        else:
            super()._draw_heading(animation)

    @property
    def _music(self) -> str | None:
        """The key of `music.LOOPS` that suits the game just now."""
        return "lobby"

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
