"""The real window on a 720p, 30 fps video: dropped frames, delay, memory, idle CPU and start-up."""

import json
import os
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

import numpy as np
import psutil
from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from facetop.checks.bench import FPS, write_clip
from facetop.judge import Scene
from facetop.lab.launches import VISITOR, time_launches
from facetop.practice.modes import PRACTICE
from facetop.ui.camera import CameraView
from facetop.ui.camera.worker import Worker
from facetop.ui.context import AppContext
from facetop.ui.practice.guide import guide
from facetop.ui.practice.play_page import PlayPage
from facetop.ui.window import MainWindow
from facetop.vision.live import LatestFrameReader

_CLIP_FRAMES = 360
_BARE_START = """
import sys, cv2, mediapipe as mp
frame = cv2.cvtColor(cv2.VideoCapture(sys.argv[1]).read()[1], cv2.COLOR_BGR2RGB)
mp.solutions.face_mesh.FaceMesh(refine_landmarks=True).process(frame)
print("null", flush=True)
"""


def start_up(clip: Path) -> dict[str, object]:
    """Time the launch to the first verdict, beside a script that imports MediaPipe and reads one frame."""
    bare, ours = time_launches(
        [sys.executable, "-c", _BARE_START, clip], [sys.executable, "-P", VISITOR, clip, "", "verdict"]
    )
    return {
        "bare_s": bare.median_s,
        "ours_s": ours.median_s,
        "ratio": ours.median_s / bare.median_s,
        "window_first": all(json.loads(line)["window_first"] for line in ours.first_lines),
    }


def wait(seconds: float) -> None:
    """Run Qt's event loop for that long."""
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


@dataclass
class _Counts:
    read: int = 0
    judged: int = 0
    openings: int = 0
    delays_s: list[float] = field(default_factory=list)


class Probe(QObject):
    """A meter of display latency: from when each frame was due to the end of the repaint that shows it."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.counts = _Counts()
        self._window = window
        self._due_s: float | None = None
        self._frames: LatestFrameReader | None = None
        self._counted = 0
        window.context.camera.seen.connect(self._seen)
        window.installEventFilter(self)

    def _seen(self, scene: Scene) -> None:
        worker = cast(Worker | None, self._window.context.camera.worker)
        if worker and worker.frames is not self._frames:  # the camera closes between rounds
            self._count_read()
            self._frames, self._counted = worker.frames, 0
            self.counts.openings += 1
        self._count_read()
        self.counts.judged += 1
        if any(view.isVisible() for view in self._window.findChildren(CameraView)):
            self._due_s = scene.time_s

    def _count_read(self) -> None:
        read = self._frames.read if self._frames else 0
        self.counts.read += read - self._counted
        self._counted = read

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Run the window's repaint here, and record how long after its frame was due it ended."""
        if event.type() != QEvent.Type.UpdateRequest or self._due_s is None:
            return False
        watched.event(event)
        self.counts.delays_s.append(time.monotonic() - self._due_s)
        self._due_s = None
        return True


def play(clip: Path, minutes: float) -> dict[str, object]:
    """Play practice on a clip for that many minutes, and report dropped frames, delay, memory and idle CPU.

    Memory is read after a tenth of the time, and at the end.
    """
    _ = QApplication.instance() or QApplication(["facetop"])
    process, window = psutil.Process(), MainWindow(AppContext(str(clip)))
    window.resize(1280, 720)
    window.show()
    window.go("practice")
    guide(window.context).play(PRACTICE)
    probe = Probe(window)

    def keep_playing() -> None:
        page = window.findChild(PlayPage)
        if page and page.isVisible():
            page.session.advance()
        else:
            guide(window.context).play(PRACTICE)

    timer = QTimer(window, interval=4000)
    timer.timeout.connect(keep_playing)
    timer.start()
    wait(5)
    probe.counts = _Counts()
    wait(6 * minutes)
    early_mb = process.memory_info().rss / 2**20
    wait(54 * minutes)
    late_mb, counts = process.memory_info().rss / 2**20, probe.counts
    timer.stop()
    window.go("home")
    wait(2)
    process.cpu_percent()
    wait(5)
    idle = process.cpu_percent()
    window.close()
    return {
        "source_fps": counts.read / minutes / 60,
        "camera_reopened": counts.openings,
        "dropped": 1 - counts.judged / counts.read,
        "delay_frames_p95": float(np.percentile(counts.delays_s, 95)) * FPS,
        "memory_mb": [early_mb, late_mb],
        "idle_cpu_percent": idle,
    }


def bench_window(video: Path | None, minutes: float, starts: bool) -> dict[str, object]:
    """Measure the window on a video's face: `minutes` of play, and with `starts`, its start-up too."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FACETOP_HOME"] = folder
        clip = write_clip(video, Path(folder) / "camera.avi", _CLIP_FRAMES)
        return {
            "start_up": start_up(clip) if starts else None,
            "play": play(clip, minutes) if minutes else None,
        }
