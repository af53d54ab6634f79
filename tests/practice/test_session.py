"""The rules of play, on a scripted face: the real matching and hold, without a camera."""

import math
import random
from types import SimpleNamespace

import numpy as np
import pytest

from facetop.deck import PARTS, REST, standard_deck
from facetop.errors import FacetopError
from facetop.judge import HOLD_S, Judge, Players, Scene, Seen
from facetop.judge.encoders import SIZE
from facetop.practice import COURSE, MEMORY, ROUTINE, RUSH, SINGLE, Mirror, Phase, Seat, Session
from facetop.profiles import Household
from facetop.vision import Face

DECK = standard_deck()
FRAME = np.zeros((120, 160, 3), np.uint8)
FACE = Face(0, (50, 30, 60, 60), np.zeros((478, 3)), FRAME, np.zeros((478, 3)), 0.0, 120.0)
POSE = ("roll_rad", "yaw", "pitch", "lip_gap", "mouth_width")
NOBODY = "nobody"


def embedding(recipe, effort):
    blocks = []
    for values, value in zip(PARTS.values(), recipe, strict=True):
        block = np.zeros(len(values), np.float32)
        block[0] = 1 - effort
        block[values.index(value)] += effort
        blocks.append(block)
    return np.concatenate(blocks)


class Player:
    def __init__(self, mode=COURSE, cards=("kiss", "grin"), fps=20, house=None):
        self.house = house or Household()
        self.warnings, self.players, self.judge = [], Players(), Judge(DECK)
        self.seat = Seat(self.house.current, self.players, self.warnings.append)
        self.seat.sit()
        cards = cards and [DECK[card] for card in cards]
        self.game = Session(mode, DECK, self.seat, self.house, self.warnings.append, cards)
        self.fps, self.time_s = fps, 0.0
        self.show(None, 2.6 + mode.countdown_s)

    def frame(self, card, effort=1.0, **pose):
        self.time_s += 1 / self.fps
        features = np.zeros(SIZE, np.float32)
        geometry = SimpleNamespace(**dict.fromkeys(POSE, 0.0) | pose)
        recipe = DECK[card].recipe if card in DECK else REST
        seen = Seen(FACE, features, self.judge.verdict(embedding(recipe, effort)), geometry)
        self.game.see(Scene(FRAME, self.time_s, [] if card == NOBODY else [seen]))

    def show(self, card, seconds, effort=1.0):
        for _ in range(round(seconds * self.fps)):
            self.frame(card, effort)

    def play_well(self):
        while self.game.phase is not Phase.OVER:
            ready = self.game.phase is Phase.PLAY and self.game.attempt.elapsed_s > 0.5
            self.frame(self.game.attempt.card.id if ready else None)
            assert self.time_s < 400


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
    assert player.players.rest() is not None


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
        shown.add((player.game.attempt.hint, player.game.attempt.hint_part))
    assert shown == {("Raise your brows", "brows")}


def test_on_the_edge_of_a_match_the_coach_keeps_saying_hold():
    player = Player(SINGLE, ["kiss"])
    for n in range(60):
        player.frame("kiss", 0.6 if n % 12 < 4 else 0.4)
        assert player.game.attempt.holding
    player.show(None, 1)
    assert not player.game.attempt.holding


def test_a_routine_runs_to_its_end_without_a_key_and_waits_for_the_player():
    player = Player(ROUTINE, None, fps=10)
    player.show(NOBODY, 2)
    left_s = player.game.left_s
    player.show(NOBODY, 30)
    assert (player.game.phase, player.game.left_s) == (Phase.AWAY, left_s)
    player.show(None, 21)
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
    first = Player(COURSE)
    first.game.put_aside()
    again = Player(COURSE, house=first.house)
    assert list(again.game.game.pile) == ["grin"]
    again.game.put_aside()
    with pytest.raises(FacetopError, match="Bring one back"):
        Player(COURSE, house=first.house)
    assert Player(SINGLE, ["kiss"], house=first.house).game.attempt.card.id == "kiss"


@pytest.mark.parametrize(
    ("matched", "right", "made"),
    [(True, True, True), (True, False, False), (False, True, False), (False, False, True)],
)
def test_feedback_teaches_the_stored_personal_model_once(matched, right, made):
    house = Household()
    house.add("Ann")
    player = Player(house=house)
    player.show("kiss", 1.3 if matched else 20, 0.9 if matched else 0.3)
    player.game.feedback(right)
    player.game.feedback(right)
    ann = Household().current
    [labels] = ann.personal.samples.labels
    assert (PARTS["mouth"][labels[2]] == "kiss") == made
    assert ann.rest is not None and len(player.players.personal().samples) == 1
    assert player.game.game.score == 3 * matched


def test_an_unreadable_stored_face_is_reported_and_kept_until_relearnt():
    house = Household()
    with house.add("Ann").writing() as db:
        db.execute("UPDATE profiles SET rest = x'00ff'")
    player = Player(house=house)
    player.show("kiss", 1.3)
    assert "resting face" in player.warnings[0] and player.game.game.score == 3
    assert house.current.store.read("SELECT rest FROM profiles") == [(b"\x00\xff",)]
    player.seat.relearn()
    player.show(None, 2.5)
    assert house.current.rest is not None


def test_a_video_that_starts_again_does_not_upset_the_clock():
    player = Player(RUSH)
    left_s, player.time_s = player.game.left_s, 0
    player.show(None, 1)
    assert left_s - player.game.left_s == pytest.approx(1, abs=0.1)


def test_the_mirror_names_the_nearest_and_collects_what_is_held():
    player = Player()
    player.game = mirror = Mirror(DECK, player.seat)
    for card, seconds in (("kiss", 3), ("sleep", 0.5), (None, 2), ("kiss", 2), ("grin", 2)):
        player.show(card, seconds)
    assert mirror.nearest[0] == (DECK["grin"], 100)
    assert [card.id for card in mirror.found] == ["kiss", "grin"]
