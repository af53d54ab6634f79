"""From a face to a verdict."""

from dataclasses import replace

import numpy as np

from facetop.deck import Deck, standard_deck
from facetop.judge.config import DEFAULT_CONFIG, JudgeConfig
from facetop.judge.encoders import ENCODER_SPANS, encode, has_encoders
from facetop.judge.geometry import Geometry
from facetop.judge.model import Model, shipped_model
from facetop.judge.movement import Movement
from facetop.judge.occlusion import shipped_occlusion_detector
from facetop.judge.rest import RestingFace
from facetop.judge.verdict import CardSpace, Verdict
from facetop.judge.visibility import CLEAR, Visibility, visibility_of
from facetop.vision import Face


class Judge:
    """Tells which card a face shows.

    Args:
        deck: The cards to choose among. By default, the standard deck.
        model: By default, the one that ships with facetop.
        config: The thresholds.
    """

    def __init__(
        self, deck: Deck | None = None, model: Model | None = None, config: JudgeConfig = DEFAULT_CONFIG
    ) -> None:
        self.deck = deck or standard_deck()
        self.model = model or shipped_model()
        self.config = config
        self._space = CardSpace(
            self.deck, config if self.model.calibrated else replace(config, rest_discount=0)
        )

    def judge(self, face: Face, resting: RestingFace | None = None) -> Verdict:
        """Judge one face on its own. For a video, a `Watcher` is steadier.

        Args:
            face: A face that a `FaceFinder` found.
            resting: The same person at rest. Without it, faint grimaces are missed.
        """
        geometry = Geometry(face)
        features = encode(face, geometry)
        rest = resting.features if resting else None
        part_probs = self.model.predict_proba(features, rest)
        occlusion_probs = shipped_occlusion_detector().predict_proba(features)
        visibility = visibility_of(face, geometry, occlusion_probs, self.config)
        return self.verdict(part_probs, visibility, self.movement(features, rest))

    def verdict(
        self,
        part_probs: np.ndarray,
        visibility: Visibility = CLEAR,
        movement: Movement | None = None,
    ) -> Verdict:
        """Compare part probabilities with the deck's cards.

        Args:
            part_probs: From `Model.predict_proba`.
            visibility: From `visibility_of`.
            movement: From `movement`. Own cards are matched by it.
        """
        return Verdict(part_probs, self._space, visibility, movement)

    def movement(self, features: np.ndarray, rest: np.ndarray | None) -> Movement | None:
        """The face's `Movement`, by which own cards are matched.

        None if the deck has none, or an encoder is missing.
        """
        if self._space.examples is None or not has_encoders(features, ENCODER_SPANS):
            return None
        rest = rest if rest is not None and has_encoders(rest, ENCODER_SPANS) else None
        return self._space.examples.movement(features, rest)
