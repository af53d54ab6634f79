"""The end of a game: the podium, and the gallery of the evening's best grimaces."""

import math
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from facetop.i18n import tr
from facetop.party import Seat, Shot
from facetop.ui import theme
from facetop.ui.cards import draw_card, fitted
from facetop.ui.dialogs import ask_where
from facetop.ui.photos import draw_photo, image_of, save_picture
from facetop.ui.widgets import button, column, row

# A pair of 4:5 pictures over a caption.
PAIR_ASPECT = 1.35
SAVED_PAIR_PX = 640


def _write(painter: QPainter, rect: QRectF, text: str, size: float) -> None:
    font = painter.font()
    font.setPixelSize(max(9, int(size)))
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(QColor(theme.INK))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(rect.width()))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)


class Podium(QWidget):
    def __init__(self, seats: Sequence[Seat], places: Sequence[int], captions: Sequence[str]) -> None:
        super().__init__()
        self.standings = sorted((places[n], n, seat.name, captions[n]) for n, seat in enumerate(seats))
        self.setAccessibleName(
            "; ".join(f"{place}. {name}, {caption}" for place, _, name, caption in self.standings)
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        # The winner in the middle, the others to either side by turns.
        steps = self.standings[1::2][::-1] + self.standings[::2]
        width = min(self.width() / len(steps), theme.px(240))
        left, line = (self.width() - width * len(steps)) / 2, theme.px(30)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (place, seat, name, caption) in enumerate(steps):
                height = max(2.3 * line, (self.height() - line - 4) * 0.76 ** (place - 1))
                step = QRectF(left + index * width + 3, self.height() - height - 2, width - 6, height)
                painter.setPen(QPen(QColor(theme.INK), 3))
                painter.setBrush(QColor(theme.SEATS[seat]))
                painter.drawRoundedRect(step, 12, 12)
                size = min(theme.px(22), width / 7.5)
                _write(painter, QRectF(step.left(), step.top() - line, step.width(), line), name, size)
                _write(painter, step.adjusted(0, 0, 0, -line), str(place), min(height * 0.42, width * 0.6))
                _write(
                    painter,
                    QRectF(step.left(), step.bottom() - line - 2, step.width(), line),
                    caption,
                    size * 0.85,
                )


def draw_gallery(painter: QPainter, area: QRectF, shots: Sequence[Shot]) -> None:
    def width_with(columns: int) -> float:
        return min(area.width() / columns, area.height() / math.ceil(len(shots) / columns) * PAIR_ASPECT)

    columns = max(range(1, len(shots) + 1), key=width_with)
    width = width_with(columns)
    height = width / PAIR_ASPECT
    left = area.center().x() - width * columns / 2
    top = area.center().y() - height * math.ceil(len(shots) / columns) / 2
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for index, shot in enumerate(shots):
        cell = QRectF(left + index % columns * width, top + index // columns * height, width, height)
        half = QRectF(cell.left() + width * 0.04, cell.top() + 3, width * 0.45, height * 0.8)
        draw_photo(painter, half, image_of(shot.picture_bgr))
        draw_card(painter, fitted(half.translated(width * 0.47, 0)), shot.card, "white")
        caption = cell.adjusted(4, height * 0.8, -4, 0)
        score = tr("{score}%", score=shot.likeness)
        _write(painter, caption, f"{shot.name} · {score}", min(height * 0.11, 36))


def gallery_picture(shots: Sequence[Shot]) -> QImage:
    columns = math.ceil(math.sqrt(len(shots)))
    height = math.ceil(len(shots) / columns) * SAVED_PAIR_PX / PAIR_ASPECT
    image = QImage(columns * SAVED_PAIR_PX + 40, int(height) + 40, QImage.Format.Format_RGB32)
    image.fill(QColor(theme.PAPER))
    with QPainter(image) as painter:
        draw_gallery(painter, QRectF(image.rect()).adjusted(20, 20, -20, -20), shots)
    return image


class GalleryView(QWidget):
    def __init__(self, shots: Sequence[Shot]) -> None:
        super().__init__()
        self.shots = shots
        self.setAccessibleName("; ".join(f"{shot.name}, {shot.card.name}, {shot.likeness}" for shot in shots))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_gallery(painter, QRectF(self.rect()), self.shots)


class Finale(QWidget):
    rematch = Signal()
    closed = Signal()
    told = Signal(str)

    def __init__(self, podium: Podium, shots: Sequence[Shot]) -> None:
        super().__init__()
        self.podium, self._shots = podium, shots
        pictures = QStackedWidget()
        pictures.addWidget(podium)
        again = button(tr("Play again"), self.rematch.emit, "primary", "again")
        buttons = row(None, again, button(tr("New game"), self.closed.emit, name="new-game"))
        if shots:
            pictures.addWidget(GalleryView(shots))
            gallery = button(tr("Best grimaces"), name="gallery")
            gallery.setCheckable(True)
            save = button(tr("Save the picture…"), self._ask_where, name="save-gallery")
            save.hide()
            gallery.toggled.connect(lambda shown: pictures.setCurrentIndex(int(shown)))
            gallery.toggled.connect(save.setVisible)
            buttons.addWidget(gallery)
            buttons.addWidget(save)
        buttons.addStretch(1)
        self.setLayout(column((pictures, 1), buttons))
        self.setFocusProxy(again)

    def _ask_where(self) -> None:
        title = tr("Save the best grimaces")
        ask_where(self, "facetop", ".png", self._save, title, "PNG, JPEG (*.png *.jpg)")

    def _save(self, path: Path) -> None:
        save_picture(gallery_picture(self._shots), path)
        self.told.emit(tr("Saved as {path}", path=path))
