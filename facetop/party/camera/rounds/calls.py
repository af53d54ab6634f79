"""The base of the rounds that call cards one after another."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import ClassVar, NamedTuple

from facetop.deck import Card
from facetop.games.base import shuffled
from facetop.judge import HOLD_S, Scene, Seen
from facetop.party.camera.pose import BestHold
from facetop.party.camera.rounds.base import Plan, ShowdownRound, Status
from facetop.party.cue import Phrase, verbatim
from facetop.party.highlights import Picture, Snapshot
from facetop.party.results import Feat, Result

_EASY_CARDS = 8


class Call(NamedTuple):
    """One card that is asked for, and the time that it gets. A `trap` is not to be pulled."""

    card: Card
    length_s: float
    trap: bool = False


class Attempt(NamedTuple):
    """One player's go at a call: their best score, and how soon they made the card; None if they did not."""

    call: Call
    score: int
    made_s: float | None

    @property
    def right(self) -> bool:
        """Whether they made the card, or kept off a trap."""
        return (self.made_s is None) == self.call.trap

    @property
    def speed(self) -> float:
        """The share of the call's time that was left when they made the card; 0 if they did not."""
        return 0.0 if self.made_s is None else max(1 - self.made_s / self.call.length_s, 0)


def easy_cards(plan: Plan, count: int) -> list[Card]:
    """Cards that are quick to pull, no two running alike.

    Where the deck allows, none is a smile, which people show anyway, or has shut eyes, which miss the next.
    """
    fit = [
        one for one in plan.cards if one.recipe.mouth not in ("smile", "grin") and one.recipe.eyes != "shut"
    ]
    # With one card for each mouth, no face passes for two of them.
    distinct = list({one.recipe.mouth: one for one in reversed(fit[:_EASY_CARDS])}.values())
    return list(
        islice(cycle(shuffled(distinct if len(distinct) > 1 else plan.cards[:_EASY_CARDS], plan.dice)), count)
    )


class CallsRound(ShowdownRound):
    """A round in which cards are called in turn. A subclass gives the `calls`, and rates the attempts."""

    # For how long a grimace must be held to be scored.
    HOLD_S: ClassVar[float] = HOLD_S
    calls: Sequence[Call]

    def start(self, seats: Sequence[int]) -> None:
        """Begin a heat of these contestants, with the first call."""
        super().start(seats)
        self.attempts: dict[int, list[Attempt]] = {seat: [] for seat in seats}
        self._snapshots: dict[int, Snapshot] = {}
        self._begin_call(0)

    @property
    def call(self) -> Call:
        """The present call."""
        return self.calls[self._number]

    @property
    def shown(self) -> Card | Picture | None:
        """The present call's card."""
        return self.call.card

    @property
    def words(self) -> tuple[Phrase, Phrase]:
        """The card's name, and the round's rule."""
        return verbatim(self.call.card), self.rule

    @property
    def time_left(self) -> float:
        """The share of the present call that is left."""
        return max(1 - self.elapsed_s / self.call.length_s, 0)

    def wanted(self, seat: int) -> str | None:
        """The present card, unless it is a trap."""
        return None if self.call.trap else self.call.card.id

    def status(self, seat: int) -> Status:
        """That contestant's likeness now, and a mark for each call that is decided."""
        hold, marks = self._holds[seat], [attempt.right for attempt in self.attempts[seat]]
        if hold.made_s is not None and len(marks) == self._number:
            marks.append(not self.call.trap)
        return Status(hold.likeness / 100, tuple(marks))

    def watch(self, scene: Scene, faces: Mapping[int, Seen], step_s: float) -> None:
        """Take one frame, and go on to the next call when this one is over."""
        self.elapsed_s += step_s
        for seat, hold in self._holds.items():
            hold.watch(scene, faces.get(seat), self.elapsed_s)
            if hold.made_s is not None and not self.call.trap:
                self._made(seat)
        if self._call_is_over():
            self._end_call()

    def results(self) -> dict[int, Result]:
        """The heat's results, each with the player's closest grimace."""
        results = {}
        for seat, snapshot in self._snapshots.items():
            rating, label, feat = self._rate(seat)
            results[seat] = Result(rating, label, snapshot.picture, snapshot, feat)
        return results

    def _begin_call(self, number: int) -> None:
        self._number, self.elapsed_s = number, 0.0
        self._holds = {seat: BestHold(self.call.card, self.HOLD_S, self.call.trap) for seat in self.seats}

    def _end_call(self) -> None:
        for seat, hold in self._holds.items():
            self.attempts[seat].append(Attempt(self.call, hold.score, hold.made_s))
            best = self._snapshots.get(seat)
            better = not self.call.trap and (best is None or hold.score > best.likeness)
            if better and (snapshot := hold.snapshot(self.plan.names[seat])):
                self._snapshots[seat] = snapshot
        if self._number + 1 == len(self.calls) or self._is_decided():
            self.done = True
        else:
            self._begin_call(self._number + 1)
            self._next_step("whoosh")

    def _made(self, seat: int) -> None:
        """That contestant has made the present card."""

    def _call_is_over(self) -> bool:
        return self.elapsed_s >= self.call.length_s

    def _is_decided(self) -> bool:
        """Whether the calls that are left can change nothing."""
        return False

    def _rate(self, seat: int) -> tuple[int, Phrase, Feat | None]:
        """That contestant's rating from 0 to 100, its label, and what else there is to say."""
        raise NotImplementedError
