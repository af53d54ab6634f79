"""Solo play: profiles, the course, the games and progress."""

from facetop.practice.attempt import CLOSE_SCORE, Attempt, Shot
from facetop.practice.course import Lesson, lessons
from facetop.practice.household import MAX_NAME_LETTERS, HighScore, Household
from facetop.practice.mirror import Mirror
from facetop.practice.modes import COURSE, MEMORY, PRACTICE, ROUTINE, RUSH, SINGLE, Mode
from facetop.practice.profile import Profile, Rush, new_guest
from facetop.practice.progress import PartLevel, progress
from facetop.practice.results import Result
from facetop.practice.seat import Seat
from facetop.practice.session import Phase, Session
from facetop.practice.spot import SpotIt
from facetop.practice.transfer import export_csv, export_profile, read_profile

__all__ = [
    "CLOSE_SCORE",
    "COURSE",
    "MAX_NAME_LETTERS",
    "MEMORY",
    "PRACTICE",
    "ROUTINE",
    "RUSH",
    "SINGLE",
    "Attempt",
    "HighScore",
    "Household",
    "Lesson",
    "Mirror",
    "Mode",
    "PartLevel",
    "Phase",
    "Profile",
    "Result",
    "Rush",
    "Seat",
    "Session",
    "Shot",
    "SpotIt",
    "export_csv",
    "export_profile",
    "lessons",
    "new_guest",
    "progress",
    "read_profile",
]
