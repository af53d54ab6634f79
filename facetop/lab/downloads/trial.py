"""What the trials of both downloads share: a face to judge, and how a finding is told."""

import io
import json
import shutil
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import numpy as np
from PIL import Image

from facetop.judge import demo
from facetop.lab.downloads.shell import BuildError

VISITOR = Path(__file__).with_name("visitor.py")
_FPS = 15
_LAUNCHES = 7


def lay_out(folder: Path, video: Path | None, card: str) -> Path:
    """Put the visitor, the demo's face at rest and on `card`, and a video in `folder`. Returns the video.

    With no video of somebody who rests and then pulls the card, the demo's face does so.
    """
    (folder / "photos").mkdir(parents=True)
    shutil.copy(VISITOR, folder)
    faces = {name: Image.open(io.BytesIO(demo.stored(name))).convert("RGB") for name in ("rest", card)}
    for name, face in faces.items():
        face.save(folder / "photos" / f"{name}.jpg", quality=92)
    if video:
        return Path(shutil.copy(video, folder))
    film = folder / "player.avi"
    writer = cv2.VideoWriter(str(film), cv2.VideoWriter.fourcc(*"MJPG"), _FPS, faces[card].size)
    for face in faces.values():
        for _ in range(8 * _FPS):
            writer.write(np.ascontiguousarray(np.asarray(face)[..., ::-1]))
    writer.release()
    return film


def lines(printed: str) -> list[Any]:
    return [json.loads(line) for line in printed.splitlines()]


def expect(what: str, holds: object, seen: object = "") -> None:
    if not holds:
        raise BuildError(f"FAILED  {what}  {seen}")
    print(f"ok  {what}  {seen}".rstrip(), flush=True)


def first_line_s(commands: Mapping[str, Sequence[str | Path]], **options: Any) -> dict[str, float]:
    """The median time from each command's launch to its first line. They take turns, after one run each."""
    times_s: dict[str, list[float]] = {name: [] for name in commands}
    pipes: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    for _ in range(1 + _LAUNCHES):
        for name, command in commands.items():
            start_s = time.perf_counter()
            with subprocess.Popen(command, **pipes, **options) as process:
                line = process.stdout and process.stdout.readline()
                times_s[name].append(time.perf_counter() - start_s)
                complaints = process.communicate()[1]
            if not line:
                raise BuildError(f"{name} printed nothing: {complaints.decode(errors='replace')[-2000:]}")
    return {name: median(times[1:]) for name, times in times_s.items()}


def compare_launches(
    what: str, download: Sequence[str | Path], checkout: Sequence[str | Path], **options: Any
) -> None:
    ours_s, theirs_s = first_line_s({"The download": download, "The checkout": checkout}, **options).values()
    print(f"{what}: {ours_s:.2f} s, the checkout {theirs_s:.2f} s, ratio {ours_s / theirs_s:.2f}", flush=True)
