"""Speech, by the system's own voices. Where there is none, the captions carry the show."""

import re
from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import QObject, QProcess, QTemporaryDir, QTimer

from facetop import speech

# Lines such as "3" come back all evening; each takes some 50 kB.
_REMEMBERED = 48
# Speech engines take these for markup, and a player's name may hold them.
_MARKUP = re.compile(r"[<>\[\]{}&\\\x00-\x1f]")


class Voice(QObject):
    """Text to speech, in a helper process.

    The samples go to `play(pcm, rate_hz)`; only the newest line is said. A voice that hangs or crashes
    gives way to the next best.
    """

    def __init__(self, play: Callable[[bytes, int], None], parent: QObject) -> None:
        super().__init__(parent)
        self._play = play
        self._lines: dict[tuple[str, str], tuple[bytes, int]] = {}
        self._wanted: tuple[str, str] | None = None
        self._asked: tuple[str, str] | None = None
        self._failures_in_a_row = 0
        # By language, how many of the best voices have failed.
        self._ranks: Counter[str] = Counter()
        # For the reader's sound files, which may speak a player's name. It goes even if the reader is killed.
        self._scratch: QTemporaryDir | None = None
        self._reader = QProcess(self)
        self._reader.setStandardErrorFile(QProcess.nullDevice())
        self._reader.readyReadStandardOutput.connect(self._hear)
        self._reader.finished.connect(self._died)
        self._timeout = QTimer(self, singleShot=True, interval=round(1000 * speech.TIMEOUT_S))
        self._timeout.timeout.connect(self._reader.kill)

    @property
    def given_up(self) -> bool:
        """Whether so many voices in a row have failed that no more are tried."""
        return self._failures_in_a_row >= speech.MOST_FAILURES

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
        self._wanted, self._failures_in_a_row = None, speech.MOST_FAILURES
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
        elif not self._asked and not self.given_up:
            if self._reader.state() == QProcess.ProcessState.NotRunning:
                self._scratch = QTemporaryDir()
                program, *arguments = speech.reader_command(self._scratch.path())
                self._reader.start(program, arguments)
            self._asked = language, text = line
            self._reader.write(speech.encode_request(language, text, self._ranks[language]))
            self._timeout.start()

    def _hear(self) -> None:
        if self._asked and self._reader.canReadLine():
            self._timeout.stop()
            self._failures_in_a_row = 0
            pcm, rate_hz = speech.decode_answer(bytes(self._reader.readLine().data()))
            self._lines[self._asked] = pcm, rate_hz or 8000
            self._asked = None
            if len(self._lines) > _REMEMBERED:
                del self._lines[next(iter(self._lines))]
            self._ask()

    def _died(self) -> None:
        self._timeout.stop()
        self._reader.readAllStandardOutput()  # half an answer must not start the next reader's
        self._failures_in_a_row += 1
        if self._asked:
            self._ranks[self._asked[0]] += 1
        self._asked = None
        self._ask()
