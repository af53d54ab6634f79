"""A table's seats in front of the camera: the tracker's players, and the roll call that names them."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress

import numpy as np

from facetop.errors import FacetopError
from facetop.judge import PersonalModel, Players, Scene, Seen
from facetop.party.camera.gestures import ANSWER_S, WideMouths
from facetop.party.camera.portraits import portrait
from facetop.party.evening import Evening, Player
from facetop.party.saved import MARKS, SavedGame
from facetop.party.table import AnyTable
from facetop.tracking import PlayerTracker
from facetop.tracking.appearance import COLOURS_SIZE
from facetop.tracking.person import Person
from facetop.tracking.tracker import colour_descriptors

# A face that already has a name may answer to another, once no nameless one has for this long.
MISTAKEN_AFTER_S = 3.0


class Lineup:
    """The mapping of faces in the picture to a party game's players.

    The evening knows the faces of those who have played already. The others are found by a roll call, in
    which each opens their mouth wide when their name is called.

    Args:
        table: Whose seats are to be found.
        known: What the judge knows of each face. It is given their resting faces and lessons.
        evening: Keeps each player's face and portrait from game to game.
        personal_of: What the player of that name has taught the judge.
        may_store_face: Whether the player of that name has agreed to the storing of numbers about their face.
            Only such a player keeps their name through a restart.

    Attributes:
        called: The seat whose name is being called, if any.
        one_face: Whether a single face plays every seat, as the demo's does.
    """

    def __init__(
        self,
        table: AnyTable,
        known: Players,
        evening: Evening,
        personal_of: Callable[[str], PersonalModel | None] = lambda _: None,
        may_store_face: Callable[[str], bool] = lambda _: False,
    ) -> None:
        self._table, self._highlights, self._may_store_face = table, evening.highlights, may_store_face
        self.evening = evening
        self.tracker = evening.tracker = evening.tracker or PlayerTracker(known)
        self.one_face = False
        self.called: int | None = None
        self.answer = WideMouths(ANSWER_S)
        self._unanswered_s = 0.0
        self._answered: set[int] = set()
        self._seat_count = len(table.seats)
        self._saved_seats: set[int] = set()
        self._seats_answered: dict[Person | None, list[int]] = defaultdict(list)
        stored = _stored_colours(table.saved, len(table.seats))
        people = {seat: Person(colours) for seat, colours in stored.items()}
        self.tracker.seat(people | self._known_people(), lambda seat: personal_of(table.seats[seat].name))
        self._remember_faces()  # a rematch begins with none on disk

    @property
    def scene(self) -> Scene | None:
        """The last frame, as judged; None before the first."""
        return self.tracker.scene

    @property
    def step_s(self) -> float:
        """The time since the last frame."""
        return self.tracker.clock.step_s

    @property
    def faces(self) -> dict[int, Seen]:
        """The faces of the seats that are in the picture now."""
        return {seat: seen for seat, seen in self.tracker.faces.items() if seat < len(self._table.seats)}

    @property
    def strangers(self) -> list[Seen]:
        """The faces in the picture that are not matched to any player."""
        return self.tracker.others

    @property
    def unknown(self) -> list[int]:
        """The seats of the human players who are not yet matched to a face."""
        known = self._answered if self.one_face else self.tracker.players
        return [
            seat for seat in self._table.present if not self._table.seats[seat].camera and seat not in known
        ]

    def is_on_sofa(self, seat: int) -> bool:
        """Whether that seat's player joined with their face, and so fits in the picture while they play."""
        player = self._player(seat)
        return player is not None and player.joined_by_face and seat in self.tracker.players

    def forget_names(self) -> None:
        """Forget which face is which player, for a new roll call."""
        self.tracker.release(list(self.tracker.players))
        self._answered.clear()
        self._seats_answered.clear()
        self._remember_faces()

    def name(self, seen: Seen, seat: int) -> None:
        """Record that the face `seen`, of the present frame, is the player in `seat`, and keep a portrait."""
        assert self.scene
        self.tracker.enrol(seat, seen)
        self._answered.add(seat)
        self._seats_answered[self.tracker.person_of(seen)].append(seat)
        self._saved_seats.discard(seat)
        self._remember_faces()
        self._highlights.set_portrait(self._table.seats[seat].name, portrait(self.scene, seen))

    def watch(self, scene: Scene, posing: bool = False) -> Scene:
        """Track the players in one frame, and return it judged against each one's resting face.

        `posing` says that they may be making grimaces.
        """
        # Somebody's joining may have been undone.
        self.tracker.release([seat for seat in self.tracker.players if seat >= len(self._table.seats)])
        if len(self._table.seats) != self._seat_count:  # the host may have added one of the evening's players
            self._seat_count = len(self._table.seats)
            self.tracker.seat(self._known_people() | self.tracker.players)
        scene = self.tracker.update(scene, posing, enrolling=bool(self.unknown) or self.called is not None)
        self._remember_faces()
        for seat, seen in self.faces.items():
            if not self._highlights.portrait(name := self._table.seats[seat].name):
                self._highlights.set_portrait(name, portrait(scene, seen))
        return scene

    def fit_together(self, seat: int, others: Collection[int]) -> bool:
        """Whether that seat's player has been in the picture with each of the others. True if unknown."""
        players = self.tracker.players
        return seat not in players or all(
            players[other] in players[seat].seen_with for other in others if other in players
        )

    def call(self, seat: int | None, spare: Collection[int] = ()) -> bool:
        """Run the roll call for one frame: match `seat` to a face whose mouth is held wide open.

        Returns whether a face has answered. The first nameless face to answer gets it. Later, so may the face
        of a `spare` seat: a child answers to the wrong name, and the camera can take one person for another.
        """
        assert self.scene
        if seat != self.called:
            self.called, self._unanswered_s, self.answer = seat, 0.0, WideMouths(ANSWER_S)
        if seat is None:
            return False
        self._unanswered_s += self.step_s
        faces = list(self.strangers)
        if self.one_face or self._unanswered_s >= MISTAKEN_AFTER_S:
            faces += [
                seen
                for other, seen in self.faces.items()
                if self.one_face or (other in spare and not self._is_settled(other))
            ]
        answers = self.answer.update(faces, self.scene.time_s)
        answers = [seen for seen in answers if seen in self.strangers] or answers
        if len(answers) != 1:  # two at the same instant are children playing the fool
            return False
        self.answer = WideMouths(ANSWER_S)
        self.name(answers[0], seat)
        return True

    def _is_settled(self, seat: int) -> bool:
        """Whether that seat's face has come back to its name. It keeps it, or the roll might never end."""
        return self._seats_answered[self.tracker.players[seat]].count(seat) > 1

    def _player(self, seat: int) -> Player | None:
        name, camera = self._table.seats[seat]
        return None if camera else self.evening.player(name)

    def _known_people(self) -> dict[int, Person]:
        """By seat, the faces that the evening knows."""
        players = enumerate(map(self._player, range(len(self._table.seats))))
        people = {player.person: seat for seat, player in players if player and player.person}
        return {seat: person for person, seat in people.items()}

    def _remember_faces(self) -> None:
        for seat in range(len(self._table.seats)):
            player, person = self._player(seat), self.tracker.players.get(seat)
            if player and player.person is not person:
                self.evening.recognise(player, person, self._table)
        colours, saved = colour_descriptors(self.tracker.players), self._table.saved
        if colours.keys() == self._saved_seats:
            return
        self._saved_seats = set(colours)
        saved.consenting = {
            str(seat) for seat in colours if self._may_store_face(self._table.seats[seat].name)
        }
        with suppress(FacetopError):  # the next move reports a full disk
            saved.note(
                MARKS, {str(seat): one.astype(float).round(3).tolist() for seat, one in colours.items()}
            )


def _stored_colours(saved: SavedGame, seats: int) -> dict[int, np.ndarray]:
    """Nothing from a damaged note: the roll is then called again."""
    try:
        colours = {int(seat): np.array(one, float) for seat, one in saved.notes.get(MARKS, {}).items()}
    except (AttributeError, OverflowError, TypeError, ValueError):
        return {}
    whole = all(
        0 <= seat < seats and one.shape == (COLOURS_SIZE,) and np.isfinite(one).all()
        for seat, one in colours.items()
    )
    return colours if whole else {}
