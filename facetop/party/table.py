"""A game in play: its seats, its clock and its saved log, behind one gate."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from facetop.games import HOST, Game, Move
from facetop.party.refusals import Refused, in_words
from facetop.party.saved import SavedGame
from facetop.party.seats import Seat

G = TypeVar("G", bound=Game)
Clock = Callable[[], float]
# In Move(HOST, "overrule", (seat,)): the point goes to nobody.
NOBODY = -1
# While a clock runs, `tick` is due at least this often.
TICK_S = 0.25
# No tick for this long means that the lid was closed.
ASLEEP_S = 5.0


class Stopwatch:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._banked_s = 0.0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def elapsed_s(self) -> float:
        return self._banked_s + (0 if self._since is None else self._clock() - self._since)

    def start(self) -> None:
        if self._since is None:
            self._since = self._clock()

    def stop(self, at_s: float | None = None) -> None:
        self._banked_s, self._since = self.elapsed_s if at_s is None else at_s, None


@dataclass(frozen=True)
class TableView:
    """All that one seat may know. Plain data: `dataclasses.asdict` makes it JSON."""

    kind: str
    seats: tuple[Seat, ...]
    # Changes with the turn or the phase. Pass it back to `play`, and a late tap is refused.
    moment: int
    # The engine's view for this seat.
    game: Any
    paused: bool
    seconds_left: float | None
    can_undo: bool
    # Top Face at the laptop: who has buzzed, in order. The first has the mouse.
    buzzers: tuple[int, ...] = ()
    # Top Face, on a camera's turn: the card whose face it shows to everybody.
    face_on_show: str | None = None


class Table(Generic[G]):
    """Use it from one thread. Its owner calls `tick` within `due_in_s` seconds.

    Beside the engine's moves, the host has undo, overrule(seat), pause and resume.
    """

    # The phase in which the clock runs and the host may rule; none by default.
    TIMED = ""

    def __init__(self, saved: SavedGame, changed: Callable[[], None], clock: Clock = time.monotonic) -> None:
        self.saved = saved
        self.setup = saved.setup
        self.seats = saved.setup.seats
        self._changed = changed
        self._clock = clock
        self._ticked_s = 0.0
        self._game: G = self._replayed(saved.log)
        self._new_moment(paused=True)

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def paused(self) -> bool:
        return self._game.phase == self.TIMED and not self._watch.running

    def view(self, seat: int | None = None) -> TableView:
        """What `seat` may see; None is the shared screen."""
        timed = self.setup.timer_s and self._game.phase == self.TIMED
        return TableView(
            kind=self.setup.kind,
            seats=self.seats,
            moment=self.moment,
            game=self._game.view(seat),
            paused=self.paused,
            seconds_left=max(0.0, self.setup.timer_s - self._watch.elapsed_s) if timed else None,
            can_undo=bool(self._game.log),
            **self._extras(),
        )

    def play(self, move: Move, moment: int | None = None) -> None:
        """The gate. On return the move is on disk and the listeners know; else it raises FacetopError."""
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
        """None while nothing can happen without a move."""
        if not self._watch.running:
            return None
        return max(0.0, min([TICK_S, *(due_s - self._watch.elapsed_s for due_s, _ in self._agenda())]))

    def tick(self) -> None:
        if not self._watch.running:
            return
        now_s = self._watch.elapsed_s
        if now_s - self._ticked_s > ASLEEP_S:
            self._watch.stop(self._ticked_s)
        else:
            self._ticked_s = now_s
            due = [entry for entry in self._agenda() if entry[0] <= now_s]
            if not due:
                return
            try:
                min(due, key=lambda entry: entry[0])[1]()
            except Exception:
                # A full disk, say: wait for the host rather than fail on every tick.
                self._watch.stop()
                self._changed()
                raise
        self._changed()

    def _host(self, verb: str, args: tuple[Any, ...]) -> None:
        log = self._game.log
        if verb == "pause":
            self._watch.stop()
        elif verb == "resume":
            if self.paused:
                self._ticked_s = self._watch.elapsed_s
                self._watch.start()
        elif verb == "undo":
            if not log:
                raise Refused("nothing_to_undo")
            self._commit(kept=self._before_last_call())
        elif verb == "overrule":
            if len(args) != 1 or not self.TIMED:
                raise Refused("malformed_move")
            ruling = Move(HOST, "void") if args[0] == NOBODY else Move(HOST, "award", args)
            kept = len(log) if self._game.phase == self.TIMED else max(0, len(log) - 1)
            self._commit(ruling, kept=kept)
        else:
            self._commit(Move(HOST, verb, args))

    def _commit(self, *moves: Move, kept: int | None = None) -> None:
        """Play and save `moves` after the first `kept` of the log: all of that, or nothing."""
        log, stage = self.saved.log, self._stage()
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
            self._new_moment(paused=rewound)

    def _replayed(self, log: Sequence[Move]) -> Any:
        game = self.setup.new_game()
        for move in log:
            game.play(move)
        return game

    def _new_moment(self, paused: bool) -> None:
        # Never the same twice, even from one game to the next.
        self.moment = self.saved.id * 1_000_000 + self.saved.revision
        self._watch = Stopwatch(self._clock)
        self._ticked_s = 0.0
        if self._game.phase == self.TIMED and not paused:
            self._watch.start()

    def _stage(self) -> object:
        return self._game.phase

    def _player(self, move: Move) -> None:
        self._commit(move)

    def _agenda(self) -> list[tuple[float, Callable[[], None]]]:
        """What will happen by itself, and at which second of the clock."""
        return []

    def _before_last_call(self) -> int:
        """How many moves an undo keeps."""
        return len(self._game.log) - 1

    def _extras(self) -> dict[str, Any]:
        return {}
