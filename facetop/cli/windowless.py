"""Telling of a failure under pythonw.exe, which has no terminal. This needs only the standard library."""

import ctypes
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

_CRASHED = 1  # as Python's own status for an exception that nothing caught
# From winuser.h
_ICON_ERROR, _ICON_INFORMATION, _TO_FOREGROUND = 0x10, 0x40, 0x10000
_MOST_LINES = 40  # a taller box would push its button off a laptop's screen
_kept: list[str] = []


def lacks_stderr() -> bool:
    """Whether this is a Windows program with no stderr, as when the Start menu runs it."""
    return sys.platform == "win32" and sys.stderr is None


def keep(text: str) -> None:
    """Buffer a message that cannot be printed, for the message box that is shown if the command fails."""
    _kept.append(text)


@contextmanager
def keeping_prints() -> Iterator[None]:
    """A context that passes what argparse prints to `keep`, if there is no terminal to show it."""
    if not lacks_stderr():
        yield
        return
    printed = io.StringIO()
    try:
        with redirect_stderr(printed), redirect_stdout(sys.stdout or printed):
            yield
    finally:
        keep(printed.getvalue())


def reporting(command: Callable[[], int]) -> int:
    """Run `command` and return its status. If it fails, a message box says why."""
    _kept.clear()
    try:
        status = command()
    except SystemExit as stop:
        _show_kept(_ICON_ERROR if stop.code else _ICON_INFORMATION)
        raise
    except Exception as error:
        keep(_explain(error))
        status = _CRASHED
    if status:
        _show_kept(_ICON_ERROR)
    return status


def _explain(error: Exception) -> str:
    try:
        from facetop.ui.error_reporting import explain

        return explain(error)
    except Exception:  # what failed may be the translations themselves
        return f"{type(error).__name__}: {error}"


def _show_kept(icon: int) -> None:
    if sys.platform == "win32" and (lines := "\n".join(_kept).strip().splitlines()):
        text = "\n".join(lines[-_MOST_LINES:])
        ctypes.windll.user32.MessageBoxW(None, text, "facetop", icon | _TO_FOREGROUND)
