"""The controllers and the referee, with rendered players before the real judge, and time set by the test."""

import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest

from facetop.deck import standard_deck
from facetop.games import HOST, Move
from facetop.judge import PersonalModel, Players, RestingFace
from facetop.party import FACES_SLOT, Beat, Party, showdown_setup, telephone_setup, top_face_setup
from facetop.party.camera import GoOnVote, Lineup, Referee, ShowdownController, TelephoneController
from facetop.party.camera.pose import Take, at_rest
from facetop.party.camera.referee import Call
from facetop.vision import Frame, read_photo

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
    if secret != "grin":  # it may be the smile of somebody who is about to pull the face
        assert table.view().game.phase == "look"
        room.show({ANA: "grin"}, 2)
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
    room.show(np.roll(room.frames[-1], 50, axis=1), 0.4)
    assert (referee.beat, referee.calls) == (Beat.RETAKE, [Call.MOVED])
    room.play(lambda: referee.frozen, [[ANA]])
    assert table.view().game.phase == "race" and referee.frozen.match


def test_a_card_that_is_pulled_before_the_face_has_rested_is_not_learnt_as_rest(room):
    _, referee = turn_on(room, "angry")
    room.show({ANA: "angry"}, 4)
    assert referee.frozen.match and room.lineup.tracker.players[ANA].rest.estimate is None


def test_f7_a_grimace_that_keeps_changing_is_never_frozen_as_held(room):
    _, referee = turn_on(room, "grin")
    until_the_pose(room, ANA)
    for card in itertools.islice(itertools.cycle(("kiss", "sleep", "angry", "wink")), 150):
        if not referee.frozen:
            room.show({ANA: card})
    assert (referee.calls, referee.frozen.held) == ([Call.MOVED] * 3, False)


def test_a_smile_that_lasts_into_the_pose_gives_way_to_the_grimace(room):
    _, referee = turn_on(room, "kiss")
    until_the_pose(room, ANA)
    room.show({ANA: "grin"}, 1.6)
    room.show({ANA: "kiss"}, 1.6)
    assert (referee.calls, referee.frozen.looks_like) == ([], "kiss")


def test_a_turn_goes_on_without_the_referee_if_its_player_stays_out_of_the_picture(room):
    table, referee = turn_on(room, "grin", roll_call=True)
    room.show({BO: "grin"}, 7.4)
    assert (table.view().game.phase, referee.frozen) == ("race", None)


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


def showdown(room, names=NAMES, cards=("grin", "kiss"), **options):
    setup, kinds = showdown_setup(names, DECK), ["copy_the_card"] * len(cards)
    table = room.party.start(replace(setup, options=replace(setup.options, cards=list(cards), kinds=kinds)))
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
    assert Lineup(table, Players(), party.evening).unknown == [0, 1]


def test_the_closest_wins_however_far_off_but_not_a_flicker_or_a_blank_face(room):
    table, controller = showdown(room)
    until_the_pose(room, ANA, BO, CY)
    while controller.beat == Beat.POSE:
        room.show({ANA: "grin" if len(room.frames) % 4 < 2 else "rest", BO: "snore", CY: "rest"})
    last, snapshots = table.view().game.last, room.party.highlights.of_round(table.saved.id, 1)
    assert (last.winners, last.likeness[ANA], last.likeness[CY]) == ((BO,), 0, 0) and last.likeness[BO] < 30
    assert (snapshots[BO].held, snapshots[BO].match, snapshots[CY].at_rest) == (True, False, True)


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


def test_leaving_the_podium_takes_the_wide_mouths_of_most_players_and_no_grin(room):
    _, controller = showdown(room)
    room.play(lambda: controller.beat == Beat.GATHER, [[ANA, BO, CY]])
    room.table.play(Move(HOST, "finish"))
    vote = GoOnVote()

    def asked(*cards):
        for _ in range(20):
            room.show(dict(zip((ANA, BO, CY, STRANGER), cards, strict=True)))
            if vote.is_carried(list(room.lineup.faces.values()), room.clock()):
                return True
        return False

    assert not asked("grin", "grin", "grin", "grin")
    assert not asked("gape", "grin", "rest", "gape")
    assert asked("gape", "gape", "rest", "rest")


def test_a_player_who_is_away_is_waited_for_once_and_is_back_in_on_sight(room):
    table, controller = showdown(room, cards=("grin", "kiss", "gape"))
    room.play(lambda: controller.beat == Beat.GATHER, [[ANA, BO, CY]])
    lengths_s = []
    for group in ([ANA, BO], [ANA, BO], [ANA, BO, CY]):
        began_s = room.clock()
        room.play(lambda: controller.beat == Beat.REVEAL, [group])
        lengths_s.append(room.clock() - began_s)
        room.play(lambda: controller.beat != Beat.REVEAL, [group])
    assert lengths_s[0] > 18 and lengths_s[1] < 12 and table.view().game.last.likeness[CY] > 50


def test_telephone_passes_over_a_player_who_is_away(room):
    table = room.party.start(telephone_setup(NAMES, DECK, rounds=1, size=4))
    controller = room.open(table, TelephoneController)
    room.play(lambda: controller.beat == Beat.GATHER, [[ANA, BO, CY]])
    room.play(lambda: table.over, [[ANA, CY]])
    assert (table.view().game.stars, controller.sitting_out) == (3, {BO})


def test_a_child_who_answers_to_the_wrong_name_puts_it_right_by_answering_to_their_own(room):
    _, controller = showdown(room, NAMES[:2])
    room.show(resting(ANA, BO), 1)
    room.show({ANA: "rest", BO: "gape"}, 1)
    room.show(resting(ANA, BO), 1.4)
    assert (list(room.lineup.faces), controller.seats) == ([0], (1,))
    room.play(lambda: controller.beat == Beat.GATHER, [[ANA, BO]])
    in_the_mirror = sorted(room.lineup.faces, key=lambda seat: -room.lineup.faces[seat].face.box_xywh[0])
    assert in_the_mirror == [ANA, BO]


def test_undoing_a_players_joining_takes_their_name_from_the_picture(room):
    table, controller = showdown(room, NAMES[:2])
    room.play(lambda: controller.beat == Beat.GATHER, [[ANA, BO, CY]])
    table.play(Move(HOST, "join", ("Cy",)))
    room.play(lambda: CY in room.lineup.faces, [[ANA, BO, CY]])
    table.play(Move(HOST, "undo"))
    assert sorted(room.lineup.faces) == [ANA, BO]


def test_the_roll_call_ends_when_a_child_answers_to_every_name_and_a_player_is_absent(room):
    _, controller = showdown(room)
    for _ in range(200):
        answers = controller.beat == Beat.ROLL_CALL and not controller.greeted and controller.beat_s > 0.3
        called = controller.seats[0] if answers else None
        room.show({ANA: "gape" if called in (ANA, CY) else "rest", BO: "gape" if called == BO else "rest"})
        if controller.beat == Beat.GATHER:
            break
    assert (controller.beat, room.lineup.unknown) == (Beat.GATHER, [CY])


def test_a_rematch_knows_the_players_as_well_as_the_game_before(room, party):
    _, controller = showdown(room, NAMES[:2])
    room.play(lambda: controller.beat == Beat.GATHER, [[ANA, BO, STRANGER]])
    before = dict(room.lineup.tracker.players)
    room.open(party.rematch(FACES_SLOT), ShowdownController)
    room.show(resting(BO, STRANGER), 1)
    tracker = room.lineup.tracker
    assert (tracker.players, list(tracker.faces), tracker.could_be(ANA)) == (before, [BO], [])
    party.evening.replace_name(lambda name: name.lower() == "ana", None)
    assert ([player.name for player in party.evening.players], party.evening.tracker) == (["Bo"], None)


def test_the_referee_asks_a_player_with_no_name_who_they_are(room):
    _, referee = turn_on(room, "grin")
    room.show(resting(BO, CY, ANA), 1)
    assert "Ana, is that you?" in str(referee.cue.detail)
    room.show({BO: "rest", CY: "rest", ANA: "gape"}, 1)
    room.play(lambda: referee.frozen, [[BO, CY, ANA]])
    assert referee.frozen.match


def test_a_heat_that_had_no_room_is_called_again_in_the_next_round(room):
    table, controller = showdown(room)
    room.play(lambda: controller.beat == Beat.GATHER, [[ANA, BO], [CY]])
    room.play(lambda: controller.results, [[ANA, BO]])
    room.show(resting(ANA, BO), 8)
    assert str(controller.cue.detail) == "Ana and Bo: make room!"
    room.play(lambda: controller.beat == Beat.REVEAL, [[ANA, BO]])
    room.play(lambda: table.over, [[ANA, BO], [CY]])
    assert table.view().game.last.likeness[CY] > 50


def test_telephone_passes_over_a_player_who_is_lost_in_every_pose(room):
    table = room.party.start(telephone_setup(NAMES, DECK, rounds=1, size=4))
    controller = room.open(table, TelephoneController)
    for _ in range(2):
        room.play(lambda: controller.beat == Beat.POSE, [[ANA, BO, CY]], lambda *_: "rest")
        room.show(room.frames[-1] // 30, 6.2)
    assert controller.seats == (BO,)


def test_telephone_waits_rather_than_make_a_chain_of_one(room):
    table = room.party.start(telephone_setup(NAMES, DECK, rounds=1, size=4))
    controller = room.open(table, TelephoneController)
    room.play(lambda: controller.beat == Beat.GATHER, [[ANA, BO, CY]])
    room.play(lambda: controller.seats == (CY,), [[ANA]])
    room.show(resting(ANA), 9)
    assert not table.over and controller.seats == (CY,)


@pytest.fixture
def fringed(faces):
    return cv2.resize(read_photo(faces.parent / "cases" / "fringe.jpg"), (300, 300))


def test_brows_under_a_fringe_are_no_foul(room, fringed):
    table, referee = turn_on(room, "angry")
    room.show(fringed, 5)
    assert "hides your brows" in str(referee.cue.detail)
    for _ in range(3):  # a moment that is not read as rest, such as a blink, does not restart the wait
        room.show(fringed, 2)
        room.show({ANA: "sleep"})
    assert (table.view().game.phase, referee.calls) == ("race", [])


def test_a_snapshot_names_a_hidden_part_only_if_its_card_needs_it(watcher, fringed):
    scene = watcher.watch(Frame(fringed))
    snapshots = [Take(scene, scene.main).snapshot("Ana", DECK[card], 0) for card in ("angry", "kiss")]
    assert [one.hidden_part for one in snapshots] == ["brows", None] and snapshots[1].at_rest


def test_real_faces_at_rest_make_no_faint_try(watcher, faces):
    for folder in sorted((faces / "london").iterdir())[4::5]:
        (face,) = watcher.finder.find(read_photo(folder / "rest.jpg"))
        verdict = watcher.judge.judge(face, RestingFace.of(face))
        assert all(at_rest(verdict, card) for card in DECK), folder.name
