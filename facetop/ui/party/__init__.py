"""The face games on the shared screen: Showdown, Telephone and Top Face!"""

from facetop.ui.party.screen import PartyScreen

__all__ = ["PartyScreen"]
