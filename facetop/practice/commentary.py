"""What the coach says during a game of cards. All of it can be followed with the eyes shut."""

import math
from dataclasses import dataclass

from facetop.i18n import gettext_noop, tr, trn
from facetop.personal.feedback import LearnResult
from facetop.practice.attempt import Attempt
from facetop.practice.coaching import CoachLine, Mood, sentences
from facetop.practice.imitation import Imitation
from facetop.practice.modes import RUSH, Mode
from facetop.practice.phases import Phase
from facetop.practice.reading import needs_ears

_WORTH_A_WORD_S = 0.15
_PRAISE = {1: gettext_noop("Got it!"), 2: gettext_noop("Well pulled!"), 3: gettext_noop("Spot on!")}
_KEEP = {
    "mouth": gettext_noop("Good mouth! Keep it"),
    "brows": gettext_noop("Good brows! Keep them"),
    "head": gettext_noop("Good tilt! Keep it"),
    "eyes": gettext_noop("Good eyes! Keep them"),
}
_ANSWERS = {
    LearnResult.LEARNT: gettext_noop("Thank you! I have learnt from that."),
    LearnResult.LIKE_REST: gettext_noop("That looks too much like your resting face. Try it bigger!"),
    LearnResult.LIKE_ANOTHER: gettext_noop("I would mix that up with another face. Try it another way!"),
    LearnResult.SURE: gettext_noop("I looked again, and I still think you did it!"),
    LearnResult.FAILED: gettext_noop("I could not learn that just now."),
}


@dataclass(frozen=True)
class SessionState:
    """The facts about a practice game from which the coach's line is chosen.

    Attributes:
        obstacle: What to tell a player who cannot be judged just now.
        hold_s: How long a grimace must be held.
        wait_s: What is left of a countdown, a peek or a review.
        stars: Those of the last finished attempt.
        corrected: Whether the player has said that the verdict was wrong.
        offers_own_way: Whether the player is invited to show how they make this card.
        imitation: The capture of their own way, once they have accepted.
        answer: What the personal model made of their own way, or of their correction.
    """

    mode: Mode
    phase: Phase
    attempt: Attempt
    obstacle: str | None
    hold_s: float
    wait_s: float
    stars: int
    corrected: bool
    offers_own_way: bool
    imitation: Imitation | None
    answer: LearnResult | None


def coach_line(state: SessionState) -> CoachLine:
    """The line that the coach shows and speaks in this state of a game."""
    phase, obstacle = state.phase, state.obstacle
    if phase is Phase.PAUSED:
        return CoachLine(tr("Paused"), urgent=True)
    if phase is Phase.REVIEW:
        return CoachLine(answer_text(state), Mood.NEWS, True) if state.corrected else review_line(state)
    if phase in (Phase.STUDY, Phase.STUDIED):
        return CoachLine(
            answer_text(state),
            Mood.NEWS,
            True,
            sentences(_look_back_text(state), answer_text(state)),
        )
    if obstacle:
        return CoachLine(obstacle)
    if phase is Phase.COUNTDOWN:
        if not state.mode.countdown_s:
            return CoachLine("")
        ready = tr("Get ready!")
        return CoachLine(f"{ready}  {math.ceil(state.wait_s)}", Mood.NEWS, spoken=ready)
    if phase is Phase.SECOND_PASS:
        return CoachLine(second_pass_text(), Mood.NEWS, True)
    if phase is Phase.PEEK:
        return CoachLine(tr("Remember this card"), Mood.NEWS, True)
    if phase is Phase.OWN_WAY and state.imitation:
        if state.imitation.progress:
            return CoachLine(tr("Hold it…"), Mood.GOOD)
        return CoachLine(tr("Make this face your own way, and hold it still"), Mood.NEWS, True)
    return _hint_line(state)


def second_pass_text() -> str:
    """The coach's sentence that announces a lesson's second, timed pass through its cards."""
    return tr("Now once more, as fast as you can!")


def answer_text(state: SessionState) -> str:
    """The coach's reply on whether the personal model learnt from the player's correction or example.

    A face that was refused as another move is named.
    """
    usual = (state.imitation or state.attempt).corrector.usual
    refused = state.answer in (LearnResult.LIKE_REST, LearnResult.LIKE_ANOTHER)
    if refused and usual and usual.shown and not state.attempt.matched:
        return usual.words()
    return tr(_ANSWERS[state.answer]) if state.answer else tr("Let me look…")


def review_line(state: SessionState) -> CoachLine:
    """The coach's line on a finished attempt: praise, a hint, or an offer to learn the player's way."""
    attempt, stars = state.attempt, state.stars
    if attempt.matched:
        praise = tr(_PRAISE[stars])
        if state.mode is RUSH:
            return CoachLine(praise, Mood.GOOD, True, _look_back_text(state))
        return CoachLine(
            praise,
            Mood.GOOD,
            True,
            sentences(praise, _look_back_text(state), trn("{n} star", "{n} stars", stars)),
        )
    if state.offers_own_way:
        text = tr("This one is tricky for me to see. Will you show me your way?")
    elif attempt.best is None or state.mode is RUSH:
        text = tr("Not this time.")
    else:
        text = sentences(tr("Good try!"), attempt.parting_hint)
    return CoachLine(text, urgent=True, spoken=sentences(_look_back_text(state), text))


def _look_back_text(state: SessionState) -> str:
    """For a player who cannot see that the card is over."""
    recipe = state.attempt.card.recipe
    if not needs_ears(recipe):
        return ""
    return tr("Open your eyes!") if recipe.eyes == "shut" else tr("Look at me!")


def _hint_line(state: SessionState) -> CoachLine:
    attempt = state.attempt
    if attempt.stale:
        return CoachLine(tr("Relax your face first"))
    if attempt.holding:
        # A face that only passes through the card is not worth a word.
        spoken = None if attempt.hold.progress * state.hold_s >= _WORTH_A_WORD_S else ""
        return CoachLine(tr("Keep still…") if attempt.hold.moved else tr("Hold it…"), Mood.GOOD, True, spoken)
    if state.mode.peek_s:
        return CoachLine(tr("Now pull that face"), urgent=True)
    hint = attempt.hint or tr("Pull this face")
    parts = [part for part, _ in attempt.moves]
    if not attempt.first_hint or attempt.focus not in parts:
        return CoachLine(hint)
    promise = tr("I’ll tell you when") if attempt.focus == "eyes" and needs_ears(attempt.card.recipe) else ""
    if state.mode is RUSH:
        return CoachLine(hint)
    if attempt.focus == parts[0] and not attempt.made and not attempt.sees_something:
        return CoachLine(hint, spoken=sentences(attempt.card.name, hint, promise))
    if attempt.focus in attempt.made:
        return CoachLine(hint)
    done = next((part for part in reversed(parts) if part in attempt.made), None)
    text = sentences(tr(_KEEP[done]), hint) if done else hint
    return CoachLine(text, spoken=sentences(text, promise))
