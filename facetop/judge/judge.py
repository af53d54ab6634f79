"""From a face to a verdict."""

import numpy as np

from facetop.deck import PARTS, Deck, standard_deck
from facetop.judge.encoders import ENCODER_SPANS, encode, has_encoders
from facetop.judge.geometry import Geometry
from facetop.judge.model import Model, normalise_by_part, shipped_model
from facetop.judge.movement import Movement, shipped_subspace
from facetop.judge.occlusion import occlusion_trouble, shipped_occlusion_detector
from facetop.judge.rest import RestingFace
from facetop.judge.verdict import CardSpace, Verdict
from facetop.vision import Face

# Past these limits the model has seen nothing like the picture, so it asks for a better one.
_DARKEST = 18  # of 255, on the lit side of the face
_MOST_TURNED = 0.55  # sine of the angle: 33 degrees
_SMALLEST_PX = 40
# Doubt grows from none to its most between these face widths. At 65 px, it cut the resting pictures
# that were given a card from 1 in 10 to 1 in 90.
_SHARP_PX, _BLURRED_PX, _MOST_DOUBT = 110, 60, 3.0
_GRIMACING = np.array(
    [
        part != "head" and value not in (values[0], "wide", "squint")
        for part, values in PARTS.items()
        for value in values
    ],
    np.float32,
)


def picture_trouble(face: Face, geometry: Geometry, hidden: np.ndarray) -> str | None:
    """Why the picture of a face cannot be judged, as a key of `hints.TROUBLES`, or None if it can.

    Args:
        face: Gives the brightness and the size.
        geometry: Gives the head's pose.
        hidden: The occlusion detector's probabilities.
    """
    if face.light < _DARKEST:
        return "dark"
    if face.box_xywh[2] < _SMALLEST_PX:
        return "far"
    return (
        "turned" if max(abs(geometry.yaw), abs(geometry.pitch)) > _MOST_TURNED else occlusion_trouble(hidden)
    )


def discount_small_face(part_probs: np.ndarray, face_px: int) -> np.ndarray:
    """Shift a small face's part probabilities toward rest, since it is read noisily."""
    doubt = min((_SHARP_PX - face_px) / (_SHARP_PX - _BLURRED_PX), 1.0)
    if doubt <= 0:
        return part_probs
    return normalise_by_part(part_probs * np.exp(-_MOST_DOUBT * doubt * _GRIMACING))


class Judge:
    """Tells which card a face shows.

    Args:
        deck: The cards to choose among. By default, the standard deck.
        model: By default, the one that ships with facetop.
    """

    def __init__(self, deck: Deck | None = None, model: Model | None = None) -> None:
        self.deck = deck or standard_deck()
        self.model = model or shipped_model()
        self._space = CardSpace(self.deck)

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
        trouble = picture_trouble(face, geometry, shipped_occlusion_detector().predict_proba(features))
        return self.verdict(
            discount_small_face(part_probs, face.box_xywh[2]),
            trouble,
            geometry.lip_gap,
            self.movement(features, rest),
        )

    def verdict(
        self,
        part_probs: np.ndarray,
        trouble: str | None = None,
        lip_gap: float = 0.0,
        movement: Movement | None = None,
    ) -> Verdict:
        """Compare part probabilities with the deck's cards.

        Args:
            part_probs: From `Model.predict_proba`.
            trouble: From `picture_trouble`.
            lip_gap: From `Geometry`, in widths of the face.
            movement: From `movement`. Own cards are matched by it.
        """
        return Verdict(part_probs, self._space, trouble, lip_gap, movement)

    def movement(self, features: np.ndarray, rest: np.ndarray | None) -> Movement | None:
        """The face's `Movement`, by which own cards are matched.

        None if the deck has none, or an encoder is missing.
        """
        if self._space.examples is None or not has_encoders(features, ENCODER_SPANS):
            return None
        return shipped_subspace().movement(
            features, rest if rest is not None and has_encoders(rest, ENCODER_SPANS) else None
        )
