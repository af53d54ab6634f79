"""What each player has chosen for their own practice."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

HOLD_TIMES_S = (0.5, 1.0, 2.0, 3.0)
# For a daily goal or limit. 0 is none.
DAILY_MINUTES = (0, 5, 10, 15, 20, 30, 45, 60)


class Strictness(StrEnum):
    """How sure the judge must be before a grimace counts in practice."""

    GENTLE = "gentle"
    NORMAL = "normal"
    STRICT = "strict"


@dataclass(frozen=True)
class Preferences:
    """One player's settings for practice."""

    strictness: Strictness = Strictness.NORMAL
    hold_s: float = 1.0
    # Whether the coach speaks its hints and results.
    voice: bool = True
    # The player's consent to store measurements of their face. `learn` gives it too.
    remember_face: bool = False
    # Whether wins may improve the personal model. A correction always may.
    learn: bool = False
    # The hat that is worn on camera; empty for none.
    hat: str = ""
    # A child's consent, goal and limit are a grown-up's to give.
    child: bool = False
    goal_minutes: int = 0
    limit_minutes: int = 0

    def to_json(self) -> str:
        """The settings as the JSON text that is stored."""
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: Any) -> "Preferences":
        """Read stored settings. It never fails: a missing or invalid value gets its default."""
        try:
            stored = dict(json.loads(text))
        except (ValueError, TypeError, RecursionError):
            return cls()
        chosen = {
            key: stored[key]
            for key in ("voice", "remember_face", "learn", "child")
            if type(stored.get(key)) is bool
        }
        if stored.get("strictness") in list(Strictness):
            chosen["strictness"] = Strictness(stored["strictness"])
        if stored.get("hold_s") in HOLD_TIMES_S:
            chosen["hold_s"] = float(stored["hold_s"])
        chosen |= {
            key: int(stored[key])
            for key in ("goal_minutes", "limit_minutes")
            if stored.get(key) in DAILY_MINUTES
        }
        if isinstance(hat := stored.get("hat"), str) and hat.isascii():
            chosen["hat"] = hat
        return cls(**chosen)
