"""What a stored file's numbers mean: the encoders that made its features, and the part values it knows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from facetop.deck.recipe import FIRST_VALUES, VALUES, check_values, places_of
from facetop.files import damaged_error, unknown_id_error
from facetop.judge import arrays
from facetop.judge.encoders import ENCODER_SPANS, FEATURE_COUNT, FIRST_ENCODER, columns_of, has_encoders


@dataclass(frozen=True)
class FeatureSchema:
    """The encoders and part values that a stored file was written with, and how they map to today's."""

    encoders: tuple[str, ...] = tuple(ENCODER_SPANS)
    values: tuple[str, ...] = VALUES

    @classmethod
    def of(cls, *features: np.ndarray) -> "FeatureSchema":
        """The schema for storing these features. It leaves out the encoders that none of them has."""
        held = tuple(id for id in ENCODER_SPANS if any(has_encoders(rows, [id]).any() for rows in features))
        return cls(held or (FIRST_ENCODER,))

    @classmethod
    def read(cls, stored: Mapping[str, np.ndarray], name: object) -> "FeatureSchema":
        """Read the schema from a file's arrays.

        Raises FacetopError if the file is damaged, or names what only a newer facetop knows.
        """
        if "encoders" not in stored and "values" not in stored:
            return cls((FIRST_ENCODER,), FIRST_VALUES)
        if not all(arrays.has_array(stored, key, "U", None) for key in ("encoders", "values")):
            raise damaged_error(name)
        return cls.checked(stored["encoders"].tolist(), stored["values"].tolist(), name)

    @classmethod
    def checked(cls, encoders: list[str], values: list[str], name: object) -> "FeatureSchema":
        """A schema from lists that the file `name` holds. Raises FacetopError for unknown or repeated ids."""
        if not 0 < len(encoders) == len(set(encoders)):
            raise damaged_error(name)
        if unknown := [id for id in encoders if id not in ENCODER_SPANS]:
            raise unknown_id_error(name, unknown[0])
        return cls(tuple(encoders), check_values(values, name))

    def to_arrays(self) -> dict[str, np.ndarray]:
        """The arrays that store this schema in a file."""
        return {"encoders": np.array(self.encoders), "values": np.array(self.values)}

    @cached_property
    def columns(self) -> np.ndarray:
        """For each of the file's features, its place among today's."""
        return columns_of(self.encoders)

    def places(self, part: str) -> list[int]:
        """For each of the file's values of a part, its place among today's values of that part."""
        return places_of(self.values, part)

    def features(self, stored: Mapping[str, np.ndarray], key: str, name: object, *rows: int) -> np.ndarray:
        """Read an array of features from a file, and lay its columns out as today's.

        Args:
            stored: The file's arrays.
            key: The array to read.
            name: What messages call the file.
            rows: How many faces it must hold; nothing for a single face.
        """
        if not arrays.has_array(stored, key, "f", *rows, len(self.columns)):
            raise damaged_error(name)
        features = np.zeros((*rows, FEATURE_COUNT), stored[key].dtype.newbyteorder("="))
        features[..., self.columns] = stored[key]
        return features
