"""The Linux download's fallback copies of the libraries that Qt needs. Other installs have none.

The system's own copy always comes first, since it knows that system's fonts, keyboards and drivers.
A library that is loaded here answers to its name from then on, so Qt finds it.
"""

import ctypes
import json
import os
import sys
from pathlib import Path

FOLDER = Path(sys.prefix) / "spare"
# For each of these two, and for each spare, this file lists the libraries that it loads.
NEEDS = "needs.json"
QT, X11 = "Qt", "Qt on X11"
# These two share their private structures, so a spare of the first takes the spare of the second.
_KEYS_X11, _KEYS = "libxkbcommon-x11.so.0", "libxkbcommon.so.0"


def present() -> bool:
    """Whether this install bundles copies of the system libraries that Qt and X11 need."""
    return (FOLDER / NEEDS).is_file()


def loads(library: str) -> bool:
    """Try to load a shared library, by name or path, and return whether that worked."""
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def provide(user: str) -> None:
    """Load the bundled copy of each shared library that `user` (QT or X11) needs and the system lacks.

    Ask for X11 before QT, which would load the system's keyboard library.
    """
    if not present():
        return
    needs: dict[str, list[str]] = json.loads((FOLDER / NEEDS).read_bytes())

    def load(name: str, spare: bool = False) -> None:
        if spare or not loads(name):
            for other in needs[name]:
                load(other, spare=(name, other) == (_KEYS_X11, _KEYS))
            _point_at_settings(name)
            loads(str(FOLDER / name))

    for name in sorted(needs[user], key=lambda name: name != _KEYS_X11):
        load(name)


def _point_at_settings(name: str) -> None:
    """A spare would look for them where it was built."""
    if name == _KEYS:
        os.environ.setdefault("XKB_CONFIG_ROOT", "/usr/share/X11/xkb")
        os.environ.setdefault("XLOCALEDIR", "/usr/share/X11/locale")
    elif name == "libfontconfig.so.1":
        os.environ.setdefault("FONTCONFIG_FILE", str(FOLDER / "fonts.conf"))
