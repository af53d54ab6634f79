"""Each kind of Showdown round, played by rendered players before the real judge."""

from dataclasses import replace

import cv2
import pytest

from facetop.deck import standard_deck
from facetop.games import HOST, Move
from facetop.party import Beat, showdown_setup
from facetop.party.camera import ShowdownController
from facetop.party.camera.replay import REPLAY_S
from facetop.party.results import Feat

ANA, BO, CY = 0, 1, 2


def begin(room, *kinds, names=("Ana", "Bo", "Cy")):
    """Start a Showdown of these rounds, and play up to the first "Go!". Ana leads, if anybody does."""
    setup = showdown_setup(names, standard_deck())
    options = replace(setup.options, cards=["kiss", "gape", "tongue"], kinds=list(kinds))
    table = room.party.start(replace(setup, options=options, seed=1))
    controller = room.open(table, ShowdownController)
    room.play(lambda: controller.beat == Beat.POSE, [range(len(names))], lambda *_: "rest")
    return controller


def play(room, faces_of):
    """Play the round out. `faces_of(round)` gives each seat's face. Returns the results' labels."""
    controller = room.controller
    while controller.beat == Beat.POSE:
        room.show(dict(enumerate(faces_of(controller.round))))
    return [str(result.label) for _, result in sorted(controller.results.items())]


def winners(room):
    return room.table.played[-1].winners


def test_a_match_wins_a_costume_that_stays_and_the_liveliest_second_is_replayed(room, party):
    controller = begin(room, "copy_the_card", "quick_three")
    card = controller.card.id
    play(room, lambda round: ("rest", card if round.elapsed_s > 1.5 else "rest", "rest"))
    assert controller.replay.seat == BO and len(controller.replay.pictures) >= 5 * REPLAY_S
    first, *_, last = (cv2.resize(one.bgr, (40, 50)) for one in controller.replay.pictures)
    assert cv2.absdiff(first, last).max() > 60
    room.play(lambda: room.table.over, [[ANA, BO, CY]], lambda *_: "rest")
    assert [player.costume for player in party.evening.players] == [None, card, None]


def test_quick_three_counts_cards_and_then_speed(room):
    controller = begin(room, "quick_three")
    lengths_s = [call.length_s for call in controller.round.calls]
    assert lengths_s == sorted(set(lengths_s), reverse=True)

    def faces_of(round):
        card = round.call.card.id
        return card if round.elapsed_s > 0.7 else "rest", card, card if round.step == 0 else "rest"

    assert play(room, faces_of) == ["3 of 3", "3 of 3", "1 of 3"] and winners(room) == (BO,)


def test_simon_tricks_whoever_pulls_every_card_and_doing_nothing_earns_nothing(room):
    controller = begin(room, "simon_says")
    calls = []

    def faces_of(round):
        calls.append((str(controller.cue.headline).startswith("Simon says"), round.call.trap))
        return round.call.card.id if round.elapsed_s > 0.5 else "rest", round.wanted(BO) or "rest", "rest"

    assert play(room, faces_of) == ["3 of 5", "5 of 5", "0 of 5"]
    assert set(calls) == {(True, False), (False, True)} and controller.results[ANA].feat is Feat.TRICKED


def test_dont_laugh_is_won_by_the_straightest_face_and_the_clown_scores_by_those_who_crack(room):
    begin(room, "dont_laugh")
    labels = play(room, lambda round: ("grin", "grin" if round.elapsed_s > 3.5 else "rest", "kiss"))
    assert (labels, winners(room)) == (["1 of 2", "4 s", "Never smiled"], (CY,))


def test_nobody_wins_dont_laugh_by_leaving_the_picture(room):
    controller = begin(room, "dont_laugh")
    room.show({ANA: "rest", BO: "rest", CY: "rest"}, 1)
    room.show({ANA: "rest", BO: "rest"}, 4)
    room.play(lambda: controller.beat == Beat.REVEAL, [[ANA, BO]])
    assert (controller.results[CY].feat, winners(room)) == (Feat.HID, (BO,))


def test_a_players_grimace_becomes_the_card_though_the_game_has_none_like_it(room):
    controller = begin(room, "copy_a_player")
    labels = play(room, lambda round: ("rest", "kiss", "angry") if round.step else ("angry", "rest", "rest"))
    assert (labels[ANA], winners(room)) == ("1 of 2", (CY,))
    assert controller.round.shown is controller.results[ANA].picture is not None


def test_with_no_idea_from_the_leader_the_others_copy_a_card(room):
    controller = begin(room, "copy_a_player")
    labels = play(room, lambda round: ("rest", round.wanted(BO) or "rest", "rest"))
    assert (labels[ANA], winners(room)) == ("0 of 2", (BO,)) and controller.results[BO].feat is Feat.MATCHED


def test_the_duel_goes_to_the_first_to_take_two_cards_and_no_onlooker(room):
    controller = begin(room, "duel")

    def faces_of(round):
        card = round.call.card.id
        return card if round.elapsed_s > 0.7 else "rest", card, card

    assert (play(room, faces_of), winners(room)) == (["0 of 2", "2 of 2"], (BO,))
    assert CY not in controller.results and room.table.over


@pytest.mark.parametrize("ruling", [ANA, -1])
def test_an_overruled_round_has_words_that_fit(room, ruling):
    controller = begin(room, "copy_the_card", "duel", names=("Ana", "Bo"))
    play(room, lambda round: ("rest", round.call.card.id))
    room.table.play(Move(HOST, "overrule", (ruling,)))
    controller.follow_table()
    words = str(controller.cue.headline), str(controller.cue.detail)
    assert words == (
        ("Ana takes the round!", "The camera stands corrected.")
        if ruling == ANA
        else ("No winner this time!", "")
    )


def test_a_duel_that_both_walk_out_of_does_not_hold_the_others_for_ever(room):
    begin(room, "duel")
    room.table.play(Move(HOST, "pause"))
    room.show({CY: "rest"})
    room.table.play(Move(HOST, "resume"))
    room.play(lambda: room.table.over, [[CY]])
    assert winners(room) == ()


def test_a_player_who_is_away_is_not_made_the_clown(room):
    controller = begin(room, "copy_the_card", "dont_laugh", names=("Ana", "Bo", "Cy", "Di"))
    play(room, lambda round: ("rest", *[round.call.card.id] * 3))
    controller.sitting_out.add(ANA)
    room.play(lambda: controller.beat == Beat.POSE, [[BO, CY, 3]])
    assert room.table.view().game.leader not in (None, ANA)
