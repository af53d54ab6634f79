"""The household: each player's stored face, choices and history. It loads the judge only to read a face."""

from facetop.profiles.household import MAX_NAME_LETTERS, HighScore, Household
from facetop.profiles.preferences import Preferences, Strictness
from facetop.profiles.profile import Profile, new_guest
from facetop.profiles.progress import PartLevel, Progress, Streak, progress, streak
from facetop.profiles.results import DrillScore, Mastery, Result, Rush
from facetop.profiles.transfer import export_csv, export_profile, profile_export_notice, read_profile

__all__ = [
    "MAX_NAME_LETTERS",
    "DrillScore",
    "HighScore",
    "Household",
    "Mastery",
    "PartLevel",
    "Preferences",
    "Profile",
    "Progress",
    "Result",
    "Rush",
    "Streak",
    "Strictness",
    "export_csv",
    "export_profile",
    "new_guest",
    "profile_export_notice",
    "progress",
    "read_profile",
    "streak",
]
