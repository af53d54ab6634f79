"""A tracker, from pictures to awards: whose face it is, what hides it, and how it rests."""

import cv2
import numpy as np
import pytest

from facetop.judge import RestingFace, Watcher
from facetop.lab.figures import covered
from facetop.lab.render import things
from facetop.tracking import SOLO_FACES, Presence, SoloTracker
from facetop.tracking.awards import Hint, Win, awards
from facetop.vision import Frame, read_frames, read_photo
from facetop.vision.crop import portrait

FPS = 8


@pytest.fixture(scope="module")
def watcher(judge):
    with Watcher(judge, SOLO_FACES) as watcher:
        yield watcher


def filmed(*shots):
    pictures = [picture for picture, seconds in shots for _ in range(round(seconds * FPS))]
    return [Frame(picture, number / FPS) for number, picture in enumerate(pictures)]


def played(watcher, frames):
    events = list(awards(watcher, frames, watcher.judge.deck.ids))
    return [e.card for e in events if isinstance(e, Win)], [e.trouble for e in events if isinstance(e, Hint)]


@pytest.mark.parametrize(
    ("name", "cards", "hints"),
    [
        ("control", ["smile"], []),
        ("poster", [], []),
        ("friend-behind", ["smile"], []),
        ("nearer-stranger", [], []),
        ("hand-on-eye", [], ["covered_eyes"]),
        ("hand-on-mouth", [], ["covered_mouth"]),
        ("red-cup", [], ["covered_mouth"]),
        ("pout-then-rest", [], []),
        ("upside-down", ["smile"], []),
        ("infrared-strobe", ["smile"], []),
        ("placeholder", [], []),
        ("fringe-then-grin", ["grin"], []),
        ("brows-out-of-frame", [], ["outside"]),
        ("mouth-out-of-frame", [], ["outside"]),
    ],
)
def test_the_videos_that_once_fooled_the_judge(watcher, faces, name, cards, hints):
    frames = list(read_frames(faces.parent / "cases" / f"{name}.mp4"))
    assert played(watcher, frames[:: 1 if "strobe" in name else 2]) == (cards, hints)


def test_non_square_pixels_are_read_as_a_player_shows_them(watcher, finder, faces):
    resting = RestingFace.of(finder.find(read_photo(faces.parent / "cases" / "rest-010.jpg"))[0])
    frames = read_frames(faces.parent / "cases" / "anamorphic.mp4")
    assert [win.card for win in awards(watcher, frames, watcher.judge.deck.ids, resting)] == ["grin"]


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_picture_is_read_upright_and_its_box_stays_its_own(finder, judge, drawn, drawn_rest, turns):
    upright = np.pad(drawn("kiss"), ((0, 60), (200, 0), (0, 0)), "edge")
    picture = np.ascontiguousarray(np.rot90(upright, turns))
    (face,), (plain,) = finder.find(picture), finder.find(upright)
    assert judge.judge(face, drawn_rest).card == "kiss"
    mark = np.zeros(upright.shape[:2], bool)
    mark[int(plain.landmarks[4, 1]), int(plain.landmarks[4, 0])] = True
    assert face.landmarks[4, 1::-1] == pytest.approx(np.argwhere(np.rot90(mark, turns))[0], abs=2)
    assert abs(portrait(picture, face).astype(int) - portrait(upright, plain)).mean() < 3


def test_a_tilted_head_turns_no_picture(finder, drawn):
    assert [finder.see_photo(drawn(card)).turns for card in ("nap", "doggy", "zombie")] == [0, 0, 0]


def test_every_other_frame_black_hides_nothing(watcher, drawn):
    frames = filmed((drawn("rest"), 3), (drawn("kiss"), 2))
    strobed = [Frame(f.frame_bgr // (30 if n % 2 else 1), f.time_s) for n, f in enumerate(frames)]
    assert played(watcher, strobed) == (["kiss"], [])


@pytest.mark.parametrize(
    ("thing", "place", "trouble"),
    [
        (things.hand, things.EYE, "covered_eyes"),
        (things.glare, things.OTHER_EYE, "covered_eyes"),
        (things.mask, things.MOUTH, "covered_mouth"),
        (covered.phone, things.MOUTH, "covered_mouth"),
    ],
)
def test_a_covered_part_gives_no_card_and_a_hint_that_names_it(
    finder, judge, drawn, drawn_rest, thing, place, trouble
):
    rest = drawn("rest")
    thing(canvas := things.Collage(rest, finder.find(rest)[0].landmarks, place, np.random.default_rng(1)))
    verdict = judge.judge(finder.find(canvas.result())[0], drawn_rest)
    assert (verdict.card, verdict.trouble) == ("unsure", trouble)
    assert trouble.removeprefix("covered_") in verdict.target("wink").hint


def test_the_first_card_waits_and_is_not_learnt_as_rest(watcher, drawn):
    frames = filmed((drawn("tongue"), 7), (drawn("rest"), 3), (drawn("tongue"), 2))
    events = list(awards(watcher, frames, watcher.judge.deck.ids))
    assert [(event.card, event.time_s > 10) for event in events] == [("tongue", True)]


def sit(watcher, frames, tracker=None):
    if tracker is None:
        watcher.forget()
        tracker = SoloTracker(watcher.players)
    for frame in frames:
        tracker.see(watcher.watch(frame))
    return tracker


def test_a_wrong_resting_face_is_replaced_before_it_wins_a_card(watcher, drawn):
    frames = filmed((drawn("sad"), 7), (drawn("rest"), 3), (drawn("sad"), 2))
    assert played(watcher, frames)[0] == ["sad"]


@pytest.mark.parametrize("card", ["smile", "angry"])
def test_a_long_held_grimace_never_becomes_rest(watcher, drawn, card):
    rest, held = drawn("rest"), drawn(card)
    frames = [*filmed((rest, 3)), *(Frame(held, 3 + n / 2) for n in range(60))]
    tracker = sit(watcher, frames)
    assert tracker.seen.verdict.card == card
    assert sit(watcher, [Frame(rest, 33 + n / 4) for n in range(3)], tracker).seen.verdict.card == "rest"


def test_the_resting_face_follows_the_light(watcher, drawn):
    rest, ramp = drawn("rest"), np.linspace(-1, 1, 480)[:, None]
    tracker = sit(watcher, filmed((rest, 3)))
    first = tracker.resting
    lit = [(rest * (0.75 + 0.5 * min(n / 40, 1) * ramp)).clip(0, 255).astype(np.uint8) for n in range(120)]
    sit(watcher, [Frame(picture, 3 + n / 5) for n, picture in enumerate(lit)], tracker)
    before, after = (np.linalg.norm(one.features - tracker.seen.features) for one in (first, tracker.resting))
    assert after < before / 2


def room(*placed):
    frame = np.full((540, 960, 3), 200, np.uint8)
    for photo, x, side in placed:
        frame[540 - side :, x : x + side] = cv2.resize(photo, (side, side), interpolation=cv2.INTER_AREA)
    return frame


@pytest.mark.parametrize("gap_s", [0, 3])
def test_somebody_who_takes_the_players_seat_is_offered_it_and_gets_no_resting_face(watcher, unseen, gap_s):
    player, other = (room((read_photo(folder / "rest.jpg"), 300, 440)) for folder in unseen[:2])
    frames = filmed((player, 3), (room(), gap_s), (other, 3), (player, 2))
    tracker = sit(watcher, frames[: -2 * FPS])
    assert (tracker.presence, tracker.seen) == (Presence.SOMEBODY_ELSE, None)
    assert watcher.players.rest(tracker.newcomer.face.id) is None
    sit(watcher, frames[-2 * FPS :], tracker)
    assert tracker.presence is Presence.HERE
    assert watcher.players.rest(tracker.seen.face.id) is tracker.resting is not None


def test_a_newcomer_who_takes_over_is_learnt_anew(watcher, unseen):
    player, other = (room((read_photo(folder / "rest.jpg"), 300, 440)) for folder in unseen[:2])
    frames = filmed((player, 3), (room(), 3), (other, 5))
    tracker = sit(watcher, frames[: 8 * FPS])
    first = tracker.resting
    tracker.take_newcomer()
    assert (tracker.resting, tracker.learning) == (None, 0)
    assert sit(watcher, frames[8 * FPS :], tracker).resting not in (None, first)


def test_a_poster_seen_first_gives_way_to_the_player(watcher, drawn, unseen):
    poster = (read_photo(unseen[0] / "rest.jpg"), 10, 190)
    shots = [(room(poster), 4), *((room(poster, (drawn(card), 400, 480)), 4) for card in ("rest", "kiss"))]
    assert played(watcher, filmed(*shots))[0] == ["kiss"]


def test_a_given_resting_face_starts_play_at_once(watcher, finder, drawn):
    resting = RestingFace.of(finder.find(drawn("rest"))[0])
    (award,) = awards(watcher, filmed((drawn("kiss"), 4)), ["kiss"], resting)
    assert award.time_s < 1.5


def test_the_player_is_known_again_after_a_lamp_is_switched_on_in_their_absence(watcher, unseen):
    lit = room((read_photo(unseen[0] / "rest.jpg"), 300, 440))
    dim = (lit * (0.3, 0.4, 0.6)).astype(np.uint8)
    assert sit(watcher, filmed((dim, 3), (room(), 3), (lit, 1))).presence is Presence.HERE


@pytest.mark.parametrize("fps", [15, 30, 60])
def test_a_cover_is_seen_to_go_at_any_frame_rate(watcher, faces, fps):
    pictures = [frame.frame_bgr for frame in read_frames(faces.parent / "cases" / "red-cup.mp4")]
    drinking = [picture for picture in pictures[60:80] for _ in range(fps // 15)]
    watcher.forget()
    covered = [
        "mouth" in watcher.watch(Frame(picture, number / fps)).main.verdict.visibility.hidden
        for number, picture in enumerate(drinking + pictures[:1] * (fps // 2))
    ]
    assert covered[len(drinking) - 1] and not covered[-1]
