"""Language, sound, and a reminder of the keys."""

from PySide6.QtWidgets import QFormLayout

from facetop import __version__, paths
from facetop.i18n import LANGUAGES, language_name, tr
from facetop.ui.context import AppContext
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled
from facetop.ui.widgets import TickBox, button, column, combo_box, label, panel, row, volume_slider


class SettingsScreen(Screen):
    """The screen for language, sound and motion, with a list of the keys."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        languages = [(tr("Same as the system"), ""), *((language_name(code), code) for code in LANGUAGES)]
        self._language = combo_box(languages, context.settings.get("language", ""), "language")
        self._language.activated.connect(lambda: context.set_language(self._language.currentData()))
        self._sound = TickBox(tr("Play sounds"))
        self._sound.setChecked(not context.sounds.muted)
        self._sound.clicked.connect(lambda on: context.set_muted(not on))
        context.muted_changed.connect(self._show_muted)
        show = context.show
        volume = volume_slider("volume", tr("Volume"), show.volume, self._set_volume)
        music = volume_slider("music-volume", tr("Party music"), show.music_volume, show.set_music_volume)
        voice, reduced = TickBox(tr("Speak the captions aloud")), TickBox(tr("Reduce motion"))
        for box, name, on, keep in (
            (voice, "voice", show.voice_on, show.set_voice),
            (reduced, "reduced-motion", show.reduced_motion, show.set_reduced_motion),
        ):
            box.setObjectName(name)
            box.setChecked(on)
            box.toggled.connect(keep)
        choices = QFormLayout()
        choices.addRow(label(tr("Language"), wrap=False), self._language)
        choices.addRow(label(tr("Volume"), wrap=False), volume)
        choices.addRow(label(tr("Party music"), wrap=False), music)
        choices.addRow(row(self._sound, voice, reduced, None))
        keys = QFormLayout()
        scaled(keys.setHorizontalSpacing, 24)
        for key, meaning in (
            (tr("Tab, arrows"), tr("Move between buttons and cards")),
            (tr("Enter, Space"), tr("Press the button, pick the card")),
            (tr("Esc"), tr("Go back")),
            ("1 – 8", tr("Buzz in Top Face: each player has a number")),
            ("F6", tr("Move the keyboard between the main screen and Toutafé")),
            ("F9", tr("Sound on or off")),
            ("F11", tr("Full screen")),
        ):
            keys.addRow(label(key, "good", wrap=False), label(meaning))
        body = column(
            panel(choices),
            label(tr("Keys"), "heading"),
            panel(keys),
            label(tr("Your data stays in {path}", path=paths.home()), "muted"),
            row(
                (label(f"facetop {__version__}", "muted"), 1),
                button(tr("Check this computer"), self._check, name="checkup"),
            ),
            None,
        )
        layout = row(None, (body, 8), None)
        scaled(layout.setContentsMargins, 12, 24, 12, 12)
        self.setLayout(layout)

    def enter(self) -> None:
        """Put the focus on the language."""
        self.focus(self._language)

    def _check(self) -> None:
        from facetop.ui.checkup import DoctorDialog  # it loads OpenCV, which this screen does not need

        DoctorDialog(self, self.context).open()

    def _set_volume(self, volume: int) -> None:
        self.context.show.set_volume(volume)
        self.context.show.play("right")

    def _show_muted(self, muted: bool) -> None:
        self._sound.setChecked(not muted)
