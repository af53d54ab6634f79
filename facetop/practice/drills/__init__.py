"""Drills for actors: control of one side, of strength, of one part, and of timing. Each is scored."""

from facetop.practice.drills.beat import BeatDrill
from facetop.practice.drills.drill import Drill, ReplayFrame, Step
from facetop.practice.drills.held import OnePartDrill, SidesDrill, StrengthDrill

DRILLS: tuple[type[Drill], ...] = (SidesDrill, StrengthDrill, OnePartDrill, BeatDrill)

__all__ = [
    "DRILLS",
    "BeatDrill",
    "Drill",
    "OnePartDrill",
    "ReplayFrame",
    "SidesDrill",
    "Step",
    "StrengthDrill",
]
