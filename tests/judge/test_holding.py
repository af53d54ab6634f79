from itertools import islice

import cv2
import numpy as np
import pytest

from facetop.judge import HOLD_S, Hold, RestLearner, SteadyHint, Watcher
from facetop.lab.figures import clips
from facetop.vision import Frame, read_photo


@pytest.fixture
def watcher(judge, drawn_rest):
    with Watcher(judge) as watcher:
        watcher.players.set_rest(drawn_rest)
        yield watcher


def awarded_at(watcher, hold, picture_at, seconds, fps=20):
    for time_s in np.arange(0, seconds, 1 / fps).tolist():
        if hold.update(watcher.watch(Frame(picture_at(time_s), time_s)).main, time_s) == 1:
            return time_s
    return None


@pytest.mark.parametrize("fps", [10, 60])
def test_a_real_grin_is_awarded_within_300_ms_of_its_hold_time(judge, faces, fps):
    rest, grin = (read_photo(faces / "london" / "002" / name) for name in ("rest.jpg", "smiling.jpg"))
    with Watcher(judge) as watcher:
        time_s = awarded_at(watcher, Hold("grin"), lambda t: grin if t >= 0.5 else rest, 3, fps)
    assert HOLD_S - 0.001 <= time_s - 0.5 <= HOLD_S + 0.3


def test_a_blink_does_not_end_a_hold(watcher, drawn):
    kiss, blink = drawn("kiss"), drawn("smooch")
    assert awarded_at(watcher, Hold("kiss"), lambda t: blink if 0.6 < t < 0.72 else kiss, 3) < 1.5


def test_blinking_earns_no_sleep(watcher, drawn):
    shut, rest = drawn("sleep"), drawn("rest")
    assert awarded_at(watcher, Hold("sleep"), lambda t: shut if t % 0.5 < 0.25 else rest, 6) is None


def test_flailing_through_faces_earns_nothing(watcher, drawn):
    pictures = [drawn(card) for card in ("kiss", "grin", "gape")]
    assert awarded_at(watcher, Hold(), lambda t: pictures[int(t / 0.6) % 3], 5) is None


@pytest.mark.parametrize("card", ["grin", "selfie"])
def test_swinging_the_head_earns_nothing(watcher, drawn, card):
    grin = drawn("grin")

    def swung(time_s):
        turn = cv2.getRotationMatrix2D((240, 360), 25 * np.sin(3 * time_s), 1)
        return cv2.warpAffine(grin, turn, (480, 480), borderMode=cv2.BORDER_REPLICATE)

    assert awarded_at(watcher, Hold(card), swung, 5) is None


def test_a_grimace_that_is_kept_on_must_be_let_go_first(watcher, drawn):
    kiss, rest = drawn("kiss"), drawn("rest")
    assert awarded_at(watcher, Hold("kiss", fresh=True), lambda t: rest if 2 < t < 2.6 else kiss, 5) > 3.5


def test_people_who_move_and_sign_earn_at_most_one_award_in_30_minutes(judge, faces, monkeypatch):
    # The resting face is learnt from every third frame, as on a slow laptop. Play sees them all.
    looped = clips._there_and_back
    monkeypatch.setattr(clips, "_there_and_back", lambda frames: islice(looped(frames), 0, None, 3))
    result = clips.false_awards(sorted((faces / "intel").iterdir()), judge)
    assert result.play_s > 1800
    assert len(result.awards) <= result.play_s / 1800


def test_the_resting_face_takes_two_seconds_and_leaves_out_a_laugh(judge, drawn):
    rest, laugh, learner = drawn("rest"), drawn("grin"), RestLearner()
    with Watcher(judge) as watcher:
        time_s = awarded_at(watcher, learner, lambda t: laugh if 0.3 < t < 2.8 else rest, 6)
        watcher.players.set_rest(learner.resting)
        cards = [watcher.watch(Frame(picture)).main.verdict.card for picture in (rest, laugh)]
    assert time_s == pytest.approx(4.5, abs=0.3)
    assert cards == ["rest", "grin"]


def test_a_hint_changes_only_once_the_next_has_stood_a_while():
    hint = SteadyHint()
    said = [("brows", 0), ("mouth", 0.1), ("brows", 0.3), ("mouth", 0.4), ("mouth", 0.9), ("mouth", 1.1)]
    assert [hint.update(*one) for one in said] == ["brows"] * 5 + ["mouth"]
