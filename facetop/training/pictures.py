"""Going back to the pictures of a dataset's faces, of which it keeps only measurements."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from facetop.errors import FacetopError
from facetop.training.corruptions import CORRUPTIONS
from facetop.training.dataset import Item
from facetop.training.measuring import Progress, faces_by_size, measure, sampled_frames
from facetop.training.recording import SUFFIX
from facetop.vision import Face, FaceFinder
from facetop.vision.crop import crop_region, portrait, region_of


def _pictures(
    items: Iterable[Item], progress: Progress = iter
) -> Iterator[tuple[Item, np.ndarray, Face, FaceFinder]]:
    """Read each face's picture again, and find it there. A recording's faces have none."""
    by_file: dict[Path, list[Item]] = defaultdict(list)
    for item in items:
        if item.entry and item.features is not None and item.entry.path.suffix.lower() != SUFFIX:
            by_file[item.entry.path].append(item)
    if not by_file:
        return
    with FaceFinder(max_faces=2) as finder:
        for wanted in progress(list(by_file.values())):
            by_time = {item.time_s: item for item in wanted}
            # A file that has gone since it was measured leaves its faces without a picture.
            with suppress(FacetopError), wanted[0].entry.as_file() as path:
                for frame in sampled_frames(path):
                    item = by_time.pop(frame.time_s, None)
                    if item and (faces := faces_by_size(finder, frame.frame_bgr)):
                        yield item, frame.frame_bgr, faces[0], finder
                    if not by_time:
                        break


def portraits(items: Iterable[Item], height_px: int = 600) -> dict[Item, np.ndarray]:
    """The portrait of each of these faces that has a picture."""
    return {item: portrait(picture, face, height_px) for item, picture, face, _ in _pictures(items)}


def blendshapes_of(
    picture_bgr: np.ndarray, face: Face, measure: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray | None:
    """The first row that `measure` gives for an RGB close-up of one face, if any."""
    region = region_of(face.landmarks)
    close_up = crop_region(picture_bgr, region._replace(side=1.4 * region.side), 512)
    return next(iter(measure(close_up[..., ::-1])), None)


def add_trials(
    items: Iterable[Item],
    stress: bool,
    blendshapes: Callable[[np.ndarray], np.ndarray] | None,
    progress: Progress = iter,
) -> None:
    """Measure what only `evaluate` needs, and note it on the items.

    Args:
        items: The faces.
        stress: Whether to read each picture after every one of `CORRUPTIONS`.
        blendshapes: Measures an RGB picture for the baseline.
        progress: Wraps a sequence with one element for each file.
    """
    for item, picture, face, finder in _pictures(items, progress):
        if blendshapes:
            item.blendshapes = blendshapes_of(picture, face, blendshapes)
        for name, corrupt in CORRUPTIONS.items() if stress else ():
            spoilt = measure(next(iter(faces_by_size(finder, corrupt(picture, face.box_xywh[2]))), None))
            item.trials[name] = replace(
                item, features=spoilt.features, visibility=spoilt.visibility, trials={}
            )
