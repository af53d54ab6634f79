"""What every kind of round is given, and what it must answer."""

import random
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from facetop.deck import Card
from facetop.judge import Scene, Seen
from facetop.party.cue import Phrase
from facetop.party.highlights import Picture
from facetop.party.results import Result


class Plan(NamedTuple):
    """What a round is made from.

    Attributes:
        card: The round's own card, which gets harder as the game goes on.
        cards: All the game's cards, from easy to hard.
        names: The players' names, by seat.
        contestants: The seats that can win.
        leader: The seat that leads, in a kind of round that has one.
        dice: Seeded, so that a round that starts again is the same round.
    """

    card: Card
    cards: Sequence[Card]
    names: Sequence[str]
    contestants: Sequence[int]
    leader: int | None
    dice: random.Random


class Status(NamedTuple):
    """What a player's tile shows during a round.

    Attributes:
        meter: How well they are doing now, from 0 to 1.
        marks: For each step that is decided, whether they got it right.
        out: Whether their round is over.
    """

    meter: float = 0.0
    marks: tuple[bool, ...] = ()
    out: bool = False


class ShowdownRound:
    """The base class of a round. `start` begins each heat of it, and `watch` then takes frames until `done`.

    Attributes:
        seats: The contestants of this heat.
        elapsed_s: For how long the present step has run.
        step: How many times the words have changed in this heat. Each change is spoken.
        sound: The sound effect of the present step.
        costumes: The card whose costume each seat has won in this round.
    """

    TITLE: ClassVar[Phrase]
    # The id of the standard card that stands for the round, while it shows no other.
    EMBLEM: ClassVar[str]
    MUSIC: ClassVar[str] = "round"
    # How long the countdown shows `preview` before its numbers.
    LOOK_S: ClassVar[float] = 0.0

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.seats: Sequence[int] = ()
        self.costumes: dict[int, str] = {}
        self.elapsed_s, self.step, self.sound, self.done = 0.0, 0, "go", False

    @property
    def rule(self) -> Phrase:
        """The round, in one spoken line."""
        raise NotImplementedError

    @property
    def preview(self) -> Card | None:
        """The card that the countdown shows, if any."""
        return None

    @property
    def shown(self) -> Card | Picture | None:
        """What the players are to copy now."""
        return None

    @property
    def words(self) -> tuple[Phrase, Phrase]:
        """The headline and the detail of the present step."""
        raise NotImplementedError

    @property
    def time_left(self) -> float:
        """The share of the present step that is left, from 1 to 0."""
        raise NotImplementedError

    @property
    def acting(self) -> Sequence[int]:
        """The seats that have something to do now."""
        return self.seats

    def wanted(self, seat: int) -> str | None:
        """The id of the card that a perfect player in that seat would pull now; None for a straight face."""
        return None

    def status(self, seat: int) -> Status:
        """How that contestant is doing."""
        raise NotImplementedError

    def start(self, seats: Sequence[int]) -> None:
        """Begin a heat of these contestants."""
        self.seats = seats
        self.elapsed_s, self.step, self.sound, self.done = 0.0, 0, "go", False

    def watch(self, scene: Scene, faces: Mapping[int, Seen], step_s: float) -> None:
        """Take one frame, with the players' faces by seat."""
        raise NotImplementedError

    def results(self) -> dict[int, Result]:
        """The heat's results, for those whom the camera saw."""
        raise NotImplementedError

    def leader_result(self, results: Mapping[int, Result]) -> Result | None:
        """The leader's result, given those of all the heats; None if there is no leader."""
        return None

    def _next_step(self, sound: str) -> None:
        self.step, self.sound = self.step + 1, sound


def count_label(count: int, most: int) -> Phrase:
    """A result such as "2 of 3"."""
    return Phrase("{count} of {most}", count=count, most=most)


def likeness_label(likeness: int) -> Phrase:
    """A result such as "87%"."""
    return Phrase("{score}%", score=likeness)
