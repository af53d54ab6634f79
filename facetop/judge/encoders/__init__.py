"""Encoders turn a face into numbers. A face's **features** are all encoders' numbers, end to end.

Users' files hold such numbers and no picture, so a released encoder never changes: a better one gets a new
id. Where an older file lacks an encoder, its stretch of the features is all zeros.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from facetop.judge.encoders import mesh, patches
from facetop.judge.geometry import Geometry
from facetop.vision import Face


class Encoder(NamedTuple):
    """A feature extractor: its id in stored files, how many numbers it gives, and its function."""

    id: str
    size: int
    encode: Callable[[Face, Geometry], np.ndarray]


FIRST_ENCODER = "patches"  # that of a file which names none
ENCODERS = (Encoder(FIRST_ENCODER, patches.SIZE, patches.encode), Encoder("mesh", mesh.SIZE, mesh.encode))
FEATURE_COUNT = sum(encoder.size for encoder in ENCODERS)
_ENDS = np.cumsum([encoder.size for encoder in ENCODERS]).tolist()
ENCODER_SPANS = {one.id: slice(end - one.size, end) for one, end in zip(ENCODERS, _ENDS, strict=True)}


def encode(face: Face, geometry: Geometry | None = None) -> np.ndarray:
    """A face's features, (FEATURE_COUNT,): every encoder's numbers, end to end."""
    geometry = geometry or Geometry(face)
    return np.concatenate([encoder.encode(face, geometry) for encoder in ENCODERS], dtype=np.float32)


def columns_of(encoders: Iterable[str]) -> np.ndarray:
    """The indices of these encoders' numbers in a vector of features."""
    return np.concatenate([np.arange(FEATURE_COUNT)[ENCODER_SPANS[id]] for id in encoders])


def encoders_at(columns: np.ndarray) -> tuple[str, ...]:
    """The encoders that these columns of the features belong to."""
    return tuple(
        id for id, span in ENCODER_SPANS.items() if ((span.start <= columns) & (columns < span.stop)).any()
    )


def has_encoders(features: np.ndarray, encoders: Iterable[str]) -> np.ndarray:
    """Whether a face's features include all these encoders' numbers. One answer for each row."""
    return np.logical_and.reduce([features[..., ENCODER_SPANS[id]].any(axis=-1) for id in encoders])
