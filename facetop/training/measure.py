"""What counts as right. A label fixes only the parts that were asked for."""

from dataclasses import dataclass

from facetop.deck import PARTS, Deck, Recipe
from facetop.judge.model import PART_SLICES
from facetop.judge.priors import FORGIVEN_WEIGHT, asked_values, recipe_embedding

PLAIN = ("grin", "gape", "kiss", "sleep", "surprise")
SUBTLE = ("angry", "sad", "disgust")
# For these, any one of the values will do.
_ANY_OF = {
    Recipe(mouth="grin"): {("mouth", "grin"), ("mouth", "smile")},
    Recipe(mouth="open"): {("mouth", "open"), ("mouth", "oh")},
    Recipe(brows="up", mouth="open"): {("brows", "up"), ("eyes", "wide"), ("mouth", "open"), ("mouth", "oh")},
}


def read_right(made: Recipe, winner: str, deck: Deck) -> bool:
    """Whether the predicted card `winner` has the movements of `made`. "rest" and "unsure" are misses."""
    if winner not in deck:
        return False
    has = set(deck[winner].recipe.parts().items())
    return bool(has & _ANY_OF[made]) if made in _ANY_OF else asked_values(made) <= has


def not_made(made: Recipe, target: Recipe) -> bool:
    """Whether `target` asks for a movement that the grimace `made` neither has nor tends to cause.

    Accepting `made` for `target` is then a false accept.
    """
    brought = recipe_embedding(made) >= FORGIVEN_WEIGHT
    return any(
        not brought[PART_SLICES[part]][PARTS[part].index(value)]
        and (part, value) not in _ANY_OF.get(made, ())
        for part, value in asked_values(target)
    )


@dataclass(frozen=True)
class Rate:
    """A proportion, as hits out of a total. It prints with its confidence interval."""

    hits: int
    total: int

    @classmethod
    def of(cls, outcomes: list[bool]) -> "Rate":
        """The rate of true outcomes."""
        return cls(int(sum(outcomes)), len(outcomes))

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval. It takes the photos as independent, so it is a little narrow."""
        if not self.total:
            return 0.0, 1.0
        from scipy.stats import binomtest  # slow to import, and the app never needs it

        low, high = binomtest(self.hits, self.total).proportion_ci(method="wilson")
        return float(low), float(high)

    def __str__(self) -> str:
        if not self.total:
            return "–"
        low, high = self.interval
        return f"{self.hits / self.total:.1%} ({self.hits}/{self.total}; {100 * low:.0f}–{100 * high:.0f})"
