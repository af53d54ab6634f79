"""The first screen: one big tile for each thing to do."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from facetop.deck import standard_deck
from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.cards import draw_card, fitted
from facetop.ui.context import AppContext
from facetop.ui.registry import TILES, Tile
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled
from facetop.ui.widgets import Button, column, label

COLUMNS = 2 if len(TILES) <= 6 else 3


class TileButton(Button):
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
            card = fitted(
                QRectF(face.left(), face.top(), face.width() / 3, face.height()).adjusted(14, 14, -14, -14)
            )
            painter.translate(card.center())
            painter.rotate(4 if self.underMouse() or self.hasFocus() else -5)
            draw_card(painter, card.translated(-card.center()), standard_deck()[self._tile.card], "white")


class HomeScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        grid = QGridLayout()
        scaled(grid.setSpacing, 10)
        self._tiles = [TileButton(tile) for tile in TILES]
        for n, tile in enumerate(self._tiles):
            tile.clicked.connect(self._open)
            grid.addWidget(tile, n // COLUMNS, n % COLUMNS)
        self._last = self._tiles[0]
        layout = column(
            label(tr("Pull a face!"), "huge", centre=True),
            (grid, 1),
            label(tr("No picture ever leaves this computer."), "muted", centre=True),
        )
        scaled(layout.setContentsMargins, 28, 12, 24, 12)
        self.setLayout(layout)

    def enter(self) -> None:
        self.focus(self._last)

    def _open(self) -> None:
        self._last = next(tile for tile in self._tiles if tile is self.sender())
        self.context.go(self._last.objectName())
