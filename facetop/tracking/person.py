"""What the tracker knows of one person, player or onlooker."""

import math

import numpy as np

from facetop.judge import Seen
from facetop.tracking.appearance import Appearance
from facetop.tracking.rest import RestEstimator

_MOST_APPEARANCES = 12
# A look at least this far from all that are known is added to them.
_NEW_DISTANCE = 0.15


class Person:
    """One person whom the tracker knows, player or onlooker: their appearance and their resting face.

    Args:
        colours: Their stored `Appearance.colours`, if they are known from a saved game.

    Attributes:
        appearances: How they have looked, at rest or smiling. The first is kept for good.
        rest: The running estimate of their resting face.
        seen: Their face in the last frame that had it, whose time was `seen_s`.
        verified: Whether that face is surely theirs, so that they may be learnt from it.
        unbroken: Whether that face has changed only little by little since it last looked like them.
        enrolled_id: The id of the face with which they became a player.
        mismatch_s: For how long that face has plainly looked like somebody else's.
        seen_with: Those who have been in the picture at the same time, and so are other people.
    """

    def __init__(self, colours: np.ndarray | None = None) -> None:
        self.appearances = [] if colours is None else [Appearance(colours)]
        self.rest = RestEstimator()
        self.seen: Seen | None = None
        self.seen_s = -math.inf
        self.verified, self.unbroken = True, False
        self.enrolled_id: int | None = None
        self.mismatch_s = 0.0
        self.seen_with: set[Person] = set()

    def distance(self, appearance: Appearance) -> float:
        """The distance from the nearest of their appearances; infinite while there is none."""
        return min((appearance.distance(known) for known in self.appearances), default=math.inf)

    def has_uncovered(self, appearance: Appearance) -> bool:
        """Whether this appearance shows the brows, which hair or a hat has covered in all that are known."""
        return not appearance.brows_covered and all(known.brows_covered for known in self.appearances)

    def learn(self, appearance: Appearance) -> None:
        """Add an appearance to those by which this person is re-identified, unless it is nothing new."""
        if self.distance(appearance) > _NEW_DISTANCE or self.appearances[-1].embedding is None:
            self.appearances.append(appearance)
            if len(self.appearances) > _MOST_APPEARANCES:
                del self.appearances[1]
