"""A player's resting face, and learning it."""

from dataclasses import dataclass, field

import numpy as np

from facetop.i18n import tr
from facetop.judge import arrays
from facetop.judge.encoders import encode
from facetop.judge.legend import Legend
from facetop.judge.scene import Seen
from facetop.vision import Face

REST_S = 2.0
_KIND, _VERSION = "facetop resting face", 2
_LONGEST_STEP_S = 0.2  # a longer gap between frames does not count as time at rest
_OPEN_MOUTH = 0.06  # gap between the lips, in face widths, which no resting mouth has
_PATIENCE_S = 4.0  # a face that reads as a grimace for this long may simply rest that way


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
        legend = Legend.of(self.features)
        return arrays.pack(_KIND, _VERSION, {**legend.to_arrays(), "features": self.features[legend.columns]})

    @classmethod
    def from_bytes(cls, data: bytes) -> "RestingFace":
        """Read what `to_bytes` gave, in this release or an earlier one.

        Raises:
            FacetopError: The bytes are damaged, or from a newer facetop.
        """
        name = tr("The stored resting face")
        stored = arrays.unpack(data, _KIND, _VERSION, name)
        return cls(Legend.read(stored, name).features(stored, "features", name).astype(np.float32))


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
        if seen.geometry.lip_gap > _OPEN_MOUTH * (1 if self._waited_s < _PATIENCE_S else 2) or (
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
