"""Every camera game, played to its end in the real window by real faces with a party's manners.

These people have a photo at rest and one smiling, so their open mouth is drawn.
"""

from dataclasses import replace

import pytest

from facetop.deck import Deck, standard_deck
from facetop.lab.party.shoot import FilmSet
from facetop.lab.party.troupe import NAMES
from facetop.lab.room.actors import load_actors
from facetop.lab.room.evening import FPS, Evening, play_showdown, play_telephone, play_top_face, showdown_of
from facetop.lab.room.guests import Manner, Room
from facetop.lab.room.practising import practice_room, practise, take_the_chair
from facetop.lab.room.sofa import photograph
from facetop.party import Beat, telephone_setup, top_face_setup
from facetop.phones.views import phone_view
from facetop.vision import FaceFinder
from tests.kit import film

LONGEST_ASK_S = 8
ROOMS = {
    "restless": "smiling laughing talking watching",
    "muddled": "late copying swapping",
    "coming and going": "calm leaving calm watching watching",
}
rooms = pytest.mark.parametrize("manners", ROOMS.values(), ids=ROOMS)


@pytest.fixture(scope="module")
def actors(faces):
    with FaceFinder() as finder:
        return load_actors(faces / "london", finder, 25)[4::5]  # people who are kept out of fitting


@pytest.fixture
def film_set(qtbot):
    film_set = FilmSet(FPS)
    qtbot.addWidget(film_set.window)
    film_set.window.hide()  # painting it would take most of the time
    return film_set


def room_of(actors, manners):
    return Room(actors, [Manner(word) for word in manners.split()])


def evening_of(film_set, room, setup):
    """An evening that checks, after every frame, that each phone is given the laptop's instruction."""
    evening = Evening(film_set, room, setup)
    evening.compared = 0

    def compare():
        racing = getattr(evening.table.view().game, "phase", None) == "race"
        if evening.beat not in (None, Beat.REVEAL, Beat.FINALE) and not racing:
            for seat in evening.table.seats:
                cue = phone_view(evening.table, seat.name, lambda _: False)["cue"]
                words = cue["headline"]["en"], cue["detail"]["en"] if cue["detail"] else ""
                assert words == (evening.page.prompt, evening.page.detail)
            evening.compared += 1

    evening.after_step = compare
    return evening


def check_the_end(evening):
    assert evening.table.over and evening.compared > 100
    assert evening.longest_ask[0] <= LONGEST_ASK_S, evening.longest_ask


def makers(evening, rounds):
    """For each grimace that was kept, whether it is of that seat's player."""
    highlights, room = evening.page.party.highlights, evening.room
    return [
        room.guest_at(*snapshot.source) is room.players[seat]
        for number in range(1, rounds + 1)
        for seat, snapshot in highlights.of_round(evening.table.saved.id, number).items()
    ]


def test_the_unruly_rooms_have_every_manner():
    assert set(" ".join(ROOMS.values()).split()) == set(Manner)


@rooms
def test_an_unruly_showdown(film_set, actors, manners):
    room = room_of(actors, manners)
    cards = ["gape", "grin", "surprise", "smile"][: 4 if "leaving" in manners else 2]
    for actor in actors:
        actor.pictures.update(surprise=actor.pictures["gape"], smile=actor.pictures["grin"])
    evening = evening_of(film_set, room, showdown_of(room, cards))
    grimaces = [one for round in play_showdown(evening) for one in round]
    check_the_end(evening)
    assert [one.taken_from for one in grimaces] == [one.player if one.posed else None for one in grimaces]
    assert min(one.score for one in grimaces if one.posed and one.card == "gape") > 60


@rooms
def test_an_unruly_telephone(film_set, actors, manners):
    deck = Deck(standard_deck()[card] for card in ("gape", "surprise"))
    evening = evening_of(film_set, room_of(actors, manners), telephone_setup(NAMES[:3], deck, rounds=2))
    play_telephone(evening, "gape")
    check_the_end(evening)
    assert makers(evening, 2) == [True] * (5 if "leaving" in manners else 6)
    assert all("mouth" in link.kept for link in evening.table.view().game.last.links)


@rooms
def test_an_unruly_top_face(film_set, actors, manners):
    setup = top_face_setup(NAMES[:3], Deck(list(standard_deck())[2:14]), camera=True)
    evening = evening_of(film_set, room_of(actors, manners), replace(setup, seed=0))
    play_top_face(evening, "gape")
    check_the_end(evening)
    kept = makers(evening, evening.table.view().game.turn)
    assert len(kept) >= 4 and all(kept)


@pytest.mark.parametrize("manner", [one for one in Manner if one is not Manner.WATCHING])
def test_unruly_practice_with_somebody_watching(film_set, actors, manner):
    played = practise(film_set, practice_room(actors, manner), ["gape", "gape"])
    assert played.scores["gape"] > 60 and played.longest_wait_s <= LONGEST_ASK_S and not played.doubted


def test_an_unruly_stranger_in_the_chair_wins_nothing_and_the_player_then_does(film_set, faces):
    with FaceFinder() as finder:
        grinner, other = load_actors(faces / "london", finder, 2)[::-1]
    assert take_the_chair(film_set, [grinner, other]) == (False, True)


def test_the_judge_command_follows_players_among_onlookers(cli, actors, tmp_path):
    room = Room(actors, [Manner.CALM] * 3)
    left, middle, right = sorted(room.guests, key=lambda guest: guest.x)

    def shot(*faces):
        figures = (
            guest.figure(0, 0)._replace(picture_bgr=guest.actor.pictures[face]) for guest, face in faces
        )
        return photograph(list(figures), 0)

    film(
        tmp_path / "sofa.avi",
        (shot((left, "rest"), (right, "rest")), 3),
        (shot((left, "rest"), (middle, "rest"), (right, "rest")), 2),
        (shot((left, "rest"), (middle, "gape"), (right, "gape")), 2),
        fps=5,
    )
    ran = cli("judge", "sofa.avi", "--holds", "--players", 2, "--card", "gape", "--json")
    assert [(line["player"], line["card"]) for line in ran.lines] == [(2, "gape")]
    assert list(ran.lines[0]) == ["file", "time_s", "player", "card", "score"]
    both, one = shot((left, "rest"), (right, "rest")), shot((right, "rest"))
    film(tmp_path / "back.avi", (both, 1), (one, 2), (both, 4), fps=5)
    assert [face["id"] for face in cli("judge", "back.avi", "--json").lines[-1]["faces"]] == [0, 1]
