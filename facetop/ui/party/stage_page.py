"""What the party's pages share: a stage with a heading, the voice, the camera, and a finale."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from facetop.deck import Deck
from facetop.ui import theme
from facetop.ui.party.finale import Finale
from facetop.ui.party.podium import Standing
from facetop.ui.party.stage import MIDDLE, Stage, Who, draw_heading
from facetop.ui.party_service import party_service
from facetop.ui.phones import phones
from facetop.ui.screen import Screen
from facetop.ui.show import AnimationPainter, Script
from facetop.ui.show.animation_painter import Spot
from facetop.ui.widgets import row

if TYPE_CHECKING:
    from facetop.ui.party.rig import CameraRig

__all__ = ["StagePage", "Standing"]


class StagePage(QWidget):
    """The base widget of the live lobby and of the games. A subclass lays it out, and paints `_draw_page`.

    Attributes:
        prompt: The stage's heading.
        detail: The line under it.
        tools: The row for the page's own buttons, and the finale's.
        target: What has the keyboard for the next step.
    """

    COLOUR: ClassVar[str]
    rig: "CameraRig | None"

    def __init__(self, screen: Screen, deck: Deck) -> None:
        super().__init__()
        self._screen, self.context, self.deck = screen, screen.context, deck
        self.party, self.phones = party_service(self.context).party, phones(self.context)
        self.prompt = self.detail = ""
        self.rig = None
        self.target: QWidget | None = None
        self.finale: Finale | None = None
        self._prompt_at_s = 0.0
        self.script = Script(self.context.show, self)
        self.stage = Stage(self.context.show, self._draw)
        self.tools = row(spacing=5)
        self.context.show.said.connect(self.stage.refresh)

    @property
    def shows_live(self) -> bool:
        """Whether the last painted frame included anything from the camera."""
        return bool(self.rig and (self.rig.live.shown or self.rig.tiles.shown or self.rig.go_on_vote))

    def leave(self) -> None:
        """Silence the voice and the music, and release the camera, when the page goes."""
        self.script.run()
        self.context.show.hush()
        self.context.show.play_music(None)
        if self.finale:
            self.finale.stop()
        if self.rig:
            self.rig.switch(False)

    def who_is(self, name: str, colour: int) -> Who:
        """How the player of that name looks on stage, given the number of their colour."""
        player = self.party.evening.player(name)
        return Who(name, theme.SEATS[colour], player.costume if player else None)

    def tell(self, prompt: str, detail: str = "") -> None:
        """Show a heading and a line of detail on the stage."""
        if prompt != self.prompt:
            self._prompt_at_s = self.context.show.clock()
        if (prompt, detail) != (self.prompt, self.detail):
            self.prompt, self.detail = prompt, detail
            self.stage.setAccessibleName(f"{prompt} {detail}")
            self.stage.refresh()

    def announce(self, prompt: str, detail: str = "", sound: str = "", spoken: str | None = None) -> None:
        """Show a heading on the stage, play a sound, and speak.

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

    def _open_finale(self, heading: str, standings: Sequence[Standing], game: int | None) -> Finale:
        self.script.run()
        self.finale = Finale(self, heading, standings, game)
        self.tools.addWidget(self.finale)
        self.finale.show()
        return self.finale

    def _drop_finale(self) -> None:
        finale, self.finale = self.finale, None
        assert finale
        finale.stop()
        finale.hide()
        finale.deleteLater()

    def _place_chooser(self, place: QRectF | None) -> None:
        if self.rig:
            self.stage.place_widget(self.rig.chooser, place)
            self.rig.chooser.raise_()

    def _draw(self, animation: AnimationPainter) -> None:
        animation.backdrop(self.COLOUR)
        if self.rig:
            self.rig.live.shown = self.rig.tiles.shown = False
        if self.finale:
            self.finale.draw(animation)
        else:
            self._draw_page(animation)
        self._draw_heading(animation)

    def _draw_heading(self, animation: AnimationPainter) -> None:
        since_s = animation.time_s - (self.context.show.clock() - self._prompt_at_s)
        draw_heading(animation, self.prompt, self.detail, since_s)
        caption = self.context.show.caption
        if not caption.isdigit() and caption not in f"{self.prompt} {self.detail}":
            animation.tag(caption, self._caption_spot, 24, 1100, theme.INK)
            animation.moving = True

    @property
    def _caption_spot(self) -> Spot:
        """Where a spoken line shows, if the heading does not hold it."""
        return Spot(MIDDLE, self.stage.floor.bottom() - 16)

    def _draw_page(self, animation: AnimationPainter) -> None:
        raise NotImplementedError
