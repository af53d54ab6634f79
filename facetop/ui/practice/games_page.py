"""Two lists to choose from: the games, with the household's best rushes, and the actors' drills."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from facetop.deck import standard_deck
from facetop.i18n import tr, trn
from facetop.practice.drills import DRILLS
from facetop.practice.modes import MEMORY, PRACTICE, RUSH
from facetop.profiles import HighScore
from facetop.ui.cards import CardPicture
from facetop.ui.context import AppContext
from facetop.ui.practice.page import Page, clear
from facetop.ui.widgets import Button, ElidedLabel, button, column, label, panel, row

_DRILL_CARDS = ("wink", "roar", "owl", "zipped")


class ScoreTable(QGridLayout):
    """A layout that lists the players' high scores in the timed game, Rush."""

    def show_scores(self, scores: list[HighScore], you: str) -> None:
        """List these scores, with those of the player named `you` highlighted."""
        clear(self)
        self.setColumnStretch(1, 1)
        if not scores:
            self.addWidget(label(tr("No rush yet. Be the first!"), "muted"), 0, 0, 1, 3)
        for place, (name, rush) in enumerate(scores):
            role = "good" if name == you else ""
            self.addWidget(label(f"{place + 1}.", role), place, 0)
            self.addWidget(ElidedLabel(name, role), place, 1)
            self.addWidget(label(trn("{n} pt", "{n} pts", rush.score), role, wrap=False), place, 2)


def _tile(
    name: str, title: str, about: str, card: str, action: Callable[[], object], *more: QWidget
) -> Button:
    tile, picture = button("", action, "", name), CardPicture(standard_deck()[card])
    picture.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    layout = row(
        (picture, 1), (column(None, label(title, "heading"), label(about), *more, None, spacing=2), 2)
    )
    layout.setContentsMargins(10, 10, 10, 10)
    tile.setLayout(layout)
    tile.setAccessibleName(title)
    tile.setAccessibleDescription(about)
    tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return tile


def _in_pairs(tiles: list[Button]) -> QGridLayout:
    grid = QGridLayout()
    for n, tile in enumerate(tiles):
        tile.setProperty("seat", n)  # the style sheet has a colour for each
        grid.addWidget(tile, *divmod(n, 2))
    return grid


class GamesPage(Page):
    """The menu of practice games, beside the high scores."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        guide = self.guide
        games = (
            (
                "quick",
                tr("Quick round"),
                tr("Ten cards, the easy ones first."),
                "grin",
                partial(guide.play, PRACTICE),
            ),
            (
                "rush",
                tr("Rush"),
                tr("As many cards as you can in 60 seconds."),
                "surprise",
                partial(guide.play, RUSH),
            ),
            (
                "memory",
                tr("Memory"),
                tr("Two seconds to look. Then the card hides."),
                "sleep",
                partial(guide.play, MEMORY),
            ),
            ("spot", tr("Spot it"), tr("Find the grimace among the purple cards."), "detective", guide.spot),
            ("mirror", tr("Mirror"), tr("Pull any face, and see which card it is."), "puff", guide.mirror),
            (
                "cards",
                tr("One card"),
                tr("Choose any card, and take your time."),
                "pirate",
                partial(guide.go, "cards"),
            ),
        )
        self._tiles = [_tile(*game) for game in games]
        self.table = ScoreTable()
        scores = panel(column(label(tr("Best rushes"), "heading"), self.table, None))
        self.fill(row((_in_pairs(self._tiles), 3), (scores, 1)))

    def enter(self) -> None:
        """Show the high scores for the deck in use."""
        self.table.show_scores(self.household.high_scores(self.context.deck), self.profile.name)
        self.focus(self._tiles[0])


class StudioPage(Page):
    """The menu of drills, which each train one skill of facial control."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.bests: dict[str, QLabel] = {drill.key: label("", "good") for drill in DRILLS}
        self._tiles = [
            _tile(
                drill.key,
                tr(drill.title),
                tr(drill.about),
                card,
                partial(self.guide.drill, drill),
                self.bests[drill.key],
            )
            for drill, card in zip(DRILLS, _DRILL_CARDS, strict=True)
        ]
        about = label(
            tr("Drills for control. Each ends on a figure, and on a slow replay of your moves."), "heading"
        )
        self.fill(column(about, (_in_pairs(self._tiles), 1)))

    def enter(self) -> None:
        """Show the player's best result for each drill."""
        scores = self.profile.drills()
        for drill in DRILLS:
            best = drill.best([one.figure for one in scores if one.drill == drill.key])
            self.bests[drill.key].setText(
                "" if best is None else tr("Your best: {figure}", figure=drill.in_words(best))
            )
        self.focus(self._tiles[0])
