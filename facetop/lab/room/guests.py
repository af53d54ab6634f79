"""People on the sofa: where they sit, and how each manner answers what the game asks."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import cv2
import numpy as np

from facetop.lab.room.actors import Actor
from facetop.lab.room.sofa import WIDTH, Figure, photograph

_REACTION_S, _LATE_S = 0.5, 1.5
_CHANGE_S = 0.3  # from one face to the next
_ROCK_DEG, _ROCK_HZ = 6.0, 1.3
_WALK_PX_S = 300
# Out of the picture, to the left and the right.
_DOORS_X = (-200, WIDTH + 200)


class Manner(StrEnum):
    """How a simulated party guest behaves before the camera, such as calm, talking or swapping seats."""

    CALM = auto()
    SMILING = auto()  # whenever they pull no grimace
    LAUGHING = auto()  # smiling, with a head that rocks, in a grimace too
    TALKING = auto()
    LATE = auto()  # smiles on for a while after "Go!"
    COPYING = auto()  # answers to other people's names too
    SWAPPING = auto()  # changes places with somebody after each round
    LEAVING = auto()  # misses the second and third rounds, while an onlooker has their place
    WATCHING = auto()  # is no player, and pulls the faces all the same


@dataclass(eq=False)
class Guest:
    """One simulated party guest in a synthetic video: their photos, behaviour and position.

    Attributes:
        place_x: Where they are heading, or sit.
        wish: The face that they mean to pull, or None for their manner's idle one.
        turn_deg: How far their head is turned (right, down), as seen in a mirror.
    """

    actor: Actor
    manner: Manner
    place_x: float
    face_px: float
    y: float
    wish: str | None = None

    def __post_init__(self) -> None:
        self.x = self.home_x = self.place_x
        self.turn_deg = np.zeros(2)
        self._wished_s = 0.0
        self._pulled: str | None = None
        self._picture = self.actor.pictures[self._idle_face(0)]
        self._phase = random.Random(self.actor.name).uniform(0, math.tau)

    @property
    def seated(self) -> bool:
        """Whether the guest is in the picture, and has reached their place."""
        return self.x == self.place_x and self.place_x not in _DOORS_X

    def leave(self) -> None:
        """Start to walk out of the picture."""
        self.place_x = min(_DOORS_X, key=lambda door_x: abs(door_x - self.x))

    def wait_outside(self) -> None:
        """Be out of the picture, until `place_x` is set again."""
        self.leave()
        self.x = self.place_x

    def want(self, face: str | None, time_s: float) -> None:
        """Tell the guest to make the card `face`, or None to idle. It shows after their reaction time."""
        if face != self.wish:
            self.wish, self._wished_s = face, time_s

    def gaping_for_s(self, time_s: float) -> float:
        """For how long they have meant to keep their mouth wide open."""
        return time_s - self._wished_s if self.wish == "gape" else 0.0

    def idle_for_s(self, time_s: float) -> float:
        """For how long they have meant to pull no face."""
        return 0.0 if self.wish else time_s - self._wished_s

    def figure(self, time_s: float, step_s: float) -> Figure:
        """Advance the guest by `step_s` seconds, and return their picture and position for this frame."""
        self.x += float(np.clip(self.place_x - self.x, -_WALK_PX_S * step_s, _WALK_PX_S * step_s))
        if abs(self.x - self.place_x) < 1:
            self.x = self.place_x
        if time_s - self._wished_s >= (_LATE_S if self.manner is Manner.LATE and self.wish else _REACTION_S):
            self._pulled = self.wish
        goal = self.actor.pictures[self._pulled or self._idle_face(time_s)]
        share = min(2.5 * step_s / _CHANGE_S / 2, 1)
        self._picture = cv2.addWeighted(goal, share, self._picture, 1 - share, 0)
        sway = math.sin(0.7 * time_s + self._phase)
        rock = math.sin(math.tau * _ROCK_HZ * time_s + self._phase) if self.manner is Manner.LAUGHING else 0
        roll_deg = sway + _ROCK_DEG * rock
        return Figure(
            self.actor.turned(self._picture, self.turn_deg) if self.turn_deg.any() else self._picture,
            self.x + 3 * sway,
            self.y + 0.03 * self.face_px * rock,
            self.face_px,
            roll_deg,
        )

    def _idle_face(self, time_s: float) -> str:
        if self.manner in (Manner.SMILING, Manner.LAUGHING, Manner.LATE):
            return "grin"
        return "talk" if self.manner is Manner.TALKING and math.sin(17 * time_s) > -0.3 else "rest"


class Room:
    """A synthetic webcam view of simulated guests side by side, with faces 60 to 110 px wide.

    Onlookers, whose manner is WATCHING, sit among the players.
    """

    def __init__(self, actors: Sequence[Actor], manners: Sequence[Manner], seed: int = 0) -> None:
        lot = random.Random(seed)
        places = [WIDTH * (n + 0.5) / len(manners) for n in range(len(manners))]
        lot.shuffle(places)
        self.guests = [
            Guest(actor, manner, place_x, lot.uniform(60, 110), lot.uniform(280, 380))
            for actor, manner, place_x in zip(actors, manners, places, strict=False)
        ]
        self.players = [guest for guest in self.guests if guest.manner is not Manner.WATCHING]
        self.onlookers = [guest for guest in self.guests if guest.manner is Manner.WATCHING]
        self._figures: dict[float, list[Figure]] = {}
        self._last_s = 0.0

    def frame(self, time_s: float) -> np.ndarray:
        """Advance the guests to `time_s`, which must be later than the last, and render the BGR frame."""
        step_s, self._last_s = time_s - self._last_s, time_s
        figures = [guest.figure(time_s, step_s) for guest in self.guests]
        self._figures[time_s] = [figure._replace(picture_bgr=np.zeros(0)) for figure in figures]
        return photograph(figures, len(self._figures))

    def guest_at(self, time_s: float, box_xywh: tuple[int, int, int, int]) -> Guest:
        """Whose face was in that box, in the frame of that time."""
        x, _, width, _ = box_xywh
        distances = [abs(figure.x - x - width / 2) for figure in self._figures[time_s]]
        return self.guests[distances.index(min(distances))]

    def after_round(self, number: int) -> None:
        """Move the guests whose manner is to change places, leave or come back after that round."""
        for guest, other in zip(self.players, [*self.players[1:], self.players[0]], strict=True):
            if guest.manner is Manner.SWAPPING and other.manner is not Manner.LEAVING:
                guest.place_x, other.place_x = other.place_x, guest.place_x
            elif guest.manner is Manner.LEAVING and number == 1:
                guest.leave()
                for onlooker in self.onlookers[:1]:
                    onlooker.place_x = guest.home_x
            elif guest.manner is Manner.LEAVING and number == 3:
                for one in (guest, *self.onlookers[:1]):
                    one.place_x = one.home_x
