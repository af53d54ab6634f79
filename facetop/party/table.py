"""A game in play: an engine with its seats, its clock and its saved log."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import auto
from typing import Any, ClassVar, Generic, TypeVar, cast

from facetop.games import HOST, Game, HostVerb, Move
from facetop.games.base import OpenGame, Term
from facetop.names import name_key, normalise
from facetop.party.cue import Cue
from facetop.party.refusals import Refused, in_words
from facetop.party.saved import MARKS, SavedGame
from facetop.party.seats import Seat, people
from facetop.party.setup import O, Setup

G = TypeVar("G", bound=Game[Any])
V = TypeVar("V")
Clock = Callable[[], float]
# What will happen by itself, and at which second of the table's clock.
Schedule = list[tuple[float, Callable[[], None]]]
# Rulings that name no seat: the turn goes to nobody, or to the whole team.
NOBODY, EVERYBODY = -1, -2
# While a clock runs, `tick` is due at least this often.
TICK_S = 0.25
# No tick for this long means that the lid was closed.
ASLEEP_S = 5.0
# A game that ended this long ago belongs to another evening.
PAST_S = 6 * 3600
# The saved game's note of when it ended, in seconds since 1970.
ENDED = "ended"
# What the first places in a game add to the evening's running score. Any other place adds 1.
_PLACE_POINTS = {1: 5, 2: 3, 3: 2}


def points_by_place(places: Sequence[int]) -> dict[int, int]:
    """Each seat's points for the evening, given its place in a game."""
    return {seat: _PLACE_POINTS.get(place, 1) for seat, place in enumerate(places)}


class TableVerb(Term):
    """The host's actions, such as pause and undo, that a table handles itself and never logs."""

    PAUSE = auto()
    RESUME = auto()
    UNDO = auto()
    OVERRULE = auto()
    BUZZ = auto()
    UNCOVER = auto()
    COVER = auto()


class Stopwatch:
    """A pausable timer that reads a given clock. It begins stopped, at `banked_s` seconds."""

    def __init__(self, clock: Clock, banked_s: float = 0.0) -> None:
        self._clock = clock
        self._banked_s = banked_s
        self._since: float | None = None

    @property
    def running(self) -> bool:
        """Whether it is counting."""
        return self._since is not None

    @property
    def elapsed_s(self) -> float:
        """The seconds counted so far."""
        return self._banked_s + (0 if self._since is None else self._clock() - self._since)

    def start(self) -> None:
        """Start or resume counting."""
        if self._since is None:
            self._since = self._clock()

    def stop(self, at_s: float | None = None) -> None:
        """Stop counting. With `at_s`, set the count to that."""
        self._banked_s, self._since = self.elapsed_s if at_s is None else at_s, None


@dataclass(frozen=True)
class TableView(Generic[V]):
    """All that one seat may know of a game. It is plain data, which `dataclasses.asdict` makes JSON."""

    kind: str
    seats: tuple[Seat, ...]
    # Changes with the turn or the phase. Pass it back to `play`, and a late tap is refused.
    moment: int
    # The engine's view for this seat.
    game: V
    paused: bool
    seconds_left: float | None
    can_undo: bool
    cue: Cue | None


class Table(Generic[G, V, O]):
    """A running game: its engine `G`, with views `V` and options `O`, a clock and a saved log.

    Beside the engine's moves, the host has pause, resume, undo and overrule(ruling). A game with no
    timers or rulings needs no subclass. Use a table from one thread, and call `tick` within `due_in_s`.

    Args:
        saved: Its set-up and its moves so far.
        changed: Called after every change.
        clock: Gives seconds. On Windows, `time.monotonic` moves in steps of 15.6 ms, too coarse for ties.
        neighbours: Gives the other tables in the room.
        resumed: Whether the game comes from the disk, and so waits for the host.

    Attributes:
        colours: The number of each seat's colour.
        slept: Whether it is paused because the computer slept or stalled.
        withholding: Whether the shared screen has yet to announce the winner, so that no phone may.
    """

    # A table whose own clock times nothing can let a longer stall pass.
    ASLEEP_S: ClassVar[float] = ASLEEP_S

    def __init__(
        self,
        saved: SavedGame,
        changed: Callable[[], None],
        clock: Clock = time.perf_counter,
        neighbours: Callable[[], "list[AnyTable]"] = list,
        resumed: bool = False,
    ) -> None:
        self.saved = saved
        self.setup: Setup[O] = saved.setup
        self.cue: Cue | None = None
        self._changed, self._clock, self._neighbours = changed, clock, neighbours
        self._ticked_s = 0.0
        self._moved_at_s: float
        self.withholding = False
        self._game = self._replayed(saved.log)
        self._new_moment(paused=resumed)
        self.colours = tuple(range(len(self.seats)))
        if resumed and self.over:
            ended_at_s = saved.notes.get(ENDED)
            self._moved_at_s = ended_at_s if type(ended_at_s) is int and abs(ended_at_s) < 1e12 else 0

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._game.over

    @property
    def is_past(self) -> bool:
        """Whether the game ended on another evening: hours ago, or at a time that was not noted."""
        return self.over and time.time() - self._moved_at_s > PAST_S

    @property
    def paused(self) -> bool:
        """Whether the game is in a timed phase, and its timer is stopped."""
        return self._timed and not self._stopwatch.running

    @property
    def may_pause(self) -> bool:
        """Whether a clock is running, so that there is something to pause."""
        return self._stopwatch.running

    @property
    def present(self) -> list[int]:
        """The seats that have not left."""
        return self._game.present if isinstance(self._game, OpenGame) else list(range(len(self.seats)))

    @property
    def has_room(self) -> bool:
        """Whether the game has a seat for one more player."""
        return len(self.seats) < self._game.most

    @property
    def needs_eyes(self) -> bool:
        """Whether the players must watch the screen, so that no other game may ask them to look away."""
        return False

    @property
    def shows_secret(self) -> bool:
        """Whether the shared screen shows something that only one player may see."""
        return False

    @property
    def neighbour_needs_eyes(self) -> bool:
        """Whether another game in the room needs the players to watch the screen."""
        return any(table.needs_eyes for table in self._neighbours())

    @property
    def neighbour_shows_secret(self) -> bool:
        """Whether another game in the room has asked all but one player to look away."""
        return any(table.shows_secret for table in self._neighbours())

    def hide_secret(self) -> None:
        """Hide the secret that `shows_secret` reports, because another game needs the screen watched."""

    def view(self, seat: int | None = None) -> TableView[V]:
        """What `seat` may see; None is the shared screen."""
        return TableView(
            kind=self.setup.kind,
            seats=self.seats,
            moment=self.moment,
            game=self._game.view(seat),
            paused=self.paused,
            seconds_left=self._seconds_left,
            can_undo=bool(self._game.log),
            cue=self.cue,
        )

    def to_move(self) -> tuple[int, ...]:
        """The seats that the game is waiting for. While it is paused, or waits for the host, there is none.

        Tell a player only of their own seat: in a race, a missing one betrays a right pick.
        """
        return () if self.paused or self.over else tuple(self._to_move())

    def rulings(self) -> tuple[int, ...]:
        """Those to whom the host may award the present or the last turn: seats, NOBODY or EVERYBODY."""
        return ()

    def evening_points(self) -> dict[int, int]:
        """What the finished game adds to each player's running score, by seat. It may be empty."""
        return {}

    def allows(self, verb: HostVerb, *args: object) -> bool:
        """Whether the host's move `verb`, to finish or have a player join, leave or return, is legal now."""
        game = self._game
        if verb != HostVerb.FINISH and (kept := self._before_seating()) < len(game.log):
            game = self._replayed(game.log[:kept])
        return any(move.verb == verb and move.args[: len(args)] == args for move in game.legal_moves(HOST))

    def seat_of(self, name: str) -> int | None:
        """The seat of the person who bears that name, whatever its case and accents."""
        key = name_key(name)
        alike = [n for n, seat in enumerate(self.seats) if not seat.camera and name_key(seat.name) == key]
        # An old saved game may hold both Rene and René.
        return next((n for n in alike if self.seats[n].name == name), alike[0] if alike else None)

    def phone_may_play(self, verb: str) -> bool:
        """Whether a player's phone may send this kind of move.

        Only the rules' own moves pass: from a phone, buzzing or uncovering a secret would stop the clock.
        """
        return verb in self._game.PLAYER_MOVES

    def rematch(self) -> tuple[Setup[O], dict[str, Any]]:
        """The set-up and the notes of the same game with new cards, for those who are still here."""
        present, notes = self.present, dict(self.saved.notes)
        if isinstance(marks := notes.get(MARKS), dict):
            notes[MARKS] = {str(new): marks[str(old)] for new, old in enumerate(present) if str(old) in marks}
        return replace(self.setup.reshuffled(), seats=tuple(self.seats[seat] for seat in present)), notes

    def note_the_end(self) -> None:
        """Store when a finished game ended. Raises FacetopError if that cannot be written."""
        if self.saved.notes.get(ENDED) != round(self._moved_at_s):
            self.saved.note(ENDED, round(self._moved_at_s))

    def announce_result(self) -> None:
        """Let the phones show who has won, once there is a winner."""
        if self.withholding:
            self.withholding = False
            self._changed()

    def set_cue(self, cue: Cue | None) -> None:
        """Set the camera's present instruction to the players, and tell the listeners if it has changed."""
        if cue != self.cue:
            self.cue = cue
            self._changed()

    def play(self, move: Move, moment: int | None = None) -> None:
        """Check, apply and save one move, and then tell the listeners.

        Args:
            move: A player's, or the host's.
            moment: Of the view from which the move was made. None takes the present one.

        Raises:
            Refused: The move is not allowed, or comes too late. Nothing has changed.
            FacetopError: It could not be saved, and was not played.
        """
        seat, verb, args = move
        if type(seat) is not int or not HOST <= seat < len(self.seats):
            raise Refused("no_such_seat")
        if not isinstance(verb, str) or not isinstance(args, tuple | list):
            raise Refused("malformed_move")
        if seat != HOST:
            # What was due comes first: a pick after the bell is late, even if no tick has said so yet.
            self.tick()
        if moment is not None and moment != self.moment:
            raise Refused("stale")
        if seat == HOST:
            self._host(verb, tuple(args))
        elif self.paused:
            raise Refused("paused")
        else:
            self._player(Move(seat, verb, tuple(args)))
        self._changed()

    def due_in_s(self) -> float | None:
        """The seconds until `tick` must next be called; None while nothing can happen without a move."""
        if not self._stopwatch.running:
            return None
        return max(0.0, min([TICK_S, *(due_s - self._stopwatch.elapsed_s for due_s, _ in self._schedule())]))

    def tick(self) -> None:
        """Make the move that is due, if any. Raises FacetopError, and pauses, if it cannot be saved."""
        if not self._stopwatch.running:
            return
        now_s = self._stopwatch.elapsed_s
        if now_s - self._ticked_s > self.ASLEEP_S:
            self._stopwatch.stop(self._ticked_s)
            self.slept = True
        else:
            self._ticked_s = now_s
            due = [entry for entry in self._schedule() if entry[0] <= now_s]
            if not due:
                return
            try:
                min(due, key=lambda entry: entry[0])[1]()
            except Exception:
                # A full disk, say: wait for the host rather than fail on every tick.
                self._stopwatch.stop()
                self._changed()
                raise
        self._changed()

    def _host(self, verb: str, args: tuple[Any, ...]) -> None:
        if verb == TableVerb.PAUSE:
            self._stopwatch.stop()
        elif verb == TableVerb.RESUME:
            if self.paused:
                self._ticked_s, self.slept = self._stopwatch.elapsed_s, False
                self._stopwatch.start()
        elif verb == TableVerb.UNDO:
            if not self._game.log:
                raise Refused("nothing_to_undo")
            self._commit(kept=self._before_undo())
        elif verb == TableVerb.OVERRULE:
            if len(args) != 1 or type(args[0]) is not int:
                raise Refused("malformed_move")
            if args[0] not in self.rulings():
                raise Refused("no_such_ruling")
            self._overrule(args[0])
        elif verb in OpenGame.SEATING_MOVES:
            if verb == HostVerb.JOIN and len(args) == 1 and isinstance(args[0], str):
                people([*(seat.name for seat in self.seats), args[0]], checked_from=len(self.seats))
                args = (normalise(args[0]),)
            self._commit(Move(HOST, verb, args), kept=self._before_seating())
        else:
            self._commit(Move(HOST, verb, args))

    def _commit(self, *moves: Move, kept: int | None = None) -> None:
        """Play and save `moves` after the first `kept` of the log: all of that, or nothing."""
        log, stage, paused = self.saved.log, self._stage(), self.paused
        kept = len(log) if kept is None else kept
        rewound = kept < len(log)
        try:
            if rewound:
                self._game = self._replayed(log[:kept])
            with in_words():
                for move in moves:
                    self._game.play(move)
            self.saved.write(kept, moves)
        except Exception:
            if self._game.log != log:
                self._game = self._replayed(log)
            raise
        if rewound or stage != self._stage():
            self._new_moment(paused=paused or not moves)

    def _replayed(self, log: Sequence[Move]) -> G:
        game = self.setup.new_game()
        for move in log:
            game.play(move)
        return cast(G, game)

    def _new_moment(self, paused: bool) -> None:
        # Never the same twice, even from one game to the next.
        self.moment = self.saved.id * 1_000_000 + self.saved.revision
        joined = (Seat(move.args[0]) for move in self._game.log if move.verb == HostVerb.JOIN)
        self.seats: tuple[Seat, ...] = (*self.setup.seats, *joined)
        self._stopwatch = Stopwatch(self._clock)
        self._ticked_s, self._moved_at_s, self.slept = 0.0, time.time(), False
        if self._timed and not paused:
            self._stopwatch.start()

    @property
    def _ended_by_play(self) -> bool:
        """Whether the last move was one of play, so that a ruling can take its place."""
        log = self._game.log
        return bool(log) and log[-1].verb not in (*OpenGame.SEATING_MOVES, HostVerb.FINISH)

    # What follows is for a game's own table to override.

    @property
    def _timed(self) -> bool:
        """Whether the clock runs now, unless it is paused."""
        return False

    @property
    def _seconds_left(self) -> float | None:
        return None

    def _stage(self) -> object:
        """When this changes, a new moment begins."""
        return self._game.phase, self._game.players, self.present

    def _to_move(self) -> Sequence[int]:
        return [seat for seat in range(len(self.seats)) if self._game.legal_moves(seat)]

    def _player(self, move: Move) -> None:
        self._commit(move)

    def _schedule(self) -> Schedule:
        return []

    def _overrule(self, ruling: int) -> None:
        """Give the turn to one of `rulings`."""
        raise NotImplementedError

    def _before_undo(self) -> int:
        """How many moves an undo keeps."""
        return len(self._game.log) - 1

    def _before_seating(self) -> int:
        """How many moves are kept when somebody joins or leaves."""
        return len(self._game.log)


AnyTable = Table[Any, Any, Any]
