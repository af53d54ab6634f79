"""The camera runs Top Face from the sofa: it shows the secret card, referees, and takes the picks."""

import math
from collections import defaultdict
from contextlib import suppress

from facetop.deck import Deck
from facetop.games import HOST, HostVerb, Move
from facetop.games.topface import Phase, Verb
from facetop.judge import Scene
from facetop.party.camera.drop_ins import DropIns
from facetop.party.camera.lineup import Lineup
from facetop.party.camera.pointer import HeadPointer
from facetop.party.camera.referee import Referee
from facetop.party.camera.round_controller import ASK_S
from facetop.party.cue import Beat, Phrase
from facetop.party.highlights import Highlights
from facetop.party.refusals import Refused
from facetop.party.sofa_table import SofaTable

# For the rules before the first turn, and for each turn's result.
BETWEEN_S = 4.5
# The secret card shows once all eyes are shut, but no sooner than it takes to ask, and no later than this.
LEAST_SHUT_S, MOST_SHUT_S = 3.0, 7.0
SECRET_S = 3.5
# Whoever missed the roll call is asked again before this many turns. They then leave, and may join afresh.
SECOND_CHANCES = 2
ROWS = 2
# The turns of the head (right, down) that take a pointer from the middle of the cards to their edge.
REACH_DEG = (16.0, 10.0)
# People echo the face that they have just seen, so no pick counts in a race's first moment.
_GRACE_S = 1.0
# A pointer stays this far inside the cards, as a share of their width and height.
_MARGIN = 0.04


def place_of(pointer: HeadPointer) -> tuple[float, float]:
    """Where a pointer is over the cards: (across, down), each from 0 to 1."""
    across, down = (0.5 + 0.5 * pointer.offset_deg / REACH_DEG).clip(_MARGIN, 1 - _MARGIN).tolist()
    return across, down


def card_at(place: tuple[float, float], count: int) -> tuple[int | None, float]:
    """Which of `count` cards, laid out in rows, lies at a place; None for a gap.

    Returns its number, and the place's distance from its centre, as a share of its size.
    """
    columns = math.ceil(count / ROWS)
    (column, across), (row, down) = divmod(place[0] * columns, 1), divmod(place[1] * ROWS, 1)
    number = int(row * columns + column)
    return number if number < count else None, round(math.hypot(across - 0.5, down - 0.5), 3)


class SofaController(Referee):
    """The round controller of Top Face from the sofa, in which nobody touches anything.

    Attributes:
        pointers: Each guesser's, by seat.
        drop_ins: Those who join and leave between turns.
    """

    table: SofaTable

    def __init__(self, table: SofaTable, deck: Deck, lineup: Lineup, highlights: Highlights) -> None:
        super().__init__(table, deck, lineup, highlights)
        self.pointers: dict[int, HeadPointer] = defaultdict(HeadPointer)
        self.drop_ins = DropIns(table, lineup)
        self._raced_s, self._second_chances = 0.0, 0

    @property
    def peekers(self) -> list[int]:
        """The guessers in the picture whose eyes are plainly open."""
        active = self.table.view().game.active
        return [
            seat
            for seat, seen in self.lineup.faces.items()
            if seat != active
            and seat in self.table.present
            and not seen.verdict.trouble
            and "eyes" not in seen.verdict.visibility.hidden
            and seen.verdict.parts["eyes"] not in ("shut", "squint")
        ]

    @property
    def scolding(self) -> bool:
        """Whether the secret card is waiting for somebody to shut their eyes."""
        return self.beat == Beat.EYES_SHUT and self.beat_s >= LEAST_SHUT_S and bool(self.peekers)

    @property
    def pointing(self) -> list[int]:
        """The guessers who have a pick left, and whose faces are in the picture."""
        picks_left = self.table.view().game.picks_left
        return [seat for seat in sorted(self.lineup.faces) if picks_left[seat]]

    def follow_table(self) -> None:
        """Follow the game's state. If the camera fails, the secret card waits for shut eyes again."""
        super().follow_table()
        if self.camera_failed and self.beat == Beat.SECRET:
            self._begin(Beat.EYES_SHUT, self.seats)

    def call_roll(self) -> None:
        """Forget which face is which player, and ask again. A turn under way is then played anew."""
        with self._own_move():
            self.table.restart_turn()
        super().call_roll()

    def _catch_up(self, first: bool) -> None:
        # A guesser needs a known face too.
        calling = (first or self.beat == Beat.ROLL_CALL) and bool(self.lineup.unknown) and not self.table.over
        if calling:
            with self._own_move():
                self.table.restart_turn()
        super()._catch_up(first)
        self._raced_s = 0.0
        if calling:
            self._call_next()

    def _stand_by(self) -> None:
        super()._stand_by()
        self._raced_s = 0.0
        if self.beat == Beat.SECRET:  # the others have opened their eyes by now
            self._begin(Beat.EYES_SHUT, self.seats)

    def _words(self) -> tuple[Phrase, Phrase]:
        name = self._name(self.seats[0])
        if self.beat == Beat.EYES_SHUT:
            headline = Phrase("Everybody but {name}, shut your eyes!", name=name)
            if self.seats[0] not in self.lineup.faces and not self.lineup.one_face:
                return headline, Phrase("{names}: into the picture!", names=name)
            if self.scolding:
                return headline, Phrase("No peeking, {names}!", names=self._names(self.peekers))
            return headline, Phrase("Keep them shut until I say so.")
        if self.beat == Beat.SECRET:
            return Phrase("{name}, remember this face!", name=name), Phrase("Don’t pull it yet.")
        if self.beat == Beat.COUNTDOWN:
            return Phrase("Everybody, open your eyes!"), Phrase(
                "{name} pulls the face. Watch the screen!", name=name
            )
        return super()._words()

    def _lead(self, scene: Scene) -> None:
        game, faces = self.table.view().game, self.lineup.faces
        between = game.phase == Phase.DRAW and self.beat is None
        self.drop_ins.watch(between)
        if between or self.beat in (Beat.COUNTDOWN, Beat.POSE):
            for seat, seen in faces.items():
                self.pointers[seat].settle(seen, scene.time_s)
        if self.beat == Beat.EYES_SHUT:
            self._wait_for_eyes(game.active)
        elif self.beat == Beat.SECRET:
            if self.beat_s >= SECRET_S:
                with self._own_move():
                    self.table.play(Move(game.active, Verb.IMITATE))
                self.subject, self.calls = self._active_face(scene), []
                self._begin(Beat.COUNTDOWN, self.seats)
        elif game.phase == Phase.RACE or self.table.posing:
            super()._lead(scene)
            if game.phase == Phase.RACE:
                self._race(scene)
        elif not self.table.over and self.beat_s >= BETWEEN_S and not self.table.neighbour_shows_secret:
            self._begin_turn()

    def _begin_turn(self) -> None:
        unknown, turn = self.lineup.unknown, self.table.view().game.turn
        if unknown and self.lineup.strangers and self._second_chances < min(turn - 1, SECOND_CHANCES):
            self._second_chances += 1
            self._unanswered.clear()
            self._call_next()
            return
        with self._own_move():
            self.drop_ins.reseat(unknown if turn > SECOND_CHANCES else ())
        active = self.table.view().game.active
        if not self.table.seats[active].camera:
            self._begin(Beat.EYES_SHUT, [active])

    def _wait_for_eyes(self, active: int) -> None:
        table, faces = self.table, self.lineup.faces
        here = active in faces or self.lineup.one_face
        ready = self.beat_s >= (MOST_SHUT_S if self.peekers else LEAST_SHUT_S)
        if not faces and not self.lineup.strangers:
            self.beat_s = 0.0  # the game waits for an empty room
        elif ready if here else self.beat_s >= ASK_S:
            with self._own_move():
                if table.view().game.phase == Phase.DRAW:
                    table.play(Move(active, Verb.DRAW))
                if not here:
                    table.accept()
                    table.play(Move(HOST, HostVerb.VOID))
            self._begin(Beat.SECRET, [active]) if here else self._catch_up(first=False)

    def _race(self, scene: Scene) -> None:
        table, moment = self.table, self.table.moment
        self._raced_s += self.lineup.step_s
        for seat in table.guessers():
            pointer = self.pointers[seat]
            if self._raced_s <= self.lineup.step_s:
                pointer.restart()
            if pointer.steer(self.lineup.faces.get(seat), scene.time_s) and self._raced_s >= _GRACE_S:
                cards = table.view().game.purple
                number, distance = card_at(place_of(pointer), len(cards))
                if number is not None:
                    with suppress(Refused):  # the card has been tried, or the race has just ended
                        table.play(Move(seat, Verb.PICK, (cards[number], distance)), moment)
