"""The camera in a Showdown: which face is whose, and how well each holds the card."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.judge import HOLD_S, Personal, Players, Scene, Seen
from facetop.judge.verdict import AT_REST
from facetop.party import marks
from facetop.party.faces import Rests, portrait
from facetop.party.gallery import Gallery, Shot
from facetop.party.showdown_table import ShowdownTable

# The held likeness is the one kept up for three quarters of a hold, so a blink costs nothing.
HELD_PERCENTILE = 25
# Below this, a face is pulling something else.
LEAST_LIKENESS = 30
# How far a held face may travel, in face widths.
STRAY = 0.3
# Fewer frames than this in a hold say too little of what happened between them.
FEWEST_FRAMES = 3


class Lineup:
    """Until the first card, names go to faces from left to right. From then on each face keeps its name.

    Call `watch` with every scene, and `follow_table` after every change of the table.
    `personals` holds what each seat has taught the judge.
    """

    def __init__(
        self,
        table: ShowdownTable,
        deck: Deck,
        players: Players,
        gallery: Gallery,
        personals: Sequence[Personal | None] = (),
    ) -> None:
        self._table, self._deck, self._players, self._gallery = table, deck, players, gallery
        self._personals = dict(enumerate(personals))
        self.order = list(range(len(table.seats)))
        # Seats in the picture now, and their likeness in this frame.
        self.present: dict[int, int] = {}
        self.strangers: list[int] = []
        # Each seat's best of the round being played, or of the last.
        self.shots: dict[int, Shot] = {}
        self._trails: dict[int, deque[tuple[float, int, float, float]]] = {}
        self._moment = table.moment
        self._view = table.view().game
        self._scene: Scene | None = None
        self._marks = marks.load(table.saved)
        self.forget_faces()

    @property
    def missing(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.present]

    @property
    def rested(self) -> float:
        """How far the slowest resting face is learnt, 0 to 1."""
        return min((self.rests.progress(face_id) for face_id in self.seat_of), default=0.0)

    def line_up(self) -> None:
        """Hand the names out from left to right again."""
        self._marks = {}
        self._save_marks()
        self.forget_faces()

    def forget_faces(self) -> None:
        """The camera has started anew, and so have its face ids."""
        self.locked = bool(self._marks)
        self.seat_of: dict[int, int] = {}
        self.rests = Rests(self._players)

    def shift(self, seat: int) -> None:
        """While lining up, move a name one face to the right."""
        if not self.locked:
            place = self.order.index(seat)
            self.order.insert((place + 1) % len(self.order), self.order.pop(place))

    def adopt(self) -> None:
        """The host says that the first nameless face is the first missing player."""
        if self.strangers and self.missing:
            seat = self.missing[0]
            self.seat_of = {face_id: other for face_id, other in self.seat_of.items() if other != seat}
            self.seat_of[self.strangers.pop(0)] = seat
            self.present[seat] = 0
            self._mark_faces()

    def follow_table(self) -> None:
        if self._table.moment != self._moment:
            before, self._view, self._moment = self._view, self._table.view().game, self._table.moment
            self._trails.clear()
            if self._view.phase == "pose":
                self.shots = {}
                self._mark_faces()
            elif self._view.last and self._view.last.card == before.card:
                for shot in self.shots.values():
                    self._gallery.add(shot)
            elif any(
                not self._view.last or shot.card.id != self._view.last.card for shot in self.shots.values()
            ):
                self.shots = {}
        if self._posing and self.seat_of:
            self._lock()

    def watch(self, scene: Scene) -> None:
        # The mirror shows the frame from right to left.
        self._scene, faces = scene, scene.faces[::-1]
        if self.locked:
            self._recognise(scene)
        else:
            nearest = sorted(faces, key=lambda seen: -seen.face.box_xywh[2])[: len(self.order)]
            self.seat_of = dict(
                zip((seen.face.id for seen in faces if seen in nearest), self.order, strict=False)
            )
            if self._posing and len(self.seat_of) == len(self.order):
                self._lock()
        self.strangers = [seen.face.id for seen in faces if seen.face.id not in self.seat_of]
        self.present = {}
        for seen in faces:
            if not self._posing:
                self.rests.learn(seen, scene.time_s)
            seat = self.seat_of.get(seen.face.id)
            self._players.set_personal(None if seat is None else self._personals.get(seat), seen.face.id)
            if seat is not None:
                self.present[seat] = self._rate(seat, seen, scene) if self._posing and self.locked else 0
        self._trails = {seat: trail for seat, trail in self._trails.items() if seat in self.present}

    @property
    def _posing(self) -> bool:
        return self._view.phase == "pose" and not self._table.paused

    def _lock(self) -> None:
        if not self.locked:
            self.locked = True
            self._mark_faces()

    def _recognise(self, scene: Scene) -> None:
        if free := set(self._marks) - set(self.seat_of.values()):
            nameless = (seen for seen in scene.faces if seen.face.id not in self.seat_of)
            found = {seen.face.id: marks.mark_of(scene, seen) for seen in nameless}
            self.seat_of |= marks.claims(found, self._marks, free)

    def _mark_faces(self) -> None:
        if self.locked and self._scene:
            for seen in self._scene.faces:
                if seen.face.id in self.seat_of:
                    self._marks[self.seat_of[seen.face.id]] = marks.mark_of(self._scene, seen)
            self._save_marks()

    def _save_marks(self) -> None:
        # The next move reports a full disk.
        with suppress(FacetopError):
            marks.save(self._table.saved, self._marks)

    def _rate(self, seat: int, seen: Seen, scene: Scene) -> int:
        verdict, (x, y, width, _) = seen.verdict, seen.face.box_xywh
        likeness = 0 if verdict.trouble or verdict.card == AT_REST else verdict.target(self._view.card).score
        trail = self._trails.setdefault(seat, deque())
        if trail and scene.time_s < trail[-1][0]:
            trail.clear()
        trail.append((scene.time_s, likeness, x + width / 2, y))
        while len(trail) > FEWEST_FRAMES and scene.time_s - trail[1][0] >= HOLD_S:
            trail.popleft()
        rows = np.array(trail)
        if (
            len(trail) >= FEWEST_FRAMES
            and np.ptp(rows[:, 0]) >= HOLD_S
            and np.ptp(rows[:, 2:], axis=0).max() <= STRAY * width
        ):
            held = int(np.percentile(rows[:, 1], HELD_PERCENTILE, method="lower"))
            if likeness >= held >= LEAST_LIKENESS and self._table.rate(seat, held):
                name = self._table.seats[seat].name
                self.shots[seat] = Shot(name, self._deck[self._view.card], held, portrait(scene, seen))
        return likeness
