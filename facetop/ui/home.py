"""The first screen: a greeting, and one big tile for each thing to do."""

from datetime import date

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from facetop import paths
from facetop.deck import standard_deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.practice.modes import ROUTINE
from facetop.practice.today import greeting_for
from facetop.ui import theme
from facetop.ui.cards import draw_card, fit_rect
from facetop.ui.context import AppContext
from facetop.ui.registry import TILES, Tile
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled
from facetop.ui.widgets import Button, ElidedLabel, button, column, label, row

COLUMNS = 2 if len(TILES) <= 6 else 3


class TileButton(Button):
    """One big button of the home screen, with a card, a title and a blurb."""

    def __init__(self, tile: Tile) -> None:
        super().__init__()
        self._tile = tile
        self.setObjectName(tile.key)
        self.setAccessibleName(tr(tile.title))
        self.setAccessibleDescription(tr(tile.blurb))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        words = column(None, label(tr(tile.title), "title"), label(tr(tile.blurb)), None, spacing=4)
        self._grid = QGridLayout(self)
        self._grid.addLayout(words, 0, 1)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, 2)
        scaled(self._grid.setContentsMargins, 12, 8, 20, 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the button as a coloured tile with a shadow and a tilted card."""
        lift, radius = theme.px(2 if self.isDown() else 6), theme.px(20)
        face = QRectF(self.rect()).adjusted(4, 4, -theme.px(9), -theme.px(9))
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.INK))
            painter.drawRoundedRect(face.translated(lift, lift), radius, radius)
            edge, width = (theme.FOCUS, 6) if self.hasFocus() else (theme.INK, 3)
            painter.setPen(QPen(QColor(edge), theme.px(width)))
            painter.setBrush(QColor(self._tile.colour).lighter(112 if self.underMouse() else 100))
            painter.drawRoundedRect(face, radius, radius)
            card = fit_rect(
                QRectF(face.left(), face.top(), face.width() / 3, face.height()).adjusted(14, 14, -14, -14)
            )
            painter.translate(card.center())
            painter.rotate(4 if self.underMouse() or self.hasFocus() else -5)
            draw_card(painter, card.translated(-card.center()), standard_deck()[self._tile.card], "white")


class HomeScreen(Screen):
    """The first screen: a greeting, today's routine, and a tile for each thing to do."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        grid = QGridLayout()
        scaled(grid.setSpacing, 10)
        self._tiles = [TileButton(tile) for tile in TILES]
        for n, tile in enumerate(self._tiles):
            tile.clicked.connect(self._open)
            grid.addWidget(tile, n // COLUMNS, n % COLUMNS)
        self._last = self._tiles[0]
        self.greeting, self.today = ElidedLabel("", "huge"), label("", "heading")
        self._routine = button(tr("Today’s routine"), self._start_routine, "primary", "routine")
        layout = column(
            row((column(self.greeting, self.today, spacing=0), 1), self._routine),
            (grid, 1),
            label(tr("No picture ever leaves this computer."), "muted", centre=True),
        )
        scaled(layout.setContentsMargins, 28, 12, 24, 12)
        self.setLayout(layout)

    def enter(self) -> None:
        """Greet the current player, and put the focus on the tile that was opened last."""
        today = self._today()
        name = self.context.household.current.name if today else ""
        self.greeting.setText(tr("Hello, {name}!", name=name) if today else tr("Pull a face!"))
        self.greeting.setAlignment(Qt.AlignmentFlag.AlignLeft if today else Qt.AlignmentFlag.AlignCenter)
        self.today.setText(today)
        self.today.setVisible(bool(today))
        self._routine.setVisible(bool(today))
        self.focus(self._last)

    def _today(self) -> str:
        """The current player's streak and routine; empty if nobody has given a name yet."""
        if not (paths.home() / "practice.sqlite").exists():
            return ""
        try:
            profile = self.context.household.current
            today = None if profile.is_guest else greeting_for(profile, self.context.deck, date.today())
        except FacetopError:  # Practise says what is wrong; the other games do not need the players' file
            return ""
        return "\n".join(filter(None, [today.streak, today.routine])) if today else ""

    def _start_routine(self) -> None:
        from facetop.ui.practice.guide import guide  # it loads the judge, which this screen does without

        self.context.go("practice")
        guide(self.context).play(ROUTINE)

    def _open(self) -> None:
        self._last = next(tile for tile in self._tiles if tile is self.sender())
        self.context.go(self._last.objectName())
