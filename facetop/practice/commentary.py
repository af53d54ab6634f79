"""What the coach says during a game of cards. All of it can be followed with the eyes shut."""

import math
from typing import TYPE_CHECKING

from facetop.i18n import gettext_noop, tr, trn
from facetop.personal.feedback import LearnResult
from facetop.practice.coaching import Mood, Saying
from facetop.practice.modes import RUSH
from facetop.practice.phases import Phase
from facetop.practice.reading import needs_ears

if TYPE_CHECKING:
    from facetop.practice.session import Session

_WORTH_A_WORD_S = 0.15
_PRAISE = {1: gettext_noop("Got it!"), 2: gettext_noop("Well pulled!"), 3: gettext_noop("Spot on!")}
_ANSWERS = {
    LearnResult.LEARNT: gettext_noop("Thank you! I have learnt from that."),
    LearnResult.LIKE_REST: gettext_noop("That looks too much like your resting face. Try it bigger!"),
    LearnResult.LIKE_ANOTHER: gettext_noop("I would mix that up with another face. Try it another way!"),
    LearnResult.SURE: gettext_noop("I looked again, and I still think you did it!"),
    LearnResult.FAILED: gettext_noop("I could not learn that just now."),
}


def sentences(*parts: str) -> str:
    """Joined so that a voice pauses between them."""
    return " ".join(part if part[-1] in ".!?…»”" else f"{part}." for part in parts if part)


def line_of(session: "Session") -> Saying:
    phase, obstacle = session.phase, session.player_session.obstacle
    if phase is Phase.PAUSED:
        return Saying(tr("Paused"), urgent=True)
    if phase is Phase.REVIEW:
        return Saying(answer_to(session), Mood.NEWS, True) if session.corrected else review(session)
    if phase in (Phase.STUDY, Phase.STUDIED):
        return Saying(answer_to(session), Mood.NEWS, True, sentences(_look(session), answer_to(session)))
    if obstacle:
        return Saying(obstacle)
    if phase is Phase.COUNTDOWN:
        if not session.mode.countdown_s:
            return Saying("")
        ready = tr("Get ready!")
        return Saying(f"{ready}  {math.ceil(session.wait_s)}", Mood.NEWS, spoken=ready)
    if phase is Phase.ENCORE:
        return Saying(encore(), Mood.NEWS, True)
    if phase is Phase.PEEK:
        return Saying(tr("Remember this card"), Mood.NEWS, True)
    if phase is Phase.OWN_WAY and session.imitation:
        if session.imitation.progress:
            return Saying(tr("Hold it…"), Mood.GOOD)
        return Saying(tr("Make this face your own way, and hold it still"), Mood.NEWS, True)
    return _coaching(session)


def encore() -> str:
    return tr("Now once more, as fast as you can!")


def answer_to(session: "Session") -> str:
    """What came of a correction, or of the player's own way."""
    return tr(_ANSWERS[session.answer]) if session.answer else tr("Let me look…")


def review(session: "Session") -> Saying:
    attempt, stars = session.attempt, session.results[-1].stars
    if attempt.matched:
        praise = tr(_PRAISE[stars])
        if session.mode is RUSH:
            return Saying(praise, Mood.GOOD, True, _look(session))
        return Saying(
            praise, Mood.GOOD, True, sentences(praise, _look(session), trn("{n} star", "{n} stars", stars))
        )
    if session.offers_own_way:
        text = tr("This one is tricky for me to see. Will you show me your way?")
    elif attempt.best is None or session.mode is RUSH:
        text = tr("Not this time.")
    else:
        hint = attempt.best.hint or tr("Hold it a little longer")
        text = tr("Good try! Next time: {hint}", hint=hint)
    return Saying(text, urgent=True, spoken=sentences(_look(session), text))


def _look(session: "Session") -> str:
    """For a player who cannot see that the card is over."""
    recipe = session.attempt.card.recipe
    if not needs_ears(recipe):
        return ""
    return tr("Open your eyes!") if recipe.eyes == "shut" else tr("Look at me!")


def _coaching(session: "Session") -> Saying:
    attempt = session.attempt
    if attempt.stale:
        return Saying(tr("Relax your face first"))
    if attempt.holding:
        # A face that only passes through the card is not worth a word.
        spoken = None if attempt.hold.progress * session.preferences.hold_s >= _WORTH_A_WORD_S else ""
        return Saying(tr("Keep still…") if attempt.hold.moved else tr("Hold it…"), Mood.GOOD, True, spoken)
    if session.mode.peek_s:
        return Saying(tr("Now pull that face"), urgent=True)
    hint = attempt.hint or tr("Pull this face")
    parts = [part for part, _ in attempt.moves]
    if not attempt.first_hint or attempt.focus not in parts:
        return Saying(hint)
    promise = tr("I’ll tell you when") if attempt.focus == "eyes" and needs_ears(attempt.card.recipe) else ""
    if session.mode is RUSH:
        return Saying(hint)
    if attempt.focus == parts[0] and not attempt.made:
        return Saying(hint, spoken=sentences(attempt.card.name, hint, promise))
    if attempt.focus in attempt.made:
        return Saying(hint)
    text = sentences(tr("Good! Keep that"), hint)
    return Saying(text, spoken=sentences(text, promise))
