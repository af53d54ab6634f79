"""A room that plays a party game in the real window. The guests go by the words on screen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from facetop.deck import standard_deck
from facetop.games import Move
from facetop.games.showdown import Kind
from facetop.games.topface import Phase, Verb
from facetop.lab.party.shoot import FilmSet
from facetop.lab.party.troupe import NAMES
from facetop.lab.room.guests import Guest, Manner, Room
from facetop.party import Beat, Setup, showdown_setup

FPS = 5
# How long somebody keeps their mouth open for a camera that does not answer, before they try again.
_GAPE_S, _PAUSE_S = 2.5, 1.0


@dataclass(frozen=True)
class Grimace:
    """One simulated player's outcome in one round: their score, and whose face was scored as theirs.

    Attributes:
        posed: Whether the player was on the sofa, and pulled the face.
        taken_from: The guest whose face was rated for that seat, if any was.
    """

    player: Guest
    card: str
    posed: bool
    taken_from: Guest | None
    score: int


class Evening:
    """A simulation of one party game in English, frame by frame, with scripted guests before the camera.

    Attributes:
        longest_ask: The longest time for which the same people were asked the same thing, and those words.
        after_step: Is called after every frame.
    """

    def __init__(self, film_set: FilmSet, room: Room, setup: Setup[Any]) -> None:
        self.film_set, self.room = film_set, room
        self.page = film_set.start(setup)
        self.table = self.page.table
        self.longest_ask = 0.0, ""
        self.after_step: Callable[[], object] = lambda: None
        self._ask: tuple[object, ...] = ()
        self._asked_s = 0.0

    @property
    def beat(self) -> Beat | None:
        """The round's present step; None when the camera asks for nothing."""
        return self.table.cue.beat if self.table.cue else None

    def step(self, card: str | None) -> None:
        """Simulate one frame. Guests whom the game asks to pose make the card whose id is `card`."""
        time_s = self.film_set.time_s + 1 / self.film_set.fps
        self._note_ask(time_s)
        called, seats = self._called(), self.table.cue.seats if self.table.cue else ()
        gaping = called is not None and (time_s - self._asked_s) % (_GAPE_S + _PAUSE_S) < _GAPE_S
        for guest in self.room.guests:
            seat = self.room.players.index(guest) if guest in self.room.players else None
            if self.beat == Beat.POSE and (seat is None or seat in seats or len(seats) > 1):
                guest.want(card, time_s)
            elif gaping and (seat == called or (guest.manner is Manner.COPYING and self._heard(time_s))):
                guest.want("gape", time_s)
            else:
                guest.want(None, time_s)
        self.film_set.step(self.room.frame(time_s))
        self.after_step()

    def _heard(self, time_s: float) -> bool:
        """A copier follows the person who was called, a moment behind."""
        return time_s - self._asked_s > 0.3

    def _called(self) -> int | None:
        """The seat that the window asks to open their mouth."""
        lines = [line for line in (self.page.prompt, self.page.detail) if "pen your mouth wide" in line]
        names = [seat.name for seat in self.table.seats]
        return next(
            (n for n, name in enumerate(names) for line in lines if line.startswith(f"{name},")), None
        )

    def _note_ask(self, time_s: float) -> None:
        asking = self.beat in (Beat.ROLL_CALL, Beat.GATHER, Beat.POSE)
        ask = (self.beat, self.page.prompt, self.page.detail if self.beat == Beat.GATHER else "")
        if ask != self._ask:
            self._ask, self._asked_s = ask, time_s
        if asking:
            self.longest_ask = max(
                self.longest_ask, (time_s - self._asked_s, f"{self.page.prompt} {self.page.detail}")
            )


def showdown_of(room: Room, cards: Sequence[str]) -> Setup[Any]:
    """The set-up of a Showdown for a simulated room, with a round of Copy the card for each card."""
    setup = showdown_setup(NAMES[: len(room.players)], standard_deck(), rounds=len(cards))
    return replace(
        setup,
        options=replace(setup.options, cards=list(cards), kinds=[Kind.COPY_THE_CARD.value] * len(cards)),
        seed=0,
    )


def play_showdown(evening: Evening, longest_round_s: float = 120) -> Iterator[list[Grimace]]:
    """Simulate a Showdown to its end, and yield the players' outcomes for each round.

    A round that outlasts `longest_round_s` is the last to be yielded.
    """
    table, room, film_set = evening.table, evening.room, evening.film_set
    while not table.over:
        number, card, posed = table.view().game.round, "", set[int]()
        give_up_s = film_set.time_s + longest_round_s
        while not table.over and table.view().game.round == number and film_set.time_s < give_up_s:
            card = table.view().game.card or card
            evening.step(card or None)
            if evening.beat == Beat.POSE:
                posed |= {seat for seat, guest in enumerate(room.players) if guest.seated}
        stuck = film_set.time_s >= give_up_s
        snapshots = evening.page.party.highlights.of_round(table.saved.id, number)
        yield [
            Grimace(
                guest,
                card,
                seat in posed or stuck,
                room.guest_at(*snapshots[seat].source) if seat in snapshots else None,
                snapshots[seat].likeness if seat in snapshots else 0,
            )
            for seat, guest in enumerate(room.players)
        ]
        if stuck:
            return
        room.after_round(number)


def play_telephone(evening: Evening, face: str, longest_s: float = 300) -> None:
    """Simulate Telephone to its end, or for `longest_s`. Each player makes the card `face` on their turn."""
    table, give_up_s = evening.table, evening.film_set.time_s + longest_s
    while not table.over and evening.film_set.time_s < give_up_s:
        number = table.view().game.round
        evening.step(face)
        if table.view().game.round != number:
            evening.room.after_round(number)


def play_top_face(evening: Evening, face: str, longest_s: float = 300) -> None:
    """Simulate Top Face to its end, or for `longest_s`.

    The active player makes the card `face`, and another picks the right card.
    """
    table, give_up_s = evening.table, evening.film_set.time_s + longest_s
    while not table.over and evening.film_set.time_s < give_up_s:
        game = table.view().game
        if evening.beat is None and game.phase == Phase.DRAW:
            table.play(Move(game.active, Verb.DRAW))
            table.play(Move(game.active, Verb.IMITATE))
        elif game.phase == Phase.RACE and table.view(finder := int(game.active == 0)).game.may_pick:
            table.play(Move(finder, Verb.PICK, (table.view(game.active).game.card, 0.0)))
        evening.step(face)
        if table.view().game.turn != game.turn:
            evening.room.after_round(game.turn)
