"""A recording: one person's labelled faces, as numbers. It holds no picture."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from facetop import paths
from facetop.files import damaged_error
from facetop.judge import Seen, arrays
from facetop.judge.encoders import FEATURE_COUNT
from facetop.judge.schema import FeatureSchema

SUFFIX = ".facerec"
_KIND, _VERSION = "facetop recording", 2


@dataclass
class Recording:
    """One person's labelled faces, as features and landmarks: the content of a .facerec file."""

    person: str
    cards: list[str] = field(default_factory=list)  # for each face, a card's id, "rest" or a new label
    features: list[np.ndarray] = field(default_factory=list)
    landmarks: list[np.ndarray] = field(default_factory=list)

    def add(self, card: str, take: list[Seen]) -> None:
        """Add the faces of one recorded grimace, all labelled `card`."""
        self.cards += [card] * len(take)
        self.features += [seen.features for seen in take]
        self.landmarks += [seen.face.crop_landmarks for seen in take]

    def save(self, path: Path) -> None:
        """Write the recording, whole or not at all."""
        features = np.array(self.features, np.float16).reshape(-1, FEATURE_COUNT)
        schema = FeatureSchema.of(features)
        stored = {
            **schema.to_arrays(),
            "person": np.array(self.person),
            "cards": np.array(self.cards, str),
            "features": features[:, schema.columns],
            "landmarks": np.array(self.landmarks, np.float16).reshape(-1, 478, 3),
        }
        arrays.save(path, _KIND, _VERSION, stored)

    @classmethod
    def load(cls, path: Path) -> "Recording":
        """Read what `save` wrote. Raises FacetopError if the file is missing, damaged or newer."""
        stored = arrays.unpack(path, _KIND, _VERSION, path)
        if not (arrays.has_array(stored, "person", "U") and arrays.has_array(stored, "cards", "U", None)):
            raise damaged_error(path)
        count = len(stored["cards"])
        if not arrays.has_array(stored, "landmarks", "f", count, 478, 3):
            raise damaged_error(path)
        return cls(
            str(stored["person"]),
            stored["cards"].tolist(),
            list(FeatureSchema.read(stored, path).features(stored, "features", path, count)),
            list(stored["landmarks"]),
        )


class RecordingFile:
    """Saves a recording in progress without overwriting what another `facetop record` wrote there.

    Attributes:
        path: Where the takes go. It becomes a new name if somebody else changes the file.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = self._stamp()

    def save(self, recording: Recording) -> None:
        """Write the recording, under a new name if somebody else has changed the file."""
        if self._stamp() not in (self._known, None):
            self.path = paths.unused(self.path)
        recording.save(self.path)
        self._known = self._stamp()

    def _stamp(self) -> tuple[int, int] | None:
        """The file's time of change and size, or None if there is no file."""
        return (self.path.stat().st_mtime_ns, self.path.stat().st_size) if self.path.exists() else None
