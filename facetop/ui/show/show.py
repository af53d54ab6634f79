"""What is heard and captioned, and the user's choices about sound and motion."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from facetop.i18n import language
from facetop.settings import Settings
from facetop.ui.show.sounds import Sounds
from facetop.ui.show.voice import Voice

USUAL_VOLUME, USUAL_MUSIC_VOLUME = 80, 60
# A caption stays this long, and longer for each letter: about a slow reader's pace.
CAPTION_S, CAPTION_S_A_LETTER = 1.5, 0.06


class Show(QObject):
    """The app's sound effects, voice, captions and animation clock, with the user's settings for them.

    Attributes:
        clock: Seconds, by which everything moves and the party's tables run. Tests and films put
            their own in.
        volume: From 0 to 100.
        music_volume: From 0 to 100, within `volume`.
        music: The key of `music.LOOPS` that is playing, or None.
        voice_on: Whether lines are spoken as well as captioned.
        reduced_motion: Whether things appear in their places rather than travel there.
    """

    # Every line, whether or not it can be heard; an empty one after `hush`.
    said = Signal(str)
    # Every sound effect, whether or not it can be heard.
    played = Signal(str)
    # One of the user's choices is new.
    changed = Signal()
    # For whoever moves a `clock` of their own to emit: scripts then catch up without waiting for a timer.
    stepped = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        # The tables stamp picks by it, and on Windows `time.monotonic` moves in steps of 15.6 ms.
        self.clock: Callable[[], float] = time.perf_counter
        self.volume: int = min(max(settings.get("volume", USUAL_VOLUME), 0), 100)
        self.music_volume: int = min(max(settings.get("music_volume", USUAL_MUSIC_VOLUME), 0), 100)
        self.music: str | None = None
        self.voice_on: bool = settings.get("voice", True)
        self.reduced_motion: bool = settings.get("reduced_motion", False)
        self.sounds = Sounds(settings.get("muted", False), self.volume / 100)
        self.voice = Voice(self.sounds.speak, self)
        self._caption, self._caption_until_s = "", 0.0

    @property
    def caption(self) -> str:
        """The subtitle to show now: the last spoken line, or "" once there has been time to read it."""
        return self._caption if self.clock() < self._caption_until_s else ""

    def say(self, text: str) -> None:
        """Speak and caption `text`, which is in the app's language. It cuts the last line short."""
        self._caption = text
        self._caption_until_s = self.clock() + CAPTION_S + CAPTION_S_A_LETTER * len(text)
        if self.voice_on and self.sounds.audible:
            self.voice.say(text, language())
        self.said.emit(text)

    def hush(self) -> None:
        """Stop the voice, its caption and the tone, as when a screen is left."""
        if self._caption:
            self._caption = ""
            self.voice.hush()
            self.said.emit("")
        self.sounds.tone(None)

    def play(self, name: str) -> None:
        """Play the sound effect `name`, one of `tunes.TUNES`. Raises KeyError for any other name."""
        self.sounds.play(name)
        self.played.emit(name)

    def play_music(self, name: str | None) -> None:
        """Loop the music `name`, a key of `music.LOOPS`, until further notice. None stops it."""
        self.music = name
        self.sounds.music(name, self.music_volume / 100)

    def tone(self, value: float | None) -> None:
        """Play a feedback tone whose pitch rises as `value` goes from 0 to 1.

        Call it at every frame. None stops it.
        """
        self.sounds.tone(value)

    def set_volume(self, volume: int) -> None:
        """Set the volume, from 0 to 100, and remember it."""
        self.volume, self.sounds.volume = volume, volume / 100
        self.play_music(self.music)
        self._keep("volume", volume)

    def set_music_volume(self, volume: int) -> None:
        """Set the music's own volume, from 0 to 100, and remember it."""
        self.music_volume = volume
        self.play_music(self.music)
        self._keep("music_volume", volume)

    def set_voice(self, on: bool) -> None:
        """Choose whether lines are spoken as well as captioned, and remember it."""
        self.voice_on = on
        self._keep("voice", on)

    def set_reduced_motion(self, on: bool) -> None:
        """Choose whether things appear in place rather than travel, and remember it."""
        self.reduced_motion = on
        self._keep("reduced_motion", on)

    def close(self) -> None:
        """Stop the voice's process and the sound thread."""
        self.voice.close()
        self.sounds.close()

    def _keep(self, key: str, value: object) -> None:
        self.changed.emit()
        self._settings.set(key, value)
