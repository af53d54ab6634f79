"""A player's resting face, and learning and mending it."""

from dataclasses import dataclass, field, replace

import numpy as np

from facetop.deck.recipe import PARTS, VALUES
from facetop.i18n import tr
from facetop.judge import arrays
from facetop.judge.encoders import encode
from facetop.judge.priors import recipe_of
from facetop.judge.scene import Seen
from facetop.judge.schema import FeatureSchema
from facetop.judge.verdict import AT_REST
from facetop.vision import Face

REST_S = 2.0
_KIND, _VERSION = "facetop resting face", 2
_LONGEST_STEP_S = 0.2  # a longer gap between frames does not count as time at rest
_OPEN_MOUTH = 0.06  # gap between the lips, in face widths, which no resting mouth has
_PATIENCE_S = 4.0  # a face that reads as a mild grimace for this long may simply rest that way
# A face's calm is the chance, with no resting face known, that brows, eyes and mouth are all at rest.
_CALM = 0.3  # from here up, a face is learnt at once
_GRIMACE, _PLAINLY_CALM = 0.15, 0.6
_MISTAKEN_ODDS, _MEND_S = (
    8.0,
    0.6,
)  # a plainly calm face with this many times the rest's odds replaces it, so soon
_SURELY_CALM, _RENEW_S = 0.85, 3.0  # any rest gives way to a face that is this calm, and calmer, for so long
_FOLLOW_S, _PUBLISH_S = 10.0, 2.0  # time constant for following slow changes; how often the judge hears of it
_LIVELY = 0.5  # summed change of the embedding, such as a blink makes, which no picture on a wall shows
_RELAXED = ("brows.rest", "eyes.open", "eyes.squint", "eyes.wide", "mouth.rest")
_RESTING = np.array(
    [
        [value in _RELAXED and value.startswith(part) for value in VALUES]
        for part in ("brows", "eyes", "mouth")
    ]
)
# Some people rest with these. Nobody rests with a tongue out, or a wink.
_MILD = {
    "brows": PARTS["brows"],
    "eyes": ("open", "squint", "wide"),
    "mouth": ("rest", "sad", "tight", "smile", "puff", "snarl"),
}


@dataclass(frozen=True, eq=False)
class RestingFace:
    """How one person looks with no grimace. The judge measures their grimaces from it."""

    features: np.ndarray = field(repr=False)

    @classmethod
    def of(cls, face: Face) -> "RestingFace":
        """The resting face that a relaxed `face` shows. It serves every model."""
        return cls(encode(face))

    def to_bytes(self) -> bytes:
        """Bytes to store. They hold numbers, and no picture."""
        schema = FeatureSchema.of(self.features)
        return arrays.pack(_KIND, _VERSION, {**schema.to_arrays(), "features": self.features[schema.columns]})

    @classmethod
    def from_bytes(cls, data: bytes) -> "RestingFace":
        """Read what `to_bytes` gave, in this release or an earlier one.

        Raises:
            FacetopError: The bytes are damaged, or from a newer facetop.
        """
        name = tr("The stored resting face")
        stored = arrays.unpack(data, _KIND, _VERSION, name)
        return cls(FeatureSchema.read(stored, name).features(stored, "features", name).astype(np.float32))


def neutral_probability(part_probs: np.ndarray) -> float:
    return float((_RESTING @ part_probs).prod())


class RestLearner:
    """Learns one person's resting face in about two seconds, and goes on mending it for as long as it is fed.

    It asks how the face reads with no resting face at all, so a grimace never becomes rest by being held.
    `resting` is replaced whenever it changes.
    """

    def __init__(self, rest_s: float = REST_S) -> None:
        self.resting: RestingFace | None = None
        self.progress = 0.0
        self.lively = False  # whether the face has ever moved a part
        self._mistaken = False
        self._rest_s = rest_s
        self._frames: list[tuple[np.ndarray, float]] = []  # the features and calm of a rest in the making
        self._first: np.ndarray | None = None
        self._last_s: float | None = None
        self._calm = self._waited_s = self._better_s = self._followed_s = 0.0
        self._drifted = np.zeros(0, np.float32)

    def assume(self, resting: RestingFace) -> None:
        """Start from a resting face that the user vouches for."""
        self._frames = [(resting.features, 1.0)]
        self._settle()

    def update(self, seen: Seen | None, time_s: float) -> float:
        """Returns the progress, 0 to 1. From 1 on, `resting` is set."""
        step_s = 0.0 if self._last_s is None else min(max(time_s - self._last_s, 0), _LONGEST_STEP_S)
        self._last_s = time_s
        if seen and not seen.verdict.trouble:
            alone = probs_without_baseline(seen)
            self._first = alone if self._first is None else self._first
            self.lively = self.lively or bool(abs(alone - self._first).sum() > _LIVELY)
            (self._mend if self.resting else self._learn)(seen, neutral_probability(alone), step_s)
        return self.progress

    def checked(self, seen: Seen) -> Seen:
        """The face as it should be judged now: with no resting face, while that one is about to be mended."""
        if self._better_s and self._mistaken:
            return replace(seen, verdict=seen.verdict.with_part_probs(probs_without_baseline(seen)))
        return seen

    def _learn(self, seen: Seen, calm: float, step_s: float) -> None:
        patient = self._waited_s < _PATIENCE_S
        mild = all(
            part not in _MILD or value in _MILD[part]
            for part, value in recipe_of(probs_without_baseline(seen)).parts().items()
        )
        if seen.geometry.lip_gap < _OPEN_MOUTH * (1 if patient else 2) and (
            calm >= _CALM or (mild and not patient)
        ):
            self._frames.append((seen.features, calm))
            self.progress = min(self.progress + step_s / self._rest_s + 1e-9, 1.0)
        else:
            self._waited_s += step_s
        # Somebody who starts early has shown enough: more waiting would only mix their grimace in.
        if self.progress == 1 or (
            self.progress >= 0.5 and self._waited_s > 0.5 and calm < _GRIMACE and patient
        ):
            self._settle()

    def _settle(self) -> None:
        calms = np.array([calm for _, calm in self._frames])
        kept = calms >= min(_CALM, calms.max() / 2)
        self._drifted = np.median(
            [row for (row, _), keep in zip(self._frames, kept, strict=True) if keep], axis=0
        )
        self.resting, self._calm = RestingFace(self._drifted), float(np.median(calms[kept]))
        self.progress, self._frames, self._better_s = 1.0, [], 0.0

    def _mend(self, seen: Seen, calm: float, step_s: float) -> None:
        shut = seen.geometry.lip_gap < _OPEN_MOUTH
        agreed = neutral_probability(seen.verdict.part_probs) >= _PLAINLY_CALM
        self._mistaken = calm >= _PLAINLY_CALM and calm * (1 - self._calm) >= _MISTAKEN_ODDS * self._calm * (
            1 - calm
        )
        if shut and not agreed and (self._mistaken or calm >= max(_SURELY_CALM, self._calm)):
            self._frames.append((seen.features, calm))
            self._better_s += step_s + 1e-9
            if self._better_s >= (_MEND_S if self._mistaken else _RENEW_S):
                self._settle()
            return
        self._frames, self._better_s = [], 0.0
        # The calm that was learnt is the floor, so the resting face cannot creep into a grimace.
        if shut and agreed and seen.verdict.card == AT_REST and calm >= 0.8 * self._calm:
            self._drifted = self._drifted + (seen.features - self._drifted) * np.float32(step_s / _FOLLOW_S)
            self._followed_s += step_s
            if self._followed_s >= _PUBLISH_S:
                self.resting, self._followed_s = RestingFace(self._drifted), 0.0


def probs_without_baseline(seen: Seen) -> np.ndarray:
    return seen.verdict.part_probs if seen.probs_without_baseline is None else seen.probs_without_baseline
