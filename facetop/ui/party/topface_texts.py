"""The texts that describe a turn of Top Face on the shared screen."""

from collections.abc import Sequence

from facetop.games import CONTEST, TopFaceView
from facetop.games.topface import WINNING_POINTS, Phase, Why
from facetop.i18n import tr, trn
from facetop.party import TopFaceTable
from facetop.ui.party.words import COLOURS


def goal_text(game: TopFaceView) -> str:
    """The sentence that says how this Contest or Competition is won."""
    if game.challenge == CONTEST:
        return tr(
            "Pull a secret card’s face; the others race to find it. First to {n} points!", n=WINNING_POINTS
        )
    return tr("Pull a secret card’s face; the others race to find it. Empty your hand first!")


def seat_text(game: TopFaceView, buzzers: Sequence[int], seat: int) -> str:
    """The status under a player's name on the scoreboard. `buzzers` are the seats that have buzzed."""
    if seat in buzzers:
        return tr("picks now") if seat == buzzers[0] else tr("waits")
    if game.phase == Phase.RACE:
        return (
            tr("pulls the face")
            if seat == game.active
            else trn("{n} pick", "{n} picks", game.picks_left[seat])
        )
    if game.challenge == CONTEST:
        return trn("point", "points", game.scores[seat])
    return trn("card left", "cards left", game.hands[seat])


def race_text(table: TopFaceTable, at_laptop: Sequence[int], frozen: bool) -> tuple[str, str]:
    """The headline and the line of detail while the players race to find the card.

    Args:
        table: The game.
        at_laptop: The seats of the guessers who have no phone.
        frozen: Whether the camera has taken the grimace's picture, so that its maker can relax.
    """
    game, names = table.view().game, [seat.name for seat in table.seats]
    if table.buzzers:
        return (
            tr("{name}, pick the card.", name=names[table.buzzers[0]]),
            tr("Quick! Click it, or use the arrows and Enter."),
        )
    if len(at_laptop) > 1:
        detail = tr("Found it? Press your number, then pick the card.")
    elif at_laptop:
        detail = tr("{name}, pick the card.", name=names[at_laptop[0]])
    elif any(not table.seats[seat].camera for seat in table.guessers()):
        detail = tr("Found it? Tap the card on your phone.")
    else:
        detail = tr("The camera is thinking…") if table.has_seen_face else tr("Hold that face…")
    if game.wrong:
        missed = game.wrong[-1][0]
        if list(at_laptop) == [missed]:
            detail = tr("Try another.")
        detail = tr("Not that one, {name}!", name=names[missed]) + " " + detail
    elif frozen:
        detail = tr("{name} can relax.", name=names[game.active]) + " " + detail
    if game.announced:
        detail += " " + tr("Background: {colour}.", colour=tr(COLOURS[game.announced]))
    return tr("Which face is {name} pulling?", name=names[game.active]), detail


def result_text(game: TopFaceView, names: Sequence[str]) -> tuple[str, str]:
    """The headline and the line of detail that say how the last turn ended."""
    last = game.last
    assert last
    active = names[last.active]
    if last.guesser is None:
        headlines = {Why.TIME: tr("Time is up!"), Why.FOUL: tr("No grimace, no point!")}
        headline = headlines.get(last.why) or tr("Nobody found it")
        if game.challenge == CONTEST:
            detail = tr("The card goes under the pile.")
        else:
            detail = tr("{name} keeps the card.", name=active)
    else:
        finder = names[last.guesser]
        headline = tr("{name} found it!", name=finder)
        if game.challenge == CONTEST:
            detail = tr("2 points for {finder}, 1 point for {name}.", finder=finder, name=active)
        else:
            detail = tr("{name} gets rid of a card, found by {finder}.", finder=finder, name=active)
    if last.tied:
        detail += " " + tr("A dead heat: the finger nearest the centre wins.")
    if last.bonus:
        detail += " " + tr("A bonus point for {name}’s likeness!", name=active)
    return headline, detail
