"""Telephone at a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from facetop.deck import Card, Deck
from facetop.games import HOST, Move, Telephone, TelephoneView
from facetop.games.telephone import ROUNDS, Phase, Verb
from facetop.party.hands_free_table import HandsFreeTable
from facetop.party.levels import table_cards
from facetop.party.registry import FACES_SLOT, GameEntry, Options, register
from facetop.party.regulars import Regular, for_everybody
from facetop.party.seats import people
from facetop.party.setup import Setup
from facetop.party.table import EVERYBODY, NOBODY

TELEPHONE = "telephone"
# The one part of a photo card in which the camera could name none.
WHOLE_FACE = "face"


def parts_of(card: Card) -> list[str]:
    """The parts of the face that a card moves, each of which scores if it reaches the end of a chain."""
    return list(card.recipe.moved()) or [WHOLE_FACE]


@dataclass(frozen=True)
class TelephoneOptions(Options):
    """The keyword arguments of `games.Telephone`."""

    cards: dict[str, list[str]]
    rounds: int = ROUNDS

    @property
    def card_ids(self) -> list[str]:
        """The cards that the game needs of its deck."""
        return list(self.cards)


def telephone_setup(
    names: Sequence[str],
    deck: Deck,
    *,
    rounds: int = ROUNDS,
    size: int = 0,
    regulars: Mapping[str, Regular] | None = None,
) -> Setup[TelephoneOptions]:
    """The set-up of a game of Telephone. Its cards run from easy to hard.

    Args:
        names: The players.
        deck: Where the cards come from.
        rounds: How many chains to play.
        size: For children, keep only this many of the easiest cards; 0 keeps all.
        regulars: By name. A card that one of them cannot make is left out.

    Raises:
        FacetopError: A name is missing, too long or repeated.
    """
    seats = people(names)
    cards = table_cards(for_everybody(deck, seats, regulars or {}), size)
    # With only one part to carry, a face has little to lose on the way.
    rich = [card for card in cards if len(card.recipe.moved()) > 1]
    chosen = rich if len(rich) >= rounds and not size else cards
    options = TelephoneOptions({card.id: parts_of(card) for card in chosen}, rounds)
    return Setup(TELEPHONE, seats, options, camera=True, deck=deck.key)


class TelephoneTable(HandsFreeTable[Telephone, TelephoneView, TelephoneOptions]):
    """A running game of Telephone, in which the camera adds each face to the chain."""

    OPENS, CLOSES, IN_ROUND = Verb.DEAL, Verb.CLOSE, Phase.CHAIN

    def rulings(self) -> tuple[int, ...]:
        """How the host may overrule the last chain: full marks for everybody, or none."""
        return (EVERYBODY, NOBODY) if self._ended_by_play else ()

    def evening_points(self) -> dict[int, int]:
        """What the finished game adds to each player's running score: one for each of the team's stars."""
        game = self._game.view()
        return dict.fromkeys(self.present, game.stars or 0) if game.last else {}

    def link(self, kept: Sequence[str], added: Sequence[str], likeness: int) -> None:
        """Record the next player's copy of the grimace. The last player's also ends the round.

        Args:
            kept: The card's face parts that they show.
            added: The parts that they move though the card does not.
            likeness: Their score against the card.

        Raises:
            FacetopError: The move is refused, or cannot be saved.
        """
        view = self._game.view()
        moves = [Move(HOST, Verb.LINK, (" ".join(kept), " ".join(added), likeness))]
        if view.passed + 1 == len(view.order):
            moves.append(Move(HOST, Verb.CLOSE))
        self._commit(*moves)
        self._changed()

    def carried(self) -> tuple[Sequence[str], Sequence[str]]:
        """The card's face parts that the latest player showed, and the extra parts that they moved.

        Before the first player, these are all the card's parts, and none.
        """
        last = self._game.log[-1]
        if last.verb == Verb.LINK:
            return str(last.args[0]).split(), str(last.args[1]).split()
        return self._game.parts[self._game.pile[0]], ()

    def restart_chain(self) -> None:
        """Take back every face of the chain that is under way. Raises as `play` does."""
        self._commit(Move(HOST, Verb.DEAL), kept=self._round_began())
        self._changed()

    def _stage(self) -> object:
        return super()._stage(), self._game.view().passed

    def _ruling_move(self, ruling: int) -> Move:
        return Move(HOST, Verb.CREDIT) if ruling == EVERYBODY else super()._ruling_move(ruling)

    def _before_undo(self) -> int:
        """The last face of a whole chain goes with its closing."""
        kept = len(self._game.log) - 1
        view = self._replayed(self._game.log[:kept]).view()
        return kept - 1 if view.passed == len(view.order) else kept


register(GameEntry(TELEPHONE, FACES_SLOT, Telephone, TelephoneTable, TelephoneOptions))
