"""Own cards, on real people."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from facetop.deck import Deck, standard_deck
from facetop.deckmaker.draft import Draft
from facetop.deckmaker.sources import draft_from, showing_of
from facetop.judge import Geometry, Judge, Model, RestingFace
from facetop.lab.figures import wild
from facetop.lab.figures.photos import Row, nearest_face
from facetop.training.measure import Rate
from facetop.vision import Face, FaceFinder, read_photo
from facetop.vision.crop import crop_region, region_of
from facetop.vision.mesh import Landmarker

_FEWEST = 4  # grimaces that make a person's deck
_SMALLER, _DARKER, _TURN_DEG = 0.7, 0.6, 6
_TEACHERS = 5


def _corrupted(picture_bgr: np.ndarray, sign: int) -> np.ndarray:
    height, width = picture_bgr.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), sign * _TURN_DEG, 1)
    turned = cv2.warpAffine(picture_bgr, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return cv2.convertScaleAbs(
        cv2.resize(turned, None, fx=_SMALLER, fy=_SMALLER, interpolation=cv2.INTER_AREA), alpha=_DARKER
    )


def _sides(label: str, face: Face | None, resting: Face | None) -> tuple[bool, ...]:
    """Which way each one-sided part of the label goes, from the landmarks."""
    if face is None:
        return ()
    x, y = (Geometry(face).points - (Geometry(resting).points if resting else 0)).T
    leans = {
        "eyes-wink": (y[145] - y[159]) - (y[374] - y[386]),
        "eyes-aside": x[468] + x[473],
        "mouth-aside": x[61] + x[291],
    }
    return tuple(bool(lean > 0) for part, lean in leans.items() if part in label)


def own_card_alone(people: Sequence[Path], other_frames: Path, merged: bool) -> tuple[Rate, list[str]]:
    """Make a deck of each person's pictures, and measure how often another frame wins only its card.

    With `merged`, pictures of one label and side are takes of one card; else each is a card of its own.
    Returns the rate, and the misses. A picture that made no card is one.

    That frame is first turned, shrunk and darkened.
    """
    outcomes, misses = [], []
    with FaceFinder(1) as finder:
        for folder in people:
            if len(pictures := list(wild.grimaces(folder))) < _FEWEST:
                continue
            resting = nearest_face(finder, folder / "rest.png") if (folder / "rest.png").exists() else None
            kinds = [(label, _sides(label, nearest_face(finder, path), resting)) for path, label in pictures]
            cards = [str(kinds.index(kind) if merged else number) for number, kind in enumerate(kinds)]
            with tempfile.TemporaryDirectory() as scratch:
                for (path, _), card in zip(pictures, cards, strict=True):
                    (Path(scratch) / card).mkdir(exist_ok=True)
                    shutil.copy(path, Path(scratch) / card)
                if resting:
                    shutil.copy(folder / "rest.png", scratch)
                judge = Judge(Deck(draft_from(Path(scratch)).cards, "own"))
            for number, ((path, _), card) in enumerate(zip(pictures, cards, strict=True)):
                faces = finder.find(
                    _corrupted(read_photo(other_frames / folder.name / path.name), (-1) ** number)
                )
                verdicts = [judge.judge(face, RestingFace.of(resting) if resting else None) for face in faces]
                accepted = [id for verdict in verdicts for id in judge.deck.ids if verdict.target(id).match]
                outcomes.append(accepted == [card])
                if not outcomes[-1]:
                    misses.append(
                        f"{folder.name}/{path.stem}: {[pictures[int(id)][0].stem for id in accepted]}"
                    )
    return Rate.of(outcomes), misses


def taught_by_others(
    teachers: Sequence[Row], strangers: Sequence[Row], card: str, model: Model, task_file: Path
) -> dict[str, Rate]:
    """Measure an own card that five people teach and others make, beside a blendshape baseline.

    Args:
        teachers: The first five who show `card` give its takes. The baseline chooses among all their photos.
        strangers: The photos that are judged.
        card: A standard card with one part value. Cards that have that value leave the deck.
        model: Has never seen that value.
        task_file: MediaPipe's face_landmarker.task.
    """
    (value,) = standard_deck()[card].recipe.moved().items()
    five = sorted({person for _, label, person in teachers if label == card})[:_TEACHERS]
    draft = Draft([one for one in standard_deck() if value not in one.recipe.moved().items()])
    with FaceFinder(1) as finder, closing(Landmarker(task_file)) as landmarker:
        faces = {row: face for row in (*teachers, *strangers) if (face := nearest_face(finder, row[0]))}
        rests = {
            person: RestingFace.of(face) for (_, label, person), face in faces.items() if label == "rest"
        }

        def blendshapes(row: Row) -> np.ndarray:
            region = region_of(faces[row].landmarks)
            close_up = crop_region(read_photo(row[0]), region._replace(side=1.4 * region.side), 512)
            return next(iter(landmarker.blendshapes(close_up[..., ::-1])), np.zeros(52))

        gallery = [row for row in teachers if row[2] in five and row in faces]
        for person in five:
            row = next(row for row in gallery if row[1:] == (card, person))
            showing = showing_of(
                read_photo(row[0]), faces[row], [rests[person]] if person in rests else [], Judge(model=model)
            )
            if person == five[0]:
                draft.add("own", showing)
            else:
                draft.add_example("own", showing)
        judge, shapes = (
            Judge(Deck(draft.cards, "own"), model),
            np.array([blendshapes(row) for row in gallery]),
        )
        found: dict[str, list[bool]] = {}
        for row in (row for row in strangers if row[1] != "rest" and row[2] not in five):
            ours = row in faces and judge.judge(faces[row], rests.get(row[2])).ranking[0].card == "own"
            theirs = (
                row in faces
                and gallery[np.linalg.norm(shapes - blendshapes(row), axis=1).argmin()][1] == card
            )
            what = "ranked first" if row[1] == card else "another grimace ranks it first"
            found.setdefault(f"facetop, {what}", []).append(ours)
            found.setdefault(f"blendshapes, {what}", []).append(theirs)
    return {name: Rate.of(outcomes) for name, outcomes in sorted(found.items())}
