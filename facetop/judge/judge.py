"""From a face to a verdict."""

import numpy as np

from facetop.deck import Deck, standard_deck
from facetop.judge.features import PITCH, YAW, measure
from facetop.judge.model import Model, shipped_model
from facetop.judge.rest import RestingFace
from facetop.judge.verdict import CardSpace, Verdict
from facetop.vision import Face

# Past these limits the model has seen nothing like the picture, so it asks for a better one.
_DARKEST = 18  # of 255, on the lit side of the face
_MOST_TURNED = 0.55  # sine of the angle: 33 degrees
_SMALLEST_PX = 40


def trouble_with(face: Face, features: np.ndarray) -> str | None:
    if face.light < _DARKEST:
        return "dark"
    if face.box_xywh[2] < _SMALLEST_PX:
        return "far"
    return "turned" if max(abs(features[YAW]), abs(features[PITCH])) > _MOST_TURNED else None


class Judge:
    def __init__(self, deck: Deck | None = None, model: Model | None = None) -> None:
        self.deck = deck or standard_deck()
        self.model = model or shipped_model()
        self._space = CardSpace(self.deck)

    def judge(self, face: Face, resting: RestingFace | None = None) -> Verdict:
        """Judge one face on its own. For a video, a Watcher is steadier."""
        features = measure(face)
        embedding = self.model.embed(features, resting.features if resting else None)
        return self.verdict(embedding, trouble_with(face, features))

    def verdict(self, embedding: np.ndarray, trouble: str | None = None) -> Verdict:
        return Verdict(embedding, self._space, trouble)
