"""The drill of timing."""

from statistics import mean

from facetop.deck import REST, Recipe
from facetop.i18n import gettext_noop, tr
from facetop.judge import Seen
from facetop.practice.coaching import CoachLine, Mood
from facetop.practice.drills.drill import Drill, Exercise, Step
from facetop.practice.reading import chance


class BeatDrill(Drill):
    """The timing drill: a new face on every fourth tick.

    Its figure is the mean gap between the beat and the change of face, in milliseconds. A face that never
    comes, or that is there throughout, counts as half a bar late.
    """

    key, title, about = (
        "beat",
        gettext_noop("On the beat"),
        gettext_noop("Change your face exactly on the high note. Three ticks warn you."),
    )
    lower_is_better, star_figures = True, (450, 300, 180)
    exercises = tuple(Exercise("mouth", value) for value in ("grin", "kiss", "open") * 3)
    TICK_S, TICKS = 0.5, 4
    BAR_S = TICK_S * TICKS
    # The first beat comes a bar after the start.
    clock_s, _was_showing = 0.0, True
    _changed_s: float | None = None

    @staticmethod
    def in_words(figure: float) -> str:
        """A gap in milliseconds, as text for the player."""
        return tr("{n} ms off the beat", n=round(figure))

    @property
    def to_beat_s(self) -> float:
        """The seconds until the present exercise's beat; below 0 once it has passed."""
        return (self.index + 1) * self.BAR_S - self.clock_s

    @property
    def ticks_left(self) -> int | None:
        """The ticks before the next beat, for the countdown; None if no beat is coming."""
        ticks = int(self.clock_s / self.TICK_S + 1e-6)
        return self.TICKS - ticks % self.TICKS if self.step is Step.TRY and self.coming else None

    @property
    def coming_ticks(self) -> list[tuple[float, bool]]:
        """The seconds until each tick that is still to sound, and whether it is a beat.

        Frames come unevenly, so the screen plays these by its own clock.
        """
        numbers = range(1, self.TICKS * len(self.exercises) + 1) if self.step is Step.TRY else ()
        ticks = ((number * self.TICK_S - self.clock_s, number % self.TICKS == 0) for number in numbers)
        return [tick for tick in ticks if tick[0] > 0]

    @property
    def asked(self) -> Recipe:
        """The face of the last beat that has sounded; rest before the first."""
        index = self.index - 1 if self.to_beat_s > 0 else self.index
        return self.exercises[index].recipe if self.step is Step.TRY and index >= 0 else REST

    @property
    def coming(self) -> Exercise | None:
        """The exercise of the next beat; None after the last."""
        index = self.index if self.to_beat_s > 0 else self.index + 1
        return self.exercises[index] if index < len(self.exercises) else None

    def _coaching(self) -> CoachLine:
        if self.coming is None:
            return CoachLine(tr("Hold it…"), Mood.GOOD, spoken="")
        # A voice would hide the ticks.
        return CoachLine(tr("Next: {hint}", hint=self.coming.words), spoken="")

    def skip(self) -> None:
        """Do nothing: a beat cannot be skipped."""

    def results(self) -> list[tuple[str, float]]:
        """The instruction and the mean timing error of each face that the drill asked for."""
        pairs = list(zip(self.exercises, self.figures, strict=False))
        return [
            (face.words, mean(figure or 0 for one, figure in pairs if one == face))
            for face in dict.fromkeys(one for one, _ in pairs)
        ]

    def _watch(self, seen: Seen) -> None:
        self.clock_s += self.player_session.step_s
        self.level = chance(seen.verdict.part_probs, *self.exercise[:2])
        showing = self.level >= 0.5
        if showing and not self._was_showing and self._changed_s is None:
            # The change fell between this frame and the last.
            self._changed_s = self.to_beat_s + self.player_session.step_s / 2
        self._was_showing = showing
        if self.to_beat_s <= -self.BAR_S / 2:
            self._keep(1000 * (self.BAR_S / 2 if self._changed_s is None else abs(self._changed_s)))
            self._changed_s, self._was_showing = None, True
            self._next()
        self.progress = self.clock_s % self.BAR_S / self.BAR_S
