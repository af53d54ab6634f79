"""The end of a game: the winning grimace, the podium, the awards, and the offer of a rematch."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from PySide6.QtCore import QRectF, Signal
from PySide6.QtWidgets import QWidget

from facetop.i18n import tr, trn
from facetop.outputs import saved_message
from facetop.party import AnyTable, Party
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.dialogs import ask_where
from facetop.ui.party.podium import (
    AWARD_S,
    Standing,
    draw_awards,
    draw_grimace_and_card,
    draw_podium,
    podium_s,
    poster,
)
from facetop.ui.party.stage import HEADING, MIDDLE, WIDTH, Stage
from facetop.ui.party.words import TITLES, join_names
from facetop.ui.photos import save_picture
from facetop.ui.show import AnimationPainter, Script
from facetop.ui.show.animation_painter import Spot
from facetop.ui.show.script import Step
from facetop.ui.widgets import button, row

if TYPE_CHECKING:
    from facetop.ui.party.rig import CameraRig

__all__ = ["Finale", "Standing", "winners_text"]

GRIMACE_S = 4.0
# For the cheer, before the awards.
CHEER_S = 3.0
# Each of the pictures that take turns beside the podium.
SIDE_SHOW_S = 5.0
# After this long with no rematch, the camera's light goes off.
OFFER_S = 120.0
# Draws into an area, from a time on.
SideShow = Callable[[AnimationPainter, QRectF, float], object]


def winners_text(standings: Sequence[Standing]) -> str:
    """The headline that names the winner or winners, or says that all have tied."""
    winners = [one.name for one in standings if one.place == 1]
    if len(winners) == len(standings):
        return tr("It’s a tie!")
    return trn("{names} wins!", "{names} share the win!", len(winners), names=join_names(winners))


class FinaleHost(Protocol):
    """The interface that the end-of-game animation, `Finale`, needs from a game's page."""

    COLOUR: ClassVar[str]
    context: AppContext
    party: Party
    stage: Stage
    rig: "CameraRig[Any] | None"

    @property
    def table(self) -> AnyTable:
        """The game that has ended."""

    def tell(self, prompt: str, detail: str = "") -> None:
        """Show a heading and a line of detail on the game's canvas."""

    def announce(self, prompt: str, detail: str = "", sound: str = "", spoken: str | None = None) -> None:
        """Show a heading on the game's canvas, play a sound, and speak."""


class Finale(QWidget):
    """The end-of-game show: the winning grimace, the podium, the awards and the offer of a rematch.

    It paints on its page's stage. As a widget it is the row of buttons under that stage.

    Args:
        page: The page of the game that has ended.
        heading: The headline, such as who has won.
        standings: Each player's place.

    Attributes:
        side_shows: What else takes turns with the awards, such as a Competition's missed cards.
    """

    rematch = Signal()
    closed = Signal()

    def __init__(self, page: FinaleHost, heading: str, standings: Sequence[Standing]) -> None:
        super().__init__()
        self._page, self.heading, self.moment = page, heading, page.table.moment
        highlights, game = page.party.highlights, page.table.saved.id
        bests = {one.name: highlights.best(one.name, game) for one in standings}
        self.standings = [
            one._replace(
                face=one.face
                or (best.picture if (best := bests[one.name]) else highlights.portrait(one.name))
            )
            for one in standings
        ]
        self._bests = [best for best in bests.values() if best]
        winning = [
            best for one in standings if one.place == 1 and (best := bests[one.name]) and best.likeness
        ]
        self.grimace = max(winning, key=lambda best: best.likeness, default=None)
        self.awards = highlights.awards(list(bests))
        self.side_shows: list[SideShow] = []
        self._saving = False
        self._seats = {one.name: one.seat for one in standings}
        self._podium_s = GRIMACE_S if self.grimace else 0.0
        self._cheer_s = self._podium_s + podium_s(standings)
        self._awards_s = self._cheer_s + CHEER_S
        self._offer_s = self._awards_s + AWARD_S * len(self.awards)
        again = button(tr("Play again"), self.rematch.emit, name="again")
        other = button(tr("Another game"), self.closed.emit, name="new-game")
        save = button(tr("Save a poster…"), self._ask_where, name="save-poster")
        self.setLayout(row(again, other, save, spacing=5))
        self.setFocusProxy(again)
        self._script = Script(page.context.show, self)
        page.stage.restart()
        self._script.run(self._steps())

    def stop(self) -> None:
        """Cancel the sounds and headings still to come, and stop watching for a rematch vote."""
        self._script.run()
        if self._page.rig:
            self._page.rig.offer_rematch(False)

    def draw(self, animation: AnimationPainter) -> None:
        """Paint the present frame of the end-of-game animation."""
        height_units, rig = self._page.stage.height_units, self._page.rig
        floor = QRectF(16, HEADING, WIDTH - 32, height_units - HEADING - 14)
        if self.grimace and not animation.after(self._podium_s):
            seat = self._seats.get(self.grimace.name, 0)
            draw_grimace_and_card(
                animation,
                self.grimace,
                seat,
                MIDDLE,
                floor.center().y() - 10,
                min(floor.height() - 50, 520),
                0,
            )
            return
        shows: list[SideShow] = [self._draw_awards, *self.side_shows] if self.awards else self.side_shows
        side = QRectF(floor.right() - 420, floor.top(), 420, floor.height())
        draw_podium(
            animation, floor.adjusted(0, 0, -434, 0) if shows else floor, self.standings, self._podium_s
        )
        if shows and animation.after(self._awards_s):
            turn = int(max(0, animation.time_s - self._offer_s) / SIDE_SHOW_S) if len(shows) > 1 else 0
            animation.moving |= len(shows) > 1
            shows[turn % len(shows)](
                animation, side, self._offer_s + turn * SIDE_SHOW_S if turn else self._awards_s
            )
        if rig and rig.rematch_vote and rig.scene:
            window = QRectF(20, 14, 170, 100) if shows else QRectF(20, HEADING, 220, 140)
            rig.live.draw(
                animation, window.translated(0, HEADING - window.top()), rig.scene, rig.rematch_vote.leader
            )
            if rig.rematch_vote.leader:
                animation.ring(rig.live.rect.right(), rig.live.rect.bottom(), 60, rig.rematch_vote.progress)
                animation.tag(
                    tr("Again?"),
                    Spot(rig.live.rect.center().x() - 20, rig.live.rect.bottom() + 6),
                    20,
                    130,
                    theme.GREEN,
                )
        animation.confetti(QRectF(0, 0, WIDTH, height_units), self._cheer_s)

    def _draw_awards(self, animation: AnimationPainter, area: QRectF, start_s: float) -> None:
        draw_awards(animation, area, self.awards, self._seats, self._awards_s)

    def _steps(self) -> list[Step]:
        page = self._page
        steps: list[Step] = [(self._podium_s, partial(page.tell, tr("The podium")))]
        if self.grimace:
            steps += [(0, partial(page.announce, tr("The winning grimace"), "", "whoosh"))]
        steps += [
            (self._podium_s, partial(page.context.show.play, "drumroll")),
            (self._cheer_s, partial(page.announce, self.heading, "", "win")),
        ]
        for number, (title, snapshot) in enumerate(self.awards):
            line = tr("{title}: {name}!", title=tr(TITLES[title]), name=snapshot.name)
            steps.append(
                (self._awards_s + number * AWARD_S, partial(page.announce, self.heading, line, "coin", line))
            )
        return [*steps, (self._offer_s, self._offer), (self._offer_s + OFFER_S, self._withdraw)]

    def _offer(self) -> None:
        rig = self._page.rig
        if rig and not rig.problem and not self._saving:
            rig.offer_rematch(True)
            line = tr("For a rematch, all open your mouths wide!")
            self._page.announce(self.heading, line, spoken=line)
        else:
            self._withdraw()

    def _withdraw(self) -> None:
        self._page.tell(self.heading)
        if self._page.rig:
            self._page.rig.offer_rematch(False)
            self._page.rig.switch(False)

    def _ask_where(self) -> None:
        # Whoever is choosing a folder may well be grinning, and a rematch would close their dialog.
        self._saving = True
        if self._page.rig and self._page.rig.rematch_vote:
            self._withdraw()
        ask_where(self, "facetop", ".png", self._save, tr("Save a poster…"), "PNG, JPEG (*.png *.jpg)")

    def _save(self, path: Path) -> None:
        save_picture(poster(self.heading, self._page.COLOUR, self.standings, self.awards, self._bests), path)
        if self._bests or self.awards or any(one.face for one in self.standings):
            shows = tr("It shows names, and photos of faces.")
        else:
            shows = tr("It shows names, and no photo.")
        self._page.context.notify(saved_message(path, shows))
