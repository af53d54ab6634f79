"""The system libraries that a machine may lack. This imports nothing that needs them."""

import os
import sys
from importlib import import_module

from facetop.checks import fallback_libraries
from facetop.errors import FacetopError
from facetop.i18n import tr

# Each with its Debian and its Fedora package.
OPENCV_LIBRARIES = {"libGL.so.1": ("libgl1", "mesa-libGL"), "libglib-2.0.so.0": ("libglib2.0-0", "glib2")}
QT = {
    **OPENCV_LIBRARIES,
    "libEGL.so.1": ("libegl1", "mesa-libEGL"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
X11 = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
}
SOUND = {"libportaudio.so.2": ("libportaudio2", "portaudio")}


def require(libraries: dict[str, tuple[str, str]]) -> None:
    """On Linux, raise FacetopError, naming the packages to install, if any of these libraries is missing."""
    if sys.platform == "linux" and (
        missing := [name for name in libraries if not fallback_libraries.loads(name)]
    ):
        debian, fedora = (" ".join(libraries[name][column] for name in missing) for column in (0, 1))
        raise FacetopError(
            tr(
                "System libraries are missing: {names}. "
                "Run: sudo apt install {debian} (on Fedora: sudo dnf install {fedora})",
                names=", ".join(missing),
                debian=debian,
                fedora=fedora,
            )
        )


def require_faces() -> None:
    """Make sure that OpenCV and MediaPipe can load. Raises FacetopError if a system library is missing."""
    if sys.platform == "win32":
        # MediaPipe needs a recent Visual C++ runtime, and brings none. This puts Qt's copy within its reach.
        import_module("PySide6")
    if not fallback_libraries.present():  # the Linux download's OpenCV needs none
        require(OPENCV_LIBRARIES)


def require_qt() -> None:
    """Make sure that Qt can load, even with no screen. Raises FacetopError if a system library is missing."""
    fallback_libraries.provide(fallback_libraries.QT)
    require(QT)


def require_window() -> None:
    """Raise FacetopError unless Qt can open a window. Qt itself would abort the whole process."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    x11 = platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY"))
    if sys.platform == "linux" and x11 and not os.environ.get("DISPLAY"):
        raise FacetopError(
            tr(
                "There is no screen to open the window on. "
                'Start facetop from a desktop; "facetop judge" needs none.'
            )
        )
    if x11:
        fallback_libraries.provide(fallback_libraries.X11)
    fallback_libraries.provide(fallback_libraries.QT)
    require({**QT, **X11} if x11 else QT)
