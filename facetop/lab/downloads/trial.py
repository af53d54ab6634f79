"""What the trials of both downloads share: their inputs, their common checks, and how a finding is told."""

import io
import json
import shutil
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pillow_heif
from PIL import Image
from sklearn.utils import all_estimators

from facetop.judge import demo
from facetop.lab.downloads.shell import BuildError
from facetop.lab.launches import VISITOR, time_launches

_FPS = 15
_API_USER = VISITOR.with_name("api_user.py")
# The zip's labels are these and "rest". Each has a HEIC photo and a video.
_TAUGHT = ("kiss", "surprise")
# Runs one of a download's programs in the folder of `lay_out`, and returns what it prints.
Program = Callable[..., str]


def lay_out(folder: Path, video: Path | None, card: str) -> Path:
    """Write the inputs of a release's smoke test to `folder`, and return the path of the video.

    They are the scripts that use the window and the API, a zip to train on, photos of the demo's face at rest
    and making `card`, and a video of somebody who does the same. With no `video`, those photos make one.
    """
    (folder / "photos").mkdir(parents=True)
    for script in (VISITOR, _API_USER):
        shutil.copy(script, folder)
    _write_training_zip(folder / "faces.zip")
    faces = {name: _demo_face(name) for name in ("rest", card)}
    for name, face in faces.items():
        face.save(folder / "photos" / f"{name}.jpg", quality=92)
    rows = "".join(f"photos/{name}.jpg,{name}\n" for name in faces)
    (folder / "photos.csv").write_text(f"file,card\n{rows}", encoding="utf-8")
    if video:
        return Path(shutil.copy(video, folder))
    return _write_video(folder / "player.avi", "MJPG", list(faces.values()), each_s=8)


def _demo_face(card: str) -> Image.Image:
    return Image.open(io.BytesIO(demo.demo_picture(card))).convert("RGB")


def _write_training_zip(file: Path) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        for label in ("rest", *_TAUGHT):
            face = _demo_face(label)
            pillow_heif.from_pillow(face).save(photo := io.BytesIO(), quality=80)
            archive.writestr(f"Zoé/{label}/photo.heic", photo.getvalue())
            clip = _write_video(file.with_name("clip.mp4"), "mp4v", [face], each_s=1)
            archive.write(clip, f"Zoé/{label}/clip.mp4")
            clip.unlink()


def _write_video(film: Path, codec: str, faces: Sequence[Image.Image], each_s: int) -> Path:
    writer = cv2.VideoWriter(str(film), cv2.VideoWriter.fourcc(*codec), _FPS, faces[0].size)
    for face in faces:
        for _ in range(each_s * _FPS):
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


def check_computer(facetop: Program, python: Program, film: str, card: str) -> None:
    """Check the doctor, the self-test, the font and the phones' page of a download."""
    (findings,) = lines(facetop("doctor", "--source", film, "--json"))
    expect("The doctor finds nothing wrong", all(one["ok"] for one in findings))
    (tested,) = lines(python("visitor.py", film, card, "self_test"))
    # The camera's speed depends on the machine's load, and nobody is there to hear the speaker or the voice.
    read = tested["grimaces_read"]
    expect("The self-test runs to its end, and reads the grimaces", read and all(read), read)
    expect("The window has its font", tested["font"] == "Fredoka One", tested["font"])
    expect("The phones' page and its font are served", all(tested["served_bytes"]))


def check_training(facetop: Program, python: Program, folder: Path, card: str) -> None:
    """Check a download's commands and API for decks and training, on the inputs in `folder`."""

    def card_read(*options: str) -> str:
        (photo,) = lines(facetop("judge", f"photos/{card}.jpg", *options, "--json"))
        return photo["faces"][0]["card"]

    facetop("deck", "import", "photos", "--with-standard", "--out", "own.facedeck")
    facetop("deck", "print", "cards.pdf", "--deck", "own.facedeck")
    expect("A deck is made and printed", (folder / "cards.pdf").read_bytes().startswith(b"%PDF"))
    facetop("train", "photos.csv", "--alone", "--out", "mine.npz")
    expect("A model is trained, and reads the card", card_read("--model", "mine.npz") == card)

    facetop("features", "faces.zip", "--out", "faces.csv")
    _, *rows = (folder / "faces.csv").read_text(encoding="utf-8").splitlines()
    each_read = all(
        any(label in row and name in row for row in rows)
        for label in ("rest", *_TAUGHT)
        for name in ("photo.heic", "clip.mp4")
    )
    expect("The HEIC photos and the videos of a zip are measured", each_read, f"{len(rows)} faces")
    (trained,) = lines(facetop("train", "faces.zip", "--out", "zip.npz", "--json"))
    expect("A model is trained on that zip", trained["model"] and not trained["skipped"])
    (used,) = lines(python("api_user.py", "faces.zip", "classes.facedeck"))
    expect("The training API runs on its faces", used["faces"] == len(rows) and used["accuracy"] == 1, used)
    expect("Every estimator of scikit-learn imports", used["estimators"] == len(all_estimators()))
    expect("The deck that it makes has a card for each class", used["cards"] == len(_TAUGHT), used)
    expect("That deck opens", lines(facetop("deck", "list", "--deck", "classes.facedeck", "--json")))


def compare_launches(
    what: str, download: Sequence[str | Path], checkout: Sequence[str | Path], **options: Any
) -> None:
    """Time a command's start-up in the release package and in this checkout; print both and their ratio."""
    ours, theirs = time_launches(download, checkout, **options)
    ratio = ours.median_s / theirs.median_s
    print(
        f"{what}: {ours.median_s:.2f} s, the checkout {theirs.median_s:.2f} s, ratio {ratio:.2f}", flush=True
    )
