"""Waiting for the player to make a face in their own way, and keeping the frames in which they hold it."""

import numpy as np

from facetop.deck import REST, Recipe
from facetop.judge import Hold, Seen
from facetop.personal.part_probs import passing, rival_probability
from facetop.practice.corrections import Corrector
from facetop.practice.measures import PLAIN_TRAVEL, displacement
from facetop.practice.player_session import PlayerSession
from facetop.practice.reading import chance

# A face that the judge recognises is taken at once. One that it does not must be held for longer, to be sure
# that it is meant.
_KNOWN_S, _UNKNOWN_S = 0.8, 1.8
# From this probability a value is recognised: less than a card needs, since the judge is here to learn.
_RECOGNISED = 0.35
# A part that the judge cannot read has moved once it has gone this share of a plain grimace's way,
# or its value has this probability.
_MOVED, _INKLING = 0.5, 0.15
# A face that is surely another move gets hints for this long before it is taken as the player's own way.
_SURE, _PATIENCE_S = 0.8, 7.0


class Imitation:
    """A capture of training frames, which waits for the player to hold a requested grimace in any way.

    It never times out, and never accepts a face that has not moved unless the player insists.

    Attributes:
        faces: The frames of the hold so far.
        likeness: The judge's probability for it in the last frame.
        corrector: What the coach sees on the part that is least like it.
    """

    def __init__(self, recipe: Recipe, player_session: PlayerSession) -> None:
        self.recipe, self._player_session = recipe, player_session
        self.faces: list[Seen] = []
        self.progress = self.elapsed_s = self.likeness = 0.0
        self.corrector = Corrector()
        self.insisted = False
        self._hold = Hold(hold_s=_UNKNOWN_S)

    @property
    def done(self) -> bool:
        """Whether the face has been held for long enough."""
        return self.progress >= 1

    def insist(self) -> None:
        """Accept whatever face is held from now on, since the player says that they are making it."""
        self.insisted = True

    def update(self) -> None:
        """Process the latest camera frame: advance or reset the hold, and update `likeness` and `faces`."""
        seen, step_s = self._player_session.judged, self._player_session.step_s
        if self.done:
            return
        if seen is None or seen.verdict.visibility.hiding(self.recipe.moved()):
            self._hold.update(None, self._player_session.now_s)
            return
        self.elapsed_s += step_s
        part_probs, moved = seen.verdict.part_probs, self.recipe.moved()
        chances = [chance(part_probs, *move) for move in moved.items()] or passing(part_probs, REST).values()
        self.likeness = min(chances)
        known = self.likeness >= _RECOGNISED
        if moved and not known:
            part, value = min(moved.items(), key=lambda move: chance(part_probs, *move))
            self.corrector.update(seen, part, value, self._player_session.rest_points, step_s)
        trying = known or self.insisted or self._trying(seen)
        self._hold.update(seen, self._player_session.now_s, shows=trying)
        self.faces = self._hold.frames
        self.progress = (
            min(self._hold.held_s / (_KNOWN_S if known else _UNKNOWN_S) + 1e-9, 1.0)
            if self._hold.held_s
            else 0.0
        )

    def _trying(self, seen: Seen) -> bool:
        part_probs, moved = seen.verdict.part_probs, self.recipe.moved()
        patient = self.elapsed_s < _PATIENCE_S
        if not moved:
            return not patient
        if patient and any(
            rival_probability(part_probs, self.recipe, part) >= _SURE for part in PLAIN_TRAVEL
        ):
            return False
        return all(
            chance(part_probs, part, value) >= _INKLING or self._travel(seen.geometry.points, part) >= _MOVED
            for part, value in moved.items()
        )

    def _travel(self, points: np.ndarray, part: str) -> float:
        return displacement(points, self._player_session.rest_points, part) if part in PLAIN_TRAVEL else 0.0
