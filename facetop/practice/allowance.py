"""A player's time at the camera today, against the goal and the limit that a grown-up has set."""

from datetime import date

from facetop.errors import FacetopError
from facetop.i18n import tr, trn
from facetop.profiles import Profile

# Time is stored in slices of this length, which is the most that a crash loses.
_SLICE_S = 20.0


def minutes_today(profile: Profile) -> int:
    """The whole minutes that a player has played today."""
    return int(profile.play_time_s().get(date.today(), 0) // 60)


def time_is_up(profile: Profile) -> bool:
    """Whether a player has reached their daily limit."""
    return 0 < profile.preferences.limit_minutes <= minutes_today(profile)


def time_is_up_text() -> str:
    """What a player who has reached their limit is told."""
    return tr("That’s enough for today: your face needs a rest. See you tomorrow!")


def goal_text(profile: Profile) -> str:
    """How far a player is toward their daily goal; empty if they have none."""
    goal, minutes = profile.preferences.goal_minutes, minutes_today(profile)
    if not goal:
        return ""
    if minutes >= goal:
        return tr("You have reached today’s goal!")
    return trn("{n} more minute to today’s goal.", "{n} more minutes to today’s goal.", goal - minutes)


class PlayTimer:
    """Counts the time that a player spends in front of the camera, and stores it.

    Attributes:
        is_up: Whether they had reached their limit when the time was last stored.
    """

    def __init__(self, profile: Profile) -> None:
        self._profile, self._unsaved_s, self._next_save_s = profile, 0.0, _SLICE_S
        self.is_up = False

    def count(self, step_s: float) -> None:
        """Add one frame's time."""
        self._unsaved_s += step_s
        if self._unsaved_s >= self._next_save_s:
            self.save()

    def save(self) -> None:
        """Store what has been counted. On a full disk it waits for the next try; results report that."""
        try:
            if self._unsaved_s:
                self._profile.add_play_time(date.today(), self._unsaved_s)
            self._unsaved_s, self.is_up = 0.0, time_is_up(self._profile)
        except FacetopError:
            pass
        self._next_save_s = self._unsaved_s + _SLICE_S
