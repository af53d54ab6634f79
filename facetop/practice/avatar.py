"""The poses of two animated characters: one demonstrates a card, and the other mirrors the player."""

import math

import numpy as np

from facetop.deck import PARTS, REST, Recipe
from facetop.deck.pose import PartPose, Pose, ramp
from facetop.judge import Seen
from facetop.judge.model import PART_SLICES
from facetop.practice import measures
from facetop.practice.reading import in_order

# Time constants: the mirror avatar follows within a blink, and a demonstration is slowly enough to be copied.
_FOLLOW_S, _SHOW_S = 0.09, 0.28
# The lean at which the mirror avatar's head is as tilted as a card's.
_TILT_RAD = math.radians(22)
# Amounts come in this many steps, so that a still face keeps one picture.
_STEPS = 12
AT_REST = Pose.of(REST, 0)


class PoseAnimator:
    """A cartoon character's pose, animated smoothly toward a target pose.

    A part goes back to rest before it takes another value.
    """

    def __init__(self, time_constant_s: float = _SHOW_S) -> None:
        self._moves, self._time_constant_s = AT_REST, time_constant_s

    @property
    def pose(self) -> Pose:
        """The present pose, with its amounts rounded to steps so that pictures can be cached."""
        steps = (move._replace(amount=round(move.amount * _STEPS) / _STEPS) for move in self._moves)
        return Pose(*(move if move.amount else rest for move, rest in zip(steps, AT_REST, strict=True)))

    def jump(self, pose: Pose) -> None:
        """Take a pose at once, with no animation."""
        self._moves = pose

    def glide(self, goal: Pose, step_s: float) -> None:
        """Move toward `goal` for `step_s` seconds."""
        share, moves = 1 - math.exp(-step_s / self._time_constant_s), []
        for now, wanted, values in zip(self._moves, goal, PARTS.values(), strict=True):
            amount = 0.0 if wanted.value == values[0] else wanted.amount
            if (now.value, now.side) != (wanted.value, wanted.side):
                if now.amount > 0.2:
                    moves.append(now._replace(amount=max(now.amount - 1.5 * share, 0)))
                    continue
                now = wanted._replace(amount=now.amount if amount else 0)
            moves.append(now._replace(amount=now.amount + share * (amount - now.amount)))
        self._moves = Pose(*moves)


class MirrorAvatar(PoseAnimator):
    """A character's pose that copies the player's face.

    The judge says which value each part has, and the landmarks how far and to which side.
    """

    def __init__(self) -> None:
        super().__init__(_FOLLOW_S)

    def see(self, seen: Seen | None, rest_points: np.ndarray | None, step_s: float) -> None:
        """Move toward the pose of the player's face in one frame.

        Args:
            seen: The judged face. With None, the avatar relaxes.
            rest_points: The landmarks of the player's resting face, if known.
            step_s: The time since the frame before.
        """
        if seen is None:
            self.glide(AT_REST, step_s)
            return
        brows, eyes, mouth = (_mirrored_part(seen, rest_points, part) for part in ("brows", "eyes", "mouth"))
        roll_rad = seen.geometry.roll_rad
        head = PartPose("tilt", ramp(abs(roll_rad), _TILT_RAD / 6, _TILT_RAD), -1 if roll_rad > 0 else 1)
        self.glide(Pose(brows, eyes, mouth, head), step_s)


def partial_pose(recipe: Recipe, parts: int, side: int = 1) -> Pose:
    """The pose that shows only the first few parts of a recipe, in teaching order.

    Args:
        recipe: The whole grimace.
        parts: How many of its moved parts to show.
        side: The side of a one-sided value, 1 or -1.
    """
    whole = Pose.of(recipe, side=side)
    return AT_REST._replace(**{part: getattr(whole, part) for part, _ in in_order(recipe)[:parts]})


def pose_of(part_probs: np.ndarray) -> Pose:
    """The pose that the mirror avatar takes for a face that is known only by its part probabilities."""
    return Pose(*(PartPose(*_likeliest_move(part_probs, part)) for part in PARTS))


def _likeliest_move(part_probs: np.ndarray, part: str) -> tuple[str, float]:
    """A part's likeliest value other than rest, and how much of it to draw."""
    probs = part_probs[PART_SLICES[part]]
    index = int(probs[1:].argmax()) + 1
    return PARTS[part][index], ramp(float(probs[index]), 0.1, 0.7)


def _mirrored_part(seen: Seen, rest_points: np.ndarray | None, part: str) -> PartPose:
    (value, amount), points = _likeliest_move(seen.verdict.part_probs, part), seen.geometry.points
    far = 1.0 if rest_points is None else min(measures.displacement(points, rest_points, part), 1.0)
    # A move that the judge is sure of shows nearly whole, though its landmarks hardly stir, as with a tongue.
    amount *= 0.8 + 0.2 * far
    side = 1
    if (part, value) == ("eyes", "aside"):
        side = int(measures.gaze(points))
    elif value in ("wink", "aside"):
        side = 1 if (measures.wink if part == "eyes" else measures.pull)(points, rest_points) > 0 else -1
    return PartPose(value, amount, side)
