"""What the voice says, in writing."""

from PySide6.QtCore import QTimer

from facetop.ui.show.show import Show
from facetop.ui.widgets import ElidedLabel

_LOOK_AGAIN_MS = 250


class Captions(ElidedLabel):
    """A label that shows each spoken line for as long as it takes to read. It keeps its room when empty."""

    def __init__(self, show: Show) -> None:
        super().__init__("", "heading", centre=True)
        self.setObjectName("captions")
        self._show = show
        self._timer = QTimer(self, interval=_LOOK_AGAIN_MS)
        self._timer.timeout.connect(self._follow)
        show.said.connect(self._follow)

    def _follow(self) -> None:
        self.setText(self._show.caption)
        if self.text():
            self._timer.start()
        else:
            self._timer.stop()
