"""Learning how each face in the room rests."""

from facetop.judge import Players, RestLearner, Seen

# A face that has been asked to relax for this long, and has not, is judged without a resting face meanwhile.
PATIENCE_S = 15.0


class Rests:
    """Gives the judge each face's resting face. It goes with a player's name from one face id to the next."""

    def __init__(self, players: Players) -> None:
        self._players = players
        self._of_face: dict[int, RestLearner] = {}
        self._of_seat: dict[int, RestLearner] = {}
        self._asked_s: dict[RestLearner, float] = {}
        players.clear()

    def progress(self, seen: Seen) -> float:
        """From 0 to 1, which means that there is nothing more to wait for."""
        if (learner := self._of_face.get(seen.face.id)) is None:
            return 0.0
        return 1.0 if self._asked_s.get(learner, 0) >= PATIENCE_S else learner.progress

    def checked(self, seen: Seen) -> Seen:
        """See `RestLearner.checked`."""
        return self._of_face[seen.face.id].checked(seen) if seen.face.id in self._of_face else seen

    def learn(self, seen: Seen, time_s: float, step_s: float) -> None:
        """Count a frame in which that face has no reason to grimace. A wrong resting face gets mended."""
        learner = self._of_face.setdefault(seen.face.id, RestLearner())
        self._asked_s[learner] = self._asked_s.get(learner, 0) + step_s * (not seen.verdict.trouble)
        learner.update(seen, time_s)
        self._players.set_rest(learner.resting, seen.face.id)

    def hand_over(self, face_id: int, seat: int | None, recognised: bool = False) -> None:
        """That face has turned out to be that player's, or nobody's.

        A face that was `recognised` takes up what is known of the player. One that has answered to the name
        brings its own, unless that was another player's.
        """
        learner = self._of_face.get(face_id)
        if recognised and seat in self._of_seat:
            learner = self._of_seat[seat]
        elif learner is None or any(learner is one for other, one in self._of_seat.items() if other != seat):
            learner = RestLearner()
        self._of_face[face_id] = learner
        if seat is not None:
            self._of_seat[seat] = learner
        self._players.set_rest(learner.resting, face_id)
