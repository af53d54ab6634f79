"""The player in front of the camera: whether they are there, their resting face, and the time played."""

from collections.abc import Callable
from typing import TypeVar

from facetop.deck import Card
from facetop.errors import FacetopError
from facetop.judge import Personal, Players, RestingFace, RestLearner, Scene, Seen
from facetop.profiles.profile import Profile

T = TypeVar("T")
# A hand over the face or a lost frame is shorter than this; standing up is longer.
AWAY_S = 1.2
# A longer gap between frames is a stalled camera or a sleeping laptop, and is not the player's time.
LONGEST_STEP_S = 0.5
# A face that will not rest for this long plays with its stored resting face, or the average one.
REST_PATIENCE_S = 10.0


class Seat:
    """The resting face is learnt at each sitting, because the light and the camera's angle change."""

    def __init__(self, profile: Profile, players: Players, warn: Callable[[str], object]) -> None:
        self.profile = profile
        self.seen: Seen | None = None
        # A clock that only goes forward, even when a video starts again.
        self.now_s = 0.0
        self.step_s = 0.0
        self._players, self._warn = players, warn
        self._frame_s: float | None = None
        self._absent_s = self._learning_s = 0.0
        self._learner: RestLearner | None = RestLearner()
        # A stored face that cannot be read may come from a newer facetop, so only the player replaces it.
        self._may_save = True
        self._personal = self._guarded(lambda: profile.personal)
        # The guest may be somebody else by now.
        self._rest = None if profile.is_guest else self._guarded(lambda: profile.rest)

    @property
    def away(self) -> bool:
        return self._absent_s > AWAY_S

    @property
    def learning(self) -> float | None:
        """How much of the resting face is learnt, 0 to 1; None once it is."""
        return self._learner.progress if self._learner else None

    def sit(self) -> None:
        """Tell the judge whose face it is about to see."""
        self._frame_s = None
        self._players.clear()
        self._players.set_rest(self._rest)
        self._players.set_personal(self._personal)

    def stand(self) -> None:
        self.seen = None
        self._players.clear()

    def relearn(self) -> None:
        self._learner, self._learning_s, self._may_save = RestLearner(), 0.0, True
        self._rest = None
        self.sit()

    def see(self, scene: Scene) -> None:
        gap_s = 0.0 if self._frame_s is None else scene.time_s - self._frame_s
        self._frame_s, self.step_s = scene.time_s, min(max(gap_s, 0), LONGEST_STEP_S)
        self.now_s += self.step_s
        self.seen = scene.main
        self._absent_s = 0.0 if self.seen else self._absent_s + self.step_s
        if self._learner:
            self._learner.update(self.seen, self.now_s)
            if self.seen and not self.seen.verdict.trouble:
                self._learning_s += self.step_s
            if self._learner.resting or self._learning_s > REST_PATIENCE_S:
                self._settle(self._learner.resting)

    def teach(self, seen: Seen, card: Card, made: bool) -> None:
        personal = (self.profile.personal or Personal()).feedback(seen, self._rest, card, made)
        self.profile.save_face(personal=personal)
        self._personal = personal
        self._players.set_personal(personal)

    def _settle(self, rest: RestingFace | None) -> None:
        self._learner = None
        if rest:
            self._rest = rest
            self._players.set_rest(rest)
            if self._may_save:
                self._guarded(lambda: self.profile.save_face(rest=rest))

    def _guarded(self, action: Callable[[], T]) -> T | None:
        """Trouble with the stored face never stops play."""
        try:
            return action()
        except FacetopError as error:
            self._may_save = False
            self._warn(str(error))
            return None
