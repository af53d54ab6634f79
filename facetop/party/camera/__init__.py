"""The camera at a party: who is who, the emcees of the hands-free games, and Top Face's referee.

All of it is fed judged scenes, and counts their time. Importing it loads the judge.
"""

from facetop.party.camera.emcee import Emcee
from facetop.party.camera.gestures import Encore
from facetop.party.camera.lineup import Lineup
from facetop.party.camera.referee import Referee
from facetop.party.camera.showdown_emcee import ShowdownEmcee
from facetop.party.camera.telephone_emcee import TelephoneEmcee

__all__ = ["Emcee", "Encore", "Lineup", "Referee", "ShowdownEmcee", "TelephoneEmcee"]
