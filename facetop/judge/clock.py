"""The frame clock. Everything in front of the camera counts this time, so a stalled camera costs nobody."""

# A longer gap between two frames is a stall, and only this much of it counts.
LONGEST_STEP_S = 0.5


class FrameClock:
    """Time that follows a video's frames, and only goes forward, even when the video starts again.

    Attributes:
        now_s: The time so far.
        step_s: What the last frame added to it.
        stalled: Whether the last frame came after more than twice LONGEST_STEP_S.
    """

    def __init__(self) -> None:
        self.now_s = self.step_s = 0.0
        self.stalled = False
        self._frame_s: float | None = None

    def tick(self, frame_s: float) -> float:
        """Count a frame of that time stamp. Returns `step_s`."""
        gap_s = 0.0 if self._frame_s is None else max(frame_s - self._frame_s, 0.0)
        self._frame_s, self.step_s = frame_s, min(gap_s, LONGEST_STEP_S)
        self.stalled = gap_s > 2 * LONGEST_STEP_S
        self.now_s += self.step_s
        return self.step_s
