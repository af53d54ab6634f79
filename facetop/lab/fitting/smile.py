"""Measuring the typical smile."""

from pathlib import Path

import numpy as np

from facetop.judge.encoders import encode
from facetop.lab.room.actors import load_actors
from facetop.lab.room.sofa import Figure, photograph
from facetop.vision import FaceFinder
from facetop.vision.crop import Region

_FACE_WIDTHS_PX = (65, 85, 110)


def fit_smile(people: Path) -> np.ndarray:
    """The mean change of features from rest to smile, of people who have a photo of each, from the sofa."""
    changes = []
    with FaceFinder() as finder:
        for number, actor in enumerate(load_actors(people, finder)):
            for face_px in _FACE_WIDTHS_PX:
                frames = (
                    photograph([Figure(actor.pictures[name], 640, 300, face_px)], number)
                    for name in ("rest", "grin")
                )
                region = Region(640, 300 + face_px / 4, 1.8 * face_px, 0)
                rest, smiling = (finder.read(frame, region, passes=3) for frame in frames)
                if rest and smiling:
                    changes.append(encode(smiling) - encode(rest))
    return np.mean(changes, axis=0)
