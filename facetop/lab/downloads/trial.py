"""What the trials of both downloads share: a face to judge, and how a finding is told."""

import io
import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from facetop.judge import demo
from facetop.lab.downloads.shell import BuildError
from facetop.lab.launches import VISITOR, time_launches

_FPS = 15


def lay_out(folder: Path, video: Path | None, card: str) -> Path:
    """Write the inputs of a release's smoke test to `folder`, and return the path of the video.

    They are the script that drives the window, photos of the demo's face at rest and making `card`, and a
    video of somebody who does the same. With no `video`, one is made from those photos.
    """
    (folder / "photos").mkdir(parents=True)
    shutil.copy(VISITOR, folder)
    faces = {name: Image.open(io.BytesIO(demo.demo_picture(name))).convert("RGB") for name in ("rest", card)}
    for name, face in faces.items():
        face.save(folder / "photos" / f"{name}.jpg", quality=92)
    rows = "".join(f"photos/{name}.jpg,{name}\n" for name in faces)
    (folder / "photos.csv").write_text(f"file,card\n{rows}", encoding="utf-8")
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
    """Parse output that has one JSON value a line."""
    return [json.loads(line) for line in printed.splitlines()]


def expect(what: str, holds: object, seen: object = "") -> None:
    """Print that the check `what` has passed, or raise BuildError if `holds` is false.

    `seen` is shown too.
    """
    if not holds:
        raise BuildError(f"FAILED  {what}  {seen}")
    print(f"ok  {what}  {seen}".rstrip(), flush=True)


def compare_launches(
    what: str, download: Sequence[str | Path], checkout: Sequence[str | Path], **options: Any
) -> None:
    """Time a command's start-up in the release package and in this checkout; print both and their ratio."""
    ours, theirs = time_launches(download, checkout, **options)
    ratio = ours.median_s / theirs.median_s
    print(
        f"{what}: {ours.median_s:.2f} s, the checkout {theirs.median_s:.2f} s, ratio {ratio:.2f}", flush=True
    )
