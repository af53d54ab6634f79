"""Putting any error into words for the player."""

import contextlib
import traceback

from facetop import paths
from facetop.errors import FacetopError
from facetop.i18n import tr


def explain(error: BaseException) -> str:
    """A message for the user about any error. An unexpected one's traceback is saved for a bug report."""
    if isinstance(error, FacetopError):
        return str(error)
    reason = f"{type(error).__name__}: {error}"
    text = tr("Something went wrong ({reason}). Your games are saved.", reason=reason)
    with contextlib.suppress(OSError, FacetopError):
        report = paths.home() / "last-error.txt"
        report.write_text("".join(traceback.format_exception(error)), encoding="utf-8")
        paths.make_private(report)
        text += " " + tr("The details are in {path}", path=report)
    return text
