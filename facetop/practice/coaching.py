"""What every activity in front of the camera has in common: a line to show and say, and events to mark."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import NamedTuple

from facetop.deck import Recipe
from facetop.judge import Scene
from facetop.practice.player_session import PlayerSession

# A voice takes about this long over a line.
_BREATH_S, _S_A_LETTER = 0.4, 0.065


class Mood(Enum):
    PLAIN = auto()
    GOOD = auto()
    NEWS = auto()


class Saying(NamedTuple):
    """What the coach has to say just now."""

    text: str
    mood: Mood = Mood.PLAIN
    # Whether it may cut the voice short.
    urgent: bool = False
    # What the voice says, where that is not `text`.
    spoken: str | None = None


class Event(Enum):
    """A moment that deserves a sound, and perhaps some motion."""

    TICK = auto()
    GO = auto()
    PART = auto()
    WON = auto()
    MISSED = auto()


def time_to_say(text: str) -> float:
    """Seconds."""
    return _BREATH_S + _S_A_LETTER * len(text)


class Speaker:
    """Says each new line once, and lets the last one finish first."""

    def __init__(self) -> None:
        self._said, self._busy_until_s = "", 0.0

    def update(self, line: Saying, now_s: float) -> str | None:
        """Returns the words to speak now, if any."""
        words = line.text if line.spoken is None else line.spoken
        if not words or words == self._said or (now_s < self._busy_until_s and not line.urgent):
            return None
        self._said, self._busy_until_s = words, now_s + time_to_say(words)
        return words


class Activity(ABC):
    """Something that one player does in front of the camera.

    Attributes:
        events: What has happened since the screen last emptied this list.
    """

    def __init__(self, player_session: PlayerSession) -> None:
        self.player_session = player_session
        self.events: list[Event] = []

    @abstractmethod
    def see(self, scene: Scene) -> None:
        """Take the next frame."""

    @property
    @abstractmethod
    def line(self) -> Saying:
        """What to show and say, in the present language."""

    @property
    @abstractmethod
    def asked(self) -> Recipe | None:
        """The face that the player should be making, or None if any will do."""

    @property
    def tone(self) -> float | None:
        """The pitch of the hum, from 0 to 1, or None for silence."""
        return None
