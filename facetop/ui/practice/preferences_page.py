"""One player's own settings."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox

from facetop.i18n import gettext_noop, tr
from facetop.profiles import Strictness
from facetop.profiles.preferences import HOLD_TIMES_S
from facetop.ui.context import AppContext
from facetop.ui.practice import words
from facetop.ui.practice.page import Page
from facetop.ui.widgets import ElidedLabel, TickBox, button, column, combo_box, label, panel, row

_STRICTNESS = {
    Strictness.GENTLE: gettext_noop("Gentle: a good try counts"),
    Strictness.NORMAL: gettext_noop("Normal"),
    Strictness.STRICT: gettext_noop("Strict: only a plain grimace counts"),
}


class PreferencesPage(Page):
    """The page of one player's settings: strictness, hold time and voice."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._title = ElidedLabel("", "title")
        self._strictness = combo_box(
            [(tr(text), key.value) for key, text in _STRICTNESS.items()], name="strictness"
        )
        self._hold = combo_box([(words.seconds(time_s), time_s) for time_s in HOLD_TIMES_S], name="hold")
        self._voice = TickBox(tr("The coach speaks, and hums as I get closer"))
        self._voice.setObjectName("voice")
        self._voice.clicked.connect(lambda on: self.profile.prefer(voice=on))
        self._follow(self._strictness, "strictness", Strictness)
        self._follow(self._hold, "hold_s", float)
        form = column(
            row((label(tr("The judge is")), 1), (self._strictness, 2)),
            row((label(tr("Hold each face for")), 1), (self._hold, 2)),
            self._voice,
            spacing=14,
        )
        done = button(tr("Done"), partial(self.guide.go, "me"), "", "done")
        self.fill(row(None, (column(self._title, panel(form, margin=18), row(None, done), None), 8), None))

    def _follow(self, box: QComboBox, key: str, kind: Callable[[str], object]) -> None:
        box.activated.connect(lambda: self.profile.prefer(**{key: kind(box.currentData())}))

    def enter(self) -> None:
        """Show the current player's settings."""
        chosen = self.profile.preferences
        self._title.setText(tr("Settings for {name}", name=self.profile.name))
        self._strictness.setCurrentIndex(self._strictness.findData(chosen.strictness.value))
        self._hold.setCurrentIndex(self._hold.findData(chosen.hold_s))
        self._voice.setChecked(chosen.voice)
        self.focus(self._strictness)
