"""Numbering the people in a video, so that somebody who leaves and comes back keeps their number."""

from facetop.judge import Players, Scene
from facetop.tracking.person import Person
from facetop.tracking.tracker import PlayerTracker


class PeopleNumbers:
    """A numbering of the people in a video, from 0 as they appear, left to right if they come together."""

    def __init__(self) -> None:
        self._tracker = PlayerTracker(Players())
        self._of_person: dict[Person, int] = {}
        self._of_face: dict[int, int] = {}
        self._count = 0

    def update(self, scene: Scene) -> dict[int, int]:
        """Take the next scene. Returns the number of each of its faces, by face id."""
        self._tracker.update(scene)
        people = {seen.face.id: self._tracker.person_of(seen) for seen in scene.faces}
        numbers = {id: self._of_person[one] for id, one in people.items() if one and one in self._of_person}
        for id, person in people.items():
            if id not in numbers:
                # A face has a number from its first frame, though a grimace may hide whose it is.
                number = self._of_face.get(id)
                if number is None or number in self._of_person.values():
                    number, self._count = self._count, self._count + 1
                numbers[id] = number
                if person:
                    self._of_person[person] = number
        self._of_face = numbers
        return numbers
