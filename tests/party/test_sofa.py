"""Top Face from the sofa, and the head pointer. The faces are real, and their turns are warped."""

from dataclasses import replace

import numpy as np
import pytest

from facetop.deck import standard_deck
from facetop.games import HOST, Move
from facetop.lab.room.actors import load_actors
from facetop.lab.room.guests import Manner
from facetop.lab.room.pointing import try_card
from facetop.party import Beat, Party, Refused, sofa_setup
from facetop.party.camera import SofaController
from facetop.party.camera.sofa_controller import MOST_SHUT_S, card_at

DECK = standard_deck()
NAMES = ["Ana", "Bo", "Cy", "Di"]
ANA, BO, CY = 0, 1, 2


def race(seed, shown=8, names=NAMES):
    game = replace(sofa_setup(names, DECK, shown=shown), seed=seed).new_game()
    game.play(Move(ANA, "draw"))
    game.play(Move(ANA, "imitate"))
    return game, game.view(ANA).card, game.view().purple


def parts_apart(one, other):
    return sum(a != b for a, b in zip(DECK[one].recipe, DECK[other].recipe, strict=True))


@pytest.mark.parametrize("shown", [6, 8, 12])
def test_the_secret_card_lies_among_look_alikes_and_neither_its_place_nor_they_betray_it(shown):
    races = [race(seed, shown)[1:] for seed in range(200)]
    assert all(secret in cards and len(set(cards)) == shown for secret, cards in races)
    assert {cards.index(secret) for secret, cards in races} == set(range(shown))
    among_shown = np.mean(
        [parts_apart(secret, card) for secret, cards in races for card in cards if card != secret]
    )
    assert among_shown < 0.75 * np.mean(
        [parts_apart(secret, card) for secret, _ in races for card in DECK.ids]
    )
    central = [
        min(cards, key=lambda card: sum(parts_apart(card, other) for other in cards)) == secret
        for secret, cards in races
    ]
    assert np.mean(central) < 2 / shown


def test_f8_to_f10_the_race_has_the_published_rules_and_only_the_cards_on_show(party, clock):
    table = party.start(sofa_setup(NAMES, DECK))
    table.play(Move(ANA, "draw"))
    table.play(Move(ANA, "imitate"))
    secret, cards = table.view(ANA).game.card, table.view().game.purple
    table.play(Move(BO, "pick", (next(card for card in cards if card != secret), 0.1)))
    for seat, card in ((BO, secret), (CY, next(card for card in DECK.ids if card not in cards))):
        with pytest.raises(Refused):
            table.play(Move(seat, "pick", (card, 0.1)))
    table.play(Move(CY, "pick", (secret, 0.4)))
    clock.wait(0.1)
    table.play(Move(3, "pick", (secret, 0.2)))
    clock.wait(0.1)
    assert table.view().game.scores == (1, 0, 0, 2)


def test_every_card_has_a_place_and_a_gap_has_no_card():
    places = [((column + 0.5) / 4, (row + 0.5) / 2) for row in range(2) for column in range(4)]
    assert [card_at(place, 7) for place in places] == [(number, 0) for number in (*range(7), None)]


@pytest.mark.parametrize("peeking", [False, True])
def test_the_secret_card_waits_for_shut_eyes_but_not_for_ever_and_hides_in_a_pause(room, peeking):
    table = room.party.start(sofa_setup(NAMES[:3], DECK))
    controller = room.open(table, SofaController)
    room.play(lambda: controller.beat == Beat.EYES_SHUT, [[ANA, BO, CY]])
    faces = {ANA: "rest", BO: "sleep", CY: "rest" if peeking else "sleep"}
    room.show(faces, 4)
    assert str(controller.cue.detail) == ("No peeking, Cy!" if peeking else "Don’t pull it yet.")
    room.show(faces, (MOST_SHUT_S - 3.6) * peeking)
    assert (controller.beat, controller.cue.card, table.view().game.card) == (Beat.SECRET, None, None)
    table.play(Move(HOST, "pause"))
    room.show(faces)
    assert controller.beat == Beat.EYES_SHUT


@pytest.mark.parametrize(("card", "manner"), [(0, Manner.CALM), (6, Manner.TALKING), (7, Manner.LAUGHING)])
def test_a_head_steers_to_the_card_that_it_means_and_a_wide_mouth_picks_it(watcher, faces, card, manner):
    actor = load_actors(faces / "london", watcher.finder, 5)[4]
    assert try_card(watcher, actor, manner, card)[0] == card


def sofa_game(room, until):
    table = room.party.start(sofa_setup(NAMES[:3], DECK))
    controller = room.open(table, SofaController)
    room.play(lambda: controller.beat == Beat.EYES_SHUT, [[ANA, BO, CY]])
    while controller.beat != until:
        room.show({ANA: "rest", BO: "sleep", CY: "sleep"})
    return table, controller


def test_the_secret_card_is_put_away_when_the_camera_fails(room):
    _, controller = sofa_game(room, Beat.SECRET)
    controller.camera_failed = True
    controller.follow_table()
    assert controller.beat == Beat.EYES_SHUT


def test_after_a_restart_in_a_race_the_roll_is_called_with_no_clock_and_the_turn_is_played_anew(room, clock):
    table, _ = sofa_game(room, Beat.COUNTDOWN)
    room.play(table.guessers, [[ANA, BO, CY]], lambda *_: "kiss")
    room.party.close()
    clock.party = room.party = Party(clock)
    controller = room.open(table := room.party.tables["faces"], SofaController)
    table.play(Move(HOST, "resume"))
    clock.wait(30)
    room.play(lambda: controller.beat == Beat.EYES_SHUT, [[ANA, BO, CY]])
    assert (room.lineup.unknown, table.view().game.turn) == ([], 1)
    room.party.close()


def test_a_player_who_missed_the_roll_call_is_asked_again_between_turns(room):
    table = room.party.start(sofa_setup(NAMES[:3], DECK))
    controller = room.open(table, SofaController)
    room.play(lambda: controller.beat == Beat.EYES_SHUT, [[ANA, BO]])
    room.play(table.guessers, [[ANA, BO]], lambda *_: "kiss")
    table.play(Move(HOST, "time_up"))
    room.play(lambda: controller.beat == Beat.EYES_SHUT, [[ANA, BO, CY]])
    assert sorted(room.lineup.faces) == [ANA, BO, CY]
