"""The camera at a party: who is who, the controllers of the hands-free games, and Top Face's referee.

All of it is fed judged scenes, and counts their time. Importing it loads the judge.
"""

from facetop.party.camera.gestures import GoOnVote
from facetop.party.camera.lineup import Lineup
from facetop.party.camera.lobby_controller import LobbyController
from facetop.party.camera.referee import Referee
from facetop.party.camera.round_controller import RoundController
from facetop.party.camera.showdown_controller import ShowdownController
from facetop.party.camera.sofa_controller import SofaController
from facetop.party.camera.telephone_controller import TelephoneController

__all__ = [
    "GoOnVote",
    "Lineup",
    "LobbyController",
    "Referee",
    "RoundController",
    "ShowdownController",
    "SofaController",
    "TelephoneController",
]
