"""What the end of each game has to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtGui import QImage

from facetop.deck import Card
from facetop.i18n import tr, trn
from facetop.practice.allowance import goal_text, time_is_up, time_is_up_text
from facetop.practice.journey import Hat, Lesson, hats_earned, lessons, next_hat
from facetop.practice.mirror import Mirror
from facetop.practice.modes import FIRST, LESSON, RUSH
from facetop.practice.session import Session
from facetop.practice.spot import SpotIt
from facetop.profiles import Mastery
from facetop.ui.camera import mirrored_image


class Pair(NamedTuple):
    """A card, and the player's face making it."""

    card: Card
    face: QImage | None = None
    # None where no stars are given.
    stars: int | None = None
    score: int = 0


@dataclass(frozen=True)
class Summary:
    """The texts, pictures and prizes to show at the end of a practice game."""

    title: str
    headline: str
    detail: str
    # Best first.
    pairs: Sequence[Pair]
    # What this game has earned, or how far the next prize is.
    news: str = ""
    hat: Hat | None = None
    # The lesson to go on to.
    lesson: Lesson | None = None
    high_scores: bool = False


def title_of(session: Session) -> str:
    """A game's title: its lesson's name, or else its mode's."""
    lesson = _lesson_of(session, _journey(session, session.mastery_before))
    return lesson.name if lesson else tr(session.mode.title)


def summary_of(game: object) -> Summary:
    """The summary of a finished `Session`, `Mirror` or `SpotIt`."""
    if isinstance(game, Mirror):
        detail = tr("{found} of {n} found", found=len(game.found), n=len(game.deck))
        return Summary(
            tr("Mirror"), trn("{n} card", "{n} cards", len(game.found)), detail, [*map(Pair, game.found)]
        )
    if isinstance(game, SpotIt):
        found = tr("{found} of {n} found", found=len(game.found), n=game.rounds)
        return Summary(tr("Spot it"), found, "", [*map(Pair, game.found)])
    assert isinstance(game, Session)
    return _of_session(game)


def _journey(session: Session, mastery: dict[str, Mastery]) -> list[Lesson]:
    return lessons(session.deck, session.player_session.profile.playable(session.deck), mastery)


def _lesson_of(session: Session, journey: list[Lesson]) -> Lesson | None:
    if session.mode is not LESSON:
        return None
    return next((lesson for lesson in journey if set(lesson.cards) & set(session.chosen or ())), None)


def _of_session(session: Session) -> Summary:
    game, profile = session.game, session.player_session.profile
    kept = sorted(session.best_portraits.values(), key=lambda one: (-one.result.stars, -one.result.score))
    pairs = [
        Pair(session.deck[result.card], mirrored_image(portrait), result.stars, result.score)
        for result, portrait in kept
    ]
    stars = profile.stars
    facts = []
    if stars > session.stars_before:
        facts.append(trn("{n} new star", "{n} new stars", stars - session.stars_before))
    if session.mode is RUSH and game.best_streak > 1:
        facts.append(tr("{n} in a row!", n=game.best_streak))
    if session.new_best:
        facts.append(tr("Your best yet!"))
    won = len(game.won) if session.left_s is not None else len(set(game.won))
    if session.mode is FIRST and won:
        headline = tr("You did it!")
    elif session.mode is RUSH:
        headline = trn("{n} pt", "{n} pts", game.score)
    else:
        headline = trn("You won {n} card!", "You won {n} cards!", won) if won else tr("Good try!")
    news = [time_is_up_text()] if time_is_up(profile) else list(filter(None, [goal_text(profile)]))
    hat = next((hat for hat in reversed(hats_earned(stars)) if hat.stars > session.stars_before), None)
    if hat:
        news.append(tr("A new hat for you: {hat}!", hat=tr(hat.name)))
    elif coming := next_hat(stars):
        news.append(
            trn("{n} more star to the next hat.", "{n} more stars to the next hat.", coming.stars - stars)
        )
    journey = _journey(session, profile.mastery(session.deck))
    was_open = {lesson.number for lesson in _journey(session, session.mastery_before) if lesson.open}
    news += [
        tr("A new lesson is open: {lesson}!", lesson=lesson.name)
        for lesson in journey
        if lesson.open and lesson.number not in was_open
    ][:1]
    following = journey[0] if session.mode is FIRST and journey else None
    if (played := _lesson_of(session, journey)) and played.to_win:
        news.append(
            trn(
                "Win {n} more card to finish this lesson.",
                "Win {n} more cards to finish this lesson.",
                played.to_win,
            )
        )
    elif played:
        following = next((lesson for lesson in journey if lesson.number > played.number), None)
    return Summary(
        title_of(session),
        headline,
        "  ·  ".join(facts),
        pairs,
        "\n".join(news),
        hat,
        following,
        session.mode is RUSH,
    )
