"""The face games on the shared screen: their lobby, Showdown, Telephone and Top Face!"""

from facetop.ui.party.screen import PartyScreen

__all__ = ["PartyScreen"]
