"""A grimace counts once it is held still. Time comes from the frames, so any frame rate does."""

from facetop.judge.scene import Seen
from facetop.judge.stillness import Stillness
from facetop.judge.verdict import AT_REST, UNSURE

HOLD_S = 1.0
_SLIP_S = 0.3  # a blink or a lost frame pauses the hold; a longer slip ends it
_RELEASE_S = 0.25  # how long the last grimace must be off before it can count again


class Hold:
    """Fills while one face keeps a card still.

    Args:
        card_id: The card to hold. With None, any one card counts.
        hold_s: For how many seconds.
        fresh: Whether a face that already shows the card must first let it go.

    Attributes:
        card: The card that is being held.
        done: Whether it has been held long enough.
        moved: Whether the grimace was right, but had to start again because the face moved.
    """

    def __init__(self, card_id: str | None = None, hold_s: float = HOLD_S, fresh: bool = False) -> None:
        self.card = card_id
        self.progress = 0.0
        self.moved = False
        self._any = card_id is None
        self._hold_s = hold_s
        self._release_s = _RELEASE_S if fresh else 0.0
        self._held_s = self._slipped_s = self._scored = 0.0
        self._last_s: float | None = None
        self._stillness = Stillness(same_reading=False)

    @property
    def done(self) -> bool:
        return self.progress >= 1

    @property
    def waiting(self) -> bool:
        """Whether a `fresh` hold has yet to see the face off its card."""
        return self._release_s > 0

    @property
    def score(self) -> int:
        """The mean likeness over the hold."""
        return round(self._scored / self._held_s) if self._held_s else 0

    def update(self, seen: Seen | None, time_s: float) -> float:
        """Count one frame.

        Args:
            seen: The player's face in that frame, or None if it was not found.
            time_s: The frame's time.

        Returns:
            The progress, from 0 to 1. It stays at 1.
        """
        step_s = 0.0 if self._last_s is None else max(time_s - self._last_s, 0)
        self._last_s = time_s
        if self.done:
            return 1.0
        if step_s > self._hold_s:  # nobody saw what the face did meanwhile
            self._restart()
        step_s = min(step_s, _SLIP_S)
        if self._any and seen and not self._stillness.watching:
            self.card = None if seen.verdict.card in (AT_REST, UNSURE) else seen.verdict.card
        target = seen.verdict.target(self.card) if seen and self.card else None
        if seen is None or target is None or not target.match:
            if seen and not seen.verdict.trouble:
                self._release_s -= step_s
            self._slipped_s += step_s
            if self._slipped_s > _SLIP_S:
                self._restart()
        elif not self.waiting:
            # Slips are forgiven slowly, so that flickering in and out of a card never adds up to a hold.
            self._slipped_s = max(self._slipped_s - step_s / 4, 0)
            if self._stillness.step(seen, step_s):
                self._held_s += step_s
                self._scored += step_s * target.score
            else:
                self.moved = self.moved or self._held_s > _SLIP_S
                self._held_s = self._slipped_s = self._scored = 0.0
        self.progress = min(self._held_s / self._hold_s + 1e-9, 1.0) if self._held_s else 0.0
        return self.progress

    def _restart(self) -> None:
        self._held_s = self._slipped_s = self._scored = 0.0
        self._stillness.restart()
