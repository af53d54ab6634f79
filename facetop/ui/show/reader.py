"""Reads lines aloud into memory with the system's voices. `voice.Voice` runs this as a program of its own.

A speech engine may hang, crash, print, or insist on the main thread, and the window must not mind.
Each line of input is JSON, `[language, text]`. Each line of output is the sample rate and the mono
little-endian 16-bit samples in base 64, or `0` where there is no voice for that language.
"""

import base64
import json
import os
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

import soundfile

WORDS_A_MINUTE = 175
_PATIENCE_S = 5.0


def voice_for(voices: list[Any], language: str) -> str | None:
    """Choose a text-to-speech voice for a two-letter language code, and return its id or None."""
    fitting = [
        (code != f"{language}-{language}", len(voice.id), number, voice.id)
        for number, voice in enumerate(voices)
        for code in (str(code).lower().replace("_", "-") for code in voice.languages)
        if code.split("-")[0] == language
    ]
    return min(fitting)[-1] if fitting else None


def samples_of(file: Path) -> tuple[int, bytes]:
    """The rate and the 16-bit samples of a mono sound file. macOS writes AIFF, and the others WAV."""
    samples, rate_hz = soundfile.read(file, dtype="int16")
    return rate_hz, samples.tobytes()


def _read_aloud(language: str, text: str, file: Path, chosen: dict[str, str | None]) -> bytes:
    import pyttsx3

    # A new engine for each line: on some systems an engine speaks only in its first run.
    engine, done = pyttsx3.Engine(), threading.Event()
    if language not in chosen:
        chosen[language] = voice_for(engine.getProperty("voices"), language)
    if not chosen[language]:
        return b"0"
    engine.connect("finished-utterance", lambda **_: done.set())
    engine.setProperty("voice", chosen[language])
    engine.setProperty("rate", WORDS_A_MINUTE)
    engine.save_to_file(text, str(file))
    engine.runAndWait()
    if not file.exists() or sys.platform == "linux":
        done.wait(_PATIENCE_S)
    rate_hz, pcm = samples_of(file)
    return b"%d %s" % (rate_hz, base64.b64encode(pcm))


def main() -> None:
    """Run the text-to-speech process: read a JSON [language, text] a line, and answer with its audio.

    The one command-line argument is the folder for temporary files.
    """
    # The engines print to standard output, so the answers get a copy of it to themselves.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    chosen: dict[str, str | None] = {}
    for line in sys.stdin.buffer:
        language, text = json.loads(line)
        with tempfile.TemporaryDirectory(dir=sys.argv[1], ignore_cleanup_errors=True) as folder:
            answers.write(_read_aloud(language, text, Path(folder, "line.wav"), chosen) + b"\n")
        answers.flush()


if __name__ == "__main__":
    main()
