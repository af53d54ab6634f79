"""Cutting the labelled pictures and clips out of git clones of their repositories. Needs git and ffmpeg."""

import subprocess
import tempfile
from pathlib import Path

from facetop.errors import FacetopError
from facetop.lab.figures.labelled import LabelledSets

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
