"""The evening's best grimaces. They live in memory only."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from facetop.deck import Card

if TYPE_CHECKING:
    import numpy as np

# Two rows of five on the screen, and room for everybody at a table of eight.
SHOWN = 10


@dataclass(frozen=True, eq=False)
class Shot:
    name: str
    card: Card
    likeness: int
    picture_bgr: "np.ndarray" = field(repr=False)


class Gallery:
    def __init__(self) -> None:
        self.shots: list[Shot] = []

    def add(self, shot: Shot) -> None:
        """Keep each player's best, then the best of the rest."""
        ranked = sorted([*self.shots, shot], key=lambda other: -other.likeness)
        bests = {other.name: other for other in reversed(ranked)}
        kept = sorted(ranked, key=lambda other: bests[other.name] is not other)[:SHOWN]
        self.shots = [other for other in ranked if other in kept]
