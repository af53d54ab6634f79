"""Why a library did not load, and the way out."""

import sys

from facetop.checks.fallback_libraries import loads
from facetop.i18n import tr


def explain_import(error: ImportError) -> str:
    """A message for the user about a library that failed to import."""
    # OpenCV links Media Foundation, and its own error names no file.
    if sys.platform == "win32" and not loads("mfplat.dll"):
        return tr(
            "facetop needs Windows' Media Feature Pack, which the N editions lack. "
            "Add it under Optional features in Windows' Settings, then restart. ({reason})",
            reason=error,
        )
    return tr("{reason}. Install facetop again.", reason=error)
