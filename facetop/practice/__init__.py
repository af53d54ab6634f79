"""Solo play: the course and the games."""

from facetop.practice.attempt import CLOSE_SCORE, Attempt, Shot
from facetop.practice.course import Lesson, lessons
from facetop.practice.mirror import Mirror
from facetop.practice.modes import COURSE, MEMORY, PRACTICE, ROUTINE, RUSH, SINGLE, Mode
from facetop.practice.seat import Seat
from facetop.practice.session import Phase, Session
from facetop.practice.spot import SpotIt

__all__ = [
    "CLOSE_SCORE",
    "COURSE",
    "MEMORY",
    "PRACTICE",
    "ROUTINE",
    "RUSH",
    "SINGLE",
    "Attempt",
    "Lesson",
    "Mirror",
    "Mode",
    "Phase",
    "Seat",
    "Session",
    "Shot",
    "SpotIt",
    "lessons",
]
