"""Figures on rendered people who were kept out of fitting. They prove nothing about real people."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from facetop.deck import REST, Recipe
from facetop.judge import Judge, RestingFace
from facetop.judge.encoders import encode
from facetop.lab.fitting.gather import people
from facetop.lab.render.acting import ANYBODY, Style
from facetop.lab.render.puppet import Puppet, Viewpoint
from facetop.lab.render.studio import Renderer
from facetop.lab.render.webcam import Webcam
from facetop.personal.lesson import STEPS, recipe_for, teach
from facetop.training.measure import Rate
from facetop.vision import Face

_GOOD_ROOM = (
    Viewpoint(),
    Webcam(scale=1, gains_bgr=(1, 1, 1), gamma=1, saturation=1, haze=0, blur_px=0.6, noise=2, quality=85),
)
_BOLD = Style(effort=(0.5, 1))
_SHY = (-0.15, 0.3)
_RESTS, _TAKES = 3, 5


def _puppets(faces: Path, turns: int, seed: int) -> Iterator[tuple[Renderer, Puppet, np.random.Generator]]:
    studio = Renderer(faces / "ict" / "face_model.npz")
    for turn in range(turns):
        for number, folder in enumerate(people(faces, held_out=True)):
            rng = np.random.default_rng([number, turn, seed, 1])
            yield studio, studio.puppet(folder / "rest.jpg", rng), rng


def _faces(
    studio: Renderer, poses: Iterator[tuple[np.ndarray, float]], webcam: Webcam, rng: np.random.Generator
) -> list[Face | None]:
    return [next(iter(studio.finder.find(webcam.take(picture, rng))), None) for picture, _ in poses]


def _features(faces: Sequence[Face | None]) -> list[np.ndarray]:
    return [encode(face) for face in faces if face]


def _firsts(judge: Judge, faces: Sequence[Face | None], resting: RestingFace | None) -> list[bool]:
    return [
        face is not None and judge.judge(face, resting).card == card.id
        for card, face in zip(judge.deck, faces, strict=True)
    ]


def cards_first(faces: Path, judge: Judge, bold: bool, turns: int = 1, seed: int = 0) -> dict[str, Rate]:
    """How often each card wins, made boldly in good light or anyhow in any room. Also "all", and by looks."""
    recipes: list[Recipe] = [*[REST] * _RESTS, *(card.recipe for card in judge.deck)]
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for studio, puppet, rng in _puppets(faces, turns, seed):
        style, (room, webcam) = (
            (_BOLD, _GOOD_ROOM) if bold else (ANYBODY, (studio.room(rng), Webcam.any(rng)))
        )
        rows = _faces(studio, studio.poses(puppet, recipes, rng, style, room, _RESTS), webcam, rng)
        rests = _features(rows[:_RESTS])
        firsts = _firsts(judge, rows[_RESTS:], RestingFace(np.median(rests, axis=0)) if rests else None)
        for card, first in zip(judge.deck, firsts, strict=True):
            for key in (
                card.id,
                "all",
                f"glasses: {puppet.glasses}",
                f"beard: {puppet.beard}",
                f"child: {puppet.child}",
            ):
                outcomes[key].append(first)
    return {key: Rate.of(firsts) for key, firsts in outcomes.items()}


def teaching(faces: Path, judge: Judge, turns: int = 1, seed: int = 0) -> dict[str, Rate]:
    """How often cards win before and after the lesson, for rendered people who underplay."""
    lesson = [recipe_for(step) for step in STEPS for _ in range(_TAKES)]
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for studio, puppet, rng in _puppets(faces, turns, seed):
        style = Style(_SHY, int(rng.integers(2**31)))
        recipes = [*lesson, *(card.recipe for card in judge.deck)]
        rows = _faces(studio, studio.poses(puppet, recipes, rng, style, _GOOD_ROOM[0]), _GOOD_ROOM[1], rng)
        takes = {step: _features(rows[n * _TAKES : (n + 1) * _TAKES]) for n, step in enumerate(STEPS)}
        outcome = teach(judge.model, {step: take for step, take in takes.items() if take})
        taught = outcome.personal.model(judge.model) if outcome.personal else judge.model
        outcomes["kept"].append(outcome.personal is not None)
        for key, model in (("before", judge.model), ("after", taught)):
            outcomes[key] += _firsts(Judge(judge.deck, model), rows[len(lesson) :], outcome.resting)
    return {key: Rate.of(firsts) for key, firsts in outcomes.items()}
