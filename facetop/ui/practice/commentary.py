"""What the coach says during a game, and at its end."""

import math

from facetop.i18n import later, tr, trn
from facetop.practice import COURSE, MEMORY, ROUTINE, RUSH, SINGLE, Phase, Session
from facetop.ui import theme
from facetop.ui.camera import face_image
from facetop.ui.practice import words
from facetop.ui.practice.summary_page import Summary

_PRAISE = {1: later("Got it!"), 2: later("Well pulled!"), 3: later("Spot on!")}
_DONE = {COURSE: "course", SINGLE: "cards", RUSH: "games", MEMORY: "games"}


def coaching(session: Session) -> tuple[str, str]:
    """The line under the picture, and its colour."""
    attempt = session.attempt
    match session.phase:
        case Phase.PAUSED:
            return tr("Paused"), theme.INK
        case Phase.COUNTDOWN:
            line = tr("Sit back: no keys needed.") if session.mode is ROUTINE else tr("Get ready!")
            return f"{line}  {math.ceil(session.wait_s)}", theme.PURPLE
        case Phase.PEEK:
            return tr("Remember this card"), theme.PURPLE
        case Phase.REVIEW:
            return _review(session)
    if attempt.stale:
        return tr("Relax your face first"), theme.INK
    if attempt.holding:
        return tr("Keep still…") if attempt.hold.moved else tr("Hold it…"), theme.GOOD
    if session.mode.peek_s:
        return tr("Now pull that face"), theme.INK
    return attempt.hint or tr("Pull this face"), theme.INK


def _review(session: Session) -> tuple[str, str]:
    attempt, stars = session.attempt, session.results[-1].stars
    if session.taught:
        return tr("Thank you: I will learn from that."), theme.PURPLE
    if attempt.matched:
        return f"{tr(_PRAISE[stars])}  {words.stars(stars)}  +{session.points}", theme.GOOD
    if attempt.best is None:
        return tr("Not this time."), theme.INK
    hint = attempt.best.hint or tr("Hold it a little longer")
    return tr("Good try! Next time: {hint}", hint=hint), theme.INK


def summary_of(session: Session, demo: bool) -> Summary:
    game, deck, finest = session.game, session.deck, session.finest
    stars: dict[str, int] = {}
    for result in sorted(session.results, key=lambda result: (-result.matched, -result.score)):
        stars[result.card] = max(stars.get(result.card, 0), result.stars)
    facts = [trn("{n} card matched", "{n} cards matched", len(game.won))]
    if game.best_streak > 1:
        facts.append(tr("{n} in a row!", n=game.best_streak))
    if session.new_best:
        facts.append(tr("Your best yet!"))
    return Summary(
        title=tr(session.mode.title),
        headline=trn("{n} pt", "{n} pts", game.score),
        detail="  ·  ".join(facts),
        cards=[deck[card] for card in stars if stars[card]],
        missed=[deck[card] for card in stars if not stars[card]],
        badges={card: words.stars(count) for card, count in stars.items()},
        face=face_image(finest.best.frame_bgr, finest.best.seen.face) if finest and finest.best else None,
        again="session",
        done=_DONE.get(session.mode, "progress"),
        high_scores=session.mode is RUSH,
        note=tr("That was the demo’s player, so nothing is kept.")
        if demo
        else tr("A guest’s progress is gone when facetop closes. Add a player to keep it.")
        if session.seat.profile.is_guest
        else "",
    )
