"""The base class of practice activities, with the lines and events that they give the screen."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import NamedTuple

from facetop.deck import Recipe
from facetop.judge import Scene
from facetop.practice.player_session import PlayerSession

# A voice takes about this long over a line.
_BREATH_S, _S_A_LETTER = 0.4, 0.065


class Mood(Enum):
    """How a coach's line is styled: as an instruction, as praise, as a miss, or as an announcement."""

    PLAIN = auto()
    GOOD = auto()
    BAD = auto()
    NEWS = auto()


class CoachLine(NamedTuple):
    """One line of the coach's, to show and to speak."""

    text: str
    mood: Mood = Mood.PLAIN
    # Whether it may cut the voice short.
    urgent: bool = False
    # What the voice says, where that is not `text`.
    spoken: str | None = None


class Event(Enum):
    """Something that happened in an activity, for which the screen plays a sound or an animation."""

    TICK = auto()
    GO = auto()
    PART = auto()
    WON = auto()
    MISSED = auto()


def sentences(*parts: str) -> str:
    """Join the non-empty parts as sentences, adding full stops so that a voice pauses between them."""
    return " ".join(part if part[-1] in ".!?…»”" else f"{part}." for part in parts if part)


def speech_duration_s(text: str) -> float:
    """An estimate of the seconds that the voice needs to speak a text."""
    return _BREATH_S + _S_A_LETTER * len(text)


class SpeechScheduler:
    """A scheduler of the coach's speech: each line is said once, after the one before unless it is urgent."""

    def __init__(self) -> None:
        self._said, self._busy_until_s = "", 0.0

    def update(self, line: CoachLine, now_s: float) -> str | None:
        """The words to speak now, given the line on screen; None to stay silent."""
        words = line.text if line.spoken is None else line.spoken
        if not words or words == self._said or (now_s < self._busy_until_s and not line.urgent):
            return None
        self._said, self._busy_until_s = words, now_s + speech_duration_s(words)
        return words


class Activity(ABC):
    """The base class of what one player does in front of the camera: a game, a drill or the warm-up.

    Attributes:
        events: What has happened since the screen last emptied this list.
    """

    def __init__(self, player_session: PlayerSession) -> None:
        self.player_session = player_session
        self.events: list[Event] = []

    @abstractmethod
    def see(self, scene: Scene) -> None:
        """Advance the activity by one judged frame."""

    @property
    @abstractmethod
    def line(self) -> CoachLine:
        """The coach's line to show and speak now, in the present language."""

    @property
    @abstractmethod
    def asked(self) -> Recipe | None:
        """The face that the player should be making, or None if any will do."""

    @property
    def tone(self) -> float | None:
        """The pitch of the feedback tone to play now, from 0 to 1, or None for silence."""
        return None
