"""The doctor's check of the system's text-to-speech voice."""

import subprocess
import sys
import tempfile

from facetop import speech
from facetop.errors import FacetopError
from facetop.i18n import language, tr


def check_voice() -> str:
    """Have the system render one line in the app's language, as the app would, and say how that went.

    A system with no voice passes, since the captions say everything.

    Raises:
        FacetopError: Every voice that was tried hung or crashed.
    """
    for rank in range(speech.MOST_FAILURES):
        if (answer := _render(rank)) is None:
            continue
        pcm, rate_hz = answer
        if not rate_hz:
            return _with_advice(tr("There is no voice for this language, so lines are only written."))
        if pcm and rank:
            return _with_advice(tr("The best voice does not answer, so another one speaks."))
        if pcm:
            return tr("The system's voice reads a test line.")
    raise FacetopError(_with_advice(tr("The voice hangs or crashes, so lines are only written.")))


def voice_advice() -> str:
    """How to install or repair a voice on this system."""
    if sys.platform == "win32":
        return tr("Add or reinstall a voice in Settings > Time & language > Speech.")
    if sys.platform == "darwin":
        return tr("Download a voice in System Settings > Accessibility > Spoken Content.")
    return tr("Install the package espeak-ng.")


def _with_advice(text: str) -> str:
    return f"{text} {voice_advice()}"


def _render(rank: int) -> tuple[bytes, int] | None:
    """A test line's samples and rate, in the voice of that rank. None if it hangs or crashes."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            done = subprocess.run(
                speech.reader_command(scratch),
                input=speech.encode_request(language(), "1, 2, 3", rank),
                capture_output=True,
                timeout=speech.TIMEOUT_S,
            )
        except subprocess.TimeoutExpired:
            return None
    return speech.decode_answer(done.stdout) if done.stdout.endswith(b"\n") else None
