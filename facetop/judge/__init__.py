"""From a face to a verdict: features, resting face, model, matching, holding and hints."""

from facetop.judge.geometry import Geometry
from facetop.judge.hints import SteadyHint, hint_for
from facetop.judge.hold import HOLD_S, Hold
from facetop.judge.judge import Judge
from facetop.judge.model import Model
from facetop.judge.personal import PersonalModel
from facetop.judge.rest import RestingFace
from facetop.judge.scene import Scene, Seen
from facetop.judge.verdict import Target, Verdict
from facetop.judge.watcher import Players, Watcher

__all__ = [
    "HOLD_S",
    "Geometry",
    "Hold",
    "Judge",
    "Model",
    "PersonalModel",
    "Players",
    "RestingFace",
    "Scene",
    "Seen",
    "SteadyHint",
    "Target",
    "Verdict",
    "Watcher",
    "hint_for",
]
