"""How well Don't laugh tells a grin from rest and talk, on real people as seen from the sofa."""

import argparse
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from facetop.judge import Watcher
from facetop.lab.figures.footage import from_the_sofa
from facetop.lab.figures.labelled import LabelledSets
from facetop.party.camera.rounds.dont_laugh import ROUND_S, StraightFace
from facetop.party.results import Feat
from facetop.tracking import PlayerTracker
from facetop.vision import Frame, read_frames, read_photo

_FPS = 10
# The camera has watched a player for this long when the round begins. A grin must be caught this soon.
_BEFORE_S, _CAUGHT_S = 3.0, 1.0


def play(watcher: Watcher, frames: Iterable[Frame]) -> tuple[Feat | None, float]:
    """Track one player through these frames, the first few before the round.

    Returns what put them out, if anything, and after how many seconds of the round.
    """
    watcher.forget()
    tracker, face = PlayerTracker(watcher.players), StraightFace()
    for frame in frames:
        playing = (frame.time_s or 0) >= _BEFORE_S
        scene = tracker.update(watcher.watch(frame), posing=playing, enrolling=not tracker.players)
        if scene.main and not tracker.players:
            tracker.enrol(0, scene.main)
        if playing:
            face.watch(tracker.faces.get(0), tracker.clock.step_s)
        if face.failed:
            return face.failed, scene.time_s - _BEFORE_S
    return None, ROUND_S


def _film(*shots: tuple[np.ndarray, float]) -> Iterator[Frame]:
    pictures = [picture for picture, seconds in shots for _ in range(round(seconds * _FPS))]
    return (Frame(picture, number / _FPS) for number, picture in enumerate(pictures))


def _looped(video: Path, until_s: float) -> Iterator[Frame]:
    """A clip up to `until_s`, there and back, for as long as a round and the time before it."""
    frames = {
        int((frame.time_s or 0) * _FPS): frame.frame_bgr
        for frame in read_frames(video)
        if (frame.time_s or 0) < until_s
    }
    pictures = list(frames.values())
    return islice(
        _film(*((picture, 1 / _FPS) for picture in (pictures + pictures[::-1]) * 8)),
        round((_BEFORE_S + ROUND_S) * _FPS),
    )


def _aligned(watcher: Watcher, picture: np.ndarray, like: np.ndarray) -> np.ndarray:
    """The picture, moved and scaled so that its face is where the other picture's is."""
    source, target = [
        watcher.finder.find(one)[0].landmarks[[33, 263, 168], :2].copy() for one in (picture, like)
    ]
    matrix = cv2.estimateAffinePartial2D(source, target, method=cv2.LMEDS)[0]
    return cv2.warpAffine(picture, matrix, like.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def measure(sets: LabelledSets, third: str) -> dict[str, dict[str, object]]:
    """For grins, closed smiles, rest and talk: how many faces were tried, and which were judged wrongly."""
    wrong: dict[str, list[str]] = {"grin": [], "smile": [], "rest": [], "talk": []}
    counts = dict.fromkeys(wrong, 0)
    with Watcher() as watcher:

        def count(kind: str, name: str, frames: Iterable[Frame]) -> None:
            failed, after_s = play(watcher, from_the_sofa(frames, watcher.finder))
            counts[kind] += 1
            if (failed is Feat.LAUGHED and after_s <= _CAUGHT_S) != (kind in ("grin", "smile")) or (
                failed and kind in ("rest", "talk")
            ):
                wrong[kind].append(
                    f"{name}: {failed.name.lower() if failed else 'not out'} after {after_s:.1f} s"
                )

        for sitting in sets.sittings(third):
            if not sitting.rest:
                continue
            rest = read_photo(sitting.rest)
            if sitting.set_name != "more":  # it has the same resting pictures
                count("rest", sitting.name, _film((rest, _BEFORE_S + 3)))
            for path, parts in sitting.grimaces:
                if (kind := parts.get("mouth")) in ("grin", "smile"):
                    grin = _aligned(watcher, read_photo(path), rest)
                    count(
                        kind, f"{sitting.name}/{path.stem}", _film((rest, _BEFORE_S), (grin, _CAUGHT_S + 0.1))
                    )
        for clip in sets.clips(third):
            if clip.kind == "talk":
                smiles_from_s = min(
                    (span.start_s - 0.5 for span in clip.holds if span.value in ("smile", "grin")),
                    default=_BEFORE_S + ROUND_S,
                )
                count("talk", clip.name, _looped(clip.path, smiles_from_s))
    return {kind: {"faces": counts[kind], "wrong": wrong[kind]} for kind in wrong}


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-laughs` command: the real grins that Don't laugh catches, and whom it wrongs."""
    parser.add_argument("faces", type=Path, metavar="FACES")
    parser.add_argument("data", type=Path, metavar="DATA", help="as measure-parts has filled it")
    parser.add_argument("--third", choices=("open", "sealed"), default="open")
    arguments = parser.parse_args(argv)
    with threadpool_limits(1):
        print(json.dumps(measure(LabelledSets(arguments.faces, arguments.data), arguments.third), indent=1))
