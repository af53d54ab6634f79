"""The few real grimaces that the shipped model is fitted on, beside the rendered ones."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from facetop.deck import PARTS
from facetop.judge import Geometry
from facetop.judge.samples import Samples
from facetop.lab.fitting.shoots import LabelledPicture
from facetop.vision import Face, FaceFinder, read_frames, read_photo
from facetop.vision.crop import Region, crop_region, region_of

# Model-labelled from contact sheets: for each clip, its stretches (as shares of its length), with
# their brows, eyes, mouth.
# "?" leaves a part unlabelled. Every clip begins at rest.
CLIPS: dict[str, list[tuple[float, float, str]]] = {
    "anger": [(0.6, 1, "down ? ?")],
    "brow_furrow": [(0.6, 1, "down ? rest")],
    "brow_raise": [(0.87, 1, "up ? rest")],
    "chin_raise": [(0.45, 1, "rest open sad")],
    "disgust": [(0.55, 1, "? squint snarl")],
    "engagement": [(0.15, 0.4, "down squint snarl"), (0.72, 0.85, "rest ? grin")],
    "eye_closure": [(0.7, 1, "rest shut rest")],
    "frown": [(0.3, 1, "rest open sad")],
    "joy": [(0.55, 1, "rest ? grin")],
    "lip_press": [(0.7, 1, "rest open tight")],
    "lip_pucker": [(0.7, 1, "rest open kiss")],
    "lip_suck": [(0.5, 1, "rest open tight")],
    "mouth_open": [(0.8, 1, "rest open open")],
    "nose_wrinkle": [(0.3, 1, "? squint snarl")],
    "sadness": [(0.45, 1, "? open sad")],
    "smirk": [(0.5, 1, "rest open aside")],
    "surprise": [(0.35, 1, "up wide ?")],
    "upper_lip_raise": [(0.4, 1, "? ? snarl")],
}
_AT_REST = [0, 0, 0, -1]
_TAKE_PX = 288
_TEETH_GAP, _CLOSED_GAP = 0.03, 0.012  # between the lips, in face widths
_SMILE_WIDENS = 0.03  # a mouth that widens less has hardly smiled


def _labels(words: str) -> list[int]:
    return [
        -1 if word == "?" else PARTS[part].index(word)
        for part, word in zip(PARTS, f"{words} ?".split(), strict=True)
    ]


def _picture(
    photo_bgr: np.ndarray, face: Face, labels: Sequence[int], neutral: bool = False
) -> LabelledPicture:
    region, half = region_of(face.landmarks), _TAKE_PX / 2
    close_up = crop_region(photo_bgr, region._replace(side=region.side * 1.15), _TAKE_PX)
    return LabelledPicture(close_up, Region(half, half, _TAKE_PX / 1.15, 0), labels, neutral)


def photos(finder: FaceFinder, person: Path) -> list[LabelledPicture]:
    """A person's labelled photos: rest, twice, and any smile. Whether that shows teeth is model-labelled."""
    photo = read_photo(person / "rest.jpg")
    resting = finder.find(photo)[0]
    pictures = [_picture(photo, resting, _AT_REST, neutral=True)] * 2
    if (person / "smiling.jpg").exists():
        smiling = finder.find(photo := read_photo(person / "smiling.jpg"))[0]
        before, after = Geometry(resting), Geometry(smiling)
        mouth = "grin" if after.lip_gap > _TEETH_GAP else "smile" if after.lip_gap < _CLOSED_GAP else "?"
        if after.mouth_width - before.mouth_width < _SMILE_WIDENS:
            mouth = "?"
        pictures.append(_picture(photo, smiling, _labels(f"rest open {mouth}")))
    return pictures


def clip(
    finder: FaceFinder, folder: Path, name: str, takes: int, rng: np.random.Generator
) -> list[list[LabelledPicture]]:
    """That many takes from one of `CLIPS`.

    Each is two resting frames, and one frame of each labelled stretch.
    """

    def found(
        frames: Sequence[np.ndarray], labels: Sequence[int], neutral: bool = False
    ) -> list[LabelledPicture]:
        return [_picture(frame, face, labels, neutral) for frame in frames for face in finder.find(frame)]

    frames = [frame.frame_bgr for frame in read_frames(folder / f"{name}.mp4")]
    groups = [found(frames[:2], _AT_REST, neutral=True)] * 2
    for start, end, words in CLIPS[name]:
        poses = found(frames[int(start * len(frames)) : int(end * len(frames)) : 2], _labels(words))
        if end == 1 and (still := folder / f"{name}.jpg").exists():  # the same pose, and sharper
            poses += found([read_photo(still)], _labels(words)) * (len(poses) // 2)
        groups.append(poses)
    return [[group[rng.integers(len(group))] for group in groups] for _ in range(takes)]


def lend(
    lenders: Samples, others: Samples, count: int, rng: np.random.Generator, strength: tuple[float, float]
) -> Samples:
    """Make `count` faces by adding the lenders' movements, times a strength, to resting faces of `others`."""
    moves = lenders[rng.integers(len(lenders), size=count)]
    at_rest = others[(others.labels[:, :3] == 0).all(axis=1)]
    hosts = at_rest[rng.integers(len(at_rest), size=count)]
    change = rng.uniform(*strength, (count, 1)) * (moves.features.astype(np.float32) - moves.rests)
    if strength[0] < 1:  # shut lids cannot be half shut
        eyes = moves.labels[:, 1]
        eyes[eyes == PARTS["eyes"].index("shut")] = -1
    return Samples((hosts.features + change).astype(np.float32), hosts.rests, moves.labels)
