"""The end of a game or of the evening: the winning grimace, the podium and the awards."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Protocol

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from facetop.i18n import tr, trn
from facetop.outputs import saved_message
from facetop.party import Party
from facetop.party.awards import awards_for
from facetop.ui.context import AppContext
from facetop.ui.dialogs import ask_where
from facetop.ui.party.podium import Standing, draw_grimace_and_card, draw_podium, podium_s, poster
from facetop.ui.party.stage import WIDTH, Stage
from facetop.ui.party.words import join_names
from facetop.ui.photos import save_picture
from facetop.ui.show import AnimationPainter, Script
from facetop.ui.show.script import Step
from facetop.ui.widgets import button, row

if TYPE_CHECKING:
    from facetop.ui.party.rig import CameraRig

GRIMACE_S = 3.0
# For the cheer, and then for each award to be said.
CHEER_S, AWARD_S = 2.5, 2.1
# Each of the pictures that take turns beside the podium.
SIDE_SHOW_S = 5.0
# After this long with no vote to go on, the camera's light goes off.
OFFER_S = 120.0
# Draws into an area, from a time on.
SideShow = Callable[[AnimationPainter, QRectF, float], object]


def winners_text(standings: Sequence[Standing]) -> str:
    """The headline that names the winner or winners, or says that all have tied."""
    winners = [one.who.name for one in standings if one.place == 1]
    if len(winners) == len(standings) > 1:
        return tr("It’s a tie!")
    return trn("{names} wins!", "{names} share the win!", len(winners), names=join_names(winners))


class FinaleHost(Protocol):
    """The interface that a `Finale` needs from its page."""

    COLOUR: ClassVar[str]
    context: AppContext
    party: Party
    stage: Stage

    @property
    def rig(self) -> "CameraRig | None":
        """The page's camera, if it has one."""

    def tell(self, prompt: str, detail: str = "") -> None:
        """Show a heading and a line of detail on the stage."""

    def announce(self, prompt: str, detail: str = "", sound: str = "", spoken: str | None = None) -> None:
        """Show a heading on the stage, play a sound, and speak."""


class Finale(QWidget):
    """The closing show: the winning grimace, the podium, and an award for each player.

    It paints on its page's stage. As a widget it is the row of buttons under that stage.

    Args:
        page: The page that shows it.
        heading: The headline, such as who has won.
        standings: Each player's place.
        game: The id of the game that has ended; None for the whole evening.

    Attributes:
        side_shows: What takes turns beside the podium, such as a Competition's missed cards.
    """

    again = Signal()
    closed = Signal()
    # The winner has been announced.
    cheered = Signal()

    def __init__(
        self, page: FinaleHost, heading: str, standings: Sequence[Standing], game: int | None
    ) -> None:
        super().__init__()
        self._page, self.heading = page, heading
        highlights = page.party.highlights
        bests = [(highlights.best(one.who.name, game), one.who) for one in standings if one.place == 1]
        winning = [(best, who) for best, who in bests if best and best.likeness]
        self.grimace = max(winning, key=lambda entry: entry[0].likeness, default=None)
        self._podium_s = GRIMACE_S if self.grimace else 0.0
        self._cheer_s = self._podium_s + podium_s(standings)
        self.standings = self._with_awards(standings, game)
        self._offer_s = max(one.award_at_s for one in self.standings) + AWARD_S
        self.side_shows: list[SideShow] = []
        self._saving = False
        again = button(
            tr("A new evening") if game is None else tr("Play again"), self.again.emit, name="again"
        )
        other = button(tr("Another game"), self.closed.emit, name="new-game")
        save = button(tr("Save a poster…"), self._ask_where, name="save-poster")
        self.setLayout(row(again, other, save, spacing=5))
        self.setFocusProxy(other if game is None else again)
        self._script = Script(page.context.show, self)
        page.context.show.play_music(None)
        page.stage.restart()
        self._script.run(self._steps())

    def stop(self) -> None:
        """Cancel the sounds and headings still to come, and stop watching for a vote."""
        self._script.run()
        if self._page.rig:
            self._page.rig.offer_to_go_on(False)

    def draw(self, animation: AnimationPainter) -> None:
        """Paint the present frame."""
        stage, rig = self._page.stage, self._page.rig
        floor = stage.whole_floor
        if self.grimace and not animation.after(self._podium_s):
            draw_grimace_and_card(
                animation, *self.grimace, floor.center().y() - 10, min(floor.height() - 50, 520)
            )
            return
        side, shows = QRectF(floor.right() - 420, floor.top(), 420, floor.height()), self.side_shows
        area = floor.adjusted(0, 0, -434, 0) if shows else floor
        draw_podium(animation, area, self.standings, self._podium_s, rig.vote_of if rig else lambda _: 0.0)
        if shows and animation.after(self._cheer_s):
            turn = int((animation.time_s - self._cheer_s) / SIDE_SHOW_S) if len(shows) > 1 else 0
            animation.moving |= len(shows) > 1
            shows[turn % len(shows)](animation, side, self._cheer_s + turn * SIDE_SHOW_S)
        animation.confetti(QRectF(0, 0, WIDTH, stage.height_units), self._cheer_s)

    def poster(self) -> QImage:
        """The podium and its awards, as a picture to keep."""
        return poster(self.heading, self._page.COLOUR, self.standings)

    def _with_awards(self, standings: Sequence[Standing], game: int | None) -> list[Standing]:
        """The standings, each with a photo and an award. The last place gets theirs first."""
        highlights = self._page.party.highlights
        names = [one.who.name for one in sorted(standings, key=lambda one: -one.place) if one.face is None]
        awards, awarded = awards_for(names, highlights.of_game(game)), []
        for one in standings:
            if award := awards.get(one.who.name):
                face = award.snapshot.picture if award.snapshot else highlights.portrait(one.who.name)
                at_s = self._cheer_s + CHEER_S + AWARD_S * names.index(one.who.name)
                one = one._replace(face=face, award=tr(award.title), award_at_s=at_s)
            awarded.append(one)
        return awarded

    def _steps(self) -> list[Step]:
        page = self._page
        steps: list[Step] = [(self._podium_s, partial(page.tell, tr("The podium")))]
        if self.grimace:
            steps += [(0, partial(page.announce, tr("The winning grimace"), "", "whoosh"))]
        steps += [
            (self._podium_s, partial(page.context.show.play, "drumroll")),
            (self._cheer_s, partial(page.announce, self.heading, "", "win")),
            (self._cheer_s, self.cheered.emit),
        ]
        for one in (one for one in self.standings if one.award):
            line = tr("{title}: {name}!", title=one.award, name=one.who.name)
            steps.append((one.award_at_s, partial(page.announce, self.heading, line, "coin", line)))
        return [*steps, (self._offer_s, self._offer), (self._offer_s + OFFER_S, self._withdraw)]

    def _offer(self) -> None:
        rig = self._page.rig
        if rig and not rig.problem and not self._saving:
            rig.switch(True)
            rig.offer_to_go_on(True)
            line = tr("To go on, all open your mouths wide!")
            self._page.announce(self.heading, line, spoken=line)
        else:
            self._withdraw()

    def _withdraw(self) -> None:
        self._page.tell(self.heading)
        if self._page.rig:
            self._page.rig.offer_to_go_on(False)
            self._page.rig.switch(False)

    def _ask_where(self) -> None:
        # Whoever is choosing a folder must not have their dialog closed by a vote.
        self._saving = True
        if self._page.rig and self._page.rig.go_on_vote:
            self._withdraw()
        ask_where(self, "facetop", ".png", self._save, tr("Save a poster…"), "PNG, JPEG (*.png *.jpg)")

    def _save(self, path: Path) -> None:
        save_picture(self.poster(), path)
        if any(one.face for one in self.standings):
            shows = tr("It shows names, and photos of faces.")
        else:
            shows = tr("It shows names, and no photo.")
        self._page.context.notify(saved_message(path, shows))
