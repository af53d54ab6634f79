"""A Showdown's kinds of round, one in each module. List a new one here and in `games.showdown.Kind`."""

from facetop.games.showdown import Kind
from facetop.party.camera.rounds.base import Plan, ShowdownRound
from facetop.party.camera.rounds.copy_a_player import CopyAPlayer
from facetop.party.camera.rounds.copy_the_card import CopyTheCard
from facetop.party.camera.rounds.dont_laugh import DontLaugh
from facetop.party.camera.rounds.duel import Duel
from facetop.party.camera.rounds.quick_three import QuickThree
from facetop.party.camera.rounds.simon_says import SimonSays

__all__ = ["ROUND_KINDS", "Plan", "ShowdownRound"]

ROUND_KINDS: dict[Kind, type[ShowdownRound]] = {
    Kind.COPY_THE_CARD: CopyTheCard,
    Kind.DONT_LAUGH: DontLaugh,
    Kind.QUICK_THREE: QuickThree,
    Kind.COPY_A_PLAYER: CopyAPlayer,
    Kind.SIMON_SAYS: SimonSays,
    Kind.DUEL: Duel,
}
