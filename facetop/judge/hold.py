"""The one meaning of "held", for every game, drill and gesture."""

import numpy as np

from facetop.deck.recipe import VALUES
from facetop.judge.clock import FrameClock
from facetop.judge.config import DEFAULT_CONFIG
from facetop.judge.scene import Seen
from facetop.judge.verdict import AT_REST, UNSURE

HOLD_S = 1.0
# Sums part probabilities by part. Wide and narrowed eyes come and go with a grimace, and are left out.
_BY_PART = np.array(
    [
        [
            value.startswith(part) and value not in ("eyes.open", "eyes.wide", "eyes.squint")
            for value in VALUES
        ]
        for part in ("brows", "eyes", "mouth")
    ]
) * np.array([[1], [2], [1]])


class Hold:
    """Fills while one face keeps one grimace.

    A blink or a lost frame neither breaks it nor counts as letting go. A rocking head costs a few points.

    Args:
        card_id: The card to hold. With None, any one card counts.
        hold_s: For how many seconds.
        fresh: Whether a face that already shows the card must first let it go.

    Attributes:
        card: The card that is being held.
        done: Whether it has been held long enough.
        moved: Whether the grimace was right, but had to start again because the face moved.
        held_s: For how long it has been held.
        frames: The face in each frame that has counted.
    """

    def __init__(self, card_id: str | None = None, hold_s: float = HOLD_S, fresh: bool = False) -> None:
        self.card = card_id
        self.moved = False
        self.waiting = fresh
        self._any_card, self._hold_s = card_id is None, hold_s
        self._clock, self._config = FrameClock(), DEFAULT_CONFIG
        self._off_s = self._lost_s = 0.0
        self.restart()

    def restart(self) -> None:
        """Empty the hold."""
        self.held_s = self._slipped_s = self._score_sum = 0.0
        self.frames: list[Seen] = []

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return min(self.held_s / self._hold_s + 1e-9, 1.0) if self.held_s else 0.0

    @property
    def done(self) -> bool:
        return self.progress >= 1

    @property
    def score(self) -> int:
        """The mean likeness over the hold, less a little for a head that rocked."""
        if not self.held_s:
            return 0
        rocked_deg = float(np.std([seen.face.roll_deg for seen in self.frames]))
        return round(
            self._score_sum
            / self.held_s
            * (1 - min(self._config.rocking_cost * rocked_deg, self._config.most_rocking_cost))
        )

    def update(self, seen: Seen | None, time_s: float, shows: bool | None = None) -> float:
        """Count one frame.

        Args:
            seen: The player's face in that frame, or None if it was not found.
            time_s: The frame's time.
            shows: Whether the face shows what is wanted, for a caller with a test of its own.

        Returns:
            The progress, from 0 to 1. It stays at 1.
        """
        self._config = seen.verdict.config if seen else self._config
        step_s = min(self._clock.tick(time_s), self._config.slip_s)
        if self.done:
            return 1.0
        self._lost_s = self._lost_s + self._clock.step_s if seen is None else 0.0
        if self._clock.stalled or self._lost_s > self._config.slip_s + 1e-6:
            self.restart()
        if seen is None:
            return self.progress
        if shows is None:
            shows = self._shows_card(seen)
        if seen.verdict.trouble:
            self._slip(step_s)
        elif self.waiting:
            self._wait_for_release(seen, shows, step_s)
        elif not shows:
            self._slip(step_s)
        else:
            self._count(seen, step_s)
        return self.progress

    def _shows_card(self, seen: Seen) -> bool:
        if self._any_card and not self.frames:
            self.card = None if seen.verdict.card in (AT_REST, UNSURE) else seen.verdict.card
        return self.card is not None and seen.verdict.target(self.card).match

    def _wait_for_release(self, seen: Seen, shows: bool, step_s: float) -> None:
        self._off_s = 0.0 if shows else self._off_s + step_s
        blinking = seen.verdict.parts["eyes"] in ("shut", "wink")
        self.waiting = self._off_s < (self._config.blink_s if blinking else self._config.release_s)

    def _slip(self, step_s: float) -> None:
        self._slipped_s += step_s
        if self._slipped_s > self._config.slip_s:
            self.restart()

    def _count(self, seen: Seen, step_s: float) -> None:
        if self.frames and not self._is_steady(seen):
            was_held = self.held_s > self._config.slip_s
            if was_held:
                self._slip(step_s)
            else:  # the grimace is still forming
                self.restart()
            if self.frames:
                return
            self.moved = self.moved or was_held
        if self.frames:
            # Slips are forgiven slowly, so that flickering in and out of a grimace never adds up to a hold.
            self._slipped_s = max(self._slipped_s - step_s / 4, 0)
            self.held_s += step_s
            self._score_sum += step_s * (seen.verdict.target(self.card).score if self.card else 0)
        else:
            self._slipped_s = 0.0
        self.frames.append(seen)

    def _is_steady(self, seen: Seen) -> bool:
        """Whether this is the held face, in the same pose, and read the same."""
        config, part_probs = self._config, seen.verdict.part_probs
        stray_px = config.place_stray * seen.face.box_xywh[2]
        lips_stray = np.maximum(config.lips_stray, config.wide_gap_stray * self.frames[0].geometry.lip_gap)
        stray = (*config.head_stray, *lips_stray, stray_px, stray_px)
        held_probs = np.array([frame.verdict.part_probs for frame in self.frames])
        return bool(
            seen.face.id == self.frames[-1].face.id
            and (abs(_pose_of(seen) - _pose_of(self.frames[0])) <= stray).all()
            and (_BY_PART @ abs(part_probs - held_probs).T).max() <= config.part_change
        )


def _pose_of(seen: Seen) -> np.ndarray:
    (x, y, width, _), shape = seen.face.box_xywh, seen.geometry
    return np.array(
        (shape.roll_rad, shape.yaw, shape.pitch, shape.lip_gap, shape.mouth_width, x + width / 2, y)
    )
