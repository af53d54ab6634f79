"""Whether ten times the input takes ten times as long, in the same memory."""

import itertools
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import cv2
import psutil

from facetop.checks.bench import close_ups, tiled, write_clip

_FRAMES, _PHOTOS = 300, 30


def run_command(*arguments: object) -> tuple[float, float]:
    """Seconds and peak megabytes of one facetop command."""
    start_s, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "facetop", *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return time.perf_counter() - start_s, peak / 2**20


def scaling(video: Path | None) -> dict[str, dict[str, float]]:
    """Benchmark three commands on a small input and on ten times as much.

    Returns each one's time ratio and peak memory.
    """
    runs: dict[str, list[tuple[float, float]]] = {
        "judge a video": [],
        "judge photos": [],
        "train on a folder": [],
    }
    with tempfile.TemporaryDirectory() as scratch:
        for times in (1, 10):
            folder = Path(scratch) / str(times)
            photos = [folder / ("rest", "grin")[n % 2] / f"{n}.jpg" for n in range(times * _PHOTOS)]
            for path, frame in zip(
                photos, itertools.islice(tiled(close_ups(video), 1), len(photos)), strict=True
            ):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(cv2.imencode(".jpg", frame)[1].tobytes())
            clip = write_clip(video, folder.with_suffix(".avi"), times * _FRAMES)
            runs["judge a video"].append(run_command("judge", "--json", clip))
            runs["judge photos"].append(run_command("judge", "--json", *photos))
            runs["train on a folder"].append(
                run_command("train", folder, "--no-cache", "--out", folder.with_suffix(".npz"))
            )
    return {
        name: {"time_ratio": large[0] / small[0], "small_mb": small[1], "large_mb": large[1]}
        for name, (small, large) in runs.items()
    }
