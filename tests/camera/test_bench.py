"""What the window's benchmark counts. Nothing here is timed."""

from facetop.lab.window_bench import Probe
from tests.kit import User, film


def test_frames_are_counted_over_every_opening_of_the_camera(qtbot, tmp_path):
    user = User(qtbot, film(tmp_path / "v.avi", ("rest", 1), fps=30))
    probe, feed = Probe(user.window), user.context.camera
    openings = []
    for judged in (20, 25):
        user.window.go("practice")
        user.screen.guide.mirror()
        openings.append(feed.worker.frames)
        user.wait_for(lambda judged=judged: probe.counts.judged >= judged)
        user.window.go("home")
        user.wait_for(lambda: feed.worker is None)
    assert probe.counts.openings == 2
    assert probe.counts.judged <= probe.counts.read <= sum(frames.read for frames in openings)
