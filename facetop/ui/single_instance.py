"""One window for each data folder: a later launch hands its errand to the first, and exits.

A lock file decides which launch is the first, since two QLocalServers can listen on one name. The other
sends one line of JSON, a deck's path or null, and gets an empty line back once the window has taken it.
"""

import ctypes
import hashlib
import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLockFile, QObject
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from facetop import paths

_PATIENCE_S = 20.0  # a cold start on a slow laptop; past that, the first window is taken to hang
_RETRY_S = 0.05
# Past this age, Qt asks the system whether the lock is still held, and no longer trusts a process number
# that another program may have by now. A running window's lock is never taken from it.
_LOCK_TRUSTED_MS = 1000
_LONGEST_LINE = 2**18  # bytes: Windows' longest path, with every character escaped
_ANY_PROCESS = -1  # ASFW_ANY, from winuser.h


def socket_name() -> str:
    """The name of this data folder's local socket: a named pipe on Windows, a socket file elsewhere."""
    folder = os.path.normcase(paths.home().resolve())
    name = "facetop-" + hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
    # The data folder's own path may be too long for a socket's. A bare name goes in the temporary folder.
    runtime = Path(os.environ.get("XDG_RUNTIME_DIR", ""))
    usable = sys.platform == "linux" and runtime.is_absolute() and os.access(runtime, os.W_OK)
    return str(runtime / name) if usable else name


class SingleInstance(QObject):
    """A guard that keeps the app to one window for each data folder. A later launch calls the first.

    Raises FacetopError if there is no data folder.
    """

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self._name = socket_name()
        self._lock = QLockFile(str(paths.home() / "window.lock"))
        self._lock.setStaleLockTime(_LOCK_TRUSTED_MS)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)

    def claim(self) -> bool:
        """Take the lock that makes this the primary instance. Returns False if another process holds it."""
        if not self._lock.tryLock(0):
            # A full or read-only folder takes no lock, and must not keep the window from opening.
            return self._lock.error() != QLockFile.LockError.LockFailedError
        QLocalServer.removeServer(self._name)  # left by a crash
        if not self._server.listen(self._name):
            self._lock.unlock()
        return True

    def pass_on(self, deck_file: Path | None) -> bool:
        """Ask an open window to come forward and open `deck_file`.

        False means this launch must open its own.
        """
        give_up_s = time.monotonic() + _PATIENCE_S
        # The other may be just starting, or just quitting.
        while not self.claim() and (left_s := give_up_s - time.monotonic()) > 0:
            if self._send(deck_file, round(1000 * left_s)):
                return True
            time.sleep(_RETRY_S)
        return False

    def serve(self, take: Callable[[Path | None], object]) -> None:
        """Call `take` with each later launch's deck file, or with None."""
        self._take = take
        self._server.newConnection.connect(self._accept)
        self._accept()

    def close(self) -> None:
        """Stop serving, and release the lock."""
        for caller in self._server.findChildren(QLocalSocket):
            caller.abort()
        self._server.close()
        self._lock.unlock()

    def _send(self, deck_file: Path | None, wait_ms: int) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        try:
            if not socket.waitForConnected(wait_ms):
                return False
            if sys.platform == "win32":
                # Only the program that the user has just started may bring a window to the front.
                ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
            socket.write(json.dumps(deck_file and str(deck_file.absolute())).encode() + b"\n")
            socket.flush()
            return socket.waitForReadyRead(wait_ms)
        finally:
            socket.abort()

    def _accept(self) -> None:
        while self._server.hasPendingConnections():
            caller = self._server.nextPendingConnection()
            caller.setReadBufferSize(_LONGEST_LINE)
            caller.disconnected.connect(caller.deleteLater)
            caller.readyRead.connect(self._hear)
        self._hear()

    def _hear(self) -> None:
        for caller in self._server.findChildren(QLocalSocket):
            if caller.isOpen() and caller.canReadLine():
                errand: object = False
                with suppress(ValueError):
                    errand = json.loads(bytes(caller.readLine().data()))
                if errand is None or isinstance(errand, str):
                    caller.write(b"\n")
                    caller.flush()
                    self._take(Path(errand) if errand else None)
                else:
                    caller.abort()
