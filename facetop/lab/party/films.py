"""Films of each game in the real window, played by the troupe."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from facetop.deck import standard_deck
from facetop.games import HOST, Move
from facetop.i18n import language
from facetop.lab.party.acting import Plan, near_miss, shown
from facetop.lab.party.shoot import FilmSet
from facetop.lab.party.troupe import NAMES, REST, Troupe
from facetop.party import (
    FACES_SLOT,
    WORDS_SLOT,
    Beat,
    showdown_setup,
    standard_themes,
    telephone_setup,
    top_face_setup,
    toutafe_setup,
)
from facetop.ui.party.page import GamePage
from facetop.ui.party.topface import TopFacePage
from facetop.ui.party_service import party_service
from facetop.ui.registry import FULL_TOUTAFE

# Yields after each frame, for the caller to take its picture.
Film = Callable[[FilmSet, int], Iterator[None]]
_FINALE_S, _STUCK_S = 22, 40


def _wait(shoot: FilmSet, seconds: float, frame: Callable[[], Any] = lambda: None) -> Iterator[None]:
    for _ in range(round(seconds * shoot.fps)):
        shoot.step(frame())
        yield


def hands_free(shoot: FilmSet, page: GamePage[Any], plan: Plan, groups: list[list[int]]) -> Iterator[None]:
    """Play a camera-run game to its end with simulated players, and yield after each frame.

    Args:
        shoot: The window.
        page: The game's page.
        plan: Gives what a seat makes when it is asked for a card.
        groups: The seats that share the picture.
    """
    assert page.rig
    troupe, controller = Troupe(at_once=shoot.fps < 8), page.rig.controller
    while not page.finale:
        if controller.beat_s > _STUCK_S:
            raise TimeoutError(f"the troupe is stuck at {controller.cue}")
        shoot.step(troupe.frame(shown(controller, plan, groups)))
        yield
    yield from _wait(shoot, _FINALE_S - 2, lambda: troupe.frame(dict.fromkeys(groups[0], REST)))
    yield from _wait(shoot, 2, lambda: troupe.frame(dict.fromkeys(groups[0], REST) | {groups[0][0]: "grin"}))


def shelf(shoot: FilmSet, players: int) -> Iterator[None]:
    """Step the window through the live lobby and two games' forms, yielding after each frame to film."""
    shoot.window.go("party")
    troupe, resting = Troupe(), dict.fromkeys(range(players), REST)
    for faces, seconds in ((resting, 2), (dict.fromkeys(resting, "gape"), 2), (resting, 3)):
        yield from _wait(shoot, seconds, partial(troupe.frame, faces))
    for kind in ("showdown", "topface"):
        shoot.press(f"game-{kind}")
        yield from _wait(shoot, 2)
        shoot.press("shelf")


def showdown(shoot: FilmSet, players: int) -> Iterator[None]:
    """Script a demo video of a mixed Showdown, yielding after each frame to record.

    More than five players take turns in groups.
    """
    page = shoot.start(replace(showdown_setup(NAMES[:players], standard_deck()), seed=5))

    def plan(seat: int, card: str) -> str:
        skill = (seat + page.table.view().game.round) % players
        return REST if skill == 4 else near_miss(card, min(skill, 3), seat)

    seats = list(range(players))
    return hands_free(shoot, page, plan, [seats] if players <= 5 else [seats[:4], seats[4:]])


def telephone(shoot: FilmSet, players: int) -> Iterator[None]:
    """Script a demo video of a round of Telephone in which the grimace changes, yielding after each frame."""
    page = shoot.start(replace(telephone_setup(NAMES[:players], standard_deck(), rounds=1), seed=3))
    chain: list[str] = []

    def plan(seat: int, card: str) -> str:
        chain[:] = chain or [card]
        while len(chain) <= (place := page.table.view().game.passed):
            chain.append(near_miss(chain[-1], 1 - len(chain) % 2, place))
        return chain[place]

    return hands_free(shoot, page, plan, [[seat] for seat in range(players)])


def top_face(shoot: FilmSet, players: int) -> Iterator[None]:
    """Script a demo video of three turns of Top Face, yielding after each frame to record.

    The first grimace is refused and then guessed, the second is missed, and the third is the computer's.
    """
    people = min(players, 3)
    setup = top_face_setup(NAMES[:people], standard_deck(), strength="fair", bonus=True, first=people - 2)
    page = shoot.start(replace(setup, seed=4))
    assert isinstance(page, TopFacePage) and page.referee
    troupe, referee, table = Troupe(at_once=shoot.fps < 8), page.referee, page.table

    def plan(seat: int, card: str) -> str:
        first_turn = table.view().game.turn == 1
        return (card if referee.calls else REST) if first_turn else near_miss(card, 2)

    def frame() -> Any:
        return troupe.frame(shown(referee, plan, [range(people)]))

    while referee.beat == Beat.ROLL_CALL:
        yield from _wait(shoot, 1 / shoot.fps, frame)
    for turn in range(3):
        yield from _wait(shoot, 4, frame)
        if turn < 2:
            shoot.press("draw")
            yield from _wait(shoot, 2, frame)
            shoot.press("imitate")
        while not table.guessers():
            yield from _wait(shoot, 1 / shoot.fps, frame)
        game = table.view(table.view().game.active).game
        for seat in [seat for seat in table.guessers() if seat < people]:
            yield from _wait(shoot, 1.5, frame)
            table.play(Move(seat, "buzz"))
            yield from _wait(shoot, 1, frame)
            tried = [game.card, *(card for _, card in table.view().game.wrong)]
            wrong = next(card for card in game.purple[9 * seat :] if card not in tried)
            finder_index = -2 if turn == 0 else -1
            right = turn != 1 and seat == table.guessers()[finder_index]
            table.play(Move(seat, "pick", (game.card if right else wrong, 0.1)))
        while table.view().game.turn == turn + 1:
            yield from _wait(shoot, 1 / shoot.fps, frame)
    yield from _wait(shoot, 3, frame)
    party_service(shoot.context).party.play(FACES_SLOT, Move(HOST, "finish"))
    yield from _wait(shoot, 16, frame)


def toutafe(shoot: FilmSet, players: int) -> Iterator[None]:
    """Script a demo video of two rounds of Toutafé, one for each kind of bet, yielding after each frame.

    The step-by-step bet starts well and is then lost. The all-in bet is won.
    """
    shoot.context.settings.set("toutafe.names", list(NAMES[:4]))
    shoot.window.go(FULL_TOUTAFE)
    yield from _wait(shoot, 6)
    party = party_service(shoot.context).party
    table = party.start(replace(toutafe_setup(NAMES[:4], standard_themes(language()), language()), seed=2))
    yield from _wait(shoot, 1)
    shoot.press("build-0")
    yield from _wait(shoot, 1)
    for seat in range(4):
        party.play(WORDS_SLOT, Move(seat, "word", (table.view(seat).game.letters,)))
    for bet, picks in (("step_by_step", (1, 4, 3)), ("all_in", (3,))):
        trusted = (table.view().game.master + 1) % 4
        for name in ("uncover", "theme-3", f"trust-{trusted}", bet, *(f"theme-{pick}" for pick in picks)):
            yield from _wait(shoot, 2.5 if name.startswith("theme") else 1)
            shoot.press(name)
        yield from _wait(shoot, 3)
        shoot.press("finish" if bet == "all_in" else "next")
    yield from _wait(shoot, 4)


FILMS: dict[str, Film] = {
    "shelf": shelf,
    "showdown": showdown,
    "telephone": telephone,
    "topface": top_face,
    "toutafe": toutafe,
}
