"""The base class of drills: a series of exercises, a measured figure, and frames for a slow replay."""

import time
from abc import abstractmethod
from collections import deque
from collections.abc import Sequence
from enum import Enum, auto
from statistics import mean
from typing import ClassVar, NamedTuple

import cv2
import numpy as np

from facetop.deck import REST, Recipe
from facetop.deck.pose import Pose
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Scene, Seen, hint_for
from facetop.practice.coaching import Activity, CoachLine, Event, Mood, speech_duration_s
from facetop.practice.measures import Side
from facetop.practice.player_session import PlayerSession
from facetop.profiles import DrillScore, Household
from facetop.vision.crop import portrait

# The replay keeps this many pictures a second, of this height, for this long before each figure.
_FILM_FPS, _FILM_PX, _FILM_S = 15, 300, 2.0


class ReplayFrame(NamedTuple):
    """One frame of a drill's slow replay. It lives in memory only."""

    time_s: float
    picture_bgr: np.ndarray
    # The gauge at that moment, from 0 to 1.
    level: float
    # The number of the exercise that it belongs to.
    exercise: int


class Exercise(NamedTuple):
    """One step of a drill: a facial movement to make, on one side and at one strength."""

    part: str
    value: str
    # What is asked and what the result is called. Either may be empty, for the plain hint.
    ask: str = ""
    side: Side = Side.RIGHT
    strength: float = 1.0

    @property
    def recipe(self) -> Recipe:
        """The face with only this part moved."""
        return Recipe(**{self.part: self.value})

    @property
    def words(self) -> str:
        """The instruction, translated."""
        return tr(self.ask) if self.ask else hint_for(self.part, self.value)


class Step(Enum):
    """The step that a drill is at: its introduction, an exercise, that exercise's result, or the end."""

    INTRO = auto()
    TRY = auto()
    TOLD = auto()
    OVER = auto()


class Drill(Activity):
    """The base class of drills: a series of exercises that measures one skill as a number, its `figure`.

    The figure is stored at the end, and the replay's frames are not.

    Attributes:
        figures: One for each finished exercise, in the drill's own unit; None for one that was skipped.
        level: What the gauge shows, from 0 to 1.
        progress: Of the hold, from 0 to 1.
    """

    key: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]
    exercises: ClassVar[Sequence[Exercise]]
    lower_is_better: ClassVar[bool] = False
    # The figures that earn one, two and three stars.
    star_figures: ClassVar[tuple[float, float, float]]

    def __init__(self, player_session: PlayerSession, household: Household) -> None:
        super().__init__(player_session)
        self._household = household
        self.best_before = self.best(
            [one.figure for one in player_session.profile.drills() if one.drill == self.key]
        )
        self.step, self.index = Step.INTRO, 0
        self.figures: list[float | None] = []
        self.film: list[ReplayFrame] = []
        self.level = self.progress = self.step_s = 0.0
        self._recent_frames: deque[ReplayFrame] = deque(maxlen=round(_FILM_FPS * _FILM_S))

    @classmethod
    def best(cls, figures: Sequence[float]) -> float | None:
        """The best of these results, lowest or highest as suits this drill; None if there are none."""
        return (min if cls.lower_is_better else max)(figures, default=None)

    @classmethod
    def stars(cls, figure: float) -> int:
        """What a measurement is worth, from 0 for a miss to 3."""
        return sum(figure <= bar if cls.lower_is_better else figure >= bar for bar in cls.star_figures)

    @staticmethod
    @abstractmethod
    def in_words(figure: float) -> str:
        """Format one of this drill's measurements with its unit, as text for the player."""

    @property
    def exercise(self) -> Exercise:
        """The present exercise, or the last one once the drill is over."""
        return self.exercises[min(self.index, len(self.exercises) - 1)]

    @property
    def figure(self) -> float | None:
        """The drill's overall result: the mean of its exercises' measurements, or None if there are none."""
        measured = [figure for figure in self.figures if figure is not None]
        return mean(measured) if measured else None

    @property
    def goal(self) -> float | None:
        """The level to aim for on the gauge, from 0 to 1, if there is one."""
        return None

    @property
    def pose(self) -> Pose:
        """The pose that the demonstrating character takes."""
        return Pose.of(self.asked, self.exercise.strength, int(self.exercise.side))

    @property
    def asked(self) -> Recipe:
        """The face that the player should be making: the exercise's, or rest between two."""
        return self.exercise.recipe if self.step is Step.TRY and self.player_session.ready else REST

    @property
    def line(self) -> CoachLine:
        """The line that the coach shows and speaks now."""
        if obstacle := self.player_session.obstacle_to(self.asked):
            return CoachLine(obstacle)
        if self.step is Step.INTRO:
            return CoachLine(tr(self.about), Mood.NEWS)
        return self._coaching()

    def see(self, scene: Scene) -> None:
        """Advance the drill by one judged frame, and keep that frame for the replay."""
        player_session = self.player_session
        player_session.see(scene)
        if self.step is Step.OVER:
            return
        if player_session.obstacle_to(self.asked) or (seen := player_session.judged) is None:
            self._miss()
            return
        self.step_s += player_session.step_s
        if self.step is Step.INTRO:
            if self.step_s >= speech_duration_s(tr(self.about)):
                player_session.measure_rest_again()
                self.events.append(Event.GO)
                self._go_to(Step.TRY)
            return
        if self.step is Step.TRY and (
            not self._recent_frames
            or player_session.now_s - self._recent_frames[-1].time_s >= 0.9 / _FILM_FPS
        ):
            picture = portrait(scene.frame_bgr, seen.face)
            size = (_FILM_PX * picture.shape[1] // picture.shape[0], _FILM_PX)
            self._recent_frames.append(
                ReplayFrame(player_session.now_s, cv2.resize(picture, size), self.level, self.index)
            )
        self._watch(seen)

    def _miss(self) -> None:
        """A frame has come that does not show the player."""

    def skip(self) -> None:
        """Go on to the next exercise, with no measurement for this one."""
        if self.step is Step.TRY:
            self._keep(None)
            self._next()

    def results(self) -> list[tuple[str, float]]:
        """The instruction and the measurement of each exercise that was measured."""
        pairs = zip(self.exercises, self.figures, strict=False)
        return [(exercise.words, figure) for exercise, figure in pairs if figure is not None]

    @abstractmethod
    def _coaching(self) -> CoachLine:
        """What to say, after the introduction."""

    @abstractmethod
    def _watch(self, seen: Seen) -> None:
        """Take a frame, after the introduction."""

    def _go_to(self, step: Step) -> None:
        self.step, self.step_s, self.progress = step, 0.0, 0.0

    def _keep(self, figure: float | None, filmed: bool = False) -> None:
        self.figures.append(figure)
        if filmed or figure is not None:
            self.film.extend(self._recent_frames)
        self._recent_frames.clear()

    def _next(self) -> None:
        self.index += 1
        self._go_to(Step.TRY if self.index < len(self.exercises) else Step.OVER)
        if self.step is Step.OVER and self.figure is not None:
            try:
                self._household.record(
                    self.player_session.profile, DrillScore(self.key, time.time(), self.figure)
                )
            except FacetopError as error:
                self.player_session.services.warn(str(error))
