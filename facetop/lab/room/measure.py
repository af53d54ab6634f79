"""How facetop copes with a room of real people: who gets each grimace, what it scores, and who waits."""

import argparse
import json
import os
import random
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from facetop.lab.party.shoot import FilmSet
from facetop.lab.room.actors import Actor, load_actors
from facetop.lab.room.evening import FPS, Evening, Grimace, play_showdown, showdown_of
from facetop.lab.room.guests import Manner, Room
from facetop.lab.room.practising import practice_room, practise, take_the_chair
from facetop.ui.party_service import party_service
from facetop.vision import FaceFinder

CARDS = ("kiss", "gape", "sleep", "grin")
_PLAYERS = 3
# All players share these manners. Any other is one player's, in a room where two more people watch.
_SHARED = (Manner.CALM, Manner.SMILING, Manner.LAUGHING, Manner.TALKING, Manner.LATE)


def manners_for(manner: Manner, players: int = _PLAYERS) -> list[Manner]:
    """The behaviour of each simulated guest, players and onlookers, in the test of one behaviour."""
    if manner in _SHARED:
        return [manner] * players
    first = Manner.CALM if manner is Manner.WATCHING else manner
    return [Manner.CALM, first, *[Manner.CALM] * (players - 2), Manner.WATCHING, Manner.WATCHING]


def measure(actors: Sequence[Actor], casts: int, manners: Sequence[Manner]) -> dict[str, dict[str, Any]]:
    """Simulate games of Showdown for each guest behaviour in `manners`, and return a summary for each.

    Each behaviour is played by `casts` random groups of the `actors`.
    """
    grimaces: dict[Manner, list[Grimace]] = defaultdict(list)
    evenings: dict[Manner, list[tuple[tuple[float, str], float]]] = defaultdict(list)
    film_set = FilmSet(FPS)
    film_set.window.hide()  # painting it would take most of the time
    for seed in range(casts):
        cast = random.Random(seed).sample(actors, _PLAYERS + 2)
        cards = [card for card in CARDS if all(card in actor.pictures for actor in cast)]
        for manner in manners:
            room, began_s = Room(cast, manners_for(manner), seed), film_set.time_s
            film_set.window.go("home")
            party_service(film_set.context).party.evening.replace_name(lambda _: True, None)
            evening = Evening(film_set, room, showdown_of(room, cards))
            grimaces[manner] += [one for round in play_showdown(evening) for one in round]
            evenings[manner].append((evening.longest_ask, film_set.time_s - began_s))
    film_set.window.close()
    return {manner: _summary(grimaces[manner], evenings[manner]) for manner in manners}


def _summary(grimaces: list[Grimace], evenings: list[tuple[tuple[float, str], float]]) -> dict[str, Any]:
    posed = [one for one in grimaces if one.posed]
    (ask_s, words), _ = max(evenings)
    return {
        "rounds": len(grimaces) // _PLAYERS,
        "grimaces": len(posed),
        "to_their_maker": sum(one.taken_from is one.player for one in posed),
        "from_an_onlooker": sum(
            bool(one.taken_from and one.taken_from.manner is Manner.WATCHING) for one in grimaces
        ),
        "median_score": median(one.score for one in posed),
        "by_card": {
            card: median(scores)
            for card in CARDS
            if (scores := [one.score for one in posed if one.card == card])
        },
        "longest_ask_s": round(ask_s, 1),
        "longest_ask": words,
        "median_game_s": round(median(length_s for _, length_s in evenings)),
    }


def measure_practice(actors: Sequence[Actor], manners: Sequence[Manner]) -> dict[str, dict[str, Any]]:
    """Simulate solo practice by each actor with each behaviour, and return the wins and waits by behaviour.

    It also tests whether three strangers who take each actor's seat can win a card in their place.
    """
    film_set, results = FilmSet(FPS), {}
    film_set.window.hide()
    casts = [[*actors[first:], *actors[:first]] for first in range(len(actors))]
    cards = [card for card in CARDS if card != "grin" and all(card in actor.pictures for actor in actors)]
    for manner in manners:
        games = [practise(film_set, practice_room(cast, manner), cards) for cast in casts]
        results[f"practice, {manner}"] = {
            "players": len(games),
            "won": {card: sum(card in game.scores for game in games) for card in cards},
            "longest_wait_s": round(max(game.longest_wait_s for game in games), 1),
            "doubted": sum(game.doubted for game in games),
        }
    chairs = [take_the_chair(film_set, [cast[0], other]) for cast in casts for other in cast[1:4]]
    results["a stranger in the chair"] = {
        "tries": len(chairs),
        "stranger_won": sum(stranger for stranger, _ in chairs),
        "player_won": sum(player for _, player in chairs),
    }
    film_set.window.close()
    return results


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-room` command: test player tracking in simulated games, made from real people's photos.

    It prints a line of JSON for each guest behaviour, such as talking or swapping seats.
    """
    parser.add_argument("people", type=Path, metavar="PEOPLE", help="person/rest.jpg and person/CARD.jpg")
    parser.add_argument("--casts", type=int, default=6, help="how many draws of people play each manner")
    parser.add_argument("--manners", type=Manner, nargs="+", default=list(Manner), choices=list(Manner))
    parser.add_argument("--practice", action="store_true", help="measure practice, and not Showdown")
    arguments = parser.parse_args(argv)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QApplication(["facetop"])
    with tempfile.TemporaryDirectory() as home, FaceFinder() as finder, threadpool_limits(1):
        os.environ["FACETOP_HOME"] = home
        actors = load_actors(arguments.people, finder)
        if arguments.practice:
            results = measure_practice(
                actors, [one for one in arguments.manners if one is not Manner.WATCHING]
            )
        else:
            results = measure(actors, arguments.casts, arguments.manners)
    for manner, summary in results.items():
        print(json.dumps({"manner": manner, **summary}, ensure_ascii=False))
