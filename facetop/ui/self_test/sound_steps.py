"""The self-test's steps for the ear: the speaker, and the voice."""

from functools import partial

from facetop.checks.doctor import Finding
from facetop.checks.voice import voice_advice
from facetop.i18n import gettext_noop, language, tr
from facetop.ui.context import AppContext
from facetop.ui.self_test.step import Step
from facetop.ui.show.show import USUAL_VOLUME
from facetop.ui.widgets import button, column, label, row


class ListeningStep(Step):
    """A step that plays something, and asks whether it was heard.

    Attributes:
        QUESTION: What it asks, in English.
    """

    QUESTION = ""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._again = button("", self._play_again, name="play-again")
        answers = (
            button(tr("Yes"), partial(self._answer, True), "primary", "heard"),
            button(tr("No"), partial(self._answer, False), "primary", "not-heard"),
        )
        question = label(tr(self.QUESTION), "title", centre=True)
        self.setLayout(
            column(None, question, row(None, *answers, None), row(None, self._again, None), None, spacing=20)
        )

    def enter(self) -> None:
        """Play it once, and offer to play it again or to turn the app's sound on."""
        self._again.setText(tr("Turn facetop's sound on") if self._silenced else tr("Play it again"))
        self._again.setFocus()
        self.play()

    def play(self) -> None:
        """Play what is to be heard."""

    def advice(self) -> str:
        """What to do if it was not heard, though the app's sound is on and works."""
        raise NotImplementedError

    @property
    def _silenced(self) -> bool:
        return self.context.sounds.muted or not self.context.show.volume

    def _play_again(self) -> None:
        if self._silenced:
            self.context.set_muted(False)
            self.context.show.set_volume(self.context.show.volume or USUAL_VOLUME)
        self.enter()

    def _answer(self, heard: bool) -> None:
        if heard:
            text = tr("You heard it.")
        elif self._silenced:
            text = tr("facetop's sound is off. Turn it on in Settings.")
        elif not self.context.sounds.audible:
            text = tr("The sound library does not load. On Linux, install the package libportaudio2.")
        else:
            text = self.advice()
        self.finished.emit([Finding(tr(self.TITLE), heard, text)])


class SpeakerStep(ListeningStep):
    """Plays a tune."""

    TITLE = gettext_noop("Speaker")
    QUESTION = gettext_noop("Did you hear a short tune?")

    def play(self) -> None:
        """Play the winner's tune."""
        self.context.show.play("win")

    def advice(self) -> str:
        """How to get sound out of this computer."""
        return tr("Turn the computer's volume up, unplug any headphones, and check its choice of speaker.")


class VoiceStep(ListeningStep):
    """Speaks a line, whether or not the captions are usually spoken."""

    TITLE = gettext_noop("Spoken line")
    QUESTION = gettext_noop("Did you hear a voice, and understand it?")

    def play(self) -> None:
        """Have the voice count down."""
        self.context.show.voice.say(tr("Three, two, one, pull a face!"), language())

    def leave(self) -> None:
        """Stop the voice."""
        self.context.show.voice.hush()

    def advice(self) -> str:
        """How to get a voice, or a better one."""
        return " ".join(
            [voice_advice(), tr("Then start facetop again. Every line is also written on screen.")]
        )
