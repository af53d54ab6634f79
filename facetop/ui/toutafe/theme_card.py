"""A theme on the table."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy

from facetop.i18n import tr
from facetop.ui import theme
from facetop.ui.show.sprites import app_font, centred
from facetop.ui.sizing import scaled
from facetop.ui.widgets import Button, label, row


class ThemeCard(Button):
    """A button that shows one numbered theme as a coloured card. It is enabled when one is to be picked."""

    def __init__(self, number: int, text: str, colour: str, full: bool, ruled_out: bool) -> None:
        super().__init__()
        self._number, self._colour, self._full = number, theme.LINE if ruled_out else colour, full
        self._ruled_out = ruled_out
        self.setObjectName(f"theme-{number}")
        self.setAccessibleName(tr("{theme}: ruled out", theme=text) if ruled_out else f"{number} {text}")
        self.setSizePolicy(
            QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored if full else QSizePolicy.Policy.Fixed
        )
        words = label(text, "theme", centre=full)
        words.setMinimumWidth(1)
        layout = row((words, 1))
        scaled(layout.setContentsMargins, *((60, 6, 22, 12) if full else (34, 2, 8, 5)))
        scaled((self if full else words).setMinimumHeight, 70 if full else 57)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the card, and a disc with its number, or with a cross once it is ruled out."""
        px, lit = theme.px, self.isEnabled() and self.underMouse()
        shadow, radius, disc = (px(size) for size in ((6, 18, 44) if self._full else (3, 10, 25)))
        face = QRectF(self.rect()).adjusted(3, 3, -3 - shadow, -3 - shadow)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.INK))
            if not self._ruled_out:
                painter.drawRoundedRect(face.translated(shadow, shadow), radius, radius)
            painter.setPen(
                QPen(QColor(theme.FOCUS), px(5)) if self.hasFocus() else QPen(QColor(theme.INK), px(2))
            )
            painter.setBrush(QColor(self._colour).lighter(112 if lit else 100))
            painter.drawRoundedRect(face, radius, radius)
            badge = centred(disc, disc, face.left() + 0.5 * disc + shadow + 1, face.center().y())
            painter.setPen(QPen(QColor(theme.INK), px(2)))
            painter.setBrush(QColor(theme.BAD if self._ruled_out else theme.PURPLE))
            painter.drawEllipse(badge)
            painter.setPen(QColor(theme.WHITE))
            painter.setFont(app_font(0.66 * disc))
            painter.drawText(
                badge, Qt.AlignmentFlag.AlignCenter, "×" if self._ruled_out else str(self._number)
            )
