"""Which face in the picture is whose."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

from facetop.errors import FacetopError
from facetop.judge import PersonalModel, Players, Scene, Seen
from facetop.party.camera import marks
from facetop.party.camera.gestures import ANSWER_S, Gesture
from facetop.party.camera.pose import portrait
from facetop.party.camera.rests import Rests
from facetop.party.highlights import Highlights
from facetop.party.table import AnyTable

Box = tuple[float, float, float, float]
# A longer gap between two frames is a stall, and does not count as time that the players have had.
LONGEST_STEP_S = 0.5
# Between poses, how often a named face is compared with the players: one may have taken another's place.
CHECK_S = 0.4
# It loses its name when it is this far from its own mark, or this much nearer to another, twice running.
_TOO_FAR, _NEARER = 1.5, 0.35
# When a name has been called for this long with no nameless face in view, a named one may answer.
MISTAKEN_AFTER_S = 6.0
# The gap between the lips, in face widths, up to which a face still looks like itself.
_LIPS_SHUT = 0.08


def _plain_to_see(seen: Seen) -> bool:
    eyes_open = seen.verdict.parts["eyes"] not in ("shut", "wink")
    return not seen.verdict.trouble and eyes_open and seen.geometry.lip_gap < _LIPS_SHUT


def _same_place(one: Box, other: Box) -> bool:
    middles = [(x + width / 2, y + height / 2) for x, y, width, height in (one, other)]
    return math.dist(*middles) < other[2] / 2


class Lineup:
    """A face opens its mouth wide when its name is called, and keeps that name as it comes and goes.

    Args:
        table: Whose seats are to be found. Its notes keep the names through a rematch.
        players: What the judge knows of each face. It is given their resting faces and lessons.
        highlights: Is given each player's portrait.
        personal_of: What the player of that name has taught the judge.
        may_store_face: Whether the player of that name has given leave to store numbers about their face.
            Only such a player keeps their name through a restart.

    Attributes:
        faces: The seats that are in the picture now.
        strangers: The faces in it that have no name.
        step_s: The time since the last frame.
        one_face: Whether a single face plays every seat, as the demo's does.
    """

    def __init__(
        self,
        table: AnyTable,
        players: Players,
        highlights: Highlights,
        personal_of: Callable[[str], PersonalModel | None] = lambda _: None,
        may_store_face: Callable[[str], bool] = lambda _: False,
    ) -> None:
        self._table, self._players, self._highlights = table, players, highlights
        self._personal_of, self._may_store_face = personal_of, may_store_face
        self._marks = marks.load(table.saved, len(table.seats))
        # Seats whose mark is of a gaping face, a poor likeness of its owner, until a calm one is seen.
        self._rough: set[int] = set()
        self.one_face = False
        self.step_s = 0.0
        self.forget_faces()
        if self._marks:  # a rematch begins with none on disk
            self._save_marks()

    @property
    def unknown(self) -> list[int]:
        """The people in the game whom no face has answered for."""
        seats = self._table.seats
        return [seat for seat in self._table.present if not seats[seat].camera and seat not in self._marks]

    def rested(self, seat: int) -> bool:
        """Whether that player is in the picture, can be judged, and has had their resting face learnt."""
        seen = self.faces.get(seat)
        return bool(seen and not seen.verdict.trouble and self.rests.progress(seen) >= 1)

    def forget_faces(self) -> None:
        """The camera has started anew, and so have its face ids."""
        self.scene: Scene | None = None
        self.faces: dict[int, Seen] = {}
        self.strangers: list[Seen] = []
        self.rests = Rests(self._players)
        self._seat_of: dict[int, int] = {}
        self.called: int | None = None
        self._unanswered_s = self._checked_s = 0.0
        self._doubted: set[int] = set()
        self._places: dict[int, Box] = {}
        self.answer = Gesture(("open", "oh"), ANSWER_S)

    def forget_names(self) -> None:
        """For a new roll call."""
        self._marks, self._seat_of, self.faces = {}, {}, {}
        self._save_marks()

    def name(self, seen: Seen, seat: int) -> None:
        """Tie a face of the present scene to a seat."""
        assert self.scene
        self._tie(seen.face.id, seat)
        self._marks[seat] = marks.Mark.of(self.scene, seen)
        self._rough.add(seat)
        self.rests.hand_over(seen.face.id, seat)
        self._save_marks()
        self._highlights.set_portrait(self._table.seats[seat].name, portrait(self.scene, seen))
        self._sort_faces(self.scene)

    def watch(self, scene: Scene, posing: bool = False) -> Scene:
        """Take in a frame. While anybody is `posing`, no face loses its name. Returns it as now judged."""
        scene = replace(scene, faces=[self.rests.checked(seen) for seen in scene.faces])
        self.step_s = min(max(scene.time_s - self.scene.time_s, 0), LONGEST_STEP_S) if self.scene else 0.0
        self.scene = scene
        if any(seat >= len(self._table.seats) for seat in self._marks):  # somebody's joining was undone
            self._marks = {seat: mark for seat, mark in self._marks.items() if seat < len(self._table.seats)}
            self._seat_of = {face_id: seat for face_id, seat in self._seat_of.items() if seat in self._marks}
            self._save_marks()
        self._sort_faces(scene)
        if posing:
            self._keep_places(scene)
        else:
            self._places = {}
        self._places.update({seat: seen.face.box_xywh for seat, seen in self.faces.items()})
        self._checked_s += self.step_s
        if not posing and self._checked_s >= CHECK_S and not self.one_face:
            self._checked_s = 0.0
            self._check_names(scene)
        if self.strangers and (free := set(self._marks) - set(self.faces)):
            found = {seen.face.id: marks.Mark.of(scene, seen) for seen in self.strangers}
            for face_id, seat in marks.claims(found, self._marks, free).items():
                self._tie(face_id, seat)
                self.rests.hand_over(face_id, seat, recognised=True)
            self._sort_faces(scene)
        for seat, seen in self.faces.items():
            if not self._highlights.portrait(name := self._table.seats[seat].name):
                self._highlights.set_portrait(name, portrait(scene, seen))
        return scene

    def learn_rest(self, faces: Collection[Seen]) -> None:
        """Those faces of the present scene have been asked to relax."""
        assert self.scene
        for seen in faces:
            self.rests.learn(seen, self.scene.time_s, self.step_s)

    def call(self, seat: int | None, spare: Collection[int] = ()) -> bool:
        """Listen in the present scene for an answer to that name. Returns whether one has come.

        A nameless face may answer. In the end so may one that bears the name of a `spare` seat, because the
        camera can take one person for another.
        """
        assert self.scene
        self._unanswered_s = self._unanswered_s + self.step_s if seat == self.called else 0.0
        self.called = seat
        patience_over = self._unanswered_s >= MISTAKEN_AFTER_S and not self.strangers
        mistaken = [
            seen for other, seen in self.faces.items() if self.one_face or (other in spare and patience_over)
        ]
        showing = self.answer.shown_by([*self.strangers, *mistaken]) if seat is not None else []
        # Two at once are children playing the fool.
        seen = self.answer.update(showing if len(showing) == 1 else [], self.scene.time_s)
        if seat is None or seen is None:
            return False
        self.answer.update([], self.scene.time_s)
        self.name(seen, seat)
        return True

    def _tie(self, face_id: int, seat: int) -> None:
        self._seat_of = {other_id: other for other_id, other in self._seat_of.items() if other != seat}
        self._seat_of[face_id] = seat

    def _keep_places(self, scene: Scene) -> None:
        """A wild grimace can pass for a new face. One that turns up where a player just was is theirs."""
        for seat, place in self._places.items():
            there = [seen for seen in self.strangers if _same_place(seen.face.box_xywh, place)]
            if there and seat not in self.faces:
                self._tie(there[0].face.id, seat)
                self.rests.hand_over(there[0].face.id, seat, recognised=True)
                self._sort_faces(scene)

    def _check_names(self, scene: Scene) -> None:
        doubted, self._doubted = self._doubted, set()
        for seat, seen in self.faces.items():
            if not _plain_to_see(seen):
                continue
            mark = marks.Mark.of(scene, seen)
            if seat in self._rough:
                self._rough.remove(seat)
                self._marks[seat] = mark
                self._save_marks()
            distances = {other: mark.distance(own) for other, own in self._marks.items()}
            if distances[seat] < min(_TOO_FAR, min(distances.values()) + _NEARER):
                self._marks[seat] = (
                    self._marks[seat].towards(mark) if distances[seat] < 1 else self._marks[seat]
                )
            elif seen.face.id in doubted:
                del self._seat_of[seen.face.id]
                self.rests.hand_over(seen.face.id, None)
            else:
                self._doubted.add(seen.face.id)
        self._sort_faces(scene)

    def _sort_faces(self, scene: Scene) -> None:
        self.faces, self.strangers = {}, []
        for seen in scene.faces:
            seat = self._seat_of.get(seen.face.id)
            if seat is None or seat in self.faces:
                self._seat_of.pop(seen.face.id, None)
                self.strangers.append(seen)
                self._players.set_personal(None, seen.face.id)
            else:
                self.faces[seat] = seen
                self._players.set_personal(self._personal_of(self._table.seats[seat].name), seen.face.id)

    def _save_marks(self) -> None:
        seats = enumerate(self._table.seats)
        consenting = [number for number, seat in seats if self._may_store_face(seat.name)]
        # The next move reports a full disk.
        with suppress(FacetopError):
            marks.save(self._table.saved, self._marks, consenting)
