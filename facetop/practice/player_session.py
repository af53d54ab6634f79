"""One player in front of the camera: who they are, their resting face, and the time that they have played."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median
from typing import Any, NamedTuple, TypeVar

import numpy as np

from facetop.deck import Recipe
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Model, PersonalModel, Players, RestingFace, Scene, Seen
from facetop.judge.hints import TROUBLES
from facetop.judge.rest import neutral_probability
from facetop.personal.feedback import Feedback, LearnResult, learn
from facetop.personal.moves import without_moves
from facetop.personal.stored_check import Checked, without_wrong_moves
from facetop.practice.allowance import PlayTimer
from facetop.practice.reading import value_name
from facetop.profiles import Profile
from facetop.tracking import Presence, SoloTracker

T = TypeVar("T")
# How many frames of the resting face are kept, and how far apart.
_REST_FRAMES, _REST_GAP_S = 10, 0.09
# Frames that are this much surer to be at rest show that the first ones were a grimace.
_MORE_NEUTRAL = 0.3


class Services(NamedTuple):
    """What practice needs from the app: the judge's state, warnings, the model and a task runner."""

    # What the judge knows of the faces in view.
    players: Players
    # Tells the player of trouble, without stopping play.
    warn: Callable[[str], object]
    # The model in use, before any personal fine-tuning.
    model: Callable[[], Model]
    # Runs its first argument away from the frames, and hands the result to its second: None on a failure.
    run: Callable[[Callable[[], Any], Callable[[Any], object]], object]


class PlayerSession:
    """One player's time at the camera: their tracked face, resting face and personal model.

    It ties a `SoloTracker` to a profile. It outlives a game, and is not carried over to another day.

    Attributes:
        rest_faces: Some frames of the player at rest, once they are `ready`.
        rest_points: The median of those frames' landmarks.
        rest_face: One recent frame of the player at rest.
        timer: Counts the time that they play.
    """

    def __init__(self, profile: Profile, services: Services) -> None:
        self.profile, self.services = profile, services
        self.rest_faces: list[Seen] = []
        self.rest_points = np.zeros((478, 2))
        self.rest_face: Seen | None = None
        self.timer = PlayTimer(profile)
        self._recent: deque[tuple[float, Seen]] = deque(maxlen=3 * _REST_FRAMES)
        self._learnt: RestingFace | None = None
        # A stored face that cannot be read may come from a newer facetop, so only the player replaces it.
        self._may_save = True
        self.personal = self._guarded(lambda: profile.personal)
        stored = self._guarded(lambda: profile.rest)
        # The guest may be somebody else by now.
        self.tracker = SoloTracker(services.players, None if profile.is_guest else stored, self.personal)
        self._seated = False
        self._lessons: deque[tuple[Sequence[Feedback], Callable[[LearnResult], object]]] = deque()
        if self.personal:
            services.run(partial(without_wrong_moves, self.personal), partial(self._checked, self.personal))

    @property
    def seen(self) -> Seen | None:
        """The player's face in the last frame, if it was there."""
        return self.tracker.seen if self._seated else None

    @property
    def judged(self) -> Seen | None:
        """The player's face in the last frame, if the picture is good enough to judge."""
        return self.seen if self.seen and not self.seen.verdict.trouble else None

    @property
    def now_s(self) -> float:
        """The frame clock's time at the last frame."""
        return self.tracker.clock.now_s

    @property
    def step_s(self) -> float:
        """The time between the last two frames."""
        return self.tracker.clock.step_s

    @property
    def away(self) -> bool:
        """Whether the player is out of the picture, or somebody else has taken their place."""
        return self.tracker.presence is not Presence.HERE

    @property
    def somebody_else(self) -> bool:
        """Whether the face in view is another person's."""
        return self.tracker.presence is Presence.SOMEBODY_ELSE

    @property
    def learning(self) -> float | None:
        """How much of the resting face is learnt, 0 to 1; None once it is."""
        return self.tracker.learning

    @property
    def ready(self) -> bool:
        """Whether the resting face is learnt, so that grimaces can be judged."""
        return self.learning is None and bool(self.rest_faces)

    @property
    def obstacle(self) -> str | None:
        """A message on why the player cannot be judged now, such as being out of view; None if they can."""
        if self.somebody_else:
            return tr("I am waiting for {name}. Is that you?", name=self.profile.name)
        if self.away:
            return tr("Come into the picture. The game waits for you.")
        if self.seen and self.seen.verdict.trouble:
            return tr(TROUBLES[self.seen.verdict.trouble])
        return None if self.ready else tr("Relax your face and look at the screen")

    def obstacle_to(self, recipe: Recipe) -> str | None:
        """The `obstacle`, or else a message on what hides a part that `recipe` moves, or else None."""
        cause = self.seen and self.seen.verdict.visibility.hiding(recipe.moved())
        return self.obstacle or (tr(TROUBLES[cause]) if cause else None)

    def sit(self) -> None:
        """Start judging this player: give the face tracker their personal model."""
        self._seated = True
        self.timer.save()
        self.tracker.set_personal(self.personal)

    def stand(self) -> None:
        """Stop judging this player, and clear what the judge knows of the faces in view."""
        self._seated = False
        self.timer.save()
        self.services.players.clear()

    def relearn(self) -> None:
        """Forget the resting face, and learn it again."""
        self._may_save = True
        self.tracker.relearn()

    def see(self, scene: Scene, playing: bool = True, posing: bool = False) -> None:
        """Track the player in one judged frame, and keep the frames in which they are most at rest.

        While they are `playing` and in the picture, the time counts toward their day's. While they are
        `posing`, their face is not taken for rest, or for somebody else's.
        """
        self.tracker.see(scene, posing)
        if playing and self.seen:
            self.timer.count(self.step_s)
        if (seen := self.judged) and (not self._recent or self.now_s - self._recent[-1][0] >= _REST_GAP_S):
            self._recent.append((self.now_s, seen))
        if self.learning is not None:
            self.rest_faces = []
        elif not self.rest_faces or self.tracker.learnt is not self._learnt:
            self._learnt = self.tracker.learnt
            neutral_faces = self._most_neutral_faces()
            # Only a mended rest counts: a grimace that the judge cannot see would pass for a slow drift.
            if neutral_faces and (
                not self.rest_faces
                or _face_and_hair(self.rest_faces[0]) != _face_and_hair(neutral_faces[0])
                or _median_neutral_probability(neutral_faces)
                > _median_neutral_probability(self.rest_faces) + _MORE_NEUTRAL
            ):
                self._set_rest_faces(neutral_faces)

    def measure_rest_again(self) -> None:
        """Update the resting landmarks, `rest_points`, from recent frames if those are neutral enough."""
        if (neutral_faces := self._most_neutral_faces()) and _median_neutral_probability(
            neutral_faces
        ) > _median_neutral_probability(self.rest_faces) - _MORE_NEUTRAL:
            self._measure_rest(neutral_faces)

    def teach(
        self, examples: Sequence[Feedback], told: Callable[[LearnResult], object] = lambda _: None
    ) -> None:
        """Queue examples for the personal model to learn in the background. `told` gets the outcome."""
        self._lessons.append((examples, told))
        if len(self._lessons) == 1:
            self._study()

    def adopt(self, personal: PersonalModel) -> None:
        """Switch to a personal model that is already fitted, and store it if the player has consented."""
        self._use(personal)
        self._guarded(lambda: self.profile.update_face(personal=personal))

    def forget_move(self, move: str) -> None:
        """Erase what was learnt of one move, such as "mouth.kiss", and that the player skipped it."""
        part, value = move.split(".")
        self._guarded(lambda: self.profile.save_face(skipped=self.profile.skipped - {(part, value)}))
        if self.personal:
            self._use(without_moves(self.personal, [move]))
        # What is stored may be less than what is in use: the player may have said no since.
        if stored := self._guarded(lambda: self.profile.personal):
            self._guarded(lambda: self.profile.reduce_face(without_moves(stored, [move])))

    def _checked(self, stored: PersonalModel, checked: Checked | None) -> None:
        if checked and checked.dropped and stored is self.personal:
            self._use(checked.personal)
            self._guarded(lambda: self.profile.reduce_face(checked.personal))
            moves = " · ".join(value_name(*move.split(".")) for move in checked.dropped)
            self.services.warn(
                tr("I had learnt these wrongly, so I have forgotten them: {moves}", moves=moves)
            )

    def _use(self, personal: PersonalModel) -> None:
        self.personal = personal
        if self._seated:
            self.tracker.set_personal(personal)

    def remember_face(self) -> None:
        """Record the player's consent to store their face, and store what is known of it so far."""
        self._guarded(lambda: self.profile.prefer(remember_face=True))
        if self._may_save:
            self._guarded(lambda: self.profile.save_face(self._learnt, self.personal))

    def _study(self) -> None:
        """One lesson at a time, since each builds on the last."""
        if not (resting := self.tracker.resting) or not self.ready or not self._may_save:
            self._studied(self.personal, None)
            return
        examples, model = self._lessons[0][0], self.services.model()
        work = partial(learn, model, self.personal or PersonalModel(), resting, self.rest_faces, examples)
        self.services.run(work, partial(self._studied, self.personal))

    def _studied(
        self, former: PersonalModel | None, outcome: tuple[LearnResult, PersonalModel] | None
    ) -> None:
        _, told = self._lessons.popleft()
        # A warm-up may have replaced the personal model meanwhile.
        answer, personal = outcome if outcome and former is self.personal else (LearnResult.FAILED, None)
        if personal and answer is LearnResult.LEARNT:
            self.adopt(personal)
        told(answer)
        if self._lessons:
            self._study()

    def _most_neutral_faces(self) -> list[Seen]:
        """Of the last frames of the player's face, with the hair as it is now, those most at rest."""
        own = [
            seen
            for _, seen in reversed(self._recent)
            if _face_and_hair(seen) == _face_and_hair(self._recent[-1][1])
        ]
        return sorted(own, key=lambda seen: -round(_median_neutral_probability([seen]), 1))[:_REST_FRAMES]

    def _measure_rest(self, faces: list[Seen]) -> None:
        self.rest_points = np.median([seen.geometry.points for seen in faces], axis=0)
        self.rest_face = min(faces, key=lambda seen: abs(seen.geometry.points - self.rest_points).sum())

    def _set_rest_faces(self, faces: list[Seen]) -> None:
        self.rest_faces = faces
        self._measure_rest(faces)
        if self._may_save and self._learnt:
            self._guarded(lambda: self.profile.update_face(rest=self._learnt))

    def _guarded(self, action: Callable[[], T]) -> T | None:
        """Trouble with the stored face never stops play."""
        try:
            return action()
        except FacetopError as error:
            self._may_save = False
            self.services.warn(str(error))
            return None


def _face_and_hair(seen: Seen) -> tuple[int, bool]:
    """What two frames share if they show one face, with the hair in the same place."""
    return seen.face.id, seen.verdict.visibility.brows_covered


def _median_neutral_probability(faces: Sequence[Seen]) -> float:
    return median(
        neutral_probability(
            seen.verdict.part_probs if seen.probs_without_baseline is None else seen.probs_without_baseline
        )
        for seen in faces
    )
