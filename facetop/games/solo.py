"""Top Face for one player, with the camera as the guesser."""

from collections import deque
from collections.abc import Iterable

from facetop.games.base import IllegalMove
from facetop.games.topface import PURPLE_POINTS, WHITE_POINTS


class Solo:
    """Top Face for one: imitate the cards in order, each until the camera recognises it (F13) or you give up.

    The player and the camera are one team, so a recognised card earns both its white and its purple.

    >>> game = Solo(["kiss", "wink"])
    >>> game.recognised(), game.score, game.over
    (3, 3, False)
    """

    def __init__(self, cards: Iterable[str]) -> None:
        self.pile = deque(cards)
        self.won: list[str] = []
        self.streak = 0
        self.best_streak = 0

    @property
    def card(self) -> str | None:
        """The card to imitate; None once the game is over."""
        return self.pile[0] if self.pile else None

    @property
    def over(self) -> bool:
        """Whether no card is left."""
        return not self.pile

    @property
    def score(self) -> int:
        """The points of the cards won so far."""
        return len(self.won) * (WHITE_POINTS + PURPLE_POINTS)

    def recognised(self) -> int:
        """Win the card, and return the points that it earned."""
        self.won.append(self._take())
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        return WHITE_POINTS + PURPLE_POINTS

    def skip(self) -> None:
        """Give up the card. It leaves the game, and the streak ends."""
        self._take()
        self.streak = 0

    def _take(self) -> str:
        if self.over:
            raise IllegalMove("game_over")
        return self.pile.popleft()
