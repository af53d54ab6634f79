"""Showdown at a table."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from facetop.deck import Deck
from facetop.games import HOST, Move, Showdown, ShowdownView
from facetop.games.mixed_showdown import ROUNDS, MixedShowdown, mix
from facetop.games.showdown import Phase, Round, Verb
from facetop.party.hands_free_table import HandsFreeTable
from facetop.party.levels import table_cards
from facetop.party.registry import FACES_SLOT, GameEntry, Options, register
from facetop.party.regulars import Regular, for_everybody
from facetop.party.seats import people
from facetop.party.setup import Setup
from facetop.party.table import NOBODY, points_by_place

SHOWDOWN = "showdown"


@dataclass(frozen=True)
class ShowdownOptions(Options):
    """The keyword arguments of `games.Showdown`, or with `kinds`, those of a `MixedShowdown`."""

    cards: list[str]
    rounds: int = ROUNDS
    ordered: bool = False
    double_last: bool = False
    kinds: list[str] = field(default_factory=list)

    @property
    def card_ids(self) -> list[str]:
        """The cards that the game needs of its deck."""
        return self.cards


def showdown_setup(
    names: Sequence[str],
    deck: Deck,
    *,
    rounds: int = ROUNDS,
    size: int = 0,
    without: str | None = None,
    regulars: Mapping[str, Regular] | None = None,
) -> Setup[ShowdownOptions]:
    """The set-up of a mixed Showdown. Its cards run from easy to hard.

    Args:
        names: The players.
        deck: Where the cards come from.
        rounds: How many to play.
        size: For children, keep only this many of the easiest cards; 0 keeps all.
        without: A colour to leave out.
        regulars: By name. A card that one of them cannot make is left out.

    Raises:
        FacetopError: A name is missing, too long or repeated.
    """
    seats = people(names)
    cards = table_cards(for_everybody(deck, seats, regulars or {}), size, without)
    options = ShowdownOptions([card.id for card in cards], rounds)
    return _mixed(Setup(SHOWDOWN, seats, options, camera=True, deck=deck.key), rounds)


def _mixed(setup: Setup[ShowdownOptions], rounds: int) -> Setup[ShowdownOptions]:
    kinds = mix(rounds, len(setup.seats), random.Random(setup.seed))
    return replace(setup, options=replace(setup.options, kinds=kinds))


class ShowdownTable(HandsFreeTable[Showdown, ShowdownView, ShowdownOptions]):
    """A running Showdown, in which the camera rates every face."""

    OPENS, CLOSES, IN_ROUND = Verb.REVEAL, Verb.CLOSE, Phase.POSE

    @property
    def played(self) -> Sequence[Round]:
        """The rounds that have ended."""
        return self._game.played

    @property
    def next_card(self) -> str:
        """The id of the present round's card, even before it is revealed."""
        return self._game.pile[0]

    def evening_points(self) -> dict[int, int]:
        """What the finished game adds to each player's running score, by seat."""
        game = self._game.view()
        return points_by_place(game.places or ()) if any(game.scores) else {}

    def rematch(self) -> tuple[Setup[ShowdownOptions], dict[str, Any]]:
        """The set-up and the notes of a rematch, with a new mix of rounds."""
        setup, notes = super().rematch()
        return _mixed(setup, self._game.rounds), notes

    def rulings(self) -> tuple[int, ...]:
        """The seats to which the host may reassign the last round, and NOBODY; empty if not allowed now."""
        return (*self.present, NOBODY) if self._ended_by_play else ()

    def close_round(self, likeness: Mapping[int, int]) -> None:
        """Record each seat's score in `likeness` and end the round, in one step. Raises as `play` does."""
        self._commit(*(Move(HOST, Verb.RATE, rating) for rating in likeness.items()), Move(HOST, Verb.CLOSE))
        self._changed()

    def _before_undo(self) -> int:
        """A round is undone whole."""
        return self._round_began() if self._ended_by_play else len(self._game.log) - 1


def _engine(players: int, seed: int, cards: list[str], kinds: list[str], **plain: Any) -> Showdown:
    return (
        MixedShowdown(players, cards, seed, kinds=kinds) if kinds else Showdown(players, cards, seed, **plain)
    )


register(GameEntry(SHOWDOWN, FACES_SLOT, _engine, ShowdownTable, ShowdownOptions))
