"""The controllers and the referee, with rendered players before the real judge, and time set by the test."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from facetop.deck import standard_deck
from facetop.games import HOST, Move
from facetop.judge import PersonalModel, Players
from facetop.party import FACES_SLOT, Beat, Party, showdown_setup, telephone_setup, top_face_setup
from facetop.party.camera import Encore, Lineup, Referee, ShowdownController, TelephoneController
from facetop.party.camera.referee import Call
from facetop.party.remarks import Reason, remarks
from facetop.vision import read_photo

DECK = standard_deck()
NAMES = ["Ana", "Bo", "Cy"]
ANA, BO, CY, STRANGER = 0, 1, 2, 5


def resting(*players):
    return dict.fromkeys(players, "rest")


def turn_on(room, secret, names=NAMES, roll_call=False, **options):
    """Ana's turn, with `secret` as her card, up to her call of "TOP FACE!"."""
    setup = top_face_setup(names, DECK, camera=True, **options)
    seeded = (replace(setup, seed=seed) for seed in range(9999))
    table = room.party.start(next(one for one in seeded if one.new_game().pile[0] == secret))
    table.set_refereed(True)
    referee = room.open(table, Referee)
    room.play(lambda: not referee.cue, [range(len(names))]) if roll_call else referee.skip_roll_call()
    table.play(Move(ANA, "draw"))
    table.play(Move(ANA, "imitate"))
    return table, referee


def until_the_pose(room, *players):
    room.play(lambda: room.controller.beat == Beat.POSE, [players], lambda *_: "rest")


@pytest.mark.parametrize(("secret", "scores"), [("grin", (2, 0, 0, 2)), ("kiss", (0, 0, 0, 0))])
def test_a_held_grimace_starts_the_race_earns_its_bonus_and_is_guessed_from_the_face(
    room, clock, secret, scores
):
    table, referee = turn_on(room, secret, strength="sharp", bonus=True)
    until_the_pose(room, ANA)
    assert (table.view().game.phase, table.view().seconds_left) == ("look", None)
    room.show({ANA: "grin"}, 1.8)
    assert table.view().game.phase == "race" and referee.frozen.match == (secret == "grin")
    clock.wait(4)
    assert [(seat, args[0]) for seat, verb, args in table.saved.log if verb == "pick"] == [(3, "grin")]
    if secret != "grin":
        table.play(Move(HOST, "time_up"))
    assert table.view().game.scores == scores
    assert room.party.highlights.best("Ana").card.id == secret


def test_a_face_at_rest_is_called_taken_again_and_never_frozen(room):
    table, referee = turn_on(room, "grin")
    room.play(lambda: referee.beat == Beat.RETAKE, [[ANA]], lambda *_: "rest")
    assert referee.calls == [Call.AT_REST]
    room.play(lambda: table.view().game.turn == 2, [[ANA]], lambda *_: "rest")
    assert (table.view().game.last.why, table.view().game.scores, referee.frozen) == ("foul", (0, 0, 0), None)
    table.play(Move(HOST, "undo"))
    assert table.view().game.phase == "look"


def test_f7_a_grimace_that_moves_is_called_and_taken_again(room):
    table, referee = turn_on(room, "grin")
    until_the_pose(room, ANA)
    while referee.pose.progress <= 0.5:
        room.show({ANA: "grin"})
    room.show(np.roll(room.frames[-1], 36, axis=1))
    assert (referee.beat, referee.calls) == (Beat.RETAKE, [Call.MOVED])
    room.play(lambda: referee.frozen, [[ANA]])
    assert table.view().game.phase == "race" and referee.frozen.match


def test_a_card_that_is_pulled_before_the_face_has_rested_is_not_learnt_as_rest(room):
    _, referee = turn_on(room, "angry")
    room.show({ANA: "angry"}, 3)
    assert referee.beat == Beat.GATHER
    room.play(lambda: referee.calls, [[ANA]], lambda *_: "rest")
    assert (referee.calls, referee.frozen) == ([Call.AT_REST], None)
    room.play(lambda: referee.frozen, [[ANA]])
    assert referee.frozen.match


def test_the_roll_call_says_whose_face_counts_and_the_player_can_say_otherwise(room):
    _, referee = turn_on(room, "grin", NAMES[:2], roll_call=True, strength="fair")
    until_the_pose(room, BO, ANA)
    room.show({BO: "grin", ANA: "rest"}, 2)
    assert referee.frozen is None
    referee.next_face()
    room.show({BO: "grin", ANA: "rest"}, 1.6)
    assert referee.frozen.match


def test_the_face_frozen_in_a_dim_room_can_be_read(room):
    _, referee = turn_on(room, "grin")
    room.show(room.troupe.frame(resting(ANA)) // 4, 1)
    referee.freeze()
    assert room.frames[-1].max() < 64 and referee.frozen.picture.bgr.mean() > 100


def showdown(room, names=NAMES, **options):
    setup = showdown_setup(names, DECK)
    table = room.party.start(replace(setup, options=replace(setup.options, cards=["grin", "kiss"])))
    return table, room.open(table, ShowdownController, **options)


def test_names_follow_faces_that_move_about_and_through_a_restart_and_a_rematch(room, party, clock):
    lesson = PersonalModel()
    _, controller = showdown(room, personal_of={"Bo": lesson}.get, may_store_face=lambda _: True)
    room.show({ANA: "gape", BO: "gape", CY: "rest"}, 2)
    assert room.lineup.unknown == [0, 1, 2]
    room.play(lambda: controller.beat == Beat.GATHER, [[CY, ANA, BO]])
    faces = room.lineup.faces
    assert [room.watcher.players.personal(faces[seat].face.id) for seat in range(3)] == [None, lesson, None]
    party.close()
    clock.party = room.party = Party(clock)
    for table in (room.party.tables[FACES_SLOT], None):
        room.open(table or room.party.rematch(FACES_SLOT), ShowdownController)
        room.show(resting(STRANGER), 0.6)
        assert (room.lineup.faces, room.lineup.unknown) == ({}, [])
        room.show(resting(BO, STRANGER, ANA), 2)
        in_the_mirror = sorted(room.lineup.faces, key=lambda seat: -room.lineup.faces[seat].face.box_xywh[0])
        assert (in_the_mirror, len(room.lineup.strangers)) == ([BO, ANA], 1)
    room.party.close()


def test_without_leave_a_name_lasts_through_a_rematch_and_nothing_of_the_face_is_stored(room, party, clock):
    leave = {"may_store_face": lambda name: name == "Bo"}
    _, controller = showdown(room, **leave)
    room.play(lambda: controller.beat == Beat.GATHER, [[CY, ANA, BO]])
    room.open(party.rematch(FACES_SLOT), ShowdownController, **leave)
    assert room.lineup.unknown == []
    restarted = Party(clock)
    assert list(restarted.tables[FACES_SLOT].saved.notes["marks"]) == [str(BO)]
    restarted.close()


def test_real_people_who_take_each_others_place_in_like_shirts_do_not_take_each_others_names(room, faces):
    people = sorted(faces.glob("london/*/rest.jpg"))[10:13]
    rests, smiles = (
        [cv2.resize(read_photo(photo.with_name(name)), (320, 320)) for photo in people]
        for name in ("rest.jpg", "smiling.jpg")
    )
    _, controller = showdown(room)
    for seat, frame in enumerate(rests):
        room.show(frame, 2)
        assert (controller.seats, controller.greeted, room.lineup.faces) == ((seat,), False, {})
        controller.name_face()
        room.show(frame, 2.4)
    for seat in (1, 0, 2):
        room.show(smiles[seat], 1.4)
        assert list(room.lineup.faces) == [seat]
        controller.table.play(Move(HOST, "pause"))


@pytest.mark.parametrize("note", [7, {"x": []}, {"0": [1]}, {"0": ["a"] * 64}, {"9": [0] * 64}, {"0": {}}])
def test_damaged_marks_mean_another_roll_call(party, note):
    table = party.start(showdown_setup(["Ana", "Bo"], DECK), {"marks": note})
    assert Lineup(table, Players(), party.highlights).unknown == [0, 1]


def test_the_closest_wins_however_far_off_but_not_a_flicker_or_a_blank_face(room):
    table, controller = showdown(room)
    until_the_pose(room, ANA, BO, CY)
    while controller.beat == Beat.POSE:
        room.show({ANA: "grin" if len(room.frames) % 4 < 2 else "rest", BO: "snore", CY: "rest"})
    last, snapshots = table.view().game.last, room.party.highlights.of_round(table.saved.id, 1)
    assert (last.winners, last.likeness[ANA], last.likeness[CY]) == ((BO,), 0, 0) and last.likeness[BO] < 30
    said = remarks([BO, ANA, CY], snapshots)
    assert (said[BO].reason, said[CY].reason) == (Reason.CLOSEST, Reason.AT_REST)


def test_a_pause_starts_the_pose_again_and_a_player_who_never_comes_is_left_out(room):
    table, controller = showdown(room, NAMES[:2])
    until_the_pose(room, ANA, BO)
    table.play(Move(HOST, "pause"))
    room.show({ANA: "rest", BO: "grin"}, 1)
    assert controller.beat == Beat.GATHER
    table.play(Move(HOST, "resume"))
    room.play(lambda: controller.beat == Beat.REVEAL, [[ANA]])
    assert table.view().game.last.winners == (ANA,) and table.view().game.last.likeness[BO] == 0


def test_a_face_that_the_camera_takes_for_a_new_one_in_the_pose_keeps_its_seat(room):
    table, controller = showdown(room, NAMES[:2])
    until_the_pose(room, ANA, BO)
    while controller.beat == Beat.POSE:
        room.show({ANA: "rest", STRANGER: "grin"})
    assert table.view().game.last.winners == (BO,)


def test_a_player_who_is_lost_in_every_pose_does_not_hold_the_round_up(room):
    table, controller = showdown(room, NAMES[:2])
    for _ in range(2):
        room.play(lambda: controller.beat == Beat.COUNTDOWN, [[ANA, BO]])
        while controller.beat in (Beat.COUNTDOWN, Beat.POSE):
            room.show({ANA: "grin"})
    assert (controller.beat, table.view().game.last.winners) == (Beat.REVEAL, (ANA,))


def test_one_face_can_play_every_seat_as_the_demos_does(room):
    table = room.party.start(telephone_setup(NAMES, DECK, rounds=1, size=4))
    room.open(table, TelephoneController)
    room.lineup.one_face = True
    for _ in range(400):
        if not table.over:
            room.show({ANA: room.controller.wanted})
    assert table.view().game.stars == 3


def test_a_rematch_takes_a_fresh_grin_that_is_held(room):
    showdown(room)
    encore = Encore()

    def asked(card, seconds):
        return any(room.show({ANA: card}) or encore.watch(room.lineup.scene) for _ in range(5 * seconds))

    room.show({ANA: "grin"}, 1)
    assert [asked("grin", 4), asked("rest", 1), asked("grin", 2), asked("grin", 2)] == [
        False,
        False,
        False,
        True,
    ]
