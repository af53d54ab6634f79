"""All the shoots that the shipped model is fitted on. Each is seeded alone, so any process may make it."""

import os
import zlib
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from facetop.deck import PARTS, REST
from facetop.judge.samples import Samples
from facetop.lab.fitting import real
from facetop.lab.fitting.shoots import LabelledPicture, Shoot, read_shoot
from facetop.lab.render.acting import Style
from facetop.lab.render.stage import PICTURE_PX
from facetop.lab.render.studio import Renderer, any_recipe
from facetop.vision.crop import Region

SHOOTS = 3  # made-up people from each photo
_SETS = ("london", "canada", "sfhq")
_RESTS, _GRIMACES = 4, 36  # pictures in a rendered shoot
_PHOTO_TAKES, _CLIP_TAKES = 8, 30
_THINGS = {"rendered": 0.25, "photos": 1.0, "clip": 0.5, "lopsided": 0.0}
Progress = Callable[[Sequence, str], Iterable]


class Order(NamedTuple):
    """The specification of one shoot: its kind, its source, and which of that source's variants it is."""

    kind: str  # "rendered", "photos", "clip", or "lopsided": rendered grimaces that are no part value
    source: str  # a person's folder, or a clip's name
    turn: int = 0

    @property
    def name(self) -> str:
        """A unique name, which seeds the shoot and names its file."""
        return f"{self.kind}-{self.turn}-{self.source.replace('/', '-')}"


def people(faces: Path, held_out: bool) -> list[Path]:
    """The folders of the people to fit on, or with `held_out`, of every fifth person, who is kept out."""
    return [
        path.parent
        for name in _SETS
        for number, path in enumerate(sorted(faces.glob(f"{name}/*/rest.jpg")))
        if (number % 5 == 4) == held_out
    ]


@cache
def _studio(faces: Path) -> Renderer:
    threadpool_limits(1)
    os.environ.setdefault("LP_NUM_THREADS", "0")  # Mesa's own threads would fight the other processes
    return Renderer(faces / "ict" / "face_model.npz")


def make(faces: Path, order: Order, seed: int) -> Shoot:
    """Render or read the pictures of one order, and measure them."""
    studio, rng = _studio(faces), np.random.default_rng([zlib.crc32(order.name.encode()), seed])
    if order.kind == "photos":
        takes = [real.photos(studio.finder, faces / order.source)] * _PHOTO_TAKES
    elif order.kind == "clip":
        takes = real.clip(studio.finder, faces / "affectiva", order.source, _CLIP_TAKES, rng)
    else:
        recipes = [REST] * _RESTS + [any_recipe(rng) for _ in range(_GRIMACES)]
        poses = studio.poses(
            studio.puppet(faces / order.source / "rest.jpg", rng),
            recipes,
            rng,
            Style(lopsided=order.kind == "lopsided"),
            rests=_RESTS,
        )
        pictures = [
            LabelledPicture(
                picture,
                Region(PICTURE_PX / 2, PICTURE_PX / 2, 0.98 * PICTURE_PX, np.radians(roll_deg)),
                [
                    PARTS[part].index(value) if order.kind == "rendered" or number < _RESTS else -1
                    for part, value in recipe.parts().items()
                ],
                number < _RESTS,
            )
            for number, (recipe, (picture, roll_deg)) in enumerate(zip(recipes, poses, strict=True))
        ]
        takes = [pictures] * 2
    return read_shoot(studio.finder, takes, _THINGS[order.kind], rng)


def _keep(faces: Path, order: Order, seed: int, path: Path) -> Path:
    if not path.exists():
        make(faces, order, seed).save(path)
    return path


def gather(faces: Path, store: Path, seed: int, shoots: int, progress: Progress) -> dict[str, list[Shoot]]:
    """Make every shoot that the shipped model is fitted on, in several processes.

    Args:
        faces: The FACES folder of docs/contributing.md.
        store: Where the shoots are kept. Those already there are not made again.
        seed: Of all the randomness.
        shoots: How many made-up people to render from each photo.
        progress: Wraps the jobs.

    Returns:
        The shoots, by kind.
    """
    folders = [folder.relative_to(faces).as_posix() for folder in people(faces, held_out=False)]
    orders = [
        *(Order("clip", name) for name in real.CLIPS),
        *(Order("photos", folder) for folder in folders),
        *(Order("lopsided", folder) for folder in folders[::2]),
        *(Order("rendered", folder, turn) for turn in range(shoots) for folder in folders),
    ]
    found: dict[str, list[Shoot]] = {kind: [] for kind in _THINGS}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        jobs = [
            (one, pool.submit(_keep, faces, one, seed, store / f"{one.name}-{seed}.npz")) for one in orders
        ]
        for order, job in progress(jobs, "Shoots"):
            found[order.kind].append(Shoot.load(job.result()))
    return found


def regression_set(faces: Path, seed: int) -> Samples:
    """The faces on which `facetop train` checks a model: photos and renders of people kept out of fitting."""
    rng, found = np.random.default_rng(seed), []
    for number, folder in enumerate(people(faces, held_out=True)):
        source = folder.relative_to(faces).as_posix()
        photos = make(faces, Order("photos", source), seed).samples(rng)
        grimacing = (photos.labels > 0).any(axis=1)
        found += [photos[~grimacing][np.array([0, -1])], photos[grimacing][:1]]
        if number % 4 == 0:
            rendered = make(faces, Order("rendered", source), seed).samples(rng)
            found.append(rendered[(rendered.labels > 0).any(axis=1)][:8])
    return Samples.join(found)
