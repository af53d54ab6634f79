import importlib.util
import subprocess
import sys

import cv2
import numpy as np
import pytest

from facetop.judge import Watcher
from facetop.tracking import PlayerTracker
from facetop.vision import FaceFinder, Frame, read_frames, read_photo
from tests.kit import missing


def test_faces_down_to_60_px_are_found_left_to_right(faces, finder):
    found = total = 0
    for path in sorted((faces / "groups").glob("*.jpg")):
        seen, count = finder.find(read_photo(path)), int(path.name.split("_")[0])
        assert len(seen) <= count
        assert [face.id for face in seen] == list(range(len(seen)))
        assert [face.box_xywh[0] for face in seen] == sorted(face.box_xywh[0] for face in seen)
        found, total = found + len(seen), total + count
    assert total == 64
    assert found / total >= 0.95


def test_our_crops_give_the_landmarks_of_the_stock_face_mesh(finder, drawn):
    from facetop.vision.mesh import bare_face_mesh

    photo = drawn("grin")
    with bare_face_mesh(1) as mesh:
        points = (
            [mesh.process(photo[..., ::-1].copy()) for _ in range(3)][-1].multi_face_landmarks[0].landmark
        )
    stock = np.array([(point.x, point.y) for point in points]) * photo.shape[0]
    assert np.abs(finder.find(photo)[0].landmarks[:, :2] - stock).mean() < 1.5


def test_a_flipped_view_is_read_like_its_copy(finder, drawn):
    view = drawn("wink")[20:, ::-1]
    assert np.array_equal(finder.find(view)[0].landmarks, finder.find(view.copy())[0].landmarks)


@pytest.mark.parametrize("size", [(1, 1), (2, 900), (900, 3), (40, 40)])
def test_a_sliver_of_a_picture_has_no_face(finder, size):
    assert finder.find(np.full((*size, 3), 128, np.uint8)) == []


def test_a_skull_on_a_sweater_is_no_player(faces):
    with FaceFinder() as finder:
        for clip in ("again", "help", "school"):
            finder.forget()
            ids = {
                f.id
                for x in read_frames(faces / "intel" / f"{clip}.mkv")
                for f in finder.follow(x.frame_bgr, x.time_s)
            }
            assert ids == {0}


def room(*placed):
    frame = np.full((720, 1280, 3), 200, np.uint8)
    for photo, x in placed:
        frame[220 : 220 + len(photo), x : x + photo.shape[1]] = photo
    return frame


def head(path, side=280):
    return cv2.resize(read_photo(path), (side, side), interpolation=cv2.INTER_AREA)[
        :, side // 5 : -(side // 5)
    ]


def test_players_are_known_when_they_cross_leave_and_come_back(unseen):
    a, b, c = (head(folder / "rest.jpg") for folder in unseen[:3])
    a_smiling = head(unseen[0] / "smiling.jpg", 240)
    frames = [room((a, 200 + step), (b, 800 - step)) for step in range(0, 601, 15)]  # b walks in front of a
    frames += [room((b, 200), (a, 800))] * 30
    crossed = len(frames) - 1
    frames += [room((b, 200))] * 90 + [room((b, 200), (c, 800))] * 45
    replaced = len(frames) - 1
    frames += [room((b, 200), (a_smiling, 500), (c, 800))] * 45
    with Watcher(max_faces=4) as watcher:
        tracker, players = PlayerTracker(watcher.players), []
        for n, frame in enumerate(frames):
            scene = tracker.update(watcher.watch(Frame(frame, n / 30)))
            for player, seen in enumerate(scene.faces if n == 0 else ()):
                tracker.enrol(player, seen)
            numbers = {seen: player for player, seen in tracker.faces.items()}
            players.append([numbers.get(seen) for seen in scene.faces])
    assert (players[crossed], players[replaced], players[-1]) == ([1, 0], [1, None], [1, 0, None])


def test_a_solo_finder_moves_to_somebody_much_nearer(unseen):
    far, near = head(unseen[0] / "rest.jpg", 220), head(unseen[1] / "rest.jpg", 480)
    frames = [room((far, 100))] * 10 + [room((far, 100), (near, 600))] * 45
    with FaceFinder(max_faces=1) as finder:
        places = [
            [face.box_xywh[0] > 500 for face in finder.follow(frame, n / 30)]
            for n, frame in enumerate(frames)
        ]
    assert places[0] == [False]
    assert places[-1] == [True]


def test_mediapipe_loads_without_matplotlib_and_can_still_plot_afterwards():
    if not importlib.util.find_spec("matplotlib"):
        missing("needs matplotlib, which the downloads leave out")
    script = """
import sys, facetop.vision.mesh, mediapipe
assert "matplotlib" not in sys.modules
assert mediapipe.solutions.drawing_utils.plt.get_fignums() == []
import matplotlib.pyplot
assert matplotlib.__version__
"""
    subprocess.run([sys.executable, "-c", script], check=True)
