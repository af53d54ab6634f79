"""The games to choose from, each as a large moving picture."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QSize, QSizeF, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.i18n import gettext_noop, tr
from facetop.party import SHOWDOWN, TELEPHONE, TOP_FACE, TOUTAFE
from facetop.ui import theme
from facetop.ui.party import how_to
from facetop.ui.show import Canvas, Show
from facetop.ui.sizing import scaled
from facetop.ui.widgets import Button, ElidedLabel, column, label, row

if TYPE_CHECKING:
    from facetop.ui.party.page import GamePage


class GameTile(NamedTuple):
    """One game's entry in the choice of games: its texts, colour, explanation and page."""

    title: str
    line: str
    players: str
    colour: str
    how_to: how_to.HowTo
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
        gettext_noop("All pull the same face. The camera crowns the closest."),
        gettext_noop("2 to 8 · hands-free"),
        theme.PINK,
        how_to.showdown,
        "showdown:ShowdownPage",
    ),
    TELEPHONE: GameTile(
        gettext_noop("Telephone"),
        gettext_noop("Pass a grimace from face to face. What gets through?"),
        gettext_noop("3 to 8 · hands-free"),
        theme.BLUE,
        how_to.telephone,
        "telephone:TelephonePage",
    ),
    TOP_FACE: GameTile(
        gettext_noop("Top Face!"),
        gettext_noop("Pull a secret card’s face. The others race to find it."),
        gettext_noop("1 to 8"),
        theme.YELLOW,
        how_to.top_face,
        "topface:TopFacePage",
    ),
    TOUTAFE: GameTile(
        gettext_noop("Toutafé!"),
        gettext_noop("Make up a word that brings one theme to mind."),
        gettext_noop("2 to 6 · one team"),
        theme.TEAL,
        how_to.toutafe,
    ),
}


def how_to_canvas(show: Show, draw: how_to.HowTo) -> Canvas:
    """A widget that loops a game's animated explanation."""
    canvas = Canvas(show, partial(how_to.looping, draw), QSizeF(how_to.WIDE, how_to.HIGH))
    canvas.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return canvas


class _TileButton(Button):
    def __init__(self, show: Show, box: GameTile) -> None:
        super().__init__()
        self.setAccessibleName(f"{tr(box.title)} {tr(box.line)}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setStyleSheet(f"QPushButton:!hover {{ background: {box.colour}; }}")
        line = label(tr(box.line), "heading", centre=True)
        scaled(line.setMinimumHeight, 100)
        layout = column(
            ElidedLabel(tr(box.title), "title", centre=True),
            (how_to_canvas(show, box.how_to), 1),
            line,
            label(tr(box.players), centre=True),
            spacing=4,
        )
        scaled(layout.setContentsMargins, 8, 14, 8, 12)
        self.setLayout(layout)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)


class GamePicker(QWidget):
    """The row of large buttons from which a game is picked. It calls `choose` with the game's kind."""

    def __init__(self, show: Show, choose: Callable[[str], object]) -> None:
        super().__init__()
        buttons = []
        for kind, box in GAME_TILES.items():
            buttons.append(one := _TileButton(show, box))
            one.setObjectName(f"game-{kind}")
            one.clicked.connect(lambda _=False, kind=kind: choose(kind))
        self.problem = label("", "bad", centre=True)
        self.problem.hide()
        layout = column(
            label(tr("Pick a game"), "title", centre=True),
            self.problem,
            (row(*((one, 1) for one in buttons)), 1),
        )
        scaled(layout.setContentsMargins, 14, 10, 14, 14)
        self.setLayout(layout)
        self.setFocusProxy(buttons[0])
