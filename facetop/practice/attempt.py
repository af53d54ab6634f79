"""One go at one card: the meters, the hint, the hold and the best frame."""

import math
from dataclasses import dataclass, field

import numpy as np

from facetop.deck import Card
from facetop.judge import Hold, Seen, SteadyHint

# From this score a part that was asked for passes with the referee.
CLOSE_SCORE = 81
# Time constant of the meters: a held face gives a steady number, and a better one shows within a breath.
METER_S = 0.25
# The number moves only by this much or more, so that it does not tick between neighbours.
METER_STEP = 1.5
# "Hold it" outlasts a slip by this long, or the words would flicker at the edge of a match.
HOLDING_S = 0.6


@dataclass(frozen=True, eq=False)
class Shot:
    """The best frame. It lives in memory only."""

    seen: Seen
    frame_bgr: np.ndarray = field(repr=False)
    parts: dict[str, int]
    hint: str


class Attempt:
    """Neither this card nor the last one won may still be on the face from before."""

    def __init__(self, card: Card, last_won: Hold | None = None) -> None:
        self.card = card
        self.hold = Hold(card.id, fresh=True)
        self.elapsed_s = 0.0
        self.score = 0
        self.parts: dict[str, float] = {}
        self.hint = ""
        self.hint_part: str | None = None
        # Whether the face has yet to let go of its last grimace.
        self.stale = False
        self.best: Shot | None = None
        self._last_won = last_won
        self._steady = SteadyHint()
        self._part_of_hint: dict[str, str | None] = {}
        self._level = 0.0
        self._matched_s = -math.inf
        self._merit = -1.0

    @property
    def matched(self) -> bool:
        return self.hold.done

    @property
    def holding(self) -> bool:
        return self.elapsed_s - self._matched_s < HOLDING_S

    @property
    def final_score(self) -> int:
        """The likeness over the hold; for a miss, the highest that the meter showed."""
        return self.hold.score if self.matched else max(0, round(self._merit))

    def see(
        self, seen: Seen | None, frame_bgr: np.ndarray, now_s: float, step_s: float, counts: bool = True
    ) -> None:
        """While it does not yet count, the face can only let go of its last grimace."""
        blocked = self._last_won is not None and self._last_won.waiting
        if self.hold.waiting or (counts and not blocked):
            self.hold.update(seen, now_s)
        if not counts:
            return
        self.elapsed_s += step_s
        if seen is None:
            return
        target = seen.verdict.target(self.card.id)
        self.stale = blocked or (self.hold.waiting and target.match)
        if target.match and not self.stale:
            self._matched_s = self.elapsed_s
        share = 1 - math.exp(-step_s / METER_S)
        self._level += share * (target.score - self._level)
        if abs(self._level - self.score) >= METER_STEP:
            self.score = round(self._level)
        for part, score in target.parts.items():
            level = self.parts.get(part, score)
            self.parts[part] = level + share * (score - level)
        self._part_of_hint[target.hint] = target.hint_part
        self.hint = self._steady.update(target.hint, now_s)
        self.hint_part = self._part_of_hint[self.hint]
        # The lower of the two, so that neither one lucky frame nor the meter's lag picks the picture.
        merit = min(self._level, target.score)
        # A won card always shows a frame that matched.
        needed = self.matched and (self.best is None or bool(self.best.hint))
        if not self.stale and not seen.verdict.trouble and (needed or merit > self._merit):
            self._merit = merit
            self.best = Shot(seen, frame_bgr, target.parts, target.hint)
