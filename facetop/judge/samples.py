"""Labelled faces, as features. They hold no picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

import numpy as np

from facetop.deck import PARTS
from facetop.files import damaged_error
from facetop.judge import arrays
from facetop.judge.encoders import FEATURE_COUNT
from facetop.judge.schema import FeatureSchema


@dataclass(frozen=True, eq=False)
class Samples:
    """A training set: for each face, its features, its resting face's features, and a label for each part."""

    features: np.ndarray  # faces x FEATURE_COUNT
    rests: np.ndarray  # the resting face that goes with each; zeros where none is known
    labels: np.ndarray  # faces x parts: the index of the value shown, or -1 where it is not known

    @classmethod
    def of(
        cls, features: Sequence[np.ndarray] | np.ndarray, rest: np.ndarray | None, labels: Sequence[int]
    ) -> "Samples":
        """Make samples of faces that share one resting face and one set of labels."""
        rows = np.array(features, np.float16).reshape(-1, FEATURE_COUNT)
        rests = np.zeros_like(rows) if rest is None else np.tile(rest.astype(np.float16), (len(rows), 1))
        return cls(rows, rests, np.tile(np.array(labels, np.int8), (len(rows), 1)))

    @classmethod
    def join(cls, many: Sequence["Samples"]) -> "Samples":
        """Concatenate sets of samples. An empty list gives an empty set."""
        many = many or [cls.of([], None, [0] * len(PARTS))]
        return cls(*(np.concatenate([getattr(one, field.name) for one in many]) for field in fields(cls)))

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: np.ndarray | slice) -> "Samples":
        return Samples(self.features[rows], self.rests[rows], self.labels[rows])

    @property
    def has_baseline(self) -> np.ndarray:
        """For each face, whether its resting face is known."""
        return self.rests.any(axis=1)

    def to_arrays(self) -> dict[str, np.ndarray]:
        """The arrays that store these samples, with their schema."""
        schema = FeatureSchema.of(self.features)
        faces = {"features": self.features[:, schema.columns], "rests": self.rests[:, schema.columns]}
        return {**schema.to_arrays(), **faces, "labels": self.labels}

    @classmethod
    def from_arrays(cls, stored: Mapping[str, np.ndarray], name: object) -> "Samples":
        """Read what `to_arrays` stored. Raises FacetopError, naming the file `name`, if it is damaged."""
        schema = FeatureSchema.read(stored, name)
        if not arrays.has_array(stored, "labels", "i", None, len(PARTS)):
            raise damaged_error(name)
        labels = []
        for part, column in zip(PARTS, stored["labels"].T, strict=True):
            places = np.array([*schema.places(part), -1], np.int8)
            if not ((column >= -1) & (column < len(places) - 1)).all():
                raise damaged_error(name)
            labels.append(places[column])
        features, rests = (
            schema.features(stored, key, name, len(labels[0])) for key in ("features", "rests")
        )
        return cls(features, rests, np.column_stack(labels))
