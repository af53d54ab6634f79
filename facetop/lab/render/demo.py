"""The demo's player: the average of many faces, so nobody's own, pulling each card."""

import zipfile
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from scipy.interpolate import RBFInterpolator

from facetop import paths
from facetop.deck import REST, standard_deck
from facetop.judge import Judge, RestingFace
from facetop.judge.demo import PICTURES_PER_CARD
from facetop.lab.render.acting import Style, Weights, act
from facetop.lab.render.head import MARKED, Head
from facetop.lab.render.puppet import Puppet, Viewpoint
from facetop.lab.render.stage import Rasteriser
from facetop.vision import FaceFinder, read_photo

_SIDE_PX = 480
_TILT_DEG = 20
_LIPS_SHUT = {"seal_L": 1.0, "seal_R": 1.0}
_WALL_BGR, _SHIRT_BGR = (255, 217, 230), (201, 53, 109)
_HALF_JAW = {"jawOpen_L": 0.36, "jawOpen_R": 0.36}
_TRIES = 5  # of each card; the demo shows the one that the judge likes best


def average_face(photos: Sequence[Path], finder: FaceFinder) -> np.ndarray:
    """Warp photos of one size and framing to their mean shape, and average them into nobody's face."""
    points = [group[0] for group in MARKED[:65]] + [10, 54, 284]
    shapes = [finder.find(read_photo(photo))[0].landmarks[points, :2] for photo in photos]
    mean = np.mean(shapes, axis=0)
    height, width = read_photo(photos[0]).shape[:2]
    grid = np.stack(np.meshgrid(np.arange(0, width, 8), np.arange(0, height, 8)), axis=-1) + 3.5
    total = np.zeros((height, width, 3))
    for photo, shape in zip(photos, shapes, strict=True):
        places = RBFInterpolator(mean, shape, smoothing=1)(grid.reshape(-1, 2)).reshape(grid.shape)
        where = cv2.resize(places.astype(np.float32), (width, height))
        total += cv2.remap(
            read_photo(photo), where[..., 0], where[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
    return _dressed((total / len(photos)).astype(np.uint8), mean)


def _dressed(face_bgr: np.ndarray, points: np.ndarray) -> np.ndarray:
    """An average has a haze for hair and clothes, so cut the head out and paint a shirt."""
    (left, top), (right, chin) = points.min(axis=0), points.max(axis=0)
    x, width = (left + right) / 2, right - left

    def oval(y: float, across: float, down: float, dx: float = 0) -> np.ndarray:
        mask = np.zeros(face_bgr.shape[:2], np.float32)
        cv2.ellipse(mask, ((x + dx * width, y), (across * width, down * width), 0), (1.0,), -1)
        return cv2.GaussianBlur(mask, (0, 0), 1.5)[..., None]

    neck = oval(chin, 0.68, 1.0)
    ears = np.maximum(*(oval(top + 0.56 * width, 0.16, 0.34, dx) for dx in (-0.5, 0.5)))
    head = np.maximum(oval((top + chin) / 2 - 0.02 * width, 1.0, (chin - top) / width + 0.1), ears)
    head = np.maximum(head, oval(top + 0.27 * width, 1.13, 1.08))
    picture = np.full(face_bgr.shape, _WALL_BGR, np.float32)
    layers = (
        (oval(chin + 0.8 * width, 2.1, 1.5), _SHIRT_BGR),
        (np.maximum(neck * oval(chin - 0.2 * width, 1.0, 1.0), head), face_bgr),
    )
    for mask, paint in layers:
        picture += mask * (np.asarray(paint, np.float32) - picture)
    return picture.astype(np.uint8)


def render_demo(faces: Path, out: Path, seed: int = 0) -> None:
    """Render the demo's player at rest and on the way to each card, and write the pictures to a zip file."""
    rng, judge, head = np.random.default_rng(seed), Judge(), Head(faces / "ict" / "face_model.npz")
    with FaceFinder(1) as finder:
        photo = average_face(sorted(faces.glob("london/*/rest.jpg")), finder)
        puppet = Puppet(
            head, Rasteriser(head, 2 * _SIDE_PX), photo, finder.find(photo)[0].landmarks, rng, plain=True
        )

        def draw(weights: Weights, tilted: bool, effort: float = 1.0) -> np.ndarray:
            picture = puppet.draw({name: effort * weight for name, weight in weights.items()}, Viewpoint())
            turn = cv2.getRotationMatrix2D((_SIDE_PX, 1.4 * _SIDE_PX), effort * _TILT_DEG * tilted, 1.0)
            picture = cv2.warpAffine(picture, turn, picture.shape[:2], borderMode=cv2.BORDER_REPLICATE)
            return cv2.resize(picture, (_SIDE_PX, _SIDE_PX), interpolation=cv2.INTER_AREA)

        pictures = {"rest": draw(_LIPS_SHUT, False)}
        resting = RestingFace.of(finder.find(pictures["rest"])[0])
        for card in standard_deck():
            tilted = card.recipe.head != REST.head
            tries = [act(card.recipe, {}, rng, Style((0.45, 0.9), seed + n)) for n in range(_TRIES)]
            if card.recipe.mouth == REST.mouth:
                tries = [
                    {n: w for n, w in one.items() if not n.startswith(("jaw", "mouth"))} | _LIPS_SHUT
                    for one in tries
                ]
            tries = [{n: w for n, w in one.items() if not n.startswith("tongueUp")} for one in tries]
            if card.id == "surprise":  # a jaw that drops far makes a gape
                tries = [one | _HALF_JAW for one in tries]
            drawn = [draw(one, tilted) for one in tries]
            best = int(
                np.argmax([judge.judge(finder.find(one)[0], resting).target(card.id).score for one in drawn])
            )
            for step in range(1, PICTURES_PER_CARD):
                pictures[f"{card.id}-{step}"] = draw(tries[best], tilted, step / PICTURES_PER_CARD)
            pictures[f"{card.id}-{PICTURES_PER_CARD}"] = drawn[best]
    with paths.replacing(out) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, picture in pictures.items():
            data = cv2.imencode(".webp", picture, (cv2.IMWRITE_WEBP_QUALITY, 85))[1].tobytes()
            archive.writestr(zipfile.ZipInfo(f"{name}.webp"), data)
