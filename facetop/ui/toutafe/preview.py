"""The dialog that shows an imported list of themes before it is used."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from facetop.i18n import tr, trn
from facetop.ui.sizing import resize_dialog, scaled
from facetop.ui.widgets import ElidedLabel, button, column, combo_box, label, row

_THEMES_IN_A_SAMPLE = 3


class ThemesPreview(QDialog):
    """A dialog that shows the themes read from a user's file for Toutafé, to accept or decline.

    Args:
        readings: Each way in which the file can be read, the likeliest first. The user picks among several.
        use: Called with the themes on show, if the user accepts them.
    """

    def __init__(
        self, parent: QWidget, file_name: str, readings: list[list[str]], use: Callable[[list[str]], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("facetop")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._readings = readings
        self._count = label()
        self._list = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._list.setObjectName("themes")
        self._list.setAccessibleName(file_name)
        samples = [(_sample(themes, readings), number) for number, themes in enumerate(readings)]
        self._reading = combo_box(samples, name="reading")
        self._reading.currentIndexChanged.connect(self._show_themes)
        doubt = label(
            tr("Do some letters look wrong? Choose another spelling here, or save the file as UTF-8."),
            "muted",
        )
        self._reading.setAccessibleName(doubt.text())
        accept = button(tr("Use these themes"), self.accept, "primary", "use-themes")
        cancel = button(tr("Cancel"), self.reject, "quiet", "decline-themes")
        layout = column(
            ElidedLabel(file_name, "heading"),
            self._count,
            (self._list, 1),
            doubt,
            self._reading,
            row(None, cancel, accept),
        )
        scaled(layout.setContentsMargins, 16, 16, 16, 16)
        self.setLayout(layout)
        for widget in (doubt, self._reading):
            widget.setVisible(len(readings) > 1)
        resize_dialog(self, 520, 520)
        self.accepted.connect(lambda: use(self._themes))
        accept.setFocus()
        self._show_themes()

    @property
    def _themes(self) -> list[str]:
        return self._readings[self._reading.currentIndex()]

    def _show_themes(self) -> None:
        self._count.setText(trn("{n} theme was read:", "{n} themes were read:", len(self._themes)))
        self._list.setPlainText("\n".join(self._themes))


def _sample(themes: list[str], readings: list[list[str]]) -> str:
    """The first few of `themes` on which the readings disagree."""
    agreed = set(themes).intersection(*readings)
    return " · ".join([one for one in themes if one not in agreed][:_THEMES_IN_A_SAMPLE] or themes[:1])
