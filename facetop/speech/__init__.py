"""Text to speech with the system's voices: how to start `reader.py`, and how to talk to it."""

import base64
import json
import sys
from pathlib import Path

# A voice that takes longer than this over one line has hung. The first line also starts the engine.
TIMEOUT_S = 10.0
# After this many hangs or crashes in a row, each with another voice, the engine is given up.
MOST_FAILURES = 3


def reader_command(scratch: str) -> list[str]:
    """The command that starts the text-to-speech process, which keeps its sound files in `scratch`."""
    return [sys.executable, "-P", str(Path(__file__).with_name("reader.py")), scratch]


def encode_request(language: str, text: str, rank: int) -> bytes:
    """One line of the reader's input. `rank` is 0 for the language's best voice, 1 for the next."""
    return json.dumps([language, text, rank]).encode() + b"\n"


def decode_answer(line: bytes) -> tuple[bytes, int]:
    """The mono little-endian 16-bit samples of a line of the reader's output, and their rate.

    The rate is 0 if the system has no voice for the language.
    """
    rate_hz, _, pcm = line.partition(b" ")
    return base64.b64decode(pcm), int(rate_hz)
