"""The running estimate of a person's resting face."""

from dataclasses import replace

import numpy as np

from facetop.deck.recipe import PARTS, VALUES
from facetop.judge import RestingFace, Seen
from facetop.judge.priors import recipe_of
from facetop.judge.rest import neutral_probability, probs_without_baseline
from facetop.judge.smile import without_smile
from facetop.judge.verdict import AT_REST

REST_S = 2.0
_OPEN_MOUTH = 0.06  # gap between the lips, in face widths, which no resting mouth has
_PATIENCE_S = 4.0  # a face that reads as a mild grimace for this long may simply rest that way
# Probabilities that a face is neutral, read with no baseline: from which it is learnt at once, under which
# it is a grimace, and from which it is plainly and surely neutral.
_NEUTRAL, _GRIMACE, _PLAINLY_NEUTRAL, _SURELY_NEUTRAL = 0.3, 0.15, 0.6, 0.85
# A plainly neutral face with this many times the estimate's odds shows it to be wrong, after this long.
_MISTAKEN_ODDS, _MEND_S = 8.0, 0.6
_RENEW_S = 3.0  # any estimate gives way to a face that is surely neutral, and more so, for this long
_FOLLOW_S, _PUBLISH_S = 10.0, 2.0  # time constant for following slow changes; how often the judge hears of it
_LIVELY = 0.5  # summed change of the part probabilities, such as a blink makes, which no poster shows
_SURE_SMILE = 0.8  # the probability from which a face is smiling, and does not merely rest that way
_MOST_TURNED = 0.35  # sine of the angle up to which a face looks like itself
_SMILE, _GRIN, _MOUTH_AT_REST = (VALUES.index(f"mouth.{value}") for value in ("smile", "grin", "rest"))
# Some people rest with these. Nobody rests with a tongue out, or a wink.
_MILD = {
    "brows": PARTS["brows"],
    "eyes": ("open", "squint", "wide"),
    "mouth": ("rest", "sad", "tight", "smile", "puff", "snarl"),
}


def _smile_probability(part_probs: np.ndarray) -> float:
    return float(part_probs[_SMILE] + part_probs[_GRIN])


def _but_for_a_smile(part_probs: np.ndarray) -> np.ndarray:
    """The probabilities, with a smiling mouth counted as one at rest."""
    unsmiling = part_probs.copy()
    unsmiling[_MOUTH_AT_REST] += _smile_probability(part_probs)
    unsmiling[[_SMILE, _GRIN]] = 0
    return unsmiling


def shows_no_grimace(seen: Seen) -> bool:
    """Whether a face is at rest or smiling, can be judged, and is turned to the camera."""
    part_probs, shape = probs_without_baseline(seen), seen.geometry
    if seen.verdict.whole_face_trouble or max(abs(shape.yaw), abs(shape.pitch)) > _MOST_TURNED:
        return False
    gaping = shape.lip_gap >= _OPEN_MOUTH * (3 if _smile_probability(part_probs) >= _SURE_SMILE else 1)
    return not gaping and neutral_probability(_but_for_a_smile(part_probs)) >= _NEUTRAL


class RestEstimator:
    """A running estimate of one person's neutral face, which is ready in about two seconds and then refined.

    It asks how the face reads with no baseline, so a grimace never becomes rest by being held. Somebody who
    only ever smiles gets their smiling face less a typical smile, until they are seen at rest.

    Attributes:
        estimate: None at first. It is replaced whenever it changes.
        fallback: What serves while there is no estimate, if anything.
        lively: Whether the face has ever moved a part.
    """

    def __init__(self) -> None:
        self.estimate: RestingFace | None = None
        self.fallback: RestingFace | None = None
        self.lively = False
        self._seen_at_rest = self._mistaken = False
        # Whether hair covered the brows in the last frame, and when the estimate was made.
        self._covered = self._learnt_covered = False
        # The features and neutral probability of each frame of an estimate in the making.
        self._frames: list[tuple[np.ndarray, float]] = []
        self._unsmiled: list[np.ndarray] = []
        self._first_probs: np.ndarray | None = None
        self._neutral = 0.0
        self._rested_s = self._smiled_s = self._waited_s = self._better_s = self._followed_s = 0.0
        self._drifted = np.zeros(0, np.float32)

    @property
    def resting(self) -> RestingFace | None:
        """The resting face to judge against."""
        return self.estimate or self.fallback

    @property
    def progress(self) -> float:
        """How much of the first estimate of the resting face is done, from 0 to 1."""
        return 1.0 if self.estimate else min((self._rested_s + self._smiled_s) / REST_S, 0.99)

    def assume(self, resting: RestingFace) -> None:
        """Take this resting face, which the user has supplied, as the estimate straight away."""
        self._frames = [(resting.features, 1.0)]
        self._settle()

    def update(self, seen: Seen, step_s: float) -> None:
        """Refine the resting face from the person's face in one frame, `step_s` seconds after the last."""
        if seen.verdict.whole_face_trouble:
            return
        part_probs = probs_without_baseline(seen)
        self._covered = seen.verdict.visibility.brows_covered
        if self._first_probs is None:
            self._first_probs = part_probs
        self.lively = self.lively or bool(abs(part_probs - self._first_probs).sum() > _LIVELY)
        if self._seen_at_rest:
            self._mend(seen, neutral_probability(part_probs), step_s)
        elif _smile_probability(part_probs) >= _SURE_SMILE:
            self._learn_from_smile(seen, part_probs, step_s)
        else:
            self._learn(seen, neutral_probability(part_probs), step_s)

    def checked(self, seen: Seen) -> Seen:
        """The face judged again with no baseline if the estimate seems wrong, and otherwise as it is."""
        if (self._better_s and self._mistaken) or self._is_uncovered(seen):
            return replace(seen, verdict=seen.verdict.with_part_probs(probs_without_baseline(seen)))
        return seen

    def _is_uncovered(self, seen: Seen) -> bool:
        """Whether the brows have come into view. Against the hair in the estimate, they would look raised."""
        return self._learnt_covered and "brows" not in seen.verdict.visibility.hidden

    def _learn_from_smile(self, seen: Seen, part_probs: np.ndarray, step_s: float) -> None:
        if self.estimate or not shows_no_grimace(seen):
            return
        self._unsmiled.append(without_smile(seen.features, part_probs[_SMILE], part_probs[_GRIN]))
        self._smiled_s += step_s + 1e-9
        if self._rested_s + self._smiled_s >= REST_S:
            # Half a second of true rest is worth more than any smile.
            if self._rested_s >= 0.5:
                self._settle()
            else:
                self.estimate = RestingFace(np.median(self._unsmiled, axis=0))
                self._learnt_covered = self._covered
            self._unsmiled = []

    def _learn(self, seen: Seen, neutral: float, step_s: float) -> None:
        patient = self._waited_s < _PATIENCE_S
        parts = recipe_of(probs_without_baseline(seen)).parts()
        mild = all(parts[part] in values for part, values in _MILD.items())
        if self.estimate:  # from a smile. It sees faint grimaces that pass for rest with no baseline.
            at_rest = neutral >= _NEUTRAL and seen.verdict.card == AT_REST
        else:
            at_rest = neutral >= _NEUTRAL or (mild and not patient)
        if at_rest and seen.geometry.lip_gap < _OPEN_MOUTH * (1 if patient else 2):
            self._frames.append((seen.features, neutral))
            self._rested_s += step_s + 1e-9
        elif not self.estimate:
            self._waited_s += step_s
        # Somebody who starts early has shown enough: more waiting would only mix their grimace in.
        started_early = (
            self._rested_s >= REST_S / 2 and self._waited_s > 0.5 and neutral < _GRIMACE and patient
        )
        if self._rested_s >= REST_S or started_early:
            self._settle()

    def _settle(self) -> None:
        neutrals = np.array([neutral for _, neutral in self._frames])
        kept = neutrals >= min(_NEUTRAL, neutrals.max() / 2)
        self._drifted = np.median(np.array([features for features, _ in self._frames])[kept], axis=0)
        self.estimate, self._neutral = RestingFace(self._drifted), float(np.median(neutrals[kept]))
        self._seen_at_rest, self._frames, self._better_s = True, [], 0.0
        self._learnt_covered = self._covered

    def _mend(self, seen: Seen, neutral: float, step_s: float) -> None:
        lips_shut = seen.geometry.lip_gap < _OPEN_MOUTH
        agreed = neutral_probability(seen.verdict.part_probs) >= _PLAINLY_NEUTRAL
        much_likelier = neutral * (1 - self._neutral) >= _MISTAKEN_ODDS * self._neutral * (1 - neutral)
        self._mistaken = neutral >= _PLAINLY_NEUTRAL and much_likelier
        better = not agreed and (self._mistaken or neutral >= max(_SURELY_NEUTRAL, self._neutral))
        if self._is_uncovered(seen):
            better = self._mistaken = neutral >= _NEUTRAL
        if lips_shut and better:
            self._frames.append((seen.features, neutral))
            self._better_s += step_s + 1e-9
            if self._better_s >= (_MEND_S if self._mistaken else _RENEW_S):
                self._settle()
            return
        self._frames, self._better_s = [], 0.0
        # The probability that was learnt is the floor, so the estimate cannot creep into a grimace.
        if lips_shut and agreed and seen.verdict.card == AT_REST and neutral >= 0.8 * self._neutral:
            self._drifted = self._drifted + (seen.features - self._drifted) * np.float32(step_s / _FOLLOW_S)
            self._followed_s += step_s
            if self._followed_s >= _PUBLISH_S:
                self.estimate, self._followed_s = RestingFace(self._drifted), 0.0
