"""What the camera is asking of the room. The window stages it, and phones repeat it."""

from dataclasses import dataclass
from enum import auto

from facetop.games.base import Term


class Beat(Term):
    # A name is called, and its owner opens their mouth wide.
    ROLL_CALL = auto()
    # Players come into the picture, and relax.
    GATHER = auto()
    COUNTDOWN = auto()
    POSE = auto()
    # Top Face's referee has asked for the grimace again.
    RETAKE = auto()
    REVEAL = auto()
    FINALE = auto()


@dataclass(frozen=True)
class Cue:
    beat: Beat
    # Who is wanted in front of the camera.
    seats: tuple[int, ...] = ()
