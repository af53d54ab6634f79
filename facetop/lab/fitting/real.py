"""The few real grimaces that the shipped model is fitted on, beside the rendered ones."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from facetop.deck import PARTS
from facetop.judge import Geometry
from facetop.judge.encoders import encode
from facetop.judge.samples import Samples
from facetop.lab.fitting.mirror import mirrored
from facetop.lab.render.webcam import Webcam
from facetop.vision import Face, FaceFinder, read_frames, read_photo
from facetop.vision.crop import Region, cut, region_of

# Model-labelled from contact sheets: clip, the stretch of it (as shares of its length),
# and brows, eyes, mouth.
# "?" leaves a part unlabelled. Every clip begins at rest.
_CLIPS = (
    ("anger", 0.6, 1, "down ? ?"),
    ("brow_furrow", 0.6, 1, "down ? rest"),
    ("brow_raise", 0.87, 1, "up ? rest"),
    ("chin_raise", 0.45, 1, "rest open sad"),
    ("disgust", 0.55, 1, "? squint snarl"),
    ("engagement", 0.15, 0.4, "down squint snarl"),
    ("engagement", 0.72, 0.85, "rest ? grin"),
    ("eye_closure", 0.7, 1, "rest shut rest"),
    ("frown", 0.3, 1, "rest open sad"),
    ("joy", 0.55, 1, "rest ? grin"),
    ("lip_press", 0.7, 1, "rest open tight"),
    ("lip_pucker", 0.7, 1, "rest open kiss"),
    ("lip_suck", 0.5, 1, "rest open tight"),
    ("mouth_open", 0.8, 1, "rest open open"),
    ("nose_wrinkle", 0.3, 1, "? squint snarl"),
    ("sadness", 0.45, 1, "? open sad"),
    ("smirk", 0.5, 1, "rest open aside"),
    ("surprise", 0.35, 1, "up wide ?"),
    ("upper_lip_raise", 0.4, 1, "? ? snarl"),
)
_AT_REST = [0, 0, 0, -1]
_TAKE_PX = 288
_TEETH_GAP, _CLOSED_GAP = 0.03, 0.012  # between the lips, in face widths
_SMILE_WIDENS = 0.03  # a mouth that widens less has hardly smiled


def _labels(words: str) -> list[int]:
    return [
        -1 if word == "?" else PARTS[part].index(word)
        for part, word in zip(PARTS, f"{words} ?".split(), strict=True)
    ]


def _retake(
    finder: FaceFinder, picture: np.ndarray, face: Face, webcam: Webcam, rng: np.random.Generator
) -> Face | None:
    region = region_of(face.landmarks)
    take = webcam.take(cut(picture, region._replace(side=region.side * 1.15), _TAKE_PX), rng)
    side = take.shape[0]
    return finder.read(take, Region(side / 2, side / 2, side / 1.15, 0))


def _pairs(
    finder: FaceFinder,
    rests: Sequence[np.ndarray],
    poses: Sequence[np.ndarray],
    labels: list[int],
    takes: int,
    rng: np.random.Generator,
) -> Iterator[Samples]:
    """Many webcams' takes of one person at rest and in one pose."""
    found = [
        [(picture, face) for picture in group for face in finder.find(picture)] for group in (rests, poses)
    ]
    for _ in range(takes):
        webcam = Webcam.any(rng)
        faces = [
            _retake(
                finder,
                *group[rng.integers(len(group))],
                webcam if rng.random() < 0.7 else Webcam.any(rng),
                rng,
            )
            for group in (found[0], found[0], found[1])
        ]
        flip = rng.random() < 0.5
        rows = [encode(mirrored(face) if flip else face) for face in faces if face]
        if len(rows) == 3:
            yield Samples.of([rows[1]], rows[0], _AT_REST)
            yield Samples.of([rows[2]], rows[0], labels)


def smiles(finder: FaceFinder, person: Path, takes: int, rng: np.random.Generator) -> Samples:
    """One person of the London set. Whether the smile shows teeth is model-labelled, from the lips' gap."""
    rest, smiling = (read_photo(person / name) for name in ("rest.jpg", "smiling.jpg"))
    before, after = (Geometry(finder.find(photo)[0]) for photo in (rest, smiling))
    mouth = "grin" if after.lip_gap > _TEETH_GAP else "smile" if after.lip_gap < _CLOSED_GAP else "?"
    if after.mouth_width - before.mouth_width < _SMILE_WIDENS:
        mouth = "?"
    return Samples.join(list(_pairs(finder, [rest], [smiling], _labels(f"rest open {mouth}"), takes, rng)))


def clips(finder: FaceFinder, folder: Path, takes: int, rng: np.random.Generator) -> Iterator[Samples]:
    for name, start, end, words in _CLIPS:
        frames = [frame.frame_bgr for frame in read_frames(folder / f"{name}.mp4")]
        poses = frames[int(start * len(frames)) : int(end * len(frames))]
        if end == 1 and (still := folder / f"{name}.jpg").exists():  # the same pose, and sharper
            poses += [read_photo(still)] * (len(poses) // 2)
        yield Samples.join(list(_pairs(finder, frames[:2], poses[::2], _labels(words), takes, rng)))


def lend(real: Samples, others: Samples, count: int, rng: np.random.Generator) -> Samples:
    """Put real movements, at any strength, on other resting faces. A few people so stand for many."""
    moves = real[rng.integers(len(real), size=count)]
    at_rest = others[(others.labels[:, :3] == 0).all(axis=1)]
    hosts = at_rest[rng.integers(len(at_rest), size=count)]
    change = rng.uniform(0.55, 1.15, (count, 1)) * (moves.features.astype(np.float32) - moves.rests)
    # Shut lids cannot be half shut.
    labels = np.where(
        (moves.labels == PARTS["eyes"].index("shut")) & (np.arange(len(PARTS)) == 1), -1, moves.labels
    )
    return Samples((hosts.features + change).astype(np.float16), hosts.rests, labels.astype(np.int8))
