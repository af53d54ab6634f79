"""What a stored file's numbers mean: the encoders that made its features, and the part values it knows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from facetop.deck.recipe import FIRST_VALUES, VALUES, check_values, places_of
from facetop.files import damaged, unknown_to_us
from facetop.judge import arrays
from facetop.judge.encoders import FIRST_ENCODER, SIZE, SPANS, columns_of, holds


@dataclass(frozen=True)
class Legend:
    encoders: tuple[str, ...] = tuple(SPANS)
    values: tuple[str, ...] = VALUES

    @classmethod
    def of(cls, *features: np.ndarray) -> "Legend":
        """For writing these faces. It leaves out the encoders that none of them has."""
        held = tuple(id for id in SPANS if any(holds(rows, [id]).any() for rows in features))
        return cls(held or (FIRST_ENCODER,))

    @classmethod
    def read(cls, stored: Mapping[str, np.ndarray], name: object) -> "Legend":
        """Raises FacetopError if the file is damaged, or names what only a newer facetop knows."""
        if "encoders" not in stored and "values" not in stored:
            return cls((FIRST_ENCODER,), FIRST_VALUES)
        if not all(arrays.fits(stored, key, "U", None) for key in ("encoders", "values")):
            raise damaged(name)
        return cls.checked(stored["encoders"].tolist(), stored["values"].tolist(), name)

    @classmethod
    def checked(cls, encoders: list[str], values: list[str], name: object) -> "Legend":
        if not 0 < len(encoders) == len(set(encoders)):
            raise damaged(name)
        if unknown := [id for id in encoders if id not in SPANS]:
            raise unknown_to_us(name, unknown[0])
        return cls(tuple(encoders), check_values(values, name))

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {"encoders": np.array(self.encoders), "values": np.array(self.values)}

    @cached_property
    def columns(self) -> np.ndarray:
        """For each of the file's features, its place among today's."""
        return columns_of(self.encoders)

    def places(self, part: str) -> list[int]:
        """For each of the file's values of a part, its place among today's values of that part."""
        return places_of(self.values, part)

    def features(self, stored: Mapping[str, np.ndarray], key: str, name: object, *rows: int) -> np.ndarray:
        """A stored array of features, laid out as today's. `rows` is how many faces it must hold."""
        if not arrays.fits(stored, key, "f", *rows, len(self.columns)):
            raise damaged(name)
        features = np.zeros((*rows, SIZE), stored[key].dtype.newbyteorder("="))
        features[..., self.columns] = stored[key]
        return features
