"""Spot it: see a grimace, then find it among the purple cards."""

import random
from collections.abc import Iterable

from facetop.deck import Card, standard_deck
from facetop.games import Solo

ROUNDS = 10
# The table grows by this many cards with each find in a row, up to the whole deck.
FIRST_TABLE, TABLE_GROWTH = 8, 6


def _differences(a: Card, b: Card) -> int:
    return sum(x != y for x, y in zip(a.recipe, b.recipe, strict=True))


class SpotIt:
    """A game with no camera: the player sees a cartoon grimace, and picks its card from a grid.

    There is one pick a card, as in Top Face. Half of each table is the card's nearest look-alikes.
    """

    def __init__(self, cards: Iterable[Card], seed: int) -> None:
        self._cards = {card.id: card for card in cards}
        self._random = random.Random(seed)
        self.rounds = min(ROUNDS, len(self._cards))
        self.game = Solo(self._random.sample(list(self._cards), self.rounds))
        self.round = 0
        self.picked: Card | None = None
        self.next()

    @property
    def right(self) -> bool:
        """Whether this round's pick is the card that was shown."""
        return self.picked == self.card

    @property
    def found(self) -> list[Card]:
        """The cards that were picked rightly so far."""
        return [self._cards[card] for card in self.game.won]

    def next(self) -> None:
        """Start the next round: choose the character who makes the grimace, and the cards to pick from."""
        assert self.game.card is not None
        self.card = self._cards[self.game.card]
        self.round += 1
        self.picked = None
        # Somebody else makes the grimace, as at a real table: else hair and hat would give it away.
        self.actor = self._random.choice([who for who in standard_deck().ids if who != self.card.id])
        others = [card for card in self._cards.values() if card != self.card]
        self._random.shuffle(others)
        others.sort(key=lambda card: _differences(card, self.card))
        size = min(len(others), FIRST_TABLE + TABLE_GROWTH * self.game.streak - 1)
        near = size // 2
        self.table = [self.card, *others[:near], *self._random.sample(others[near:], size - near)]
        self._random.shuffle(self.table)

    def pick(self, card_id: str) -> None:
        """Take the player's pick. Only the first of a round counts."""
        if self.picked is None:
            self.picked = self._cards[card_id]
            if self.right:
                self.game.recognised()
            else:
                self.game.skip()
