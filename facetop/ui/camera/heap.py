"""Keeping memory flat on Linux, however often the camera opens.

Each opening starts new threads. glibc gives each thread an arena of its own and keeps what is freed there,
which adds up to 40 MB or more in an evening. Other C libraries lack these calls, and are left alone.
"""

import ctypes
import platform
import sys

_M_ARENA_MAX = -8
_ARENAS = 2
_glibc = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None


def share_arenas() -> None:
    """Limit glibc to two malloc arenas, which all threads share. Elsewhere it does nothing."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, _ARENAS)


def trim() -> None:
    """Ask glibc to return freed heap memory to the system. Elsewhere it does nothing."""
    if _glibc:
        _glibc.malloc_trim(0)
