"""What leads the players through a game with the camera: its beats, and the roll call."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.games import HOST, Move
from facetop.judge import Scene
from facetop.party.camera.lineup import Lineup
from facetop.party.cue import Beat, Cue
from facetop.party.highlights import Highlights
from facetop.party.table import AnyTable, TableVerb

T = TypeVar("T", bound=AnyTable)
# A name that has been answered stays on screen this long, before the next is called.
GREETING_S = 1.3
# A face that cannot be judged, or will not relax, holds the roll call up no longer than this.
GREETING_PATIENCE_S = 15.0


class RoundController(Generic[T]):
    """Call `watch` with every scene, and `follow_table` after every change of the table.

    Time is that of the scenes, so a game stands still when the camera does.

    Attributes:
        cue: The present beat and whom it is for; None when the camera asks for nothing.
        beat_s: For how long that beat has run.
        beats: How many have begun. A screen restarts its motion when this changes.
        greeted: In the roll call, whether the name in `cue` has been answered.
        changed: Called when a beat has begun.
    """

    def __init__(self, table: T, deck: Deck, lineup: Lineup, highlights: Highlights) -> None:
        self.table, self.deck, self.lineup, self.highlights = table, deck, lineup, highlights
        self.cue: Cue | None = None
        self.beat_s, self.beats = 0.0, 0
        self.greeted = False
        self.changed: Callable[[], object] = lambda: None
        self.moving = False
        self._moment: int | None = None

    @property
    def beat(self) -> Beat | None:
        return self.cue.beat if self.cue else None

    @property
    def seats(self) -> tuple[int, ...]:
        return self.cue.seats if self.cue else ()

    @property
    def wanted(self) -> str:
        """What a player in the picture should show now: a card's id, or "rest". The demo's player asks."""
        answering = self.lineup.called is not None and self.beat in (Beat.ROLL_CALL, Beat.GATHER)
        return "gape" if answering else "rest"

    def follow_table(self) -> None:
        """Catch up with what the host or the players have done. Its own moves need no catching up."""
        if not self.moving and self._moment != self.table.moment:
            first, self._moment = self._moment is None, self.table.moment
            self._catch_up(first)

    def watch(self, scene: Scene) -> None:
        """Raises FacetopError, and pauses the game, if a move cannot be saved."""
        self.follow_table()
        scene = self.lineup.watch(scene, posing=self.beat in (Beat.COUNTDOWN, Beat.POSE))
        if self.table.paused:
            self._stand_by()
            return
        self.beat_s += self.lineup.step_s
        if self.beat == Beat.ROLL_CALL:
            self._roll_call(scene)
        else:
            self._lead(scene)

    def call_roll(self) -> None:
        """Forget every name, and call them all again."""
        self.lineup.forget_names()
        self._call_next()

    def name_face(self, face_id: int | None = None) -> None:
        """The host says that this face, or else the nearest nameless one, is the one being called."""
        lineup, seat = self.lineup, self.lineup.called
        if lineup.scene and seat is not None and self.beat in (Beat.ROLL_CALL, Beat.GATHER):
            chosen = [seen for seen in lineup.scene.faces if seen.face.id == face_id]
            if faces := lineup.strangers if face_id is None else chosen:
                lineup.name(max(faces, key=lambda seen: seen.face.box_xywh[2]), seat)
                if self.beat == Beat.ROLL_CALL:
                    self._greet()

    def _begin(self, beat: Beat | None, seats: Iterable[int] = ()) -> None:
        self.cue = Cue(beat, tuple(seats)) if beat else None
        self.beat_s, self.beats = 0.0, self.beats + 1
        self.lineup.called = None
        self.table.set_cue(self.cue)
        self.changed()

    @contextmanager
    def _own_move(self) -> Iterator[None]:
        self.moving = True
        try:
            yield
        except FacetopError:
            # A full disk, say: wait for the host rather than fail on every frame.
            self.moving = False
            self.table.play(Move(HOST, TableVerb.PAUSE))
            raise
        finally:
            self.moving, self._moment = False, self.table.moment

    def _call_next(self) -> None:
        self.greeted = False
        if unknown := self.lineup.unknown:
            self._begin(Beat.ROLL_CALL, unknown[:1])
        else:
            self._after_roll_call()

    def _greet(self) -> None:
        self.greeted = True
        self._begin(Beat.ROLL_CALL, self.seats)

    def _roll_call(self, scene: Scene) -> None:
        lineup, (seat,) = self.lineup, self.seats
        lineup.learn_rest([seen for seen in scene.faces if seen not in lineup.answer.shown_by(scene.faces)])
        if not self.greeted:
            if lineup.call(seat, spare=self.table.present):
                self._greet()
        elif self.beat_s >= (
            GREETING_S if lineup.rested(seat) or seat not in lineup.faces else GREETING_PATIENCE_S
        ):
            self._call_next()

    def _catch_up(self, first: bool) -> None:
        """Begin the beat that fits the table as it now stands. `first` is for a game just opened."""
        raise NotImplementedError

    def _after_roll_call(self) -> None:
        raise NotImplementedError

    def _stand_by(self) -> None:
        """A frame has come while the game is paused."""

    def _lead(self, scene: Scene) -> None:
        """A frame has come, in any beat but the roll call."""
        raise NotImplementedError
