"""More grimaces from those at hand, by scaling and mixing their movements away from rest."""

from typing import NamedTuple

import numpy as np

from facetop.deck import PARTS
from facetop.judge.samples import Samples


class Variation(NamedTuple):
    """One way to augment the faces of a part value: scale their movement, and perhaps mix in another."""

    part: str
    value: str
    strength: tuple[float, float]  # the range that the movement is multiplied by
    share: float = 1.0  # of the faces that show the value
    mixed_with: str | None = None  # another value of the part, whose movement is added
    mixed_strength: tuple[float, float] = (0.0, 0.0)
    into_rest: bool = False  # whether that movement is added to the resting face instead


def varied(samples: Samples, how: Variation, rng: np.random.Generator) -> Samples:
    """Make new faces from `samples` by one variation. They are labelled for the varied part only."""
    column = list(PARTS).index(how.part)

    def showing(value: str) -> np.ndarray:
        return np.flatnonzero(samples.labels[:, column] == PARTS[how.part].index(value))

    def movement(faces: Samples, strength: tuple[float, float]) -> np.ndarray:
        times = rng.uniform(*strength, (len(faces), 1)).astype(np.float32)
        return times * (faces.features.astype(np.float32) - faces.rests)

    rows = showing(how.value)
    faces = samples[rows[rng.random(len(rows)) < how.share]]
    features, rests = faces.rests + movement(faces, how.strength), faces.rests.astype(np.float32)
    if how.mixed_with:
        mixed = rests if how.into_rest else features
        mixed += movement(samples[rng.choice(showing(how.mixed_with), len(faces))], how.mixed_strength)
    labels = np.where(np.arange(len(PARTS)) == column, faces.labels, -1)
    return Samples(features, rests, labels.astype(np.int8))
