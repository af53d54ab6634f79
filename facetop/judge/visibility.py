"""What can be seen of a face: whether its picture will do, and which parts are hidden."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from facetop.judge.config import JudgeConfig
from facetop.judge.geometry import Geometry
from facetop.judge.model import PART_SLICES
from facetop.judge.occlusion import COVERED_BROWS, OCCLUSIONS
from facetop.vision import Face

OUTSIDE, TURNED = "outside", "turned"
# Face Mesh landmarks along each part.
_LANDMARKS = {
    "brows": [70, 63, 105, 66, 107, 336, 296, 334, 293, 300],
    "eyes": [33, 159, 133, 145, 263, 386, 362, 374],
    "mouth": [61, 39, 0, 269, 291, 405, 17, 181],
}


@dataclass(frozen=True)
class Visibility:
    """What keeps a face, or some of its parts, from being judged. Each cause is a key of `hints.TROUBLES`.

    Attributes:
        trouble: What is wrong with the whole picture, if anything.
        hidden: The cause for each part that cannot be seen.
    """

    trouble: str | None = None
    hidden: Mapping[str, str] = field(default_factory=dict)

    @property
    def obstacle(self) -> str | None:
        """What hides a part, and the player should put right. A fringe or a bowed head is no obstacle."""
        return next((cause for cause in self.hidden.values() if cause not in (COVERED_BROWS, TURNED)), None)

    @property
    def brows_covered(self) -> bool:
        """Whether hair or a hat covers the brows."""
        return self.hidden.get("brows") == COVERED_BROWS

    def hiding(self, parts: Iterable[str]) -> str | None:
        """What hides the first of these parts that cannot be seen; None if they all can."""
        return next((self.hidden[part] for part in parts if part in self.hidden), None)

    def masked(self, part_probs: np.ndarray) -> np.ndarray:
        """The probabilities, with every hidden part taken to be at rest."""
        part_probs = part_probs.copy() if self.hidden else part_probs
        for part in self.hidden:
            part_probs[PART_SLICES[part]] = 0
            part_probs[PART_SLICES[part].start] = 1
        return part_probs


CLEAR = Visibility()


def visibility_of(
    face: Face, geometry: Geometry, occlusion_probs: np.ndarray, config: JudgeConfig
) -> Visibility:
    """What can be seen of a face, given the occlusion detector's probabilities."""
    hidden = {}
    if face.off_frame.any():
        hidden = {
            part: OUTSIDE for part, at in _LANDMARKS.items() if face.off_frame[at].mean() >= config.outside
        }
    for place in np.argsort(-occlusion_probs):
        if occlusion_probs[place] >= config.covered:
            hidden.setdefault(OCCLUSIONS[place].removeprefix("covered_"), OCCLUSIONS[place])
    if geometry.pitch > config.most_bowed:
        hidden.setdefault("brows", TURNED)
    if "eyes" in hidden:  # what covers an eye covers its brow, or shades it
        hidden["brows"] = hidden["eyes"]
    return Visibility(_picture_trouble(face, geometry, config), hidden)


def _picture_trouble(face: Face, geometry: Geometry, config: JudgeConfig) -> str | None:
    if face.light < config.darkest:
        return "dark"
    if face.box_xywh[2] < config.smallest_px:
        return "far"
    if abs(geometry.yaw) > config.most_turned[0] or abs(geometry.pitch) > config.most_turned[1]:
        return TURNED
    return None
