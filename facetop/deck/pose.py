"""A partly made grimace, for drawing: how far each part has gone from rest, and to which side."""

from typing import NamedTuple

from facetop.deck.recipe import Recipe


class PartPose(NamedTuple):
    """The pose of one part of a cartoon face: its movement, the amount (0 to 1) and the side (1 or -1)."""

    value: str
    amount: float = 1.0
    side: int = 1

    def of(self, *values: str) -> float:
        """The pose's amount if its movement is one of `values`, else 0."""
        return self.amount if self.value in values else 0.0


class Pose(NamedTuple):
    """A cartoon face at one instant: a `PartPose` for each part."""

    brows: PartPose
    eyes: PartPose
    mouth: PartPose
    head: PartPose

    @classmethod
    def of(cls, recipe: Recipe, amount: float = 1.0, side: int = 1) -> "Pose":
        """The cartoon pose for a grimace `recipe` at strength `amount` (0 to 1), to one `side` (1 or -1)."""
        pose = cls(*(PartPose(value, amount, side) for value in recipe))
        if (recipe.brows, recipe.mouth) == ("up", "open"):
            # A jaw that drops all the way lifts the brows by itself, so that the two cards would look alike.
            return pose._replace(mouth=pose.mouth._replace(amount=0.6 * amount))
        return pose


def between(start: float, end: float, share: float) -> float:
    """Interpolate linearly: `start` when `share` is 0, and `end` when it is 1."""
    return start + (end - start) * share


def ramp(amount: float, start: float, end: float) -> float:
    """Rescale `amount` to 0 up to `start`, 1 from `end`, and linearly between."""
    return min(max((amount - start) / (end - start), 0.0), 1.0)
