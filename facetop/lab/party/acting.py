"""Scripted behaviour for rendered players, who do roughly as the round controller asks."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from facetop.deck import standard_deck
from facetop.lab.party.troupe import REST
from facetop.party import Beat
from facetop.party.camera import RoundController, ShowdownController

# What a seat pulls when it is asked for a card.
Plan = Callable[[int, str], str]
# People take a moment to hear their name, and start on a face before "Go!".
_HEARING_S, _EARLY_S = 0.9, 2.6


def near_miss(card: str, parts_wrong: int, lot: int = 0) -> str:
    """The id of a standard card that differs from `card` in about `parts_wrong` parts of the face.

    `lot` seeds the random choice among equally good cards.
    """
    deck = standard_deck()

    def off(other: str) -> int:
        return abs(
            sum(a != b for a, b in zip(deck[card].recipe, deck[other].recipe, strict=True)) - parts_wrong
        )

    return min(random.Random(f"{card}/{lot}").sample(deck.ids, len(deck)), key=off)


def shown(controller: RoundController[Any], plan: Plan, groups: Sequence[Sequence[int]]) -> dict[int, str]:
    """The face that each simulated player in the picture makes now, by seat: a card's id, or "rest".

    Args:
        controller: Leads the game, and so says what is asked.
        plan: Gives what a seat makes when it is asked for a card.
        groups: The seats that share the picture. The group that the controller wants is in it.
    """
    group = next((group for group in groups if controller.seats and controller.seats[0] in group), groups[0])
    faces = dict.fromkeys(group, REST)
    if controller.lineup.called in group and controller.wanted == "gape" and controller.beat_s >= _HEARING_S:
        faces[controller.lineup.called or 0] = "gape"
    elif isinstance(controller, ShowdownController) and controller.round and controller.beat == Beat.POSE:
        round = controller.round
        asked = {seat: round.wanted(seat) for seat in round.acting if seat in group}
        faces |= {seat: plan(seat, card) for seat, card in asked.items() if card}
    elif controller.beat == Beat.POSE or (
        controller.beat == Beat.COUNTDOWN and controller.beat_s >= _EARLY_S
    ):
        faces |= {seat: plan(seat, controller.wanted) for seat in controller.seats if seat in group}
    return faces
