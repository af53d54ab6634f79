"""Prompting grimaces one after another and keeping what the camera sees. Time comes from the frames."""

from collections.abc import Sequence

from facetop.judge import Seen
from facetop.judge.clock import FrameClock

READY_S, TAKE_S = 1.8, 1.0
FRAMES_KEPT = 10  # of each take; neighbouring frames teach little more


class Prompter:
    """Times a series of prompted grimaces, and collects a take of frames for each.

    Each step has time to get ready, then its take. The clock stops while no face can be judged.

    Args:
        steps: What to prompt, in order.
        ready_s: The time before each take.
        take_s: The length of each take.
    """

    def __init__(self, steps: Sequence[str], ready_s: float = READY_S, take_s: float = TAKE_S) -> None:
        self.steps = list(steps)
        self.index = 0
        self._ready_s, self._take_s = ready_s, take_s
        self._elapsed_s = 0.0
        self._clock = FrameClock()
        self._take: list[Seen] = []

    @property
    def step(self) -> str | None:
        """What is being prompted now; None after the last step."""
        return self.steps[self.index] if self.index < len(self.steps) else None

    @property
    def taking(self) -> bool:
        """Whether the time to get ready is over, and frames are being kept."""
        return self._elapsed_s >= self._ready_s

    @property
    def progress(self) -> float:
        """How much of the present step has passed, from 0 to 1."""
        return self._elapsed_s / (self._ready_s + self._take_s)

    def skip(self, spare_s: float = 0.0) -> None:
        """Go on to the next step, of which `spare_s` seconds have already passed."""
        self.index += 1
        self._elapsed_s, self._take = spare_s, []

    def update(self, seen: Seen | None, time_s: float) -> tuple[str, list[Seen]] | None:
        """Advance by one frame. Returns a step and its take when that take has just ended."""
        step_s = self._clock.tick(time_s)
        if self.step is None or seen is None or seen.verdict.trouble:
            return None
        self._elapsed_s += step_s
        spare_s = self._elapsed_s - self._ready_s - self._take_s
        if spare_s < -1e-6 or not self._take:
            if self._elapsed_s - self._ready_s >= len(self._take) * self._take_s / FRAMES_KEPT - 1e-6:
                self._take.append(seen)
            return None
        finished = self.step, self._take
        self.skip(spare_s)
        return finished
