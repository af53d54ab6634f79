"""What one player has taught the judge. It keeps labelled faces, not weights, so it suits any base model."""

from dataclasses import dataclass, field

import numpy as np

from facetop.deck import PARTS, REST, Card, Recipe
from facetop.files import damaged_error
from facetop.i18n import tr
from facetop.judge import arrays
from facetop.judge.adapt import adapt
from facetop.judge.model import PART_SLICES, Model
from facetop.judge.priors import FORGIVEN_WEIGHT, labels_of, recipe_embedding
from facetop.judge.rest import RestingFace
from facetop.judge.samples import Samples
from facetop.judge.scene import Seen

_KIND, _VERSION = "facetop personal model", 2
_KEPT = 600  # faces; past this the oldest feedback goes, while the lesson stays


@dataclass(frozen=True, eq=False)
class PersonalModel:
    """One player's labelled faces, and the model that results from fine-tuning on them."""

    samples: Samples = field(default_factory=lambda: Samples.join([]))
    taught: int = 0  # how many of the samples come from the guided lesson; feedback follows them
    _fitted: dict[Model, Model] = field(default_factory=dict, init=False, repr=False)

    def model(self, base: Model) -> Model:
        """`base`, fine-tuned on this player's faces.

        The first call fits it, which takes too long for a frame.
        """
        if (model := self.fitted(base)) is None:
            model = adapt(base, self.samples)
            self._fitted.clear()
            self._fitted[base] = model
        return model

    def fitted(self, base: Model) -> Model | None:
        """`base` fine-tuned on this player's faces, if that is already cached; otherwise None. Never fits.

        With no labelled faces, it is `base` itself.
        """
        return self._fitted.get(base) if len(self.samples) else base

    def feedback(self, seen: Seen, resting: RestingFace | None, card: Card, made: bool) -> "PersonalModel":
        """A copy with one more labelled face: `seen`, which did or did not make `card`, as `made` says.

        "That was right" on a match and "That was wrong" on a miss both mean made=True.
        """
        labels = labels_of(card.recipe) if made else _not_made(card.recipe, seen.verdict.part_probs)
        new = Samples.of([seen.features], resting.features if resting else None, labels)
        room = max(_KEPT - self.taught - 1, 1)
        return PersonalModel(
            Samples.join([self.samples[: self.taught], self.samples[self.taught :][-room:], new]), self.taught
        )

    def to_bytes(self) -> bytes:
        """Serialise the labelled faces."""
        return arrays.pack(_KIND, _VERSION, {**self.samples.to_arrays(), "taught": np.array(self.taught)})

    @classmethod
    def from_bytes(cls, data: bytes) -> "PersonalModel":
        """Read what `to_bytes` made. Raises FacetopError if it is damaged or newer."""
        name = tr("The stored personal model")
        stored = arrays.unpack(data, _KIND, _VERSION, name)
        samples = Samples.from_arrays(stored, name)
        if not arrays.has_array(stored, "taught", "i") or not 0 <= stored["taught"] <= len(samples):
            raise damaged_error(name)
        return cls(samples, int(stored["taught"]))


def _not_made(recipe: Recipe, part_probs: np.ndarray) -> list[int]:
    """We are not told which part was wrong, so we blame the least certain, and take its next best value."""
    passes = recipe_embedding(recipe) >= FORGIVEN_WEIGHT
    doubts = {
        part: part_probs[PART_SLICES[part]] * ~passes[PART_SLICES[part]]
        for part in recipe.moved() or REST.parts()
    }
    blamed = max(doubts, key=lambda part: doubts[part].sum())
    return [int(doubts[part].argmax()) if part == blamed else -1 for part in PARTS]
