"""Drills for actors: control of one side, of strength, of one part, and of timing. Each gives a figure."""

from facetop.practice.drills.beat import Beat
from facetop.practice.drills.drill import Drill, Step, Still
from facetop.practice.drills.held import OnePart, Sides, Strength

DRILLS: tuple[type[Drill], ...] = (Sides, Strength, OnePart, Beat)

__all__ = ["DRILLS", "Beat", "Drill", "OnePart", "Sides", "Step", "Still", "Strength"]
