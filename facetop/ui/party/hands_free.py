"""The base page of Showdown and Telephone, the games that the camera runs."""

from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QWidget

from facetop.deck import Deck
from facetop.i18n import tr
from facetop.party import Beat, Snapshot
from facetop.party.camera.hands_free_controller import HandsFreeController
from facetop.party.hands_free_table import HandsFreeTable
from facetop.ui import theme
from facetop.ui.party.page import GamePage
from facetop.ui.party.rig import GameRig
from facetop.ui.party.roll_call import draw_newcomer, draw_roll_call
from facetop.ui.party.scoreboard import ScoreChip
from facetop.ui.party.stage import draw_flash
from facetop.ui.party.tiles import draw_labels
from facetop.ui.screen import Screen
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import Spot
from facetop.ui.show.script import Step
from facetop.ui.widgets import tool_button

T = TypeVar("T", bound=HandsFreeTable[Any, Any, Any])
E = TypeVar("E", bound=HandsFreeController[Any])
# A line of detail that has stood this long is holding the game up, and is spoken.
NUDGE_S = 3.0


class HandsFreePage(GamePage[T], Generic[T, E]):
    """The base page of games that the camera runs: it shows and speaks each step of its controller.

    Args:
        screen: The party screen that holds the page.
        table: The game.
        deck: The game's deck.
        controller: The class of the round controller that leads it.
    """

    SCOREBOARD = False
    rig: GameRig[E]

    def __init__(self, screen: Screen, table: T, deck: Deck, controller: type[E]) -> None:
        super().__init__(screen, table, deck)
        self._use_rig(GameRig(self.context, table, deck, controller, self))
        self.controller = self.rig.controller
        self._staged: tuple[int, Beat | None] = (0, None)
        self._snapped = False
        self._detail_since_s = 0.0
        self._last_detail = ""
        self._nudged: set[str] = set()
        self._name_face = tool_button(tr("It is the nearest face"), self.controller.name_face, "name-face")
        self.tools.addWidget(self._name_face)

    def _follow(self) -> QWidget | None:
        controller = self.controller
        if controller.beats != self._staged[0]:
            self._snapped = self._staged[1] == Beat.POSE and not self.table.paused
            self._staged, self._detail_since_s, self._nudged = (controller.beats, controller.beat), 0.0, set()
            self.stage.restart()
            if self._snapped:
                self.context.show.play("snap")
            if controller.beat == Beat.FINALE:
                self._begin_finale()
            else:
                self.script.run(self._steps())
        if controller.cue and controller.cue.headline:
            self.tell(*self.instruction)
        self._name_face.setVisible(controller.beat == Beat.ROLL_CALL)
        self._update_chips()
        return self.host.pause

    def _watched(self) -> None:
        super()._watched()
        controller = self.controller
        if self.table.paused or controller.beat not in (Beat.ROLL_CALL, Beat.GATHER):
            return
        detail = self.detail
        if detail != self._last_detail:
            self._last_detail, self._detail_since_s = detail, controller.beat_s
        elif detail and detail not in self._nudged and controller.beat_s - self._detail_since_s >= NUDGE_S:
            self._nudged.add(detail)
            self.context.show.say(detail)
        self._update_chips()

    def _steps(self) -> list[Step]:
        """The lines and sounds of the beat that has just begun."""
        beat, (headline, detail) = self.controller.beat, self.instruction
        announce = partial(self.announce, headline, detail)
        if beat == Beat.ROLL_CALL:
            return [(0, partial(announce, "right" if self.controller.greeted else "pop"))]
        if beat == Beat.GATHER:
            self._nudged.add(rules := str(self.controller.rules))
            spoken = f"{headline} {rules}" if self.controller.explaining else headline
            return [] if self.table.paused else [(0, partial(announce, "", spoken))]
        if beat == Beat.COUNTDOWN:
            look_s, count_s = self.controller.look_s, self.controller.COUNT_S
            counts: list[Step] = [(look_s + n * count_s, partial(self._count, 3 - n)) for n in range(3)]
            return [(0, partial(announce, "whoosh")), *counts] if look_s else counts
        if beat == Beat.POSE:
            return [(0, partial(announce, "go"))]
        return self._reveal_steps()

    def _last_round_snapshots(self) -> dict[int, Snapshot]:
        """The faces of the round that has just ended, by seat."""
        number = self.table.view().game.round
        return self.party.highlights.of_round(self.table.saved.id, number if self.table.over else number - 1)

    def _count(self, number: int) -> None:
        self.context.show.play("tick")
        self.context.show.say(str(number))

    def _draw_floor(self, animation: AnimationPainter) -> None:
        beat = self.controller.beat
        if beat == Beat.ROLL_CALL:
            draw_roll_call(animation, self, self.stage.whole_floor)
        elif beat == Beat.REVEAL:
            self._draw_reveal(animation)
        elif beat in (Beat.GATHER, Beat.COUNTDOWN, Beat.POSE):
            self._draw_round(animation, beat)
        game = self.table.view().game
        if beat != Beat.ROLL_CALL:
            ended = beat == Beat.REVEAL and not self.table.over
            shown_round = game.round - 1 if ended else game.round
            animation.tag(f"{shown_round}/{game.rounds}", Spot(58, 38), 26, 100, theme.WHITE)
        if self._snapped:
            draw_flash(animation)

    @property
    def _is_looking_for_somebody(self) -> bool:
        """Whether the whole room should be on show, for a player to find their way into the picture."""
        lineup = self.rig.lineup
        missing = [seat for seat in self.controller.seats if seat not in lineup.faces]
        return lineup.called is not None or not lineup.faces or not all(map(lineup.is_on_sofa, missing))

    def _chip_of(self, seat: int) -> ScoreChip:
        return next((chip for chip in self.chips if chip.seat == seat), None) or self._chip(seat)

    def _draw_tile(self, animation: AnimationPainter, seat: int, spot: Spot, height: float) -> None:
        """One player's live face, with their name, score and status."""
        chip, who = self._chip_of(seat), self.who(seat)
        self.rig.draw_player(animation, self.rig.lineup.faces.get(seat), who, spot, height)
        draw_labels(animation, who, spot, height, chip.score, chip.status)

    def _draw_newcomer(self, animation: AnimationPainter, spot: Spot, height: float) -> bool:
        """Between rounds, somebody who is joining. Returns whether their face has taken that spot."""
        between = not self.table.in_round and not self.table.over
        self.rig.tiles.shown |= between
        return between and draw_newcomer(animation, self.rig, self.controller.drop_ins, spot, height)

    def _reveal_steps(self) -> list[Step]:
        raise NotImplementedError

    def _update_chips(self) -> None:
        raise NotImplementedError

    def _draw_round(self, animation: AnimationPainter, beat: Beat) -> None:
        """The gathering, the countdown or the pose."""
        raise NotImplementedError

    def _draw_reveal(self, animation: AnimationPainter) -> None:
        raise NotImplementedError
