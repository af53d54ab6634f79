"""Speech, by the system's own voices. Where there is none, the captions carry the show."""

import base64
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, QTemporaryDir

# Lines such as "3" come back all evening; each takes some 50 kB.
_REMEMBERED = 48
# Speech engines take these for markup, and a player's name may hold them.
_MARKUP = re.compile(r"[<>\[\]{}&\\\x00-\x1f]")
# A reader that dies this often will not work at all: no engine is installed.
_MOST_DEATHS = 2


class Voice(QObject):
    """Text to speech, in a helper process.

    The samples go to `play(pcm, rate_hz)`; only the newest line is said.
    """

    def __init__(self, play: Callable[[bytes, int], None], parent: QObject) -> None:
        super().__init__(parent)
        self._play = play
        self._lines: dict[tuple[str, str], tuple[bytes, int]] = {}
        self._wanted: tuple[str, str] | None = None
        self._asked: tuple[str, str] | None = None
        self._deaths = 0
        # For the reader's sound files, which may speak a player's name. It goes even if the reader is killed.
        self._scratch: QTemporaryDir | None = None
        self._reader = QProcess(self)
        self._reader.setStandardErrorFile(QProcess.nullDevice())
        self._reader.readyReadStandardOutput.connect(self._hear)
        self._reader.finished.connect(self._died)

    @property
    def missing(self) -> bool:
        """Whether the system has turned out to have no speech engine."""
        return self._deaths >= _MOST_DEATHS

    def say(self, text: str, language: str) -> None:
        """Speak a line in that language as soon as it is rendered, in place of any that is waiting."""
        self._wanted = (language, _MARKUP.sub(" ", text).strip())
        self._ask()

    def hush(self) -> None:
        """Stop speaking, and drop the line that is waiting."""
        self._wanted = None
        self._play(b"", 8000)

    def close(self) -> None:
        """End the helper process, and delete its scratch files."""
        self._wanted, self._deaths = None, _MOST_DEATHS
        self._reader.closeWriteChannel()
        if self._reader.state() != QProcess.ProcessState.NotRunning and not self._reader.waitForFinished(100):
            self._reader.kill()
            self._reader.waitForFinished(500)
        if self._scratch:
            self._scratch.remove()

    def _ask(self) -> None:
        if not (line := self._wanted) or not line[1]:
            return
        if line in self._lines:
            self._lines[line] = self._lines.pop(line)
            self._wanted = None
            self._play(*self._lines[line])
        elif not self._asked and not self.missing:
            if self._reader.state() == QProcess.ProcessState.NotRunning:
                self._scratch = QTemporaryDir()
                program = str(Path(__file__).with_name("reader.py"))
                self._reader.start(sys.executable, ["-P", program, self._scratch.path()])
            self._asked = line
            self._reader.write(json.dumps(line).encode() + b"\n")

    def _hear(self) -> None:
        if self._asked and self._reader.canReadLine():
            rate_hz, _, pcm = bytes(self._reader.readLine().data()).partition(b" ")
            self._lines[self._asked] = base64.b64decode(pcm), int(rate_hz) or 8000
            self._asked = None
            if len(self._lines) > _REMEMBERED:
                del self._lines[next(iter(self._lines))]
            self._ask()

    def _died(self) -> None:
        self._deaths += 1
        self._asked = None
        self._ask()
