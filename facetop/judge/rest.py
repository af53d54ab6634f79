"""A player's resting face, and learning it."""

from dataclasses import dataclass, field

import numpy as np

from facetop.files import damaged
from facetop.i18n import tr
from facetop.judge import arrays
from facetop.judge.features import LIP_GAP, SIZE, measure
from facetop.judge.scene import Seen
from facetop.vision import Face

REST_S = 2.0
_KIND, _VERSION = "facetop resting face", 1
_LONGEST_STEP_S = 0.2  # a longer gap between frames does not count as time at rest
_OPEN_MOUTH = 0.06  # gap between the lips, in face widths, which no resting mouth has
_PATIENCE_S = 4.0  # a face that reads as a grimace for this long may simply rest that way


@dataclass(frozen=True, eq=False)
class RestingFace:
    features: np.ndarray = field(repr=False)

    @classmethod
    def of(cls, face: Face) -> "RestingFace":
        return cls(measure(face))

    def to_bytes(self) -> bytes:
        return arrays.pack(_KIND, _VERSION, {"features": self.features})

    @classmethod
    def from_bytes(cls, data: bytes) -> "RestingFace":
        name = tr("The stored resting face")
        stored = arrays.unpack(data, _KIND, _VERSION, name)
        if not arrays.fits(stored, "features", "f", SIZE):
            raise damaged(name)
        return cls(stored["features"].astype(np.float32))


class RestLearner:
    """Watches one face for about two seconds. Blinks, laughs and open mouths are left out."""

    def __init__(self, rest_s: float = REST_S) -> None:
        self.resting: RestingFace | None = None
        self.progress = 0.0
        self._rest_s = rest_s
        self._rows: list[np.ndarray] = []
        self._last_s: float | None = None
        self._waited_s = 0.0

    def update(self, seen: Seen | None, time_s: float) -> float:
        """Returns the progress, 0 to 1. At 1, `resting` is set."""
        step_s = 0.0 if self._last_s is None else min(max(time_s - self._last_s, 0), _LONGEST_STEP_S)
        self._last_s = time_s
        if self.resting or seen is None or seen.verdict.trouble:
            return self.progress
        parts = seen.verdict.parts
        grimacing = parts["eyes"] in ("shut", "wink") or parts["mouth"] not in ("rest", "sad", "tight")
        if seen.features[LIP_GAP] > _OPEN_MOUTH * (1 if self._waited_s < _PATIENCE_S else 2) or (
            grimacing and self._waited_s < _PATIENCE_S
        ):
            self._waited_s += step_s
            return self.progress
        self._rows.append(seen.features)
        self.progress = min(self.progress + step_s / self._rest_s + 1e-9, 1.0)
        if self.progress == 1:
            self.resting = RestingFace(np.median(self._rows, axis=0))
            self._rows = []
        return self.progress
