"""Keeping the screen on while people play with their faces or their phones, and touch no key."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

from facetop.ui.context import AppContext

Release = Callable[[], object]
# Longer than anybody thinks over a word. After it, the system's own delay runs as usual.
QUIET_MS = 5 * 60 * 1000
# SetThreadExecutionState's flags.
_CONTINUOUS, _SYSTEM, _DISPLAY = 0x80000000, 1, 2
_SAVER, _BUS_NAME = "org.freedesktop.ScreenSaver", "facetop-awake"


def _windows() -> Release:
    ask = ctypes.windll.kernel32.SetThreadExecutionState  # type: ignore[attr-defined]
    ask(ctypes.c_uint32(_CONTINUOUS | _SYSTEM | _DISPLAY))
    return lambda: ask(ctypes.c_uint32(_CONTINUOUS))


def _macos() -> Release:
    # With -w it ends by itself if facetop is killed.
    keeper = subprocess.Popen(["/usr/bin/caffeinate", "-di", "-w", str(os.getpid())])

    def release() -> None:
        keeper.terminate()
        keeper.wait()

    return release


def _freedesktop() -> Release | None:
    # Without an address, D-Bus would start a bus of its own.
    if not os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
        return None
    from PySide6.QtDBus import QDBusConnection, QDBusMessage

    request = QDBusMessage.createMethodCall(_SAVER, "/org/freedesktop/ScreenSaver", _SAVER, "Inhibit")
    request.setArguments(["facetop", "A game is under way"])
    # The desktop drops a request with its connection, so no answer need be waited for.
    QDBusConnection.connectToBus(QDBusConnection.BusType.SessionBus, _BUS_NAME).send(request)
    return lambda: QDBusConnection.disconnectFromBus(_BUS_NAME)


def hold_screen() -> Release | None:
    """Ask the system to keep the screen on. Returns the function that undoes it, or None if it refuses."""
    if QGuiApplication.platformName() != "offscreen":
        with suppress(OSError, ImportError):
            return {"win32": _windows, "darwin": _macos}.get(sys.platform, _freedesktop)()
    return None


class KeepAwake(QObject):
    """Stops the screen from sleeping until five minutes after the last call to `nudge`."""

    def __init__(self) -> None:
        super().__init__()
        self._release: Release | None = None
        self.quiet = QTimer(self, singleShot=True, interval=QUIET_MS)
        self.quiet.timeout.connect(self.close)

    def nudge(self) -> None:
        """Note that somebody is playing, and keep the screen on."""
        if not self.quiet.isActive():
            self._release = hold_screen()
        self.quiet.start()

    def close(self) -> None:
        """Let the screen sleep again."""
        self.quiet.stop()
        release, self._release = self._release, None
        if release:
            release()


def shared_keep_awake(context: AppContext) -> KeepAwake:
    """Return the app's shared object that stops the screen from sleeping during play, made on first use."""
    return context.shared("awake", lambda _: KeepAwake())
