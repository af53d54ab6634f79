"""What leads the players through a game with the camera: its beats, and the roll call."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.games import HOST, Move
from facetop.judge import Scene, Seen
from facetop.judge.hints import TROUBLES
from facetop.party.camera.gestures import is_gaping
from facetop.party.camera.lineup import Lineup
from facetop.party.cue import Beat, Cue, Phrase, names_phrase
from facetop.party.highlights import Highlights
from facetop.party.table import AnyTable, TableVerb
from facetop.tracking import PlayerTracker

T = TypeVar("T", bound=AnyTable)
# A name that has been answered stays on screen this long, before the next is called.
GREETING_S = 1.3
# Nobody is asked the same thing for longer than this. The game then goes on without them.
ASK_S = 7.0


class RoundController(Generic[T]):
    """The base class that steps a camera's game through roll call, countdown, pose and results.

    Call `watch` with every scene, and `follow_table` after every change of the table.

    Time is that of the scenes, so a game stands still when the camera does.

    Attributes:
        cue: The present beat and whom it is for; None when the camera asks for nothing.
        beat_s: For how long that beat has run.
        beats: How many have begun. A screen restarts its motion when this changes.
        greeted: In the roll call, whether the name in `cue` has been answered.
        camera_failed: Whether the camera gives no picture. Call `publish` after setting it.
        changed: Called when a beat has begun.
    """

    def __init__(self, table: T, deck: Deck, lineup: Lineup, highlights: Highlights) -> None:
        self.table, self.deck, self.lineup, self.highlights = table, deck, lineup, highlights
        self.cue: Cue | None = None
        self.beat_s, self.beats = 0.0, 0
        self.greeted = False
        self.changed: Callable[[], object] = lambda: None
        self.moving = False
        self.camera_failed = False
        self._moment: int | None = None
        self._unanswered: set[int] = set()

    @property
    def tracker(self) -> PlayerTracker:
        """The tracker of the faces in the picture."""
        return self.lineup.tracker

    @property
    def beat(self) -> Beat | None:
        """The round's present step; None when the camera asks for nothing."""
        return self.cue.beat if self.cue else None

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that the present step is for."""
        return self.cue.seats if self.cue else ()

    @property
    def wanted(self) -> str:
        """What a player in the picture should show now: a card's id, or "rest". The demo's player asks."""
        answering = self.lineup.called is not None and self.beat in (Beat.ROLL_CALL, Beat.GATHER)
        return "gape" if answering else "rest"

    def follow_table(self) -> None:
        """Update the round's step if the host or a player has changed the game. Its own moves are ignored."""
        if not self.moving and self._moment != self.table.moment:
            first, self._moment = self._moment is None, self.table.moment
            self._catch_up(first)

    def watch(self, scene: Scene) -> None:
        """Advance by one judged frame. Raises FacetopError, and pauses, if a move cannot be saved."""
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
        self.publish()

    def publish(self) -> None:
        """Rebuild the text of the present instruction to the players, and pass it to the game's listeners."""
        if self.cue:
            self.cue = Cue(self.cue.beat, self.cue.seats, *self._instruction(), self._shown_card())
        self.table.set_cue(self.cue)

    def call_roll(self) -> None:
        """Forget which face is which player, and restart the roll call that matches them."""
        self.lineup.forget_names()
        self._unanswered.clear()
        self._call_next()

    def name_face(self, face_id: int | None = None) -> None:
        """Match the player whose name is being called to this face, or else to the largest unmatched one."""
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
        self.publish()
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
        if not self.lineup.tracker.players and self._unanswered.issuperset(self.lineup.unknown):
            self._unanswered.clear()  # there is nobody to play with yet
        if unknown := [seat for seat in self.lineup.unknown if seat not in self._unanswered]:
            self._begin(Beat.ROLL_CALL, unknown[:1])
        else:
            self._after_roll_call()

    def _greet(self) -> None:
        self.greeted = True
        self._begin(Beat.ROLL_CALL, self.seats)

    def _roll_call(self, scene: Scene) -> None:
        (seat,) = self.seats
        if self.greeted:
            if self.beat_s >= GREETING_S:
                self._call_next()
        elif self.lineup.call(seat, spare=self.table.present):
            self._greet()
        elif not scene.faces:
            self.beat_s = 0.0  # an empty room keeps nobody waiting
        elif self.beat_s >= ASK_S:
            self._unanswered.add(seat)
            self._call_next()

    def _name(self, seat: int) -> str:
        return self.table.seats[seat].name

    def _names(self, seats: Iterable[int]) -> Phrase:
        return names_phrase(map(self._name, seats))

    def _instruction(self) -> tuple[Phrase, Phrase]:
        """The headline and the detail of the present beat."""
        if self.beat in (Beat.REVEAL, Beat.FINALE):
            return Phrase(), Phrase()
        if self.camera_failed:
            return Phrase("The game waits for the camera"), Phrase()
        return self._roll_call_words() if self.beat == Beat.ROLL_CALL else self._words()

    def _shown_card(self) -> str | None:
        """The id of the card that everybody is to look at now."""
        return None

    def _roll_call_words(self) -> tuple[Phrase, Phrase]:
        lineup, name = self.lineup, self._name(self.seats[0])
        if self.greeted:
            return Phrase("Hello, {name}!", name=name), trouble_phrase(lineup.faces.get(self.seats[0]))
        if not lineup.strangers and not lineup.one_face:
            detail = Phrase("Come into the picture. If it is full, take somebody’s place.")
        elif sum(map(is_gaping, lineup.strangers)) > 1:
            detail = Phrase("One at a time! Only {name}.", name=name)
        else:
            detail = Phrase("That tells the camera who you are. Or click on your face.")
        return Phrase("{name}, open your mouth wide!", name=name), detail

    def _words(self) -> tuple[Phrase, Phrase]:
        """The headline and the detail of a gathering, a countdown, a pose or a retake."""
        raise NotImplementedError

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


def trouble_phrase(seen: Seen | None) -> Phrase:
    """Advice for a player whose face cannot be judged, as when it is too dark; empty if it can be."""
    return Phrase(TROUBLES[seen.verdict.trouble]) if seen and seen.verdict.trouble else Phrase()
