"""The games to choose from: their texts, their pictures and their pages."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from facetop.deck import standard_deck
from facetop.i18n import gettext_noop, tr
from facetop.party import SHOWDOWN, SOFA, TELEPHONE, TOP_FACE
from facetop.ui import theme
from facetop.ui.party import how_to
from facetop.ui.party.how_to import HowTo
from facetop.ui.show import AnimationPainter, Canvas, Show
from facetop.ui.show.animation_painter import Spot
from facetop.ui.show.sprites import centred

if TYPE_CHECKING:
    from facetop.ui.party.page import GamePage


class GameTile(NamedTuple):
    """One game's entry in the choice of games: its texts, colour, explanation and page."""

    title: str
    line: str
    colour: str
    # The id of the standard card that stands for it.
    card: str
    how_to: HowTo | None = None
    # "module:Class", imported only when that game is played: some load the judge.
    page: str = ""

    def page_class(self) -> "type[GamePage[Any]]":
        """Import and return the class of this game's page."""
        module, name = self.page.split(":")
        page: type[GamePage[Any]] = getattr(import_module(f"facetop.ui.party.{module}"), name)
        return page


GAME_TILES = {
    SHOWDOWN: GameTile(
        gettext_noop("Showdown"),
        gettext_noop("Quick rounds, no two alike."),
        theme.PINK,
        "cheeky",
        how_to.showdown,
        "showdown:ShowdownPage",
    ),
    TELEPHONE: GameTile(
        gettext_noop("Telephone"),
        gettext_noop("Pass a grimace from face to face."),
        theme.BLUE,
        "gossip",
        how_to.telephone,
        "telephone:TelephonePage",
    ),
    SOFA: GameTile(
        gettext_noop("Sofa Top Face"),
        gettext_noop("Find the secret card with your head. A house rule."),
        theme.ORANGE,
        "detective",
        how_to.top_face,
        "sofa:SofaPage",
    ),
    TOP_FACE: GameTile(gettext_noop("Top Face!"), "", theme.YELLOW, "surprise", page="topface:TopFacePage"),
}
FINALE_TILE = GameTile(
    gettext_noop("The finale"), gettext_noop("Who has won the evening?"), theme.YELLOW, "star"
)


def how_to_canvas(show: Show, draw: HowTo) -> Canvas:
    """A widget that loops a game's animated explanation."""
    canvas = Canvas(show, partial(how_to.looping, draw), QSizeF(how_to.WIDE, how_to.HIGH))
    canvas.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return canvas


def draw_game_tile(animation: AnimationPainter, tile: GameTile, rect: QRectF, lit: bool, note: str) -> None:
    """Paint one choice: its card, its title, and its line or a `note` in its place. `lit` outlines it."""

    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(theme.PURPLE if lit else theme.INK), 8 if lit else 3))
        painter.setBrush(QColor(theme.LINE if note else tile.colour))
        painter.drawRoundedRect(centred(rect.width(), rect.height()), 18, 18)

    key, y = ("game", tile.colour, lit, bool(note)), rect.center().y()
    animation.place(
        animation.sprite(key, rect.width() + 10, rect.height() + 10, draw), Spot(rect.center().x(), y)
    )
    height = rect.height() - 24
    animation.card(standard_deck()[tile.card], Spot(rect.left() + 12 + 0.4 * height, y), height)
    words = rect.adjusted(0.8 * height + 24, 0, -8, 0)
    animation.words(tr(tile.title), Spot(words.center().x(), y - 26), 36, words.width() - 10, theme.WHITE)
    animation.words(note or tr(tile.line), Spot(words.center().x(), y + 30), 19, words.width(), lines=3)
