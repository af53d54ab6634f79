"""The drills in which a position is held: one side, half strength, and one part alone."""

from abc import abstractmethod
from statistics import median
from typing import ClassVar

from facetop.i18n import gettext_noop, tr
from facetop.judge import Hold, Seen
from facetop.practice import measures
from facetop.practice.coaching import CoachLine, Event, Mood, sentences, speech_duration_s
from facetop.practice.drills.drill import Drill, Exercise, Step
from facetop.practice.measures import Side
from facetop.practice.player_session import PlayerSession
from facetop.practice.reading import chance
from facetop.practice.stillness import stillness
from facetop.profiles import Household

# A position counts once it has been held for this long, within this share of a plain grimace.
HELD_S, _WOBBLE = 1.0, 0.2
# A part has moved from this share of a plain grimace's way. Landmarks stray by about half of it at rest.
_MOVED = 0.35
# A face that does not come back to rest is waited for this long.
_LET_GO_S = 5.0
# By stars.
_VERDICTS = (
    gettext_noop("Missed!"),
    gettext_noop("Not bad"),
    gettext_noop("Good!"),
    gettext_noop("Spot on!"),
)


class HeldDrill(Drill):
    """The base class of drills in which each exercise waits for a held position, and measures it."""

    def __init__(self, player_session: PlayerSession, household: Household) -> None:
        super().__init__(player_session, household)
        self._hold = Hold(hold_s=HELD_S)
        # For each frame of the hold: the gauge, and the figure.
        self._held: list[tuple[float, float]] = []
        self._advice = ""

    @property
    def tone(self) -> float | None:
        """The pitch of the feedback hum, which is the gauge's level during an exercise; otherwise None."""
        return (
            self.level
            if self.step is Step.TRY and self.player_session.judged and self.player_session.ready
            else None
        )

    def _coaching(self) -> CoachLine:
        if self.step is not Step.TRY:
            figure = self.figures[-1]
            if figure is None:
                return CoachLine(sentences(tr("Got it!"), tr("And relax")), Mood.GOOD, True)
            stars = self.stars(figure)
            told = sentences(tr(_VERDICTS[stars]), self.in_words(figure), tr("And relax"))
            return CoachLine(told, (Mood.BAD, Mood.PLAIN, Mood.GOOD, Mood.GOOD)[stars], True)
        if self.progress > 0.3:
            return CoachLine(tr("Hold it…"), Mood.GOOD, spoken="")
        return CoachLine(tr(self._advice) if self._advice else self.exercise.words)

    @abstractmethod
    def _measure(self, seen: Seen) -> float | None:
        """Set `level`, and return this frame's figure; None while the player is not doing the exercise."""

    def _travel(self, seen: Seen, part: str) -> float:
        return measures.displacement(seen.geometry.points, self.player_session.rest_points, part)

    def _showing(self, seen: Seen) -> bool:
        """Whether the part has moved, and the judge gives this value at least a faint probability."""
        part, value = self.exercise[:2]
        sureness = chance(seen.verdict.part_probs, part, value)
        return sureness >= 0.5 or (sureness >= 0.05 and self._travel(seen, part) >= _MOVED)

    def _finish(self, figure: float) -> None:
        self._keep(figure)

    def _miss(self) -> None:
        self.progress = self._hold.update(None, self.player_session.now_s)

    def _watch(self, seen: Seen) -> None:
        if self.step is Step.TOLD:
            relaxed = self._travel(seen, self.exercise.part) < _MOVED
            if self.step_s >= (speech_duration_s(self.line.text) if relaxed else _LET_GO_S):
                self._next()
            return
        figure = self._measure(seen)
        if self._held and abs(self.level - self._held[0][0]) > _WOBBLE and figure is not None:
            self._hold.restart()
        self.progress = self._hold.update(seen, self.player_session.now_s, shows=figure is not None)
        if not self.progress:
            self._held = []
        if figure is not None and self._hold.frames[-1:] == [seen]:
            self._held.append((self.level, figure))
        if self._hold.done:
            self._hold.restart()
            self._finish(median(figure for _, figure in self._held))
            self._held, self._advice = [], ""
            last = self.figures[-1]
            self.events.append(Event.WON if last is None or self.stars(last) else Event.MISSED)
            self._go_to(Step.TOLD)


class SidesDrill(HeldDrill):
    """The drill of moving one side of the face alone.

    Its figure is how one-sided the move is: 100 for one eye alone shut, or a mouth well aside.
    """

    key, title, about = (
        "sides",
        gettext_noop("Left and right"),
        gettext_noop("Move one side of your face, and leave the other alone."),
    )
    star_figures = (45, 65, 80)
    exercises = (
        Exercise("eyes", "wink", gettext_noop("Close your left eye"), Side.LEFT),
        Exercise("eyes", "wink", gettext_noop("Close your right eye"), Side.RIGHT),
        Exercise("mouth", "aside", gettext_noop("Pull your mouth to the left"), Side.LEFT),
        Exercise("mouth", "aside", gettext_noop("Pull your mouth to the right"), Side.RIGHT),
    )
    _OTHER: ClassVar = {
        Side.LEFT: gettext_noop("That is your left. The other side!"),
        Side.RIGHT: gettext_noop("That is your right. The other side!"),
    }

    @staticmethod
    def in_words(figure: float) -> str:
        """A one-sidedness from 0 to 100, as text for the player."""
        return tr("{n}% one-sided", n=round(figure))

    def _measure(self, seen: Seen) -> float | None:
        measure = measures.wink if self.exercise.part == "eyes" else measures.pull
        amount = measure(seen.geometry.points, self.player_session.rest_points)
        side = measures.side_of(amount)
        self.level = min(max(amount * self.exercise.side, 0), 1)
        self._advice = self._OTHER[side] if side and side is not self.exercise.side else ""
        return 100 * self.level if side is self.exercise.side else None


class StrengthDrill(HeldDrill):
    """The drill of strength: each move is made in full, and then by half.

    Its figure is how far from half that was, in percentage points.
    """

    key, title, about = (
        "strength",
        gettext_noop("Full and half"),
        gettext_noop("Make each move as big as you can, then exactly half as big."),
    )
    lower_is_better, star_figures = True, (20, 12, 6)
    exercises = (
        Exercise("mouth", "open", gettext_noop("Open your mouth as wide as you can")),
        Exercise("mouth", "open", gettext_noop("Open your mouth half as wide"), strength=0.5),
        Exercise("brows", "up", gettext_noop("Raise your brows as high as you can")),
        Exercise("brows", "up", gettext_noop("Raise your brows half as high"), strength=0.5),
        Exercise("mouth", "grin", gettext_noop("Smile as widely as you can")),
        Exercise("mouth", "grin", gettext_noop("Smile half as widely"), strength=0.5),
    )
    # A full move reaches about this far on the gauge, in plain grimaces, before the player's own is known.
    _USUAL = 2.0
    _full = _USUAL
    # Below this share of the full move, the player has not begun.
    _BEGUN = 0.2

    @staticmethod
    def in_words(figure: float) -> str:
        """A distance from half strength, as text for the player."""
        return tr("{n}% away from half", n=round(figure))

    @property
    def goal(self) -> float | None:
        """The middle of the gauge during a half-strength exercise; otherwise None."""
        return 0.5 if self.exercise.strength < 1 else None

    def skip(self) -> None:
        """Skip this exercise. Skipping a full move also skips its half, which is measured against it."""
        full = self.exercise.strength == 1
        super().skip()
        if full:
            super().skip()

    def _measure(self, seen: Seen) -> float | None:
        far = self._travel(seen, self.exercise.part)
        if self.exercise.strength == 1:
            self.level = min(far / self._USUAL, 1)
            return far if self._showing(seen) and far >= _MOVED else None
        self.level = min(far / self._full, 1)
        return abs(100 * self.level - 50) if self.level >= self._BEGUN else None

    def _finish(self, figure: float) -> None:
        if self.exercise.strength == 1:
            self._full = figure
            self._keep(None, filmed=True)
        else:
            self._keep(figure)


class OnePartDrill(HeldDrill):
    """The drill of moving one part alone.

    Its figure is how still the other half of the face stays: 100 at rest, 0 as in a grimace.
    """

    key, title, about = (
        "one-part",
        gettext_noop("One part alone"),
        gettext_noop("Move one part, and keep the rest of your face still."),
    )
    star_figures = (55, 75, 90)
    exercises = (
        Exercise("brows", "up", gettext_noop("Raise your brows, and keep your mouth still")),
        Exercise("mouth", "grin", gettext_noop("Grin, and keep your eyes and brows still")),
        Exercise("brows", "down", gettext_noop("Frown, and keep your mouth still")),
        Exercise("mouth", "kiss", gettext_noop("Blow a kiss, and keep your eyes and brows still")),
    )

    @staticmethod
    def in_words(figure: float) -> str:
        """A stillness from 0 to 100, as text for the player."""
        return tr("{n}% still", n=round(figure))

    def _measure(self, seen: Seen) -> float | None:
        if not (at_rest := self.player_session.rest_face) or not self._showing(seen):
            self.level = 0.0
            return None
        self.level = stillness(seen, at_rest, moving=self.exercise.part)
        return 100 * self.level
