"""Why a library did not load, and the way out."""

import ctypes
import sys

from facetop.i18n import tr


def explain_import(error: ImportError) -> str:
    """A plain message for any library that fails to load."""
    if sys.platform == "win32" and _lacks_media_foundation():
        return tr(
            "facetop needs Windows' Media Feature Pack, which the N editions lack. "
            "Add it under Optional features in Windows' Settings, then restart. ({reason})",
            reason=error,
        )
    return tr("{reason}. Install facetop again.", reason=error)


def _lacks_media_foundation() -> bool:
    """OpenCV links it, and its own error names no file."""
    try:
        ctypes.CDLL("mfplat.dll")
    except OSError:
        return True
    return False
