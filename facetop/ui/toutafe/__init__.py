"""Toutafé! filling the window or in the side panel."""

from facetop.ui.toutafe.panel import ToutafePanel

__all__ = ["ToutafePanel"]
