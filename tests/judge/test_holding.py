from itertools import count, islice

import cv2
import numpy as np
import pytest

from facetop.judge import HOLD_S, Hold, SteadyHint, Watcher
from facetop.lab.figures import clips
from facetop.tracking import SoloTracker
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


def test_a_smiler_is_judged_as_soon_as_anybody_and_their_rest_is_learnt_when_it_comes(judge, drawn):
    with Watcher(judge) as watcher:
        tracker, times = SoloTracker(watcher.players), count(0, 0.1)

        def show(card, seconds):
            for _ in range(round(10 * seconds)):
                tracker.see(watcher.watch(Frame(drawn(card), next(times))))
            return tracker.seen.verdict.card

        assert (show("grin", 2.3), tracker.learning) == ("grin", None)
        from_the_smile = tracker.learnt
        assert (show("kiss", 3), tracker.learnt) == ("kiss", from_the_smile)
        assert (show("rest", 2.5), show("grin", 0.5)) == ("rest", "grin")
        assert np.linalg.norm(tracker.learnt.features - from_the_smile.features) > 0


def test_a_head_that_rocks_with_laughter_wins_for_a_little_less(watcher, drawn):
    def rocking(degrees):
        def picture_at(time_s):
            turn = cv2.getRotationMatrix2D((240, 300), degrees * np.sin(8 * time_s), 1)
            return cv2.warpAffine(drawn("grin"), turn, (480, 480), borderMode=cv2.BORDER_REPLICATE)

        watcher.forget()
        hold = Hold("grin")
        assert awarded_at(watcher, hold, picture_at, 1.5)
        return hold.score

    assert 1 <= rocking(0) - rocking(6) <= 8


@pytest.mark.parametrize("fps", [5, 30])
def test_a_lost_frame_now_and_then_costs_nothing(watcher, drawn, fps):
    seen, hold = watcher.watch(Frame(drawn("kiss"))).main, Hold("kiss", 3)
    for n in range(5 * fps):
        hold.update(None if n % round(0.9 * fps) == 1 else seen, n / fps)
    assert (hold.done, hold.score) == (True, seen.verdict.target("kiss").score)


def test_leaving_breaks_a_hold(watcher, drawn):
    seen = watcher.watch(Frame(drawn("kiss"))).main
    for absence in ([], [None] * 5):  # no frames at all, or frames without the face
        hold, gap_s = Hold("kiss"), 0 if absence else 30
        for n, face in enumerate([*[seen] * 7, *absence, *[seen] * 7]):
            hold.update(face, n / 10 + (gap_s if n >= 7 else 0))
        assert hold.progress == pytest.approx(0.6)


def test_blinks_do_not_add_up_to_letting_go(watcher, drawn):
    grin, blink = drawn("grin"), drawn("sleep")
    assert (
        awarded_at(watcher, Hold("grin", fresh=True), lambda t: blink if t % 1.5 > 1.12 else grin, 8) is None
    )


def test_a_flicker_is_not_letting_go(watcher, drawn):
    grin, rest = drawn("grin"), drawn("rest")
    assert awarded_at(watcher, Hold("grin", fresh=True), lambda t: rest if 1 < t < 1.22 else grin, 3) is None


def test_a_face_whose_eyes_and_brows_keep_changing_is_not_held(watcher, drawn):
    pictures, hold = [drawn("sleep"), drawn("owl")], Hold()
    for n in range(80):
        hold.update(watcher.watch(Frame(pictures[n // 10 % 2], n / 20)).main, n / 20, shows=True)
    assert not hold.done


def test_a_hint_changes_only_once_the_next_has_stood_a_while():
    hint = SteadyHint()
    said = [("brows", 0), ("mouth", 0.1), ("brows", 0.3), ("mouth", 0.4), ("mouth", 0.9), ("mouth", 1.1)]
    assert [hint.update(*one) for one in said] == ["brows"] * 5 + ["mouth"]
