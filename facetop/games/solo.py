"""Top Face for one player, with the camera as the guesser."""

import random
from collections import deque
from collections.abc import Iterable

from facetop.games.base import IllegalMove
from facetop.games.topface import PURPLE_POINTS, WHITE_POINTS


class Solo:
    """Imitate the top card until the camera recognises it (F13) or you give it up (F14).

    The player and the camera are one team, so a recognised card earns both its white and its purple.

    >>> game = Solo(["kiss", "wink"], seed=1)
    >>> game.recognised(), game.score, game.over
    (3, 3, False)
    """

    def __init__(
        self, cards: Iterable[str], seed: int = 0, *, shuffle: bool = True, endless: bool = False
    ) -> None:
        """`shuffle=False` keeps the given order. An `endless` game deals again when the cards run out."""
        self._cards = list(cards)
        self._random = random.Random(seed) if shuffle else None
        self._endless = endless
        self.pile: deque[str] = deque()
        self.won: list[str] = []
        self.streak = 0
        self.best_streak = 0
        self._deal()

    @property
    def card(self) -> str | None:
        """The card to imitate; None once the game is over."""
        return self.pile[0] if self.pile else None

    @property
    def over(self) -> bool:
        return not self.pile

    @property
    def score(self) -> int:
        return len(self.won) * (WHITE_POINTS + PURPLE_POINTS)

    def recognised(self) -> int:
        """Win the card, and return the points that it earned."""
        self.won.append(self._take())
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        self._refill(self.won[-1])
        return WHITE_POINTS + PURPLE_POINTS

    def skip(self, *, comes_back: bool = True) -> None:
        """Send the card to the bottom of the pile, or out of the game."""
        card = self._take()
        self.streak = 0
        if comes_back:
            self.pile.append(card)
        else:
            self._cards = [other for other in self._cards if other != card]
            self._refill(card)

    def _take(self) -> str:
        if self.over:
            raise IllegalMove("game_over")
        return self.pile.popleft()

    def _deal(self) -> None:
        cards = list(self._cards)
        if self._random:
            self._random.shuffle(cards)
        self.pile.extend(cards)

    def _refill(self, last: str) -> None:
        if self._endless and not self.pile:
            self._deal()
            # The same card twice running would be won by not moving.
            if self.card == last:
                self.pile.rotate(-1)
