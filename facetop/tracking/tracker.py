"""The one tracker: which face in the picture is which player."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from facetop.judge import PersonalModel, Players, Scene, Seen
from facetop.judge.clock import FrameClock
from facetop.tracking.appearance import Appearance
from facetop.tracking.person import Person
from facetop.tracking.rest import shows_no_grimace

# How many faces to follow at a party: eight players, and some who watch.
ROOM_FACES = 12
_MOST_ONLOOKERS = 24  # that are remembered; the longest absent is forgotten first
_LOOK_EVERY_S = 0.19  # how often a followed face's appearance is taken
# A face that turns up this soon, within this many widths of where somebody was, is probably theirs.
_NEARBY_S, _NEARBY_WIDTHS = 1.0, 0.6
# What is taken off a distance for a face that is followed without a break, and for one that is nearby.
_FOLLOWED_BONUS, _NEARBY_BONUS = 0.6, 0.4
# Under these distances, a face is surely that person's, and a look at their followed face is learnt.
_VERIFIED_DISTANCE, _LEARNT_DISTANCE = 0.5, 1.0
# A followed face that changes by less than this from look to look is one person who turns or leans.
_JUMP_DISTANCE = 1.0
_NO_MATCH = 1e6


class _Look(NamedTuple):
    appearance: Appearance
    # Whether the face was at rest or smiling, and turned to the camera. Only then does a distance tell much.
    plain: bool
    time_s: float
    # Whether it is unlike that face's look of a moment before, as when one person gives way to another.
    jumped: bool
    # From each person, as far as they have been worked out.
    distances: dict[Person, float]


class PlayerTracker:
    """A multi-face tracker, which matches faces to players by position, colours and identity embedding.

    It also estimates each person's resting face. Everybody in the picture is followed, so an onlooker is
    known as one and never takes a player's place. Call `update` with every scene of a `Watcher` that shares
    `known`.

    Args:
        known: Is told each face's resting face and personal model, and which faces only watch.
        personal_of: The personal model of a player, by their number.
        reid_distance: The `Appearance.distance` under which a new face is taken for a known person's.
        mismatch_distance: The distance from which a followed face looks like somebody else's.
        mismatch_s: For how long it must look so, at rest or smiling, to lose its person.

    Attributes:
        players: The person behind each player's number, once `enrol` has been called for it.
        faces: The faces of the players who are in the last scene, by number.
        others: The other faces in it.
        scene: The last scene, as judged against the resting faces.
    """

    def __init__(
        self,
        known: Players,
        personal_of: Callable[[int], PersonalModel | None] = lambda _: None,
        reid_distance: float = 0.8,
        mismatch_distance: float = 1.15,
        mismatch_s: float = 0.35,
    ) -> None:
        self._known, self._personal_of = known, personal_of
        self._reid, self._mismatch, self._mismatch_s = reid_distance, mismatch_distance, mismatch_s
        self.clock = FrameClock()
        self.players: dict[int, Person] = {}
        self._onlookers: list[Person] = []
        self._enrolling = True
        self.camera_restarted()

    def camera_restarted(self) -> None:
        """Forget where everybody was, since face ids begin again when the camera does."""
        self.scene: Scene | None = None
        self.faces: dict[int, Seen] = {}
        self.others: list[Seen] = []
        self._person_of: dict[int, Person] = {}
        self._looks: dict[int, _Look] = {}
        for person in (*self.players.values(), *self._onlookers):
            person.seen, person.seen_s, person.enrolled_id = None, -math.inf, None
        self._known.clear()

    def update(self, scene: Scene, posing: bool = False, enrolling: bool = False) -> Scene:
        """Take the next scene, and return it as now judged.

        Args:
            scene: The next frame's faces.
            posing: Whether the players are pulling faces. Nobody then loses their face, or is learnt from it.
            enrolling: Whether any face may be about to become a player's, so that all are read in full.
        """
        self.clock.tick(scene.time_s)
        self._enrolling = enrolling
        self._looks = {seen.face.id: self._look_at(seen, scene, posing) for seen in scene.faces}
        if not posing:
            self._check_followed(scene)
        self._match(scene, posing)
        for seen in scene.faces:
            if person := self._person_of.get(seen.face.id):
                self._learn(person, seen, posing)
        faces = [self._checked(seen) for seen in scene.faces]
        self.scene = replace(scene, faces=faces)
        self.publish()
        return self.scene

    def enrol(self, player: int, seen: Seen) -> None:
        """Register the face `seen`, of the last frame, as player number `player`, and as no other player."""
        person = self.person_of(seen)
        if person and person in self.players.values() and person.enrolled_id != seen.face.id:
            person.seen, person = None, None  # it was only taken for theirs
        person = person or self._new_person(seen)
        person.enrolled_id = seen.face.id
        self.release([player, *(other for other, one in self.players.items() if one is person)])
        self._onlookers.remove(person)
        self.players[player], person.verified, person.mismatch_s = person, True, 0.0
        self.publish()

    def seat(
        self, players: Mapping[int, Person], personal_of: Callable[[int], PersonalModel | None] | None = None
    ) -> None:
        """Make these people the players, by number, and all others onlookers. Followed faces stay followed.

        `personal_of` replaces the constructor's, since the numbers mean other people now.
        """
        everybody = dict.fromkeys([*self.players.values(), *self._onlookers])
        self.players, self._personal_of = dict(players), personal_of or self._personal_of
        self._onlookers = [person for person in everybody if person not in players.values()]
        self.publish()

    def identified(self, seen: Seen) -> Person:
        """Whose face this is, in the last scene. One that is nobody's yet becomes a new onlooker's."""
        return self.person_of(seen) or self._new_person(seen)

    def release(self, players: Collection[int]) -> None:
        """Unregister these players. They are still tracked, as onlookers."""
        self._onlookers += [
            self.players.pop(player) for player in dict.fromkeys(players) if player in self.players
        ]
        self.publish()

    def person_of(self, seen: Seen) -> Person | None:
        """Whose face this is, in the last scene. None until that can be told."""
        return self._person_of.get(seen.face.id)

    def could_be(self, player: int) -> list[Seen]:
        """The unassigned faces of the last frame that may be this player's: those never seen beside them."""
        person = self.players.get(player)
        return [seen for seen in self.others if not person or self.person_of(seen) not in person.seen_with]

    def resembling(self, player: int) -> list[Seen]:
        """Those of `could_be` that have not plainly looked like somebody else."""
        known = self.players.get(player)

        def is_other(person: Person | None) -> bool:
            looks = [one for one in person.appearances if one.embedding is not None] if person else []
            comparable = known and looks and any(one.embedding is not None for one in known.appearances)
            return bool(known and comparable and min(map(known.distance, looks)) > self._mismatch)

        return [seen for seen in self.could_be(player) if not is_other(self.person_of(seen))]

    def publish(self) -> None:
        """Sort the last scene's faces into `faces` and `others`, and tell the judge what is known of each."""
        faces = self.scene.faces if self.scene else []
        numbers = {person: player for player, person in self.players.items()}
        self.faces = {
            numbers[one]: seen for seen in faces if (one := self.person_of(seen)) in numbers and one
        }
        self.others = [seen for seen in faces if self.person_of(seen) not in numbers]
        missing = self.players.keys() - self.faces.keys()
        suspects = [seen for player in missing for seen in self.could_be(player)]
        idle = [] if self._enrolling else [seen for seen in self.others if seen not in suspects]
        self._known.replace(
            {seen.face.id: self.players[player].rest.resting for player, seen in self.faces.items()},
            {seen.face.id: self._personal_of(player) for player, seen in self.faces.items()},
            {seen.face.id for seen in idle},
        )

    def _look_at(self, seen: Seen, scene: Scene, posing: bool) -> _Look:
        before, person = self._looks.get(seen.face.id), self.person_of(seen)
        read_anew = not (person and person.seen and person.seen.face is seen.face)
        if before and posing and person in self.players.values():
            return before  # their face is theirs until the pose ends
        if before and not (read_anew and self.clock.now_s - before.time_s >= _LOOK_EVERY_S):
            return before
        appearance = Appearance.of(seen, scene.frame_bgr)
        jumped = before is None or appearance.distance(before.appearance) > _JUMP_DISTANCE
        return _Look(appearance, shows_no_grimace(seen), self.clock.now_s, jumped, {})

    def _check_followed(self, scene: Scene) -> None:
        """Part a face from its person once it has plainly become somebody else's, as after a crossing."""
        for seen in scene.faces:
            person, look = self.person_of(seen), self._looks[seen.face.id]
            if person and look.jumped:
                person.unbroken = False
            if person and person.appearances and look.plain:
                distance = person.distance(look.appearance)
                person.unbroken |= person.verified and distance < _VERIFIED_DISTANCE
                drifted = person.unbroken and distance > _LEARNT_DISTANCE
                if drifted or person.has_uncovered(look.appearance):  # the judge asks them to uncover
                    person.learn(look.appearance)
                # What covers the brows may be a hand on its way through the hair.
                mismatched = (
                    not look.appearance.brows_covered and person.distance(look.appearance) > self._mismatch
                )
                person.mismatch_s = person.mismatch_s + self.clock.step_s if mismatched else 0.0
                if person.mismatch_s >= self._mismatch_s:
                    person.seen, person.mismatch_s = None, 0.0

    def _match(self, scene: Scene, posing: bool) -> None:
        people = [*self.players.values(), *self._onlookers]
        # The last columns stand for "nobody known".
        costs = np.full((len(scene.faces), len(people) + len(scene.faces)), self._reid)
        for row, seen in enumerate(scene.faces):
            costs[row, : len(people)] = [self._cost(person, seen, posing) for person in people]
        pairs = [
            (scene.faces[row], column) for row, column in zip(*linear_sum_assignment(costs), strict=True)
        ]
        self._person_of = {seen.face.id: people[column] for seen, column in pairs if column < len(people)}
        for seen, column in pairs:
            if column >= len(people) and self._looks[seen.face.id].plain:
                self._new_person(seen)
            elif column < len(people) and not _is_followed(people[column], seen):
                people[column].verified, people[column].unbroken, people[column].mismatch_s = (
                    False,
                    False,
                    0.0,
                )
        self._find_players_among_onlookers(scene)
        for person in people:
            if person.seen and self._person_of.get(person.seen.face.id, person) is not person:
                person.seen = None  # that face is somebody else's now

    def _cost(self, person: Person, seen: Seen, posing: bool) -> float:
        """How unlikely it is that the face is that person's. From `reid_distance` up, it is not."""
        look = self._looks[seen.face.id]
        followed = _is_followed(person, seen)
        if followed and (posing or not look.plain):
            return -_NO_MATCH  # a grimace hides who a face is, so it keeps its person whatever it pulls
        if (distance := look.distances.get(person)) is None:
            distance = look.distances[person] = person.distance(look.appearance)
        if followed:
            return min(distance - _FOLLOWED_BONUS, self._reid - 0.1)
        if self._is_nearby(person, seen):
            telling = look.plain and not (person.appearances and person.has_uncovered(look.appearance))
            return distance - _NEARBY_BONUS if telling else min(distance, self._reid - 0.05)
        return _NO_MATCH if seen.verdict.trouble else min(distance, _NO_MATCH)

    def _find_players_among_onlookers(self, scene: Scene) -> None:
        """A player who came back in profile, say, was taken for a newcomer. A better look puts that right."""
        for player in self.players.values():
            if player in self._person_of.values():
                continue
            for seen in scene.faces:
                person, look = self.person_of(seen), self._looks[seen.face.id]
                unknown = person in self._onlookers and person not in player.seen_with
                if person and unknown and look.plain and player.distance(look.appearance) < self._reid:
                    self._onlookers.remove(person)
                    self._person_of[seen.face.id], player.verified = player, False
                    break

    def _is_nearby(self, person: Person, seen: Seen) -> bool:
        if person.seen is None or self.clock.now_s - person.seen_s > _NEARBY_S:
            return False
        (x0, y0, width, _), (x1, y1, _, _) = person.seen.face.box_xywh, seen.face.box_xywh
        return math.dist((x0, y0), (x1, y1)) < _NEARBY_WIDTHS * width

    def _new_person(self, seen: Seen) -> Person:
        if len(self._onlookers) >= _MOST_ONLOOKERS:
            forgotten = min(self._onlookers, key=lambda one: one.seen_s)
            self._onlookers.remove(forgotten)
            for other in (*self.players.values(), *self._onlookers):
                other.seen_with.discard(forgotten)
        person = self._person_of[seen.face.id] = Person()
        person.seen, person.seen_s = seen, self.clock.now_s
        self._onlookers.append(person)
        return person

    def _learn(self, person: Person, seen: Seen, posing: bool) -> None:
        person.seen, person.seen_s = seen, self.clock.now_s
        look = self._looks[seen.face.id]
        if look.plain and not person.mismatch_s and not posing:
            distance = person.distance(look.appearance)
            # Somebody who is known only by their colours has nothing better to be verified by.
            unknown = all(known.embedding is None for known in person.appearances)
            person.verified = person.verified or distance < _VERIFIED_DISTANCE or unknown
            if person.verified and (unknown or distance < _LEARNT_DISTANCE):
                person.learn(look.appearance)
                person.seen_with |= {one for one in self._person_of.values() if one is not person}
        if not posing and not person.mismatch_s and (self._enrolling or person in self.players.values()):
            person.rest.update(seen, self.clock.step_s)

    def _checked(self, seen: Seen) -> Seen:
        person = self.person_of(seen)
        return person.rest.checked(seen) if person else seen


def _is_followed(person: Person, seen: Seen) -> bool:
    return person.seen is not None and person.seen.face.id == seen.face.id


def colour_descriptors(players: Mapping[int, Person]) -> dict[int, np.ndarray]:
    """Each player's colour descriptor, which a saved game may store. A player with none yet is left out."""
    return {player: person.appearances[0].colours for player, person in players.items() if person.appearances}
