"""The rules of play, on a scripted face."""

import math
import random

import pytest

from facetop.deck import Recipe
from facetop.errors import FacetopError
from facetop.judge import HOLD_S
from facetop.personal.feedback import LearnResult
from facetop.practice.coaching import Event
from facetop.practice.imitation import Imitation
from facetop.practice.mirror import Mirror
from facetop.practice.modes import LESSON, MEMORY, ROUTINE, RUSH, SINGLE
from facetop.practice.phases import Phase
from facetop.profiles import Household, Strictness
from tests.practice.scripted import DECK, FRINGE, NOBODY, Player


@pytest.mark.parametrize("fps", [10, 60])
def test_a_held_grimace_is_awarded_on_time_and_stored(fps):
    player = Player(fps=fps)
    player.show("kiss", HOLD_S - 0.1)
    assert player.game.game.score == 0 < player.game.attempt.hold.progress
    player.show("kiss", 0.3)
    assert (player.game.phase, player.game.game.score) == (Phase.REVIEW, 3)
    assert [(r.card, r.stars, r.parts) for r in player.house.guest.history()] == [
        ("kiss", 3, {"mouth:kiss": 100})
    ]
    assert player.players.rest(0) is not None


def flail(player, n):
    player.frame(["kiss", "grin", "gape"][n // 8 % 3])


def swing(player, n):
    player.frame("kiss", yaw=0.3 * math.sin(n / 3))


def talk(player, n):
    player.frame("gape", lip_gap=0.08 + 0.07 * math.sin(n))


def blink(player, n):
    player.frame("sleep" if n % 16 < 6 else None)


@pytest.mark.parametrize(
    ("card", "act"), [("kiss", flail), ("kiss", swing), ("gape", talk), ("sleep", blink)]
)
def test_a_grimace_that_is_not_held_earns_nothing(card, act):
    player = Player(SINGLE, [card])
    for n in range(600):
        act(player, n)
    assert player.game.game.score == 0
    player.show(card, 2)
    assert player.game.game.score == 3


@pytest.mark.parametrize(("first", "second"), [("kiss", "kiss"), ("surprise", "gape")])
def test_keeping_the_last_grimace_on_earns_nothing(first, second):
    player = Player(RUSH, [first, second])
    player.show(first, 3)
    player.show(NOBODY, 3)
    player.show(first, 3)
    assert player.game.game.won == [first]
    assert player.game.attempt.stale
    player.show(None, 0.5)
    player.show(second, 1.3)
    assert player.game.game.won == [first, second]


def test_skipping_to_the_face_already_worn_earns_nothing():
    player = Player()
    player.show("grin", 1)
    player.game.advance()
    player.show("grin", 5)
    assert (player.game.attempt.card.id, player.game.results) == ("grin", [])


def test_the_score_rises_with_the_imitation_and_is_steady_when_held():
    player, scores, lot = Player(SINGLE, ["kiss"]), [], random.Random(0)
    for effort in (0.02, 0.1, 0.25, 0.4):
        player.show("kiss", 1.5, effort)
        scores.append(player.game.attempt.score)
    assert scores == sorted(set(scores))
    held = set()
    for _ in range(100):
        player.frame("kiss", lot.uniform(0.34, 0.46))
        held.add(player.game.attempt.score)
    assert max(held) - min(held) <= 2


def test_the_hint_and_its_mark_do_not_flicker():
    player, shown = Player(SINGLE, ["surprise"]), set()
    player.show("gape", 1)
    for n in range(60):
        player.frame("gape" if n % 8 < 4 else "kiss")
        shown.add((player.game.attempt.hint, player.game.attempt.focus))
    assert shown == {("Raise your brows", "brows")}


def test_on_the_edge_of_a_match_the_coach_keeps_saying_hold():
    player = Player(SINGLE, ["kiss"])
    for n in range(60):
        player.frame("kiss", 0.4 if n % 12 < 4 else 0.15)
        assert player.game.attempt.holding
    player.show(None, 1)
    assert not player.game.attempt.holding


def test_a_routine_runs_to_its_end_without_a_key_and_waits_for_the_player():
    player = Player(ROUTINE, None, fps=10)
    player.show(NOBODY, 2)
    left_s = player.game.left_s
    player.show(NOBODY, 30)
    assert (player.game.phase, player.game.left_s) == (Phase.AWAY, left_s)
    player.show(None, 21.5)
    assert [result.matched for result in player.game.results] == [False]
    player.play_well()
    assert 330 < player.time_s < 345
    assert len(player.game.game.won) > 50


def test_a_hold_is_not_collected_across_a_pause():
    player = Player()
    player.show("kiss", 0.8)
    player.game.paused = True
    player.show("kiss", 0.5)
    player.game.paused = False
    player.show("kiss", 0.6)
    assert player.game.results == []


def test_a_rush_lasts_a_minute_and_a_miss_breaks_the_streak():
    player = Player(RUSH, None)
    player.show(player.game.attempt.card.id, 1.3)
    player.show(None, 9)
    assert (player.game.game.streak, player.game.game.best_streak) == (0, 1)
    player.play_well()
    assert player.time_s == pytest.approx(65, abs=0.5)
    [(_, rush)] = player.house.high_scores(DECK)
    assert (rush.score, rush.streak) == (player.game.game.score, rush.cards - 1)
    assert player.game.new_best


def test_memory_counts_only_once_the_card_hides():
    player = Player(MEMORY)
    player.show("kiss", 1.2)
    assert (player.game.phase, player.game.attempt.hold.progress) == (Phase.PEEK, 0)
    player.show("kiss", 1.5)
    assert player.game.game.won == ["kiss"]


def test_a_card_put_aside_leaves_no_mark_and_never_comes_back():
    player = Player(RUSH, ["kiss", "grin", "sleep"], fps=10)
    player.game.put_aside()
    player.play_well()
    assert {result.card for result in player.house.guest.history()} == {"grin", "sleep"}
    assert player.house.guest.aside(DECK) == {"kiss"}


def test_a_lesson_played_again_leaves_out_what_was_put_aside():
    first = Player(LESSON)
    first.game.put_aside()
    again = Player(LESSON, house=first.house)
    assert list(again.game.game.pile) == ["grin", "grin"]
    again.game.put_aside()
    with pytest.raises(FacetopError, match="Bring one back"):
        Player(LESSON, house=first.house)
    assert Player(SINGLE, ["kiss"], house=first.house).game.attempt.card.id == "kiss"


def household(**preferences):
    house = Household()
    house.add("Ann").prefer(**preferences)
    return house


def offered(player):
    """What waits to be learnt: each example's card, and whether it was made."""
    return [[(one.card.id, one.made) for one in work.args[-1]] for work, _ in player.work]


@pytest.mark.parametrize("leave", [True, False])
def test_wins_are_learnt_from_once_a_game_and_only_with_leave(leave):
    player = Player(house=household(learn=leave))
    player.play_well()
    assert offered(player) == [[("kiss", True), ("grin", True)]] * leave


def test_a_win_that_the_player_disowns_is_offered_as_a_mistake_and_keeps_its_points():
    player = Player(house=household(learn=True))
    player.show("kiss", 1.3)
    player.game.correct()
    player.game.correct()
    assert offered(player) == [[("kiss", False)]]
    player.work.pop()[1]((LearnResult.SURE, None))
    assert "still think you did it" in player.game.line.text
    player.play_well()
    assert (offered(player), player.game.game.score) == ([[("grin", True)]], 6)


def test_a_win_that_only_a_gentle_judge_gives_is_not_learnt_from():
    player = Player(cards=["kiss"], house=household(learn=True, strictness=Strictness.GENTLE))
    player.show("kiss", 9, 0.2)
    assert (player.game.phase, player.game.game.score, player.work) == (Phase.OVER, 3, [])


def test_a_card_that_is_never_got_brings_the_offer_to_learn_the_players_own_way():
    house = household()
    for misses in (1, 2, 3):
        player = Player(cards=["puff"], house=house, fps=5)
        player.show("puff", 30.5, 0.2)
        assert (player.game.phase, player.game.offers_own_way) == (Phase.REVIEW, misses == 3)
    assert "show me your way" in player.heard[-1]
    player.game.show_own_way()
    player.show(None, 60)
    assert (player.game.phase, player.work) == (Phase.OWN_WAY, [])
    player.show("puff", 2.4, 0.2)
    [(work, done)] = player.work
    assert (player.game.phase, work.args[-1][0].card.id) == (Phase.STUDY, "puff")
    done((LearnResult.LIKE_REST, None))
    player.show(None, 6)
    assert "Try it bigger" in player.heard[-2]
    assert (player.game.phase, player.game.attempt.card.id) == (Phase.PLAY, "puff")


@pytest.mark.parametrize(
    ("strictness", "wins"),
    [(Strictness.GENTLE, [0.2, 0.7, 0.97]), (Strictness.NORMAL, [0.7, 0.97]), (Strictness.STRICT, [0.97])],
)
def test_strictness_moves_the_bar_and_never_down_to_a_resting_face(strictness, wins):
    house, scores = household(strictness=strictness), {}
    for effort in (0, 0.1, 0.2, 0.7, 0.97):
        player = Player(house=house)
        player.show("kiss", 1.5, effort)
        if player.game.results:
            scores[effort] = player.game.results[0].score
    assert list(scores) == wins
    assert scores[0.97] == player.seen("kiss", 0.97).verdict.target("kiss").score


def test_a_longer_hold_is_asked_for_and_costs_no_star_and_is_not_asked_in_a_rush():
    house = household(hold_s=3.0)
    player, rush = Player(house=house), Player(RUSH, house=house)
    player.show(None, 2)
    player.show("kiss", 2.8)
    assert player.game.results == []
    player.show("kiss", 0.4)
    rush.show("kiss", 1.2)
    assert [result.stars for result in player.game.results + rush.game.results] == [3, 3]


def test_a_hint_that_does_not_help_gives_way_to_another_way_of_getting_there():
    player = Player(cards=["puff"], fps=10)
    player.show(None, 16)
    assert player.heard[1:] == [
        "Balloon. Puff out your cheeks.",
        "Blow up a balloon, lips shut",
        "Fill your cheeks like a hamster",
        "Puff out your cheeks",
    ]


def test_a_lesson_adds_each_part_once_the_last_is_made_and_then_deals_its_cards_whole():
    player = Player(LESSON, ["snore"])
    steps = [(None, 1), (Recipe(mouth="open"), 2), (Recipe(mouth="open", head="tilt"), 3)]
    for face, parts in steps:
        player.show(face, 2.6)
        assert player.game.parts_shown == parts
    player.show("snore", 1.5)
    assert player.game.events.count(Event.PART) == 2
    while player.game.number < 2 or player.game.phase is not Phase.PLAY:
        player.frame(None)
    player.show(None, 1.6)
    assert (player.game.parts_shown, player.game.card_s, player.game.marks) == (3, 12, [True, None])


def test_by_ear_a_miss_also_tells_the_player_to_open_their_eyes():
    player = Player(cards=["yawn"], fps=10)
    player.show("sleep", 31)
    assert player.heard[-1] == "Open your eyes! Good try! Open your mouth wide."
    assert player.game.events[-6:] == [*[Event.TICK] * 5, Event.MISSED]


def test_a_key_that_was_meant_for_the_card_does_not_dismiss_its_result():
    player = Player()
    player.show("kiss", 1.3)
    player.game.advance()
    assert player.game.phase is Phase.REVIEW
    player.show(None, 1)
    player.game.advance()
    assert player.game.attempt.card.id == "grin"


def test_somebody_else_wins_nothing_and_is_not_judged_against_the_players_resting_face():
    player = Player(house=household())
    player.show(NOBODY, 2)
    player.show("kiss", 4, face_id=7)
    assert (player.game.phase, player.game.results, player.players.rest(7)) == (Phase.AWAY, [], None)
    assert player.game.line.text == "I am waiting for Ann. Is that you?"
    player.player_session.tracker.take_newcomer()
    player.show(None, 1, face_id=7)
    assert player.game.phase is Phase.REST
    player.show(None, 2, face_id=7)
    player.show("kiss", 1.3, face_id=7)
    assert player.game.game.score == 3


def test_an_unreadable_stored_face_is_reported_and_kept_until_relearnt():
    house = Household()
    with house.add("Ann").writing() as db:
        db.execute("UPDATE profiles SET rest = x'00ff'")
    house.current.prefer(remember_face=True)
    player = Player(house=house)
    player.show("kiss", 1.3)
    assert "resting face" in player.warnings[0] and player.game.game.score == 3
    assert house.current.store.read("SELECT rest FROM profiles") == [(b"\x00\xff",)]
    player.player_session.relearn()
    player.show(None, 2.5)
    assert house.current.rest is not None


def test_a_video_that_starts_again_does_not_upset_the_clock():
    player = Player(RUSH)
    left_s, player.time_s = player.game.left_s, 0
    player.show(None, 1)
    assert left_s - player.game.left_s == pytest.approx(1, abs=0.1)


def test_the_mirror_names_the_nearest_and_collects_what_is_held():
    player = Player()
    player.game = mirror = Mirror(DECK, player.player_session)
    for card, seconds in (("kiss", 3), ("sleep", 0.5), (None, 2), ("kiss", 2), ("grin", 2)):
        player.show(card, seconds)
    assert mirror.nearest[0] == (DECK["grin"], 100)
    assert [card.id for card in mirror.found] == ["kiss", "grin"]


def test_a_fringe_costs_only_the_cards_that_need_the_brows_and_the_coach_names_it():
    player = Player(cards=("kiss", "angry"))
    player.show("kiss", 1.3, visibility=FRINGE)
    assert player.game.phase is Phase.REVIEW and "brows" not in " ".join(player.heard)
    while player.game.phase is not Phase.PLAY:
        player.frame(None, visibility=FRINGE)
    player.show("angry", 3, visibility=FRINGE)
    assert not player.game.attempt.matched and "hides your brows" in player.game.line.text


def test_a_hidden_part_is_never_learnt_even_if_the_player_insists():
    player = Player()
    imitation = Imitation(DECK["angry"].recipe, player.player_session)
    imitation.insist()
    for _ in range(3 * player.fps):
        player.frame("angry", visibility=FRINGE)
        imitation.update()
    assert not imitation.faces
