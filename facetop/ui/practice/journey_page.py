"""The journey: today's routine over the map of the lessons."""

from datetime import date
from functools import partial

from PySide6.QtCore import QTimer

from facetop.deck import standard_deck
from facetop.i18n import tr, trn
from facetop.practice.allowance import goal_text, time_is_up, time_is_up_text
from facetop.practice.journey import Lesson, lessons, next_lesson
from facetop.practice.modes import LESSON, ROUTINE
from facetop.practice.today import greeting_for
from facetop.practice.warmup import FIRST_MOVES
from facetop.ui.context import AppContext
from facetop.ui.practice.journey_map import JourneyMap, Stop
from facetop.ui.practice.page import Page
from facetop.ui.widgets import ElidedLabel, button, column, label, row, scrolling


class JourneyPage(Page):
    """Practice's first page: today's routine, above the map of the lessons."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.map = JourneyMap()
        self._area = scrolling(self.map)
        self._standing, self.advice = ElidedLabel("", "heading"), label()
        routine = button(tr("Today’s routine"), partial(self.guide.play, ROUTINE), "primary", "routine")
        self.fill(
            column(
                row((column(self._standing, self.advice, spacing=0), 1), routine), (self._area, 1), spacing=6
            )
        )

    def enter(self) -> None:
        """Rebuild the map from the player's progress, and scroll to the next lesson."""
        deck, profile = self.context.deck, self.profile
        mastery = profile.mastery(deck)
        journey, today = (
            lessons(deck, profile.playable(deck), mastery),
            greeting_for(profile, deck, date.today()),
        )
        self._standing.setText(
            "   ·   ".join(filter(None, [f"★ {profile.stars}", today.streak, today.next_hat]))
        )
        self.advice.setText(
            time_is_up_text()
            if time_is_up(profile)
            else "   ·   ".join(filter(None, [today.routine, goal_text(profile)]))
        )
        new = not profile.knows_face and not mastery
        following = None if new else next_lesson(journey)
        start = Stop(tr("Warm-up"), standard_deck()["hopeful"], "", is_open=True, done=not new, following=new)
        start.setObjectName("warm-up")
        start.clicked.connect(lambda: self.guide.warm_up(FIRST_MOVES) if new else self.guide.go("teach"))
        stops = [start]
        for lesson in journey:
            stars = f"★ {lesson.stars}/{3 * len(lesson.cards)}"
            stop = Stop(
                lesson.name,
                lesson.cards[0],
                stars,
                is_open=lesson.open,
                done=not lesson.to_win,
                following=lesson is following,
            )
            stop.setObjectName(f"lesson-{lesson.number}")
            stop.clicked.connect(lambda _=False, lesson=lesson: self._open(lesson, journey))
            stops.append(stop)
        self.map.set_stops(stops)
        here = next((stop for stop in stops if stop.following), start)
        self.focus(here)
        # Only once it has its place.
        QTimer.singleShot(0, here, lambda: self._area.ensureWidgetVisible(here))

    def _open(self, lesson: Lesson, journey: list[Lesson]) -> None:
        if lesson.open:
            self.guide.play(LESSON, lesson.cards)
            return
        before = [one for one in journey[: journey.index(lesson)] if one.open][-1]
        text = trn(
            "First win {n} more card in “{lesson}”.",
            "First win {n} more cards in “{lesson}”.",
            before.to_win,
            lesson=before.name,
        )
        self.advice.setText(text)
        self.context.show.play("buzz")
        self.say(text)
