"""The referees on real faces through the real judge, with time set by the test."""

import dataclasses

import numpy as np
import pytest

from facetop.deck import standard_deck
from facetop.games import HOST, Move
from facetop.judge import Personal, Players, Watcher
from facetop.party import FACES, STRENGTHS, Party, Setup
from facetop.party.lineup import Lineup
from facetop.party.referee import Referee
from facetop.vision import Frame

DECK = standard_deck()
ANA, GRINNING_ANA, BO, CY = (1, "rest"), (1, "smiling"), (3, "rest"), (5, "rest")
FPS = 8


@pytest.fixture
def camera(party, clock):
    with Watcher(max_faces=4) as watcher:

        def show(referee, frame, seconds):
            for _ in range(round(seconds * FPS)):
                clock.wait(1 / FPS)
                referee.follow_table()
                show.scene = watcher.watch(Frame(frame, clock()))
                referee.watch(show.scene)

        show.players, show.forget = watcher.players, watcher.forget
        yield show


def turn_on(party, camera, secret, rest, **options):
    """A turn whose secret card is `secret`, played up to the race."""
    setup = Setup.top_face(["Ana", "Bo", "Cy"], DECK, camera=True, **options)
    seeded = (dataclasses.replace(setup, seed=seed) for seed in range(9999))
    table = party.start(next(one for one in seeded if one.new_game().pile[0] == secret))
    referee = Referee(table, DECK, camera.players, party.gallery)
    camera(referee, rest, 2.5)
    table.play(Move(0, "draw"))
    table.play(Move(0, "imitate"))
    return table, referee


@pytest.mark.parametrize(("secret", "was_the_card"), [("grin", True), ("kiss", False)])
def test_a_held_grimace_is_frozen_rated_and_guessed_from_the_face(
    party, clock, camera, picture, secret, was_the_card
):
    table, referee = turn_on(party, camera, secret, picture(ANA), strength="sharp")
    camera(referee, picture(ANA), 3)
    assert referee.frozen is None
    camera(referee, picture(GRINNING_ANA), 1.75)
    assert referee.frozen
    clock.wait(4)
    assert (table.saved.log[2].seat, table.saved.log[2].args[0]) == (3, "grin")
    if not was_the_card:
        table.play(Move(HOST, "time_up"))
    clock.wait(0.2)
    referee.follow_table()
    assert (referee.rating.was_the_card, referee.rating.moved) == (was_the_card, False)
    assert [(shot.name, shot.card.id, shot.likeness > 60) for shot in party.gallery.shots] == [
        ("Ana", secret, was_the_card)
    ]


def test_f7_a_grimace_that_moves_is_flagged(party, camera, picture):
    referee = turn_on(party, camera, "grin", picture(ANA))[1]
    camera(referee, picture(ANA), 1)
    camera(referee, picture(GRINNING_ANA), 0.9)
    camera(referee, np.roll(picture(GRINNING_ANA), 40, axis=1), 0.5)
    assert referee.moved and referee.frozen is None


def test_f7_a_face_that_relaxes_during_a_pause_has_not_moved(party, camera, picture):
    table, referee = turn_on(party, camera, "grin", picture(ANA))
    camera(referee, picture(ANA), 1)
    while referee.progress <= 0.5:
        camera(referee, picture(GRINNING_ANA), 1 / FPS)
    table.play(Move(HOST, "pause"))
    camera(referee, picture(ANA), 1 / FPS)
    table.play(Move(HOST, "resume"))
    camera(referee, picture(ANA), 1)
    assert (referee.moved, referee.progress, referee.frozen) == (False, 0, None)


def test_the_face_frozen_in_a_dim_room_can_be_read(party, camera, picture):
    referee = turn_on(party, camera, "grin", picture(ANA) // 4)[1]
    camera(referee, picture(ANA) // 4, 1 / FPS)
    referee.freeze()
    assert referee.frozen.scene.frame_bgr.max() < 64 and referee.frozen.picture_bgr.mean() > 100


def test_the_active_player_can_say_which_face_is_theirs(party, camera, picture):
    referee = turn_on(party, camera, "grin", picture(BO, ANA))[1]
    if referee.subject.face.box_xywh[0] > 320:
        referee.next_face()
    camera(referee, picture(BO, GRINNING_ANA), 2.5)
    assert referee.frozen is None
    referee.next_face()
    camera(referee, picture(BO, GRINNING_ANA), 1.5)
    assert referee.frozen.seen.face.box_xywh[0] > 320


def lined_up(party, camera, picture):
    setup = Setup.showdown(["Ana", "Bo", "Cy"], DECK)
    table = party.start(dataclasses.replace(setup, rules={"cards": ["grin"]}))
    lineup = Lineup(table, DECK, camera.players, party.gallery)
    # The mirror shows Ana on the left.
    camera(lineup, picture(CY, BO, ANA), 3.5)
    assert lineup.rested == 1 and not lineup.missing
    table.play(Move(HOST, "reveal"))
    return table, lineup


def test_a_face_keeps_its_name_and_rest_when_it_leaves_and_comes_back(party, camera, picture):
    table, lineup = lined_up(party, camera, picture)
    rests = {face_id: camera.players.rest(face_id) for face_id in lineup.seat_of}
    assert len(set(rests.values())) == 3
    camera(lineup, picture(CY, BO, None), 1)
    assert lineup.missing == [0]
    camera(lineup, picture(None, CY, BO), 1)
    camera(lineup, picture(GRINNING_ANA, CY, BO), 5.5)
    assert not lineup.missing and not lineup.strangers
    assert {face_id: camera.players.rest(face_id) for face_id in lineup.seat_of} == rests
    last = table.view().game.last
    assert (last.winners, last.likeness[1:]) == ((0,), (0, 0))
    assert [shot.name for shot in party.gallery.shots] == ["Ana"]


def test_names_follow_faces_after_a_restart_and_into_a_rematch(party, clock, camera, picture):
    lined_up(party, camera, picture)[1].follow_table()
    party.close()
    clock.party = resumed = Party(clock)
    for table in (resumed.tables[FACES], None):
        camera.forget()
        lineup = Lineup(table or resumed.rematch(FACES), DECK, camera.players, resumed.gallery)
        # A stranger sits down first, and the others come back one by one, in other places.
        camera(lineup, picture(None, None, (12, "rest"), None), 0.5)
        assert lineup.missing == [0, 1, 2]
        camera(lineup, picture(None, CY, (12, "rest"), None), 2)
        camera(lineup, picture(GRINNING_ANA, CY, (12, "rest"), BO), 3)
        assert [lineup.seat_of.get(seen.face.id) for seen in camera.scene.faces] == [0, 2, None, 1]
    lineup.line_up()
    camera(lineup, picture(ANA, CY, BO), 2)
    assert [lineup.seat_of.get(seen.face.id) for seen in camera.scene.faces] == [2, 1, 0]
    resumed.close()


@pytest.mark.parametrize("note", [7, {"x": []}, {"0": [1]}, {"0": ["a"] * 64}, {"9": [0] * 64}, {"0": {}}])
def test_damaged_marks_mean_lining_up_again(party, note):
    table = party.start(Setup.showdown(["Ana", "Bo"], DECK), {"marks": note})
    assert not Lineup(table, DECK, Players(), party.gallery).locked


def test_a_lesson_is_used_on_its_own_players_face_alone(party, camera, picture):
    lesson = Personal()
    table = party.start(Setup.showdown(["Ana", "Bo"], DECK))
    camera(Lineup(table, DECK, camera.players, party.gallery, [lesson, None]), picture(BO, ANA), 0.25)
    assert [camera.players.personal(seen.face.id) for seen in camera.scene.faces] == [None, lesson]
    table = party.start(Setup.top_face(["Ana", "Bo", "Cy"], DECK, camera=True))
    referee = Referee(table, DECK, camera.players, party.gallery, [lesson, None, None])
    camera(referee, picture(BO, ANA), 0.25)
    assert [seen for seen in camera.scene.faces if camera.players.personal(seen.face.id)] == [referee.subject]


def test_the_three_strengths_differ_in_speed_and_aim(party, clock, picture):
    with Watcher() as watcher:
        ranking = [card for card, _ in watcher.watch(Frame(picture(GRINNING_ANA))).main.verdict.ranking]
    waits_s, hits = {}, {}
    for strength in STRENGTHS:
        picks = []
        for seed in range(30):
            setup = Setup.top_face(["Ana", "Bo", "Cy"], DECK, strength=strength)
            table = party.start(dataclasses.replace(setup, seed=seed))
            table.play(Move(0, "draw"))
            table.play(Move(0, "imitate"))
            table.show_face(ranking)
            clock.wait(15)
            picks.append(table.saved.log[2].args)
        waits_s[strength] = [at_ms / 1000 for _, at_ms, _ in picks]
        hits[strength] = sum(card == ranking[0] for card, _, _ in picks)
    assert max(waits_s["sharp"]) < min(waits_s["fair"]) and max(waits_s["fair"]) < min(waits_s["sleepy"])
    assert 0 < hits["sleepy"] < hits["fair"] < hits["sharp"] == 30


def test_a_flicker_or_a_stranger_wins_no_showdown(party, camera, picture):
    table, lineup = lined_up(party, camera, picture)
    for _ in range(3):
        camera(lineup, picture(CY, BO, GRINNING_ANA), 0.375)
        camera(lineup, picture(CY, BO, ANA), 0.625)
    camera(lineup, picture(None, BO, ANA), 2.25)
    camera(lineup, picture((12, "smiling"), BO, ANA), 2)
    assert table.view().game.last.winners == ()
    assert (len(lineup.strangers), lineup.missing) == (1, [2])
    lineup.adopt()
    assert not lineup.missing
