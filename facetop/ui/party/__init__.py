"""Top Face! and Showdown on the shared screen."""

from facetop.ui.party.screen import PartyScreen

__all__ = ["PartyScreen"]
