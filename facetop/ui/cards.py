"""Cards on screen: one picture, or a grid to choose from."""

import math
from collections.abc import Iterable, Mapping

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QEnterEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.deck import Card
from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.decoding import decoded_picture

ASPECT = 4 / 5
# Room for two grids of 62 cards on a 4K screen.
CACHE_KB = 48 * 1024
# Cards shown alone are large and seldom come back, so the cache keeps only the last few.
SINGLES = 12
GAP_PX = 4
RING_PX = 8
CAPTION_PX = 32

_singles: list[str] = []  # their keys in the cache, oldest first


def card_pixmap(card: Card, frame: str, height_px: int, single: bool = False) -> QPixmap:
    """The card's picture, `height_px` high. Only scaled copies are cached, so memory stays small."""
    key = f"card/{card.id}/{hash(card)}/{frame}/{height_px}"
    if single:
        _singles[:] = [*(other for other in _singles if other != key), key]
        if len(_singles) > SINGLES:
            QPixmapCache.remove(_singles.pop(0))
    pixmap = QPixmap()
    if not QPixmapCache.find(key, pixmap):
        image = decoded_picture(card, frame, height_px)
        image = image.scaledToHeight(max(1, height_px), Qt.TransformationMode.SmoothTransformation)
        pixmap = QPixmap(image.size())
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QBrush(image))
            painter.setPen(QPen(QColor(theme.INK), max(1, height_px / 200)))
            inset, radius = painter.pen().widthF() / 2, height_px / 16
            painter.drawRoundedRect(
                QRectF(image.rect()).adjusted(inset, inset, -inset, -inset), radius, radius
            )
        QPixmapCache.setCacheLimit(CACHE_KB)
        QPixmapCache.insert(key, pixmap)
    return pixmap


def fit_rect(area: QRectF, aspect: float = ASPECT) -> QRectF:
    """The largest rectangle of that width-to-height ratio, centred in `area`."""
    height = min(area.height(), area.width() / aspect)
    rect = QRectF(0, 0, height * aspect, height)
    rect.moveCenter(area.center())
    return rect


def draw_card(painter: QPainter, rect: QRectF, card: Card, frame: str, single: bool = False) -> None:
    """Paint a card's picture in `rect`. `single` marks a large one, of which the cache keeps only a few."""
    pixmap = card_pixmap(card, frame, round(rect.height() * painter.device().devicePixelRatioF()), single)
    # At the pixmap's own size: stretching it by a pixel would cost several times the copy.
    size = pixmap.size().toSizeF() / painter.device().devicePixelRatioF()
    painter.drawPixmap(QRectF(QPointF(rect.topLeft().toPoint()), size), pixmap, QRectF(pixmap.rect()))


class CardPicture(QWidget):
    """A widget that shows one card, as large as fits. With no card it shows a card's back."""

    def __init__(self, card: Card | None = None, frame: str = "white") -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(48, 60)
        self.card, self.frame = card, frame
        self.set_card(card, frame)

    def set_card(self, card: Card | None, frame: str = "white") -> None:
        """Show this card in the "white" or "purple" frame, or a card's back for None."""
        if (card, frame) != (self.card, self.frame) or not self.accessibleName():
            self.card, self.frame = card, frame
            self.setAccessibleName(card.name if card else tr("Hidden card"))
            self.update()

    def card_rect(self) -> QRectF:
        """Where in the widget the card is painted."""
        return fit_rect(QRectF(self.rect()).adjusted(2, 2, -2, -2))

    def sizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(250))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the card, or a purple back with a question mark if there is none."""
        rect = self.card_rect()
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if self.card:
                draw_card(painter, rect, self.card, self.frame, single=True)
                return
            painter.setPen(QPen(QColor(theme.INK), 3))
            painter.setBrush(QColor(theme.PURPLE))
            painter.drawRoundedRect(rect, rect.width() / 14, rect.width() / 14)
            font = painter.font()
            font.setPixelSize(max(1, int(rect.height() / 2)))
            painter.setFont(font)
            painter.setPen(QColor(theme.YELLOW))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, "?")


class NamedCard(CardPicture):
    """A card with a line of text that stays just under it, however tall the widget is."""

    caption = ""

    def set_caption(self, text: str) -> None:
        """Set the line under the card."""
        if text != self.caption:
            self.caption = text
            self.update()

    def card_rect(self) -> QRectF:
        """Where in the widget the card is painted, leaving room for the caption."""
        return fit_rect(QRectF(self.rect()).adjusted(2, 2, -2, -theme.px(CAPTION_PX)))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the card, and its caption under it."""
        super().paintEvent(event)
        if not self.caption:
            return
        with QPainter(self) as painter:
            font = painter.font()
            font.setPixelSize(theme.px(20))
            painter.setFont(font)
            text = painter.fontMetrics().elidedText(self.caption, Qt.TextElideMode.ElideRight, self.width())
            line = QRectF(0, self.card_rect().bottom(), self.width(), theme.px(CAPTION_PX))
            painter.drawText(line, Qt.AlignmentFlag.AlignCenter, text)


class CardGrid(QWidget):
    """A widget that shows cards in a grid, as large as fits. One is picked by a click, or arrows and Enter.

    `picked` gives the card's id and the click's distance from its centre, as a share of its size.
    """

    picked = Signal(str, float)
    current_changed = Signal(str)

    def __init__(self, cards: Iterable[Card] = (), frame: str = "purple") -> None:
        super().__init__()
        self.frame = frame
        self.cards: list[Card] = []
        self._index = 0
        self._gone: frozenset[str] = frozenset()
        self._dimmed: frozenset[str] = frozenset()
        self._badges: Mapping[str, str] = {}
        self._laid_out: tuple[object, list[QRectF]] = (None, [])
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 160)
        self.setAccessibleName(tr("Cards"))
        self.set_cards(cards)

    def only_show(self) -> None:
        """Make the grid a display only, which takes no focus and no clicks."""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def set_cards(self, cards: Iterable[Card]) -> None:
        """Replace the cards that are shown."""
        self.cards = list(cards)
        self._index = max(0, min(self._index, len(self.cards) - 1))
        self.update()

    def mark(
        self, *, gone: Iterable[str] = (), dimmed: Iterable[str] = (), badges: Mapping[str, str] | None = None
    ) -> None:
        """Set how cards are marked, by their ids.

        Args:
            gone: These leave a gap, so the others keep their places.
            dimmed: These are faint, and can still be picked.
            badges: A text for the foot of each of these.
        """
        gone, dimmed, badges = frozenset(gone), frozenset(dimmed), dict(badges or {})
        changed = (gone ^ self._gone) | (dimmed ^ self._dimmed)
        changed |= {card_id for card_id, _ in badges.items() ^ self._badges.items()}
        self._gone, self._dimmed, self._badges = gone, dimmed, badges
        self._repaint(n for n, card in enumerate(self.cards) if card.id in changed)

    def current(self) -> Card | None:
        """The card under the keyboard's or the mouse's ring, or None if there are no cards."""
        return self.cards[self._index] if self.cards else None

    def rect_of(self, card_id: str) -> QRectF:
        """Where in the widget that card is painted."""
        return self._rects()[[card.id for card in self.cards].index(card_id)]

    def _shape(self) -> tuple[int, float]:
        """The number of columns that gives the largest cards, and their cell's height."""
        count = max(1, len(self.cards))
        heights = {
            columns: min(self.width() / columns / ASPECT, self.height() / math.ceil(count / columns))
            for columns in range(1, count + 1)
        }
        columns = max(heights, key=heights.__getitem__)
        return columns, heights[columns]

    def _repaint(self, indexes: Iterable[int]) -> None:
        rects, ring = self._rects(), theme.px(RING_PX)
        for index in indexes:
            self.update(rects[index].adjusted(-ring, -ring, ring, ring).toAlignedRect())

    def _rects(self) -> list[QRectF]:
        if self._laid_out[0] != (key := (self.width(), self.height(), len(self.cards))):
            self._laid_out = key, self._lay_out()
        return self._laid_out[1]

    def _lay_out(self) -> list[QRectF]:
        columns, height = self._shape()
        width = height * ASPECT
        left = (self.width() - columns * width) / 2
        top = (self.height() - math.ceil(len(self.cards) / columns) * height) / 2
        gap = GAP_PX / 2
        return [
            fit_rect(
                QRectF(left + n % columns * width, top + n // columns * height, width, height).adjusted(
                    gap, gap, -gap, -gap
                )
            )
            for n in range(len(self.cards))
        ]

    def _move_to(self, index: int) -> None:
        if index != self._index and 0 <= index < len(self.cards):
            self._repaint((self._index, index))
            self._index = index
            self.setAccessibleDescription(self.cards[index].name)
            self.current_changed.emit(self.cards[index].id)

    def _index_at(self, point: QPointF) -> int:
        return next((n for n, rect in enumerate(self._rects()) if rect.contains(point)), -1)

    def _pick(self, distance: float) -> None:
        if (card := self.current()) and card.id not in self._gone:
            self.picked.emit(card.id, distance)

    def enterEvent(self, event: QEnterEvent) -> None:
        """Repaint, to show the selection ring while the mouse is over the grid."""
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        """Repaint, to hide the selection ring unless the grid has the keyboard focus."""
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Move the selection ring to the card under the mouse."""
        self._move_to(self._index_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Pick the card under a left click, and emit `picked`."""
        if event.button() == Qt.MouseButton.LeftButton and (index := self._index_at(event.position())) >= 0:
            self._move_to(index)
            rect = self._rects()[index]
            offset = event.position() - rect.center()
            self._pick(math.hypot(offset.x() / rect.width(), offset.y() / rect.height()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore the second press, so that a double click picks a card only once."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows, Home and End move the selection ring. Enter or Space picks the selected card."""
        key, columns = Qt.Key, self._shape()[0]
        steps: dict[int, int] = {
            key.Key_Left: -1,
            key.Key_Right: 1,
            key.Key_Up: -columns,
            key.Key_Down: columns,
            key.Key_Home: -self._index,
            key.Key_End: len(self.cards) - 1 - self._index,
        }
        if event.key() in steps:
            self._move_to(self._index + steps[event.key()])
        elif event.key() not in (key.Key_Return, key.Key_Enter, key.Key_Space):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._pick(0.0)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the cards with their badges, and a ring round the selected one."""
        rects, dirty = self._rects(), QRectF(event.rect())
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            for card, rect in zip(self.cards, rects, strict=True):
                if not rect.intersects(dirty):
                    continue
                if card.id in self._gone:
                    painter.setPen(QPen(QColor(theme.LINE), 2, Qt.PenStyle.DashLine))
                    painter.drawRoundedRect(rect.adjusted(2, 2, -2, -2), 6, 6)
                    continue
                painter.setOpacity(0.25 if card.id in self._dimmed else 1)
                draw_card(painter, rect, card, self.frame)
                painter.setOpacity(1)
                if badge := self._badges.get(card.id):
                    _draw_badge(painter, rect, badge)
            if rects and (self.hasFocus() or self.underMouse()):
                radius = rects[self._index].height() / 16
                for colour, width in ((theme.WHITE, RING_PX), (theme.FOCUS, RING_PX / 2)):
                    painter.setPen(QPen(QColor(colour), theme.px(width)))
                    painter.drawRoundedRect(rects[self._index], radius, radius)
                if badge := self._badges.get(self.cards[self._index].id):
                    _draw_badge(painter, rects[self._index], badge)


def _draw_badge(painter: QPainter, card: QRectF, text: str) -> None:
    painter.save()
    font = painter.font()
    font.setPixelSize(max(11, int(min(card.height() / 7, theme.px(30)))))
    painter.setFont(font)
    height = painter.fontMetrics().height()
    strip = QRectF(card.left(), card.bottom() - height, card.width(), height)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.INK))
    # The foot of the card's own shape.
    painter.setClipRect(strip.adjusted(-1, 0, 1, 1))
    painter.drawRoundedRect(card, card.height() / 16, card.height() / 16)
    painter.setPen(QColor(theme.YELLOW))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(strip.width()))
    painter.drawText(strip, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
