"""Cutting the labelled pictures and clips out of git clones of their repositories. Needs git and ffmpeg."""

import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from facetop.errors import FacetopError
from facetop.lab.figures.labelled import Clip, LabelledSets

_IMPA_REPO = "bjkelley/Facial-Attention-Capture-Evaluation-System-FACES"


def cut_out(sets: LabelledSets, clones: str) -> None:
    """Write every listed picture and clip that `sets.data` still lacks.

    Args:
        sets: The lists, and the folder to write to.
        clones: Where a clone lies, such as "clones/{owner}/{name}".

    Raises:
        FacetopError: A clone is missing, or lacks a listed file.
    """
    for row in (*sets.rows("impa"), *({**row, "photo": "00"} for row in sets.rows("impa"))):
        if not (out := sets.path("impa", row)).exists():
            path = f"facesdb/{row['person']}/bmp/{out.name}"
            _write(out, _file_in_git(clones, _IMPA_REPO, "HEAD", path))
    for set_name in ("wild", "more", "clips"):
        for row in sets.rows(set_name):
            if not (out := sets.path(set_name, row)).exists():
                source = _file_in_git(clones, row["repo"], row["commit"], row["path"])
                _write(out, source if set_name == "clips" else _png_of(source, row["frame"], row["crop"]))


def cut_frames(sets: LabelledSets, clones: str, row: dict[str, str], steps: list[int]) -> list[Path]:
    """Write the frames that lie so many `steps` from a listed picture in its clip, and return their paths.

    Near the clip's start, they all move on until the first one exists.
    """
    middle = max(int(row["frame"]), -min(steps))
    outs = [sets.data / "frames" / row["person"] / f"{row['label']}-{middle + step}.png" for step in steps]
    for out, step in zip(outs, steps, strict=True):
        if not out.exists():
            source = _file_in_git(clones, row["repo"], row["commit"], row["path"])
            with suppress(FileNotFoundError):  # the clip has ended
                _write(out, _png_of(source, str(middle + step), row["crop"]))
    return [out for out in outs if out.exists()]


def cut_moment(sets: LabelledSets, clip: Clip, time_s: float) -> Path:
    """Write the frame of a clip at that time, and return its path."""
    out = sets.data / "frames" / f"{clip.name}-{time_s:.2f}.png"
    if not out.exists():
        out.parent.mkdir(parents=True, exist_ok=True)
        command = ["ffmpeg", "-nostdin", "-v", "error", "-ss", str(time_s), "-i", str(clip.path)]
        subprocess.run([*command, "-frames:v", "1", str(out)], check=True)
    return out


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _file_in_git(clones: str, repo: str, commit: str, path: str) -> bytes:
    owner, name = repo.split("/")
    clone = clones.format(owner=owner, name=name)
    shown = subprocess.run(["git", "-C", clone, "show", f"{commit}:{path}"], capture_output=True)
    if shown.returncode:
        raise FacetopError(f"{clone} is not a clone of {repo} that holds {commit}:{path}.")
    return shown.stdout


def _png_of(source: bytes, frame: str, crop: str) -> bytes:
    """One frame of a picture or video, cropped to "left,top,right,bottom" unless that is empty."""
    filters = [f"select=eq(n\\,{frame or 0})", "format=rgb24"]
    if crop:
        left, top, right, bottom = map(int, crop.split(","))
        filters.append(f"crop={right - left}:{bottom - top}:{left}:{top}")
    with tempfile.TemporaryDirectory() as folder:
        given, picture = Path(folder) / "source", Path(folder) / "picture.png"
        given.write_bytes(source)
        command = ["ffmpeg", "-nostdin", "-v", "error", "-i", str(given), "-vf", ",".join(filters)]
        subprocess.run([*command, "-frames:v", "1", str(picture)], check=True)
        return picture.read_bytes()
