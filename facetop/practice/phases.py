"""The phases of a solo game of cards."""

from enum import Enum, auto


class Phase(Enum):
    """The phase of a one-player practice game, such as the countdown, play or the review of an attempt."""

    # These three stop every clock, and then give way to the phase that they interrupted.
    PAUSED = auto()
    AWAY = auto()
    REST = auto()
    COUNTDOWN = auto()
    # Between a lesson's guided pass through its cards and its timed one.
    SECOND_PASS = auto()
    PEEK = auto()
    PLAY = auto()
    REVIEW = auto()
    # The player shows their own way of making a card, the judge studies it, and the coach says how that went.
    OWN_WAY = auto()
    STUDY = auto()
    STUDIED = auto()
    OVER = auto()
