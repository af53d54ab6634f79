"""Labelled faces, as features. They hold no picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

import numpy as np

from facetop.deck import PARTS
from facetop.files import damaged
from facetop.judge import arrays
from facetop.judge.features import SIZE


@dataclass(frozen=True, eq=False)
class Samples:
    features: np.ndarray  # faces x SIZE
    rests: np.ndarray  # the resting face that goes with each; zeros where none is known
    labels: np.ndarray  # faces x parts: the index of the value shown, or -1 where it is not known

    @classmethod
    def of(
        cls, features: Sequence[np.ndarray] | np.ndarray, rest: np.ndarray | None, labels: Sequence[int]
    ) -> "Samples":
        """Faces that share a resting face and their labels."""
        rows = np.array(features, np.float16).reshape(-1, SIZE)
        rests = np.zeros_like(rows) if rest is None else np.tile(rest.astype(np.float16), (len(rows), 1))
        return cls(rows, rests, np.tile(np.array(labels, np.int8), (len(rows), 1)))

    @classmethod
    def join(cls, many: Sequence["Samples"]) -> "Samples":
        many = many or [cls.of([], None, [0] * len(PARTS))]
        return cls(*(np.concatenate([getattr(one, field.name) for one in many]) for field in fields(cls)))

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: np.ndarray | slice) -> "Samples":
        return Samples(self.features[rows], self.rests[rows], self.labels[rows])

    @property
    def rested(self) -> np.ndarray:
        return self.rests[:, :32].any(axis=1)

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, stored: Mapping[str, np.ndarray], name: object) -> "Samples":
        if not arrays.fits(stored, "labels", "i", None, len(PARTS)):
            raise damaged(name)
        labels = stored["labels"]
        in_range = ((labels >= -1) & (labels < [len(values) for values in PARTS.values()])).all()
        if not in_range or not all(
            arrays.fits(stored, key, "f", len(labels), SIZE) for key in ("features", "rests")
        ):
            raise damaged(name)
        return cls(stored["features"], stored["rests"], labels)
