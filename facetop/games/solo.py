"""Top Face for one player, with the camera as the guesser."""

from collections import deque
from collections.abc import Iterable

from facetop.games.base import IllegalMove
from facetop.games.topface import PURPLE_POINTS, WHITE_POINTS


class Solo:
    """The scoring of one-player Top Face: imitate each card until the camera recognises it, or give up.

    The player and the camera are one team (rule F13), so a recognised card earns the points of both the
    imitator's white card and the guesser's purple one.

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
        """Record that the camera recognised the present card, move on, and return the points earned."""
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
