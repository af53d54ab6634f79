"""Drills for actors: control of one side, of strength, of one part, and of timing. Each gives a figure."""

from facetop.practice.drills.beat import BeatDrill
from facetop.practice.drills.drill import Drill, Step, Still
from facetop.practice.drills.held import FullAndHalf, OnePart, Sides

DRILLS: tuple[type[Drill], ...] = (Sides, FullAndHalf, OnePart, BeatDrill)

__all__ = ["DRILLS", "BeatDrill", "Drill", "FullAndHalf", "OnePart", "Sides", "Step", "Still"]
