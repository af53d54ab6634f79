"""One guest of a room who practises in the real window, and a stranger who takes their chair."""

from collections.abc import Sequence
from typing import NamedTuple

from facetop.deck import REST, standard_deck
from facetop.lab.party.shoot import FilmSet
from facetop.lab.room.actors import Actor
from facetop.lab.room.guests import Guest, Manner, Room
from facetop.lab.room.sofa import WIDTH
from facetop.practice.modes import PRACTICE
from facetop.practice.phases import Phase
from facetop.practice.session import Session
from facetop.ui.practice.guide import guide

_AT_THE_LAPTOP_PX, _BEHIND_PX = 150, 70
_LONGEST_GAME_S = 200


class Practised(NamedTuple):
    """The outcome of one simulated game of solo practice.

    Attributes:
        scores: The score of each card that was won.
        longest_wait_s: The longest time for which the player sat there, and was not let play.
        doubted: Whether the player was ever asked if it was them.
    """

    scores: dict[str, int]
    longest_wait_s: float
    doubted: bool


def practice_room(actors: Sequence[Actor], manner: Manner) -> Room:
    """A simulated room for solo practice: the first actor plays, behaving as `manner`; the second watches."""
    room = Room(actors, [manner, Manner.WATCHING])
    for guest, x, face_px in zip(room.guests, (WIDTH / 2, 150), (_AT_THE_LAPTOP_PX, _BEHIND_PX), strict=True):
        guest.x = guest.place_x = guest.home_x = x
        guest.face_px = face_px
    return room


def start_practice(film_set: FilmSet, cards: Sequence[str]) -> Session:
    """Start a solo practice game of these cards in the window, with the guest profile, and return it."""
    film_set.window.go("home")
    film_set.window.go("practice")
    way = guide(film_set.context)
    way.play(PRACTICE, [standard_deck()[card] for card in cards])
    assert isinstance(way.game, Session)
    return way.game


def practise(film_set: FilmSet, room: Room, cards: Sequence[str]) -> Practised:
    """Simulate a solo practice game of these cards to its end, and return its outcome.

    A player whose manner is to leave or to change places does so after the first card.
    """
    session, [player], began_s = start_practice(film_set, cards), room.players, film_set.time_s
    waited_s = longest_wait_s = 0.0
    doubted, back_at_s = False, None
    while session.phase is not Phase.OVER and film_set.time_s - began_s < _LONGEST_GAME_S:
        if session.results and back_at_s is None:
            back_at_s = film_set.time_s + 5
            if player.manner is Manner.LEAVING:
                player.leave()
            elif player.manner is Manner.SWAPPING:
                player.place_x = player.home_x = player.home_x + 300
        if back_at_s and film_set.time_s > back_at_s:
            player.place_x = player.home_x
        _step(film_set, room, session, room.guests)
        kept_waiting = player.seated and session.phase in (Phase.REST, Phase.AWAY)
        waited_s = waited_s + 1 / film_set.fps if kept_waiting else 0.0
        longest_wait_s = max(longest_wait_s, waited_s)
        doubted = doubted or (player.seated and session.player_session.somebody_else)
    return Practised({one.card: one.score for one in session.results if one.matched}, longest_wait_s, doubted)


def take_the_chair(film_set: FilmSet, actors: Sequence[Actor]) -> tuple[bool, bool]:
    """Simulate a stranger who takes the player's seat and grins, before the player returns and grins too.

    Returns:
        Whether the stranger won the card, and whether the player then did.
    """
    room = practice_room(actors, Manner.CALM)
    player, stranger = room.guests
    stranger.x = stranger.place_x = -200
    stranger.face_px = player.face_px
    session, won = start_practice(film_set, ["grin"]), []
    while session.phase is not Phase.PLAY:
        _step(film_set, room, session, [])
    for leaving, coming in ((player, stranger), (stranger, player)):
        leaving.want(None, film_set.time_s)
        leaving.leave()
        leaving.x = leaving.place_x
        coming.place_x = player.home_x
        for frame in range(round(8 * film_set.fps)):
            coming.want("grin" if frame > 4 * film_set.fps else None, film_set.time_s)
            _step(film_set, room, session, [])
        won.append(any(result.matched for result in session.results))
    return won[0], won[1] and not won[0]


def _step(film_set: FilmSet, room: Room, session: Session, obeying: Sequence[Guest]) -> None:
    time_s = film_set.time_s + 1 / film_set.fps
    for guest in obeying:
        # A talker who is told to let go of the last face stops for a moment.
        idle = "rest" if guest.manner is Manner.TALKING and session.attempt.stale else None
        guest.want(idle if session.asked == REST else session.attempt.card.id, time_s)
    film_set.step(room.frame(time_s))
