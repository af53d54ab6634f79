"""A deck as a PDF to cut out: the white set, then the purple set, nine cards a page."""

import io
import sys
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontDatabase, QImage, QPageSize, QPainter, QPdfWriter, QPen
from PySide6.QtWidgets import QApplication

from facetop import paths
from facetop.deck.cards import FRAMES, Card, Deck
from facetop.deck.frames import FRAME_COLOURS
from facetop.errors import FacetopError
from facetop.i18n import tr

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
# At 254 dots an inch, a unit is a tenth of a millimetre.
_DPI = 254
_TITLE = "facetop"
# 60 by 84 mm fits poker sleeves, and three by three leave a printer's margin on both papers.
_CARD_W, _CARD_H, _PICTURE_H = 600, 840, 750
_ACROSS = 3
_PER_PAGE = _ACROSS * _ACROSS
_MARK_GAP, _MARK_LENGTH = 15, 50
_NAME_SIZES = range(50, 27, -2)


def is_printed_deck(path: Path) -> bool:
    """Whether `print_deck` wrote this file. Qt puts a PDF's title at its start, in UTF-16."""
    with path.open("rb") as file:
        start = file.read(256)
    return start.startswith(b"%PDF") and b"/Title (\xfe\xff" + _TITLE.encode("utf-16-be") + b")" in start


def pdf_privacy_notice(deck: Deck) -> str:
    """The privacy notice for a deck's PDF, which says that it holds photos. Empty for the standard cards."""
    return "" if all(card.is_standard for card in deck) else tr("It holds the cards' photos.")


def print_deck(deck: Deck, out_path: Path | str, paper: str = "a4") -> None:
    """Write a deck as a PDF of cards to cut out.

    A file already at `out_path` is replaced only by a whole one.
    """
    if paper.lower() not in PAPERS:
        raise FacetopError(tr('There is no paper size "{paper}". Choose a4 or letter.', paper=paper))
    if not len(deck):
        raise FacetopError(tr("This deck has no cards to print."))
    if QApplication.instance() is None:
        # Fonts need an application. Only Linux may lack a display, and there "offscreen" has the fonts.
        QApplication(["facetop", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    # Qt does not report a failed write, so the PDF is made in memory.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(PAPERS[paper.lower()]))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(_DPI)
    writer.setTitle(_TITLE)
    cards = list(deck)
    pages = [
        (frame, cards[at : at + _PER_PAGE]) for frame in FRAMES for at in range(0, len(cards), _PER_PAGE)
    ]
    painter = QPainter(writer)
    try:
        for number, (frame, page) in enumerate(pages):
            if number:
                writer.newPage()
            painter.resetTransform()
            painter.translate(
                (writer.width() - _ACROSS * _CARD_W) / 2, (writer.height() - _ACROSS * _CARD_H) / 2
            )
            _draw_marks(painter)
            for index, card in enumerate(page):
                corner = QPointF(index % _ACROSS * _CARD_W, index // _ACROSS * _CARD_H)
                _draw_card(painter, card, frame, corner)
    finally:
        painter.end()
    paths.write_bytes(Path(out_path), bytes(buffer.data().data()))


def _draw_marks(painter: QPainter) -> None:
    painter.setPen(QPen(QColor("black"), 2))
    near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
    right, bottom = _ACROSS * _CARD_W, _ACROSS * _CARD_H
    for step in range(_ACROSS + 1):
        x, y = step * _CARD_W, step * _CARD_H
        painter.drawLine(x, -far, x, -near)
        painter.drawLine(x, bottom + near, x, bottom + far)
        painter.drawLine(-far, y, -near, y)
        painter.drawLine(right + near, y, right + far, y)


def _draw_card(painter: QPainter, card: Card, frame: str, corner: QPointF) -> None:
    try:
        with Image.open(io.BytesIO(card.picture(frame))) as opened:
            picture = opened.convert("RGB")
    except OSError as error:
        raise FacetopError(
            tr(
                'The picture of "{card}" is missing or damaged. Install or import the deck again.',
                card=card.name,
            )
        ) from error
    pixels = picture.tobytes()
    image = QImage(pixels, *picture.size, picture.width * 3, QImage.Format.Format_RGB888).copy()
    whole = QRectF(0, 0, _CARD_W, _CARD_H).translated(corner)
    painter.fillRect(whole, QColor(FRAME_COLOURS[frame]))
    painter.drawImage(whole.adjusted(0, 0, 0, _PICTURE_H - _CARD_H), image)
    # A hairline guides scissors once the marks at the edge are cut away.
    painter.setPen(QPen(QColor("#c9c4d1"), 1))
    painter.drawRect(whole)

    strip = whole.adjusted(30, _PICTURE_H - 24, -30, -10)
    name = " ".join(card.name.split())
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    font.setBold(True)
    for size in _NAME_SIZES:
        font.setPixelSize(size)
        painter.setFont(font)
        if painter.fontMetrics().horizontalAdvance(name) <= strip.width():
            break
    painter.setPen(QColor("white" if frame == "purple" else "#26142e"))
    name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(strip.width()))
    painter.drawText(strip, Qt.AlignmentFlag.AlignCenter, name)
