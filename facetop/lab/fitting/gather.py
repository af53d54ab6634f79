"""All the shoots that the shipped model is fitted on. Each is seeded alone, so any process may make it."""

import os
import zlib
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from facetop.deck import PARTS, REST
from facetop.judge import Geometry
from facetop.judge.samples import Samples
from facetop.lab.fitting import real
from facetop.lab.fitting.shoots import LabelledPicture, Shoot, locate, read_shoot, save_whole
from facetop.lab.render.acting import Style
from facetop.lab.render.mouths import with_pout, with_tongue_tip
from facetop.lab.render.stage import PICTURE_PX
from facetop.lab.render.studio import Renderer, any_recipe
from facetop.vision import FaceFinder
from facetop.vision.crop import Region

SHOOTS = 2  # made-up people from each photo
_SETS = ("london", "canada", "sfhq", "children")
_RESTS, _GRIMACES = 4, 36  # pictures in a rendered shoot
_TAKES = {"rendered": 3, "photos": 12, "clip": 45, "lopsided": 1, "photo-tips": 8}
_THINGS = {"rendered": 0.17, "photos": 0.7, "clip": 0.4}
_DRAWN_TAKES = 4
Progress = Callable[[Sequence, str], Iterable]


class Drawing(NamedTuple):
    """A mouth that is drawn over labelled pictures."""

    draw: Callable[[np.ndarray, np.ndarray, np.random.Generator], np.ndarray]
    over: tuple[str, ...]  # the mouths that it is drawn over
    lip_gap: tuple[float, float]  # how far their lips must be parted, in face widths
    label: str


_DRAWINGS = {
    "tips": Drawing(with_tongue_tip, ("open", "grin", "snarl"), (0.05, 0.22), "tongue"),
    "pouts": Drawing(with_pout, ("kiss",), (0, 0.1), "kiss"),
}


class Order(NamedTuple):
    """The specification of one shoot: its kind, its source, and which of that source's variants it is."""

    # "rendered", "photos" or "clip"; "lopsided" for rendered grimaces that are no part value; a key of
    # `_DRAWINGS` for renders with that mouth drawn on them; "photo-tips" for photos with the tip of a tongue.
    kind: str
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


def _rng(order: Order, seed: int, stage: int) -> np.random.Generator:
    return np.random.default_rng([zlib.crc32(order.name.encode()), seed, stage])


def _render(faces: Path, order: Order, seed: int) -> dict[str, np.ndarray]:
    """Render the pictures of one order, as arrays that can be kept."""
    studio, rng = _studio(faces), _rng(order, seed, 0)
    recipes = [REST] * _RESTS + [any_recipe(rng) for _ in range(_GRIMACES)]
    puppet = studio.puppet(faces / order.source / "rest.jpg", rng)
    poses = studio.poses(puppet, recipes, rng, Style(lopsided=order.kind == "lopsided"), rests=_RESTS)
    pictures, rolls_deg = zip(*poses, strict=True)
    labels = np.array([[PARTS[part].index(value) for part, value in one.parts().items()] for one in recipes])
    if order.kind == "lopsided":
        labels[_RESTS:] = -1
    strip = cv2.imencode(".jpg", np.vstack(pictures), (cv2.IMWRITE_JPEG_QUALITY, 97))[1]
    return {"strip": strip, "rolls_rad": np.radians(rolls_deg), "labels": labels}


def _rendered_pictures(faces: Path, order: Order, seed: int, store: Path | None) -> list[LabelledPicture]:
    path = store / f"{order.name}-{seed}-pictures.npz" if store else None
    arrays = dict(np.load(path)) if path and path.exists() else _render(faces, order, seed)
    if path and not path.exists():
        save_whole(path, arrays)
    strip = cv2.imdecode(arrays["strip"], cv2.IMREAD_COLOR)
    assert strip is not None
    pictures = np.split(strip, len(arrays["labels"]))
    middle = PICTURE_PX / 2
    return [
        LabelledPicture(picture, Region(middle, middle, 0.98 * PICTURE_PX, roll_rad), labels, number < _RESTS)
        for number, (picture, roll_rad, labels) in enumerate(
            zip(pictures, arrays["rolls_rad"], arrays["labels"], strict=True)
        )
    ]


def _drawn_over(
    finder: FaceFinder, pictures: Sequence[LabelledPicture], drawing: Drawing, rng: np.random.Generator
) -> list[LabelledPicture]:
    """Two resting pictures, and those that suit the drawing with it drawn in. Nothing if none does."""
    mouths, drawn = PARTS["mouth"], []
    for one in pictures:
        brows, eyes, mouth, head = one.labels
        face = locate(finder, one) if mouth > 0 and mouths[mouth] in drawing.over else None
        if face and drawing.lip_gap[0] <= Geometry(face).lip_gap < drawing.lip_gap[1]:
            picture = drawing.draw(one.picture_bgr, face.landmarks, rng)
            drawn.append(
                LabelledPicture(picture, one.region, (brows, eyes, mouths.index(drawing.label), head))
            )
    return [*pictures[:2], *drawn] if drawn else []


def make(faces: Path, order: Order, seed: int, store: Path | None = None) -> Shoot:
    """Render or read the pictures of one order, and measure them. Rendered ones are kept in `store`."""
    finder, rng = _studio(faces).finder, _rng(order, seed, 1)
    if order.kind == "photos":
        takes = [real.photos(finder, faces / order.source)] * _TAKES["photos"]
    elif order.kind == "clip":
        takes = real.clip(finder, faces / "affectiva", order.source, _TAKES["clip"], rng)
    elif order.kind == "photo-tips":
        photos = real.photos(finder, faces / order.source)
        takes = [_drawn_over(finder, photos, _DRAWINGS["tips"], rng)] * _TAKES[order.kind]
    elif order.kind in _DRAWINGS:
        pictures = _rendered_pictures(faces, order._replace(kind="rendered"), seed, store)
        takes = [_drawn_over(finder, pictures, _DRAWINGS[order.kind], rng)] * _DRAWN_TAKES
    else:
        takes = [_rendered_pictures(faces, order, seed, store)] * _TAKES[order.kind]
    return read_shoot(finder, takes, _THINGS.get(order.kind, 0), rng)


def _keep(faces: Path, order: Order, seed: int, path: Path) -> Path:
    if not path.exists():
        make(faces, order, seed, path.parent).save(path)
    return path


def orders_for(faces: Path, shoots: int) -> list[Order]:
    """Every shoot that the shipped model is fitted on, with that many made-up people from each photo."""
    folders = [folder.relative_to(faces).as_posix() for folder in people(faces, held_out=False)]
    return [
        *(Order("clip", name) for name in real.CLIPS),
        *(Order("photos", folder) for folder in folders),
        *(Order("lopsided", folder) for folder in folders[::2]),
        *(Order("rendered", folder, turn) for turn in range(shoots) for folder in folders),
        *(Order("photo-tips", folder) for folder in folders),
        *(Order(kind, folder, turn) for kind in _DRAWINGS for turn in range(shoots) for folder in folders),
    ]


def gather(faces: Path, store: Path, seed: int, shoots: int, progress: Progress) -> dict[Order, Shoot]:
    """Make every shoot that the shipped model is fitted on, in several processes.

    Args:
        faces: The FACES folder of docs/contributing.md.
        store: Where the shoots are kept. Those already there are not made again.
        seed: Of all the randomness.
        shoots: How many made-up people to render from each photo.
        progress: Wraps the jobs.
    """
    orders = orders_for(faces, shoots)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        jobs = [
            (one, pool.submit(_keep, faces, one, seed, store / f"{one.name}-{seed}.npz")) for one in orders
        ]
        shoots_made = {order: Shoot.load(job.result()) for order, job in progress(jobs, "Shoots")}
    return {order: shoot for order, shoot in shoots_made.items() if len(shoot.features)}


def regression_set(faces: Path, seed: int) -> Samples:
    """The faces on which `facetop train` checks a model: photos and renders of people kept out of fitting."""
    rng, found = np.random.default_rng(seed), []
    for number, folder in enumerate(people(faces, held_out=True)):
        source = folder.relative_to(faces).as_posix()
        photos = make(faces, Order("photos", source), seed).plain().samples(rng)
        grimacing = (photos.labels > 0).any(axis=1)
        found += [photos[~grimacing][np.array([0, -1])], photos[grimacing][:1]]
        if number % 4 == 0:
            rendered = make(faces, Order("rendered", source), seed).plain().samples(rng)
            found.append(rendered[(rendered.labels > 0).any(axis=1)][:8])
    return Samples.join(found)
