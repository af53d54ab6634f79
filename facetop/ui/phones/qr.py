"""A QR code, with whole pixels to a module so that a phone reads it from a distance."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.i18n import tr
from facetop.ui import theme

# The standard's blank margin, in modules.
QUIET_ZONE = 4


class QrCode(QWidget):
    """A widget that shows a text as a QR code."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._rows: list[tuple[int, ...]] = []
        self.setAccessibleName(tr("QR code"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(205), theme.px(205))

    def set_text(self, text: str) -> None:
        """Encode and show this text."""
        if text != self.text:
            import segno

            self.text = text
            self._rows = list(map(tuple, segno.make_qr(text, error="m").matrix_iter(border=QUIET_ZONE)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the QR code, centred, with a whole number of pixels to each of its squares."""
        count = max(1, len(self._rows))
        step = max(1, min(self.width(), self.height()) // count)
        left, top = (self.width() - step * count) // 2, (self.height() - step * count) // 2
        with QPainter(self) as painter:
            painter.fillRect(left, top, step * count, step * count, Qt.GlobalColor.white)
            for y, modules in enumerate(self._rows):
                for x, dark in enumerate(modules):
                    if dark:
                        painter.fillRect(left + x * step, top + y * step, step, step, Qt.GlobalColor.black)
